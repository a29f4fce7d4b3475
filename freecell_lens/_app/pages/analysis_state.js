/** One analysis: its source, its rules and the player's moves. It outlasts a reload and Back. */

import { MoveTree } from "./move_tree.js";
import { call } from "./server.js";

export const GAME_RULES = ["cells", "columns", "build", "spaces"];

export class AnalysisState {
  /**
   * @param {URLSearchParams} params
   * @param {AbortSignal} signal
   */
  constructor(params, signal) {
    this.key = `analysis ${params}`;
    this.signal = signal;
    const saved = JSON.parse(sessionStorage.getItem(this.key) ?? "{}");
    this.picture = params.get("picture");
    /** The board as typed or edited. It stands before the picture's. @type {string | null} */
    this.text = saved.text ?? params.get("text");
    /** @type {Rules} */
    this.rules = saved.rules ?? { game: params.get("game") };
    /** The player's word for cards of the picture, by their places. @type {Record<string, string>} */
    this.fixes = saved.fixes ?? {};
    /** More photos of the same real cards. @type {string[]} */
    this.others = saved.others ?? [];
    /** @type {number | null} */
    this.deal = saved.deal ?? null;
    /** @type {Reading | null} */
    this.reading = saved.reading ?? null;
    /** @type {FirstPosition | null} */
    this.start = saved.start ?? null;
    this.tree = saved.tree ? new MoveTree(saved.tree.nodes, saved.tree.at) : null;
  }

  /** Whether the first position is the picture's, as it was read. */
  get isAsRead() {
    return this.reading !== null && this.text === null;
  }

  get isSure() {
    return !this.isAsRead || this.reading?.status === "ok";
  }

  /** @returns {Doubts} */
  get doubts() {
    return (this.isAsRead && this.reading?.doubts) || {};
  }

  save() {
    const text = JSON.stringify({ ...this, signal: undefined });
    try {
      sessionStorage.setItem(this.key, text);
    } catch {
      sessionStorage.clear(); // It is full of earlier analyses.
    }
  }

  /**
   * Find the first position again, with some things changed. After a refusal, none is.
   * @param {Partial<Pick<AnalysisState, "text" | "rules" | "fixes" | "deal" | "others">>} changes
   */
  async begin(changes = {}) {
    const { text = this.text, rules = this.rules, fixes = this.fixes, deal = this.deal } = changes;
    const { others = this.others } = changes;
    if (text === null && this.picture) {
      const named = Object.entries(fixes).map(([place, card]) => `${place}=${card}`);
      this.reading = await call(
        "reading",
        { picture: this.picture, rules, fixes: named, deal, others },
        this.signal,
      );
      this.start = this.reading.start;
    } else {
      this.start = await call("board", { text: text ?? "", rules }, this.signal);
    }
    Object.assign(this, { text, rules, fixes, deal, others });
    if (this.start?.text !== this.tree?.nodes[0].text)
      this.tree = this.start && MoveTree.from(this.start);
    this.save();
  }

  /**
   * Take the player's word that a card of the picture is another.
   * @param {string} guess
   * @param {string} card
   */
  correct(guess, card) {
    const [place, pile] = Object.entries(this.start?.piles ?? {}).find(([, cards]) =>
      cards.includes(guess),
    ) ?? ["", [""]];
    const where = place.startsWith("column") ? `${place}, card ${pile.indexOf(guess) + 1}` : place;
    const others = Object.entries(this.fixes).filter(([, named]) => named !== card);
    return this.begin({ fixes: { ...Object.fromEntries(others), [where]: card } });
  }
}
