/** The tools under the analysis board: the rules, editing, and copying. */

import { GAME_RULES } from "./analysis_state.js";
import { actionButton, choice, dialog, form, toast } from "./controls.js";
import { openSource } from "./intake.js";
import { call, choices, isPhone } from "./server.js";
import { button, html } from "./viewer.js";

const LABELS = {
  cells: "Cells",
  columns: "Columns",
  build: "Columns are built",
  spaces: "An empty column takes",
  run_limit: "Cards moved at once",
  autoplay: "Sent home by the app",
};

/** @typedef {import("./analysis.js").AnalysisPage} AnalysisPage */

/** @param {AnalysisPage} page */
export function toolBar(page) {
  const { tree, rules } = page.state;
  if (!tree) return [];
  /** @param {Position | null} position */
  const edit = (position) => {
    page.edited = position;
    page.show();
  };
  const { edited } = page;
  if (edited) {
    return [
      actionButton("Done", () => beginFrom(page, edited.text), "primary"),
      button("Edit as text", () => textDialog(page, edited.text)),
      button("Cancel", () => edit(null)),
    ];
  }
  const review = async () => openSource(await call("text", { text: tree.notation(), rules }));
  return [
    actionButton("Game and rules", async () => rulesDialog(page, await choices())),
    button("Edit position", () => edit(tree.current)),
    actionButton("Copy board", () => copy(tree.current.text)),
    tree.at > 0 && actionButton("Copy moves", () => copy(tree.notation())),
    tree.at > 0 && !isPhone && actionButton("Review", review),
  ];
}

/**
 * @param {AnalysisPage} page
 * @param {string} text It names its own game.
 */
function beginFrom(page, text) {
  const open = Object.fromEntries(["game", ...GAME_RULES].map((rule) => [rule, null]));
  return page.change({ text, rules: { ...page.state.rules, ...open } });
}

/** @param {string} text */
function textArea(text) {
  const area = html("textarea", { rows: 13, spellcheck: "false", "aria-label": "Board text" });
  area.value = text;
  return area;
}

/**
 * @param {AnalysisPage} page
 * @param {string} text
 */
function textDialog(page, text) {
  const area = textArea(text);
  const use = () => beginFrom(page, area.value).then(() => shown.close());
  const shown = dialog(
    "Edit as text",
    form(use, area, html("button", { class: "primary" }, "Use this board")),
  );
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied.");
  } catch {
    // A phone's page is plain HTTP, which is given no clipboard.
    const area = textArea(text);
    dialog("Copy this", area);
    area.select();
  }
}

/**
 * @param {AnalysisPage} page
 * @param {Choices} offered
 */
function rulesDialog(page, { lists }) {
  const rules = { ...page.state.rules };
  const fields = html("div", { class: "fields" });
  const takeBack = html("input", { type: "checkbox" });
  takeBack.checked = Boolean(rules.take_back);
  const goal = html("input", {
    value: `${rules.goal ?? ""}`,
    placeholder: "Every card. Or AS, or 3xK",
  });

  function drawFields() {
    /** @type {[string | number | null, string]} */
    const usual = [null, rules.game ? "As in that game" : "As it is"];
    const list = (/** @type {[string, string]} */ [rule, label]) =>
      choice(
        label,
        GAME_RULES.includes(rule) ? [usual, ...lists[rule]] : lists[rule],
        rules[rule],
        (value) => (rules[rule] = value),
      );
    fields.replaceChildren(...Object.entries(LABELS).map(list));
  }

  /** @param {string | number | null} game */
  function nameGame(game) {
    Object.assign(rules, { game }, Object.fromEntries(GAME_RULES.map((rule) => [rule, null])));
    drawFields();
  }

  async function use() {
    await page.change({
      rules: { ...rules, take_back: takeBack.checked, goal: goal.value.trim() || null },
    });
    shown.close();
  }

  drawFields();
  const shown = dialog(
    "Game and rules",
    form(
      use,
      choice("Game", [[null, "As read or typed"], ...lists.game], rules.game, nameGame),
      fields,
      html("label", { class: "check" }, takeBack, "A card may leave its foundation"),
      html("label", { class: "field" }, html("span", {}, "Cards to send home"), goal),
      html("button", { class: "primary" }, "Use these rules"),
    ),
  );
}
