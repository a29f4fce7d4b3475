/** The panels beside the analysis board: the verdict, the plan, every move, and the player's own. */

import { counted, panel, progress, refill } from "./controls.js";
import { button, html, withCards } from "./viewer.js";

const AIMS_IN_VIEW = 3;

/** @typedef {(moves: Move[]) => unknown} Play */

/**
 * @param {HTMLElement} side
 * @param {Study} study
 * @param {FirstPosition | null} start
 * @param {Play} play
 */
export function studyPanels(side, study, start, play) {
  const facts = [start?.deal && `Deal ${start.deal}`, start?.name].filter(Boolean).join(" · ");
  const notes = [facts, ...study.notes, ...(start?.notices ?? [])];
  const verdict = html(
    "section",
    { class: `panel box verdict ${study.tone}`, "aria-label": "Verdict" },
    html("h2", { role: "status" }, withCards(study.headline)),
    notes.map((note) => html("p", { class: "quiet" }, note)),
    !study.final && progress("Searching deeper"),
  );
  const isOpen = side.querySelector("details")?.open ?? false;
  refill(
    side,
    verdict,
    study.aims.length && planPanel(study.aims, isOpen, play),
    study.stuck && stuckPanel(study.stuck, play),
    study.ranking.length && rankingPanel(study.ranking, play),
  );
}

/**
 * @param {Study["aims"]} aims
 * @param {boolean} isOpen
 * @param {Play} play
 */
function planPanel(aims, isOpen, play) {
  const rows = aims.map(({ text, steps, home }, at) => {
    const click = () => play(aims.slice(0, at + 1).flatMap((aim) => aim.moves));
    const detail = html("small", {}, withCards([steps.join(", "), home].filter(Boolean).join(" ")));
    const label = html("span", { class: "cards" }, withCards(text), detail);
    const number = html("span", { class: "number" }, `${at + 1}`);
    return html("li", {}, html("button", { click, title: "Play up to here" }, number, label));
  });
  const later = rows.splice(AIMS_IN_VIEW);
  const summary = html("summary", {}, `${counted(later.length, "more aim")}`);
  const more = html(
    "details",
    isOpen ? { open: "" } : {},
    summary,
    html("ol", { class: "rows aims" }, later),
  );
  return panel("The plan", html("ol", { class: "rows aims" }, rows), later.length > 0 && more);
}

/**
 * @param {NonNullable<Study["stuck"]>} stuck
 * @param {Play} play
 */
function stuckPanel({ moves, text }, play) {
  const hasTry = moves.length > 0;
  return panel(
    "How it gets stuck",
    hasTry && html("p", {}, withCards(`One try: ${moves.map(({ label }) => label).join(", ")}.`)),
    html("p", {}, withCards(text)),
    hasTry && button("Play this try", () => play(moves.map(({ move }) => move))),
  );
}

/**
 * @param {Study["ranking"]} ranking
 * @param {Play} play
 */
function rankingPanel(ranking, play) {
  const rows = ranking.map(({ move, label, badge, tone }) => {
    const parts = [
      html("span", { class: "cards" }, withCards(label)),
      html("span", { class: "badge" }, badge),
    ];
    return html("li", {}, html("button", { class: tone, click: () => play([move]) }, parts));
  });
  return panel("Every move", html("ol", { class: "rows" }, rows));
}

/**
 * The player's moves. Each side line stands in a group, after the move that it replaces.
 * @param {import("./move_tree.js").MoveTree} tree
 * @param {(index: number) => void} go
 */
export function movesPanel(tree, go) {
  /**
   * @param {number} index
   * @param {number} number
   */
  function moveButton(index, number) {
    const { label, home } = tree.nodes[index];
    const element = html(
      "button",
      { click: () => go(index) },
      html("small", {}, `${number}. `),
      withCards(label),
    );
    if (home) element.append(html("small", {}, withCards(` ${home}`)));
    element.ariaCurrent = index === tree.at ? "step" : null;
    return element;
  }

  /**
   * @param {number} from
   * @param {number} made
   * @returns {Node[]}
   */
  function line(from, made) {
    const parts = [];
    for (
      let [main, ...others] = tree.children(from), number = made + 1;
      main !== undefined;
      number++
    ) {
      parts.push(moveButton(main, number));
      for (const other of others) {
        const group = { class: "side-line", role: "group", "aria-label": "Side line" };
        parts.push(html("div", group, moveButton(other, number), line(other, number)));
      }
      [main, ...others] = tree.children(main);
    }
    return parts;
  }

  return tree.nodes.length > 1 && panel("Your moves", html("div", { class: "tree" }, line(0, 0)));
}
