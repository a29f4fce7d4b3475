/** One game of the library, in the report's viewer. */

import { address, keepInAddress, linkButton, onKeys, panel, progress } from "./controls.js";
import { deleteButton, exportButton, gameDate, gameTitle } from "./library.js";
import { call } from "./server.js";
import { drawCardsInText, html, setUpGame } from "./viewer.js";

/** @type {View} */
export async function showGame(root, params, signal) {
  const name = params.get("name") ?? "";
  const number = Math.max(0, Number.parseInt(params.get("number") ?? "") || 0);
  root.append(panel("Grading the moves", progress("Grading"), linkButton("Cancel", "#/library")));
  const { row, games, notices, html: markup, data } = await call("game", { name, number }, signal);

  const page = html("article", { class: "page game" });
  // The report's own template, which escapes all that it is given.
  page.innerHTML = markup;
  const analyse = linkButton("Analyse this position", "#/");
  const others = Array.from({ length: games > 1 ? games : 0 }, (_, at) =>
    linkButton(
      `Game ${at + 1}`,
      address("game", { name, number: at }),
      at === number ? "primary" : "",
    ),
  );
  const leave = (/** @type {boolean} */ isDeleted) => {
    location.hash = isDeleted ? "#/library" : address("game", { name });
  };
  const title = html("h2", {}, gameTitle(row), html("small", {}, gameDate(row)));
  root.className = "view review";
  root.replaceChildren(
    html(
      "header",
      { class: "actions" },
      title,
      others,
      analyse,
      exportButton(row),
      deleteButton(row, leave),
    ),
    ...notices.map((notice) => html("p", { class: "notice" }, notice)),
    page,
  );
  page.addEventListener("place", (event) => {
    const stop = /** @type {CustomEvent<number>} */ (event).detail;
    analyse.href = address("board", { text: data.stops[stop].board_text });
    keepInAddress("game", { name, number, stop });
  });
  drawCardsInText(page);
  const stage = setUpGame(page, data, Number(params.get("stop")));
  onKeys((key) => stage.press(key), signal);
}
