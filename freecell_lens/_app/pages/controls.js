/** Small parts that several pages use. */

import { Refusal } from "./server.js";
import { button, html, svg, withCards } from "./viewer.js";

const TOAST_MS = 10_000;
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };
let toastTimer = 0;

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replace an element's children, and keep the keyboard's place among its controls.
 * @param {Element} element
 * @param {...(Node | string | false | null | undefined | 0)} children
 */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll("button, a, select, summary")];
  const at = controls().findIndex((control) => control === document.activeElement);
  element.replaceChildren(...children.flatMap((child) => child || []));
  const next = at < 0 ? null : (controls()[at] ?? controls().at(-1));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * Say something at the foot of the window for a while.
 * @param {string} text
 * @param {...HTMLElement} actions
 */
export function toast(text, ...actions) {
  clearTimeout(toastTimer);
  refill(byId("toast"), text && html("p", {}, html("span", {}, withCards(text)), actions));
  if (text) toastTimer = setTimeout(() => toast(""), TOAST_MS * (1 + actions.length));
}

/**
 * Run an action of the player's. A refusal is shown, and having left the page is no error.
 * @param {() => Promise<unknown>} action
 * @param {(message: string) => void} [onRefusal]
 */
export async function attempt(action, onRefusal = toast) {
  try {
    await action();
  } catch (error) {
    if (error instanceof Refusal) onRefusal(error.message);
    else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
  }
}

/**
 * A button whose action calls the server. It takes no second press meanwhile.
 * @param {string} label
 * @param {() => Promise<unknown>} action
 * @param {string} [kind]
 */
export function actionButton(label, action, kind = "") {
  const element = button(label, press, kind);
  async function press() {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await attempt(action);
    element.ariaBusy = null;
  }
  return element;
}

/**
 * @param {string} page
 * @param {Record<string, string | number>} [params]
 */
export function address(page, params = {}) {
  const query = new URLSearchParams(
    Object.entries(params).map(([key, value]) => [key, `${value}`]),
  );
  return `#/${page}${query.size ? "?" : ""}${query}`;
}

/**
 * Keep a page's state in its address, for a reload. An answer can come between a press of Back
 * and its event, when the address is already another page's.
 * @param {string} page
 * @param {Record<string, string | number>} [params] Those that are empty or 0 are left out.
 */
export function keepInAddress(page, params = {}) {
  const kept = address(page, Object.fromEntries(Object.entries(params).filter(([, is]) => is)));
  const isShown = location.hash.split("?")[0] === address(page);
  if (isShown && location.hash !== kept) history.replaceState(null, "", kept);
}

/**
 * @param {string} label
 * @param {string} href
 * @param {string} [kind]
 */
export function linkButton(label, href, kind = "") {
  return html("a", { class: `button ${kind}`, href }, label);
}

/**
 * @param {string} title
 * @param {...(Node | string | false | null | Node[])} children
 */
export function panel(title, ...children) {
  return html(
    "section",
    { class: "panel box", "aria-label": title },
    html("h2", {}, title),
    ...children,
  );
}

/**
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {unknown} chosen
 * @param {(value: Value) => void} onChange
 */
export function choice(label, options, chosen, onChange) {
  const list = html(
    "select",
    {},
    options.map(([, text]) => html("option", {}, text)),
  );
  list.selectedIndex = Math.max(
    0,
    options.findIndex(([value]) => value === chosen),
  );
  list.addEventListener("change", () => onChange(options[list.selectedIndex][0]));
  return html("label", { class: "field" }, html("span", {}, label), list);
}

/**
 * @param {() => Promise<unknown>} submit
 * @param {...(Node | false)} children
 */
export function form(submit, ...children) {
  const fault = html("p", { class: "fault", role: "alert" });
  const element = html("form", {}, ...children, fault);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    fault.textContent = "";
    attempt(submit, (message) => (fault.textContent = message));
  });
  return element;
}

/**
 * @param {string} action The label of its button.
 * @param {(deal: number) => Promise<unknown>} onDeal
 */
export function dealForm(action, onDeal) {
  const input = html("input", { inputmode: "numeric", required: "", maxlength: 20 });
  async function submit() {
    const digits = input.value.normalize("NFKC").replace(/[\s,.'#]/g, "");
    if (!/^\d{1,15}$/.test(digits)) throw new Refusal("Type the deal's number in digits.");
    await onDeal(Number(digits));
  }
  const field = html("label", { class: "field" }, html("span", {}, "Deal number"), input);
  return form(submit, html("div", { class: "inline" }, field, html("button", {}, action)));
}

/**
 * Show a dialog until it is closed, or the player goes to another page.
 * @param {string} title
 * @param {...Node} children
 */
export function dialog(title, ...children) {
  const element = html("dialog", { class: "panel box", "aria-label": title });
  const close = () => element.close();
  element.append(html("header", {}, html("h2", {}, title), button("Close", close)), ...children);
  element.addEventListener("close", () => element.remove());
  addEventListener("hashchange", close, { once: true });
  document.body.append(element);
  element.showModal();
  return element;
}

/** @param {string} card */
export function cardText(card) {
  return card[0].replace("T", "10") + SUIT_SIGNS[/** @type {"C"} */ (card[1])];
}

/**
 * Ask which card one is.
 * @param {string[]} likely
 * @param {boolean} offersAll
 * @param {(card: string) => void} onPick
 */
export function pickCard(likely, offersAll, onPick) {
  /** @param {string} card */
  const option = (card) => {
    const pick = () => {
      asking.close();
      onPick(card);
    };
    return html("button", { click: pick }, withCards(cardText(card)));
  };
  const deck = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  const asking = dialog(
    "Which card is it?",
    html("div", { class: "actions", role: "group", "aria-label": "Likely" }, likely.map(option)),
    html("div", { class: "deck" }, offersAll && deck.map(option)),
  );
}

export function boardElement() {
  return svg("svg", { class: "board", role: "img" });
}

/**
 * @param {string} label
 * @param {number} [share] From 0 to 1, if it is known.
 */
export function progress(label, share) {
  return html("progress", {
    "aria-label": label,
    ...(share === undefined ? {} : { value: share }),
  });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * Hear the keys that are meant for the page, not for a field or a dialog.
 * @param {(key: string) => boolean} press Returns whether the key was used.
 * @param {AbortSignal} signal
 */
export function onKeys(press, signal) {
  /** @param {KeyboardEvent} event */
  function hear(event) {
    const isModified = event.altKey || event.ctrlKey || event.metaKey;
    if (!isModified && !isInField(event) && press(event.key)) event.preventDefault();
  }
  document.addEventListener("keydown", hear, { signal });
}

/** @param {Event} event */
export function isInField({ target }) {
  return target instanceof Element && Boolean(target.closest("input, select, textarea, dialog"));
}

/**
 * Turn two keys of standard notation, such as 3 and a, into a move.
 * @param {(move: Move) => void} onMove
 * @returns {(key: string) => boolean}
 */
export function typedMoves(onMove) {
  let from = "";
  return (key) => {
    const cell = key.length === 1 ? "abcdefgk".indexOf(key.toLowerCase()) : -1;
    let place = key.toLowerCase() === "h" ? "foundation" : "";
    if (/^\d$/.test(key)) place = `column ${Number(key) || 10}`;
    if (cell >= 0) place = `cell ${cell + 1}`;
    if (!place && !(from && key === "Escape")) return false;
    if (from && place) onMove({ cards: [], from, to: place });
    from = from ? "" : place;
    toast(from && `From ${from} to…`);
    return true;
  };
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * @param {string} label
 * @param {Record<string, string>} attributes
 * @param {(files: File[]) => unknown} take
 * @param {string} [kind]
 */
export function fileButton(label, attributes, take, kind = "") {
  const input = html("input", { type: "file", hidden: "", ...attributes });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
    input.value = "";
  });
  return html(
    "span",
    {},
    button(label, () => input.click(), kind),
    input,
  );
}
