/** Practice: the player's own mistakes, as puzzles. The server keeps the answers. */

import {
  actionButton,
  address,
  attempt,
  boardElement,
  choice,
  counted,
  form,
  keepInAddress,
  linkButton,
  onKeys,
  panel,
  typedMoves,
} from "./controls.js";
import { call, latestNews, onNews, Refusal } from "./server.js";
import { BoardView, html, withCards } from "./viewer.js";

/** @type {View} */
export async function showPractice(root, params, signal) {
  const before = await latestNews(signal);
  const { puzzle, solved, due } = await call(
    "puzzle",
    { name: params.get("puzzle") ?? "" },
    signal,
  );
  if (puzzle) {
    keepInAddress("practice", { puzzle: puzzle.name });
    return setPuzzle(root, puzzle, `${solved + 1} of ${solved + due}`, signal);
  }
  const about = solved
    ? `You have solved ${solved > 1 ? "all " : ""}${counted(solved, "puzzle")}. New mistakes will come here.`
    : "When a game in your library has a detour or a blunder, that position comes here as a puzzle.";
  root.classList.add("narrow");
  root.append(
    panel("Nothing to practise", html("p", {}, about), linkButton("Go to the start", "#/")),
  );
  // A game that is graded meanwhile may bring one.
  onNews(({ graded }) => {
    if (graded !== before.graded) nextPuzzle();
  }, signal);
}

function nextPuzzle() {
  keepInAddress("practice");
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/**
 * @param {HTMLElement} root
 * @param {Puzzle} puzzle
 * @param {string} count
 * @param {AbortSignal} signal
 */
function setPuzzle(
  root,
  { name, game, task, piles, text, options, take_back: takesBack },
  count,
  signal,
) {
  const element = boardElement();
  const board = new BoardView(element);
  const side = html("div", { class: "side", "aria-live": "polite" });
  const missed = `missed ${name}`;
  let isOpen = true;
  board.takesBack = takesBack;
  root.classList.add("desk");
  root.append(html("div", { class: "play" }, element), side);

  /**
   * @param {string} tone
   * @param {string} title
   * @param {string} badge
   * @param {string} words
   * @param {...Node} parts
   */
  function say(tone, title, badge, words, ...parts) {
    const heading = html(
      "h2",
      {},
      html("span", {}, withCards(title)),
      html("span", { class: "badge" }, badge),
    );
    const attributes = { class: `panel box verdict ${tone}`, "aria-label": "Puzzle" };
    side.replaceChildren(
      html("section", attributes, heading, html("p", {}, withCards(words)), ...parts),
    );
  }

  function ways() {
    /** @type {Move | null} */
    let chosen = null;
    /** @type {[Move | null, string][]} */
    const moves = [
      [null, "Choose a move…"],
      ...options.map(({ move, label }) => /** @type {[Move, string]} */ ([move, label])),
    ];
    const list = choice("Drag a card, or choose a move", moves, null, (move) => (chosen = move));
    const submit = () =>
      chosen ? tryMove(chosen) : Promise.reject(new Refusal("Choose a move first."));
    const skip = actionButton("Skip", () => call("puzzle/skip", { name }).then(leave));
    const reveal = actionButton("Show the answer", giveUp);
    // The second click of a double one on "Next puzzle" could land here.
    for (const each of [skip, reveal])
      each.addEventListener(
        "click",
        (event) => event.detail > 1 && event.stopImmediatePropagation(),
        true,
      );
    return [
      form(submit, html("div", { class: "inline" }, list, html("button", {}, "Play"))),
      html("div", { class: "actions" }, skip, reveal),
    ];
  }

  function onward() {
    isOpen = false;
    const next = actionButton("Next puzzle", async () => leave(), "primary");
    queueMicrotask(() => next.focus({ preventScroll: true }));
    const links = [
      linkButton("Analyse", address("board", { text })),
      linkButton("See the game", address("game", { name: game })),
    ];
    return html("div", { class: "actions" }, next, links);
  }

  function leave() {
    sessionStorage.removeItem(missed);
    nextPuzzle();
  }

  /** @param {Move} move */
  async function tryMove(move) {
    const isFirst = !sessionStorage.getItem(missed);
    const answer = await call("puzzle/try", { name, move, first_try: isFirst }, signal);
    if (answer.solves) {
      board.show(answer.piles);
      const again = isFirst ? "" : " It will come back, until you find it at the first try.";
      return say(answer.tone, answer.label, "Correct", answer.reply + again, onward());
    }
    sessionStorage.setItem(missed, "yes");
    say(answer.tone, answer.label, "Not yet", `${answer.reply} Try another move.`, ...ways());
  }

  async function giveUp() {
    sessionStorage.setItem(missed, "yes");
    const { move, label, reply } = await call("puzzle/answer", { name }, signal);
    board.show(piles, [{ move, kind: "hint" }]);
    say("good", label, "The answer", `${reply} This puzzle will come back.`, onward());
  }

  const play = (/** @type {Move} */ move) => void (isOpen && attempt(() => tryMove(move)));
  onKeys(typedMoves(play), signal);
  board.show(piles, [], play);
  say("good", "Your move", count, task, ...ways());
}
