/** Live hints: their switch, and a mirror of their board, hint and controls. */

import {
  actionButton,
  address,
  attempt,
  boardElement,
  choice,
  dealForm,
  dialog,
  linkButton,
  panel,
  pickCard,
  refill,
} from "./controls.js";
import { call, choices, onNews, Refusal } from "./server.js";
import { BoardView, html, withCards } from "./viewer.js";

const TONES = {
  good: "best",
  careful: "detour",
  bad: "blunder",
  unsure: "detour",
  waiting: "plain",
};
const SETTINGS = {
  level: "Hints",
  run_limit: "Cards moved at once",
  autoplay: "Sent home by the app",
};

/**
 * @param {string} word
 * @param {object} [details]
 */
const order = (word, details) => call("live/order", { order: word, ...details });

/**
 * Calls `draw` only when a part of the news changes, so that a control in use is not replaced.
 * @template Part
 * @param {(news: News) => Part} part
 * @param {(part: Part) => void} draw
 * @param {AbortSignal} signal
 */
function onChange(part, draw, signal) {
  let shown = "";
  onNews((news) => {
    const text = JSON.stringify([part(news)]);
    if (text !== shown) draw(part(news));
    shown = text;
  }, signal);
}

async function chooseCamera() {
  const { names } = await call("live/cameras");
  if (names.length === 0) throw new Refusal("No camera was found. Plug one in.");
  const about =
    "Point it down at your cards, with every column and the row above them in view. It may also look at another screen.";
  /** @param {string} name @param {number} camera */
  const option = (name, camera) =>
    actionButton(name, async () => {
      await call("live/start", { camera });
      chooser.close();
      location.hash = "#/live";
    });
  const chooser = dialog("Choose a camera", html("p", {}, about), ...names.map(option));
}

/**
 * The button that starts or stops live hints.
 * @param {AbortSignal} signal
 * @param {HTMLElement} [whileOn]
 */
export function liveSwitch(signal, whileOn) {
  const start = actionButton("Start live hints", () => call("live/start"), "primary");
  const stop = actionButton("Stop live hints", () => order("quit"));
  const camera = actionButton("Use a camera", chooseCamera);
  const element = html("div", { class: "actions" }, start, camera);
  onChange(
    ({ live }) => ({ on: live.on, fault: live.fault }),
    ({ on, fault }) =>
      refill(
        element,
        on ? stop : start,
        on ? whileOn : camera,
        fault && html("p", { class: "fault", role: "alert" }, fault),
        fault && linkButton("Check this computer", "#/doctor"),
      ),
    signal,
  );
  return element;
}

/** @type {View} */
export async function showLive(root, _, signal) {
  const { lists } = await choices();
  const [table, verdict] = [
    html("div", { class: "play" }),
    html("section", { "aria-label": "Verdict", role: "status" }),
  ];
  const [buttons, deal, settings] = [
    html("div", { class: "actions" }),
    html("div"),
    html("div", { class: "fields" }),
  ];
  root.append(
    table,
    html(
      "div",
      { class: "side" },
      verdict,
      panel("Controls", buttons, deal, settings, liveSwitch(signal)),
    ),
  );

  mirrorBoard(table, signal);
  onChange(
    ({ live: { on, view } }) => ({ on, view: view && { ...view, picture: "" } }),
    ({ on, view }) => {
      const idle = on
        ? ["Starting", ""]
        : ["Live hints are off", "Start them, and open a FreeCell game on this computer."];
      const [headline, explanation] = view ? [view.headline, view.explanation] : idle;
      root.className = `view ${view ? "desk" : "narrow"}`;
      table.hidden = !view;
      verdict.className = `panel box verdict ${TONES[view?.tone ?? "waiting"]}`;
      const footer = html("p", { class: "quiet" }, view?.footer);
      refill(
        verdict,
        html("h2", {}, headline),
        html("p", { class: "steady" }, withCards(explanation)),
        footer,
      );
    },
    signal,
  );
  onChange(
    ({ live: { view } }) =>
      view && {
        paused: view.paused,
        game: view.game,
        hasDoubts: Object.keys(view.doubts).length > 0,
      },
    (state) => {
      refill(
        buttons,
        state && actionButton("Hint now", () => order("hint"), "primary"),
        state &&
          actionButton(state.paused ? "Resume" : "Pause", () =>
            order(state.paused ? "resume" : "pause"),
          ),
        state?.game && linkButton("Review this game", address("game", { name: state.game })),
      );
      refill(
        deal,
        state?.hasDoubts && dealForm("Use the deal", (number) => order("deal", { deal: number })),
      );
    },
    signal,
  );
  onChange(
    ({ live }) => live.view?.settings,
    (chosen) => refill(settings, ...(chosen ? settingFields(lists, chosen) : [])),
    signal,
  );
}

/**
 * @param {Choices["lists"]} lists
 * @param {Rules} chosen
 */
function settingFields(lists, chosen) {
  return Object.entries(SETTINGS).map(([name, label]) => {
    /** @type {[string | number | null, string][]} */
    const options = name === "level" ? lists[name] : [[null, "Learn from the app"], ...lists[name]];
    return choice(label, options, chosen[name], (value) =>
      attempt(() => order("settings", { settings: { ...chosen, [name]: value } })),
    );
  });
}

/**
 * @param {HTMLElement} table
 * @param {AbortSignal} signal
 */
function mirrorBoard(table, signal) {
  /** @type {BoardView | null} */
  let board = null;
  let [shape, shown] = ["none", ""];
  const picture = html("img", { class: "camera", alt: "The camera's picture, with the hint" });
  onNews(({ live: { view } }) => {
    if (view?.picture) picture.src = `data:image/jpeg;base64,${view.picture}`;
    picture.hidden = !view?.picture;
    const rest = JSON.stringify({ ...view, picture: "" });
    if (rest === shown) return;
    shown = rest;
    const places = Object.keys(view?.piles ?? {}).join();
    if (places !== shape) {
      const element = boardElement();
      [board, shape] = [places ? new BoardView(element) : null, places];
      table.replaceChildren(
        picture,
        places ? element : html("p", { class: "no-board" }, "Your game will show here."),
      );
    }
    if (!view?.piles || !board) return;
    board.doubtful = view.doubts;
    board.onCard = (guess) => {
      if (guess in view.doubts)
        pickCard(view.doubts[guess], false, (card) =>
          attempt(() => order("correct", { guess, card })),
        );
    };
    board.show(view.piles, view.move ? [{ move: view.move, kind: "hint" }] : []);
    for (const card of view.move ? [] : view.moving)
      table.querySelector(`[data-card="${CSS.escape(card)}"]`)?.classList.add("held");
  }, signal);
}
