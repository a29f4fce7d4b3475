/** The start page: live hints, and every way to bring in a game. */

import {
  actionButton,
  address,
  choice,
  dealForm,
  fileButton,
  form,
  linkButton,
  panel,
  progress,
  refill,
} from "./controls.js";
import { awaited, intake, openSource, takeFiles, takeFolder, transfers } from "./intake.js";
import { liveSwitch } from "./live.js";
import { call, choices, isPhone, onNews } from "./server.js";
import { button, html } from "./viewer.js";

const EXAMPLE_BOARD = `Foundations: H-8 C-8 D-7 S-9
Freecells: - KC - 8D
: KS QH JC
: 9D
:
: KD TH 9C QS
: JD TC
: KH QC JH TS 9H
: QD
: TD JS`;

/** @type {View} */
export async function showStart(root, _, signal) {
  root.classList.add(isPhone ? "narrow" : "start");
  if (isPhone) {
    const choose = fileButton(
      "Choose or take a picture",
      { accept: "image/*" },
      takeFiles,
      "primary",
    );
    const about = html(
      "p",
      {},
      "Send a screenshot or a photo of your game, and see whether it can be won, and how.",
    );
    root.append(
      panel(
        "Analyse a picture",
        about,
        html("div", { class: "actions" }, choose, linkButton("Lay out a deal", "#/lay-out")),
      ),
      workList(signal),
    );
    return;
  }
  const typed = panel("Type a deal or a board");
  root.append(livePanel(signal), dropPanel(), workList(signal), typed, examples(), footer());
  typed.append(...typedForms(await choices()));
}

/** @param {AbortSignal} signal */
function livePanel(signal) {
  const about =
    "Open any FreeCell game on this computer. The next move is drawn over it, and the game is saved for review.";
  return panel(
    "Live hints",
    html("p", {}, about),
    liveSwitch(signal, linkButton("See the board", "#/live")),
  );
}

function dropPanel() {
  const element = panel(
    "Analyse or review",
    html(
      "p",
      {},
      "Drop or paste a screenshot, a photo, a recording, a folder of them or a saved game.",
    ),
    html(
      "div",
      { class: "actions" },
      fileButton("Choose files", { multiple: "" }, takeFiles, "primary"),
      fileButton("Choose a folder", { webkitdirectory: "" }, takeFolder),
      linkButton("Use a phone", "#/phone"),
      linkButton("Lay out a deal", "#/lay-out"),
    ),
  );
  element.classList.add("drop");
  return element;
}

/** @param {Choices} offered */
function typedForms({ lists }) {
  /** @type {Record<string, string>} */
  let rules = {};
  /** @param {string} text */
  const open = async (text) => openSource(await call("text", { text, rules }), rules);
  const area = html("textarea", { rows: 4, required: "", spellcheck: "false" });
  const label = html("span", {}, "Board text, with any moves after it");
  return [
    choice(
      "Game",
      lists.game,
      null,
      (game) => (rules = game === "freecell" ? {} : { game: `${game}` }),
    ),
    dealForm("Open the deal", (deal) => open(`Deal ${deal}`)),
    form(
      () => open(area.value),
      html("label", { class: "field" }, label, area),
      html("button", {}, "Open the board"),
    ),
  ];
}

function examples() {
  /**
   * @param {string} label
   * @param {string} example
   */
  const bundled = (label, example) =>
    actionButton(label, async () => openSource(await call("example", { example })));
  return panel(
    "Try an example",
    html("p", {}, "No game at hand? Each of these comes with FreeCell Lens."),
    html(
      "div",
      { class: "actions" },
      bundled("A screenshot", "picture"),
      bundled("A recording", "recording"),
      bundled("A folder of screenshots", "folder"),
      linkButton("A typed board", address("board", { text: EXAMPLE_BOARD })),
      linkButton("Deal 617", address("board", { text: "Deal 617" })),
    ),
  );
}

function footer() {
  const quit = actionButton("Quit FreeCell Lens", () => call("quit"));
  return html(
    "footer",
    { class: "wide" },
    html("span", {}, "Your games and pictures stay on this computer."),
    html("div", { class: "actions" }, linkButton("Check this computer", "#/doctor"), quit),
  );
}

/**
 * The sources that are on their way or being reviewed, and what came of the earlier ones.
 * @param {AbortSignal} signal
 */
function workList(signal) {
  const list = html("ul", { class: "work" });
  const element = panel("What you have given", list);
  element.classList.add("wide");
  /** @type {Task[]} */
  let tasks = [];
  /** Rows are kept while they only get on, or a press on Cancel could miss its button. */
  let shown = "";

  function draw() {
    const rows = [...transfers.map(transferRow), ...tasks.map(taskRow)];
    const shape = rows.map((row) => row.textContent).join("\n");
    element.hidden = !rows.length;
    if (shape !== shown) refill(list, ...rows);
    shown = shape;
    const bars = rows.flatMap((row) => row.querySelector("progress") ?? []);
    list.querySelectorAll("progress").forEach((bar, at) => (bar.value = bars[at].value));
  }

  intake.addEventListener("change", draw, { signal });
  onNews((news) => {
    tasks = news.tasks;
    draw();
    const done = tasks.find((task) => task.state === "saved" && awaited.delete(task.number));
    if (done?.games.length === 1) location.hash = address("game", { name: done.games[0] });
  }, signal);
  draw();
  return element;
}

/**
 * @param {string} title
 * @param {...(Node | string)} parts
 */
function workRow(title, ...parts) {
  return html("li", {}, html("strong", {}, title), ...parts);
}

/** @param {string} message */
function fault(message) {
  return html("span", { class: "fault", role: "alert" }, message);
}

/** @param {import("./intake.js").Transfer} transfer */
function transferRow({ title, share, stop, message, href }) {
  if (message) return workRow(title, fault(message));
  if (href) return workRow(title, linkButton("Analyse", href));
  return workRow(
    title,
    progress("Sent", share),
    button("Cancel", () => stop.abort()),
  );
}

/** @param {Task} task */
function taskRow({ number, title, state, percent, message, games }) {
  if (state === "failed") return workRow(title, fault(message));
  if (state === "cancelled") return workRow(title, "Cancelled");
  if (state === "saved") {
    const label = (/** @type {number} */ at) =>
      games.length > 1 ? `Game ${at + 1}` : "See the review";
    return workRow(
      title,
      ...games.map((name, at) => linkButton(label(at), address("game", { name }))),
    );
  }
  const cancel = actionButton("Cancel", () => call("cancel", { task: number }));
  return workRow(title, progress("Reviewed", percent / 100), cancel);
}
