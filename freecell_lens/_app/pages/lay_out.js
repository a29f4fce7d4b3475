/** Laying out a numbered deal with real cards, and checking a photo of it. */

import {
  address,
  attempt,
  boardElement,
  dealForm,
  fileButton,
  linkButton,
  panel,
  progress,
  refill,
} from "./controls.js";
import { call, upload } from "./server.js";
import { BoardView, html, withCards } from "./viewer.js";

/** @type {View} */
export async function showLayOut(root, params, signal) {
  const deal = Number(params.get("deal"));
  const choose = dealForm("Show the deal", async (number) => {
    location.hash = address("lay-out", { deal: number });
  });
  if (!deal) {
    root.classList.add("narrow");
    const about = "Play a numbered deal with real cards, and have a photo of your layout checked.";
    return refill(root, panel("Lay out a deal", html("p", {}, about), choose));
  }
  const laying = await call("lay-out", { deal }, signal);
  const [board, result] = [boardElement(), html("div", { role: "status" })];
  /** @param {string[]} sentences */
  const paragraphs = (sentences) => sentences.map((text) => html("p", {}, withCards(text)));

  /** @param {File | undefined} file */
  async function check(file) {
    if (!file) return;
    refill(result, progress("Checking"));
    const answer = upload("picture", file, {}, signal, () => {}).then(({ picture }) =>
      call("lay-out", { deal, picture }, signal),
    );
    await answer.finally(() => refill(result));
    refill(result, ...paragraphs((await answer).sentences));
  }

  const actions = html(
    "div",
    { class: "actions" },
    fileButton(
      "Check a photo",
      { accept: "image/*" },
      ([file]) => attempt(() => check(file)),
      "primary",
    ),
    linkButton("Analyse this deal", address("board", { text: `Deal ${deal}` })),
  );
  root.classList.add("desk");
  root.append(
    html("div", { class: "play" }, board),
    html(
      "div",
      { class: "side" },
      panel("Lay out a deal", ...paragraphs(laying.sentences), choose),
      panel("Check your layout", actions, result),
    ),
  );
  new BoardView(board).show(laying.piles, []);
}
