/** The picture beside the board as read, and the ways to correct the reading. */

import {
  actionButton,
  attempt,
  cardText,
  counted,
  dealForm,
  fileButton,
  panel,
  toast,
} from "./controls.js";
import { call, isPhone, upload } from "./server.js";
import { html } from "./viewer.js";

/** @param {import("./analysis.js").AnalysisPage} page */
export function picturePanel(page) {
  const { picture, start, isAsRead, isSure, doubts, fixes, deal } = page.state;
  const reading = /** @type {Reading} */ (page.state.reading);
  const image = html("img", {
    src: `api/pictures/${picture}`,
    alt: "Your picture",
    draggable: "false",
  });
  [image.width, image.height] = reading.size;
  const cards = isAsRead ? cardButtons(reading, (card) => page.askAbout(card)) : [];
  const count = Object.keys(doubts).length;
  const warning = [
    !start && "No board was read.",
    start &&
      !isSure &&
      `Not sure of this board${count ? `: ${counted(count, "card")} in doubt` : ""}.`,
    isAsRead && reading.message,
  ].filter(Boolean);
  const isCorrected = Object.keys(fixes).length > 0 || deal !== null || !isAsRead;
  const teach = async () => toast((await call("teach", { picture, text: start?.text })).message);
  /** @param {File | undefined} file */
  async function add(file) {
    const { others, signal } = page.state;
    const sent = file && (await upload("picture", file, {}, signal, () => {}));
    if (sent?.picture) await page.change({ others: [...others.slice(-3), sent.picture] });
  }
  const element = panel(
    "Your picture",
    warning.length > 0 && html("p", { class: "notice", role: "alert" }, warning.join(" ")),
    html("div", { class: "picture" }, image, cards),
    cards.length > 0 && html("p", { class: "quiet" }, "Click a card in the picture to correct it."),
    !isSure &&
      reading.real &&
      fileButton("Add another photo", { accept: "image/*" }, ([file]) => attempt(() => add(file))),
    !isSure && dealForm("Use the deal", (number) => page.change({ deal: number })),
    isCorrected &&
      html(
        "div",
        { class: "actions" },
        isSure && !isPhone && !reading.real && actionButton("Teach this deck", teach, "primary"),
        actionButton("Undo my corrections", () =>
          page.change({ text: null, fixes: {}, deal: null }),
        ),
      ),
  );
  element.classList.add("source-picture");
  return element;
}

/**
 * A button over each card, the lower ones on top as the cards lie.
 * @param {Reading} reading
 * @param {(card: string) => void} onCard
 */
function cardButtons({ rects, size: [width, height], doubts }, onCard) {
  const lowest = Object.entries(rects).sort(([, one], [, other]) => one[1] - other[1]);
  return lowest.map(([card, [x, y, across, down]]) => {
    const name = (doubts[card] ?? [card]).map(cardText).join(" or ");
    const attributes = {
      class: card in doubts ? "doubtful" : "",
      title: name,
      "aria-label": `Correct ${name}`,
    };
    const element = html("button", { ...attributes, click: () => onCard(card) });
    const shares = {
      left: x / width,
      top: y / height,
      width: across / width,
      height: down / height,
    };
    for (const [side, share] of Object.entries(shares))
      element.style.setProperty(side, `${100 * share}%`);
    return element;
  });
}
