/** The library: every game, to search, open, export and delete. */

import {
  actionButton,
  address,
  attempt,
  counted,
  dialog,
  download,
  keepInAddress,
  linkButton,
  panel,
  refill,
  toast,
} from "./controls.js";
import { call, latestNews, onNews } from "./server.js";
import { trendPanels } from "./trends.js";
import { button, html } from "./viewer.js";

const TONES = { won: "best", lost: "blunder" };
const EXPORTS = [
  ["html", "A report, to open in any browser"],
  ["json", "The saved game, for FreeCell Lens"],
  ["txt", "The board and its moves, as text"],
];
const REFRESH_MS = 1000;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @type {View} */
export async function showLibrary(root, params, signal) {
  const search = html("input", {
    type: "search",
    "aria-label": "Search",
    placeholder: "Search by deal, result, date or name",
  });
  search.value = params.get("search") ?? "";
  let first = Math.max(0, Number(params.get("first")) || 0);
  let asking = new AbortController();
  const [list, trends] = [html("div"), html("div", { class: "trends" })];
  root.append(trends, panel("Your games", search, list));

  async function load(from = first) {
    asking.abort();
    asking = new AbortController();
    const found = await call(
      "games",
      { text: search.value, first: from },
      AbortSignal.any([asking.signal, signal]),
    );
    first = from;
    keepInAddress("library", { search: search.value, first });
    refill(
      list,
      ...listing(
        found,
        first,
        search.value !== "",
        (to) => attempt(() => load(to)),
        () => attempt(reload),
      ),
    );
  }

  async function reload() {
    await load();
    refill(trends, ...trendPanels(await call("trends", {}, signal)));
  }

  search.addEventListener("input", () => attempt(() => load(0)));
  let [known, timer] = ["", 0];
  // News that comes while the list is loading may not be in it, so that needs another refresh.
  function refresh() {
    timer = 0;
    attempt(reload);
  }
  onNews(({ graded, tasks, live }) => {
    const state = `${graded} ${tasks.filter((task) => task.state === "saved").length} ${live.view?.game}`;
    if (known && known !== state) timer ||= setTimeout(refresh, REFRESH_MS);
    known = state;
  }, signal);
  await latestNews(signal);
  await reload();
}

/**
 * @param {Answers["games"]} found
 * @param {number} first
 * @param {boolean} isSearch
 * @param {(first: number) => void} turnTo
 * @param {() => void} onChange
 */
function listing({ rows, total, ungraded, page }, first, isSearch, turnTo, onChange) {
  if (!total && isSearch) return [html("p", { role: "status" }, "No game fits that.")];
  if (!total) {
    const about =
      "Games that you play with live hints, and those that you have reviewed, appear here.";
    return [
      html("p", {}, about),
      html("p", { class: "actions" }, linkButton("Go to the start", "#/")),
    ];
  }
  const headings = ["Game", "Result", "Accuracy", "Moves", "Hints used"].map((name) =>
    html("th", { scope: "col" }, name),
  );
  const head = html(
    "thead",
    {},
    html("tr", {}, headings, html("th", {}, html("span", { class: "unseen" }, "Actions"))),
  );
  const count = `${total > rows.length ? `${first + 1} to ${first + rows.length} of ` : ""}${counted(total, "game")}`;
  return [
    html(
      "table",
      { class: "games" },
      head,
      html(
        "tbody",
        {},
        rows.map((row) => gameRow(row, onChange)),
      ),
    ),
    html(
      "div",
      { class: "actions" },
      first > 0 && button("Newer", () => turnTo(Math.max(0, first - page))),
      first + page < total && button("Older", () => turnTo(first + page)),
      html(
        "span",
        { class: "quiet", role: "status" },
        count,
        ungraded > 0 && `; ${ungraded} not graded yet`,
      ),
    ),
  ];
}

/** @param {GameRow} row */
export function gameTitle({ title, deal, game }) {
  return (
    [title, deal && `Deal ${deal}`, game !== "FreeCell" && game].filter(Boolean).join(" · ") ||
    "FreeCell"
  );
}

/** @param {GameRow} row */
export function gameDate({ date }) {
  return dates.format(new Date(date));
}

/**
 * @param {GameRow} row
 * @param {() => void} onChange
 */
function gameRow(row, onChange) {
  /**
   * @param {string} label What a narrow screen, which has no headings, says after it.
   * @param {number | null} value
   */
  const cell = (label, value, unit = "") =>
    value === null
      ? html("td", { class: "unknown" }, "–")
      : html("td", { "data-label": label }, `${Math.round(value)}${unit}`);
  const link = html(
    "a",
    { href: address("game", { name: row.name }) },
    row.fault ? row.name : gameTitle(row),
  );
  const tone = row.fault ? "detour" : (TONES[/** @type {"won"} */ (row.result)] ?? "plain");
  const result = html(
    "span",
    { class: `badge ${tone}` },
    row.fault ? "unreadable" : row.result || "not graded",
  );
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, link, html("small", {}, row.fault || gameDate(row))),
    html("td", {}, result),
    cell("accuracy", row.accuracy, "%"),
    cell("moves", row.moves),
    cell("hinted", row.hints),
    html("td", { class: "tools" }, !row.fault && exportButton(row), deleteButton(row, onChange)),
  );
}

/** @param {GameRow} row */
export function exportButton({ name }) {
  /** @param {string[]} option */
  const option = ([form, label]) =>
    actionButton(label, async () =>
      download(`${name}.${form}`, (await call("game/export", { name, form })).text),
    );
  const warning = html(
    "p",
    { class: "quiet" },
    "A recording's report shows pictures of your screen.",
  );
  return button("Export", () => dialog("Export", ...EXPORTS.map(option), warning));
}

/**
 * @param {GameRow} row
 * @param {(isDeleted: boolean) => void} onChange
 */
export function deleteButton({ name }, onChange) {
  async function restore() {
    await call("game/restore", { name });
    toast("The game is back.");
    onChange(false);
  }
  return actionButton("Delete", async () => {
    await call("game/delete", { name });
    toast("The game was deleted.", actionButton("Undo", restore));
    onChange(true);
  });
}
