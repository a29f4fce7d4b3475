// Steps through a track: a list of scenes, each a board with its arrows and its comment.
// A game, a winning line and a puzzle are all tracks.

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };
const ARROW_NAMES = { played: "Played", better: "Better", hint: "Next move" };

class Stage {
  constructor(page, doubtful) {
    this.page = page;
    this.board = new BoardView(page.querySelector(".board"), doubtful);
    this.comment = page.querySelector(".comment");
    this.board.onCard = (card) => card in this.board.doubtful && this.say({ tone: "detour", title: "In doubt", text: doubtful[card] });
    onButtons(page, "go", (where) => this.step(where));
  }

  /** `onScene` hears each index shown; `onEscape` is the way out of a side track. */
  play(scenes, { index = 0, onScene, onEscape, isPuzzle = false } = {}) {
    this.page.classList.toggle("puzzling", isPuzzle);
    Object.assign(this, { scenes, onScene, onEscape });
    this.go(index);
  }

  indexOf(where) {
    const last = this.scenes.length - 1;
    const wanted = { first: 0, previous: this.index - 1, next: this.index + 1, last }[where];
    return Math.max(0, Math.min(last, wanted));
  }

  step(where) {
    if (this.indexOf(where) !== this.index) this.go(this.indexOf(where));
  }

  /** Returns whether the key was one of ours. */
  press(key) {
    if (key === "Escape") this.onEscape?.();
    else if (key in KEYS) this.step(KEYS[key]);
    else return false;
    return true;
  }

  go(index) {
    this.index = index;
    const scene = this.scenes[index];
    const arrows = scene.arrows ?? [];
    this.board.show(scene.board, arrows, scene.onMove);
    this.say(scene);
    const legend = arrows.map(({ kind }) => html("li", { class: kind }, ARROW_NAMES[kind.split(" ")[0]]));
    this.page.querySelector(".legend").replaceChildren(...legend);
    this.page.querySelector(".standing").textContent = scene.standing ?? "";
    for (const control of this.page.querySelectorAll("[data-go]")) {
      control.disabled = this.indexOf(control.dataset.go) === index;
    }
    this.onScene?.(index);
  }

  say({ tone = "plain", title, badge = "", text = "", advice, form, actions = [], time }) {
    const hadFocus = this.comment.contains(document.activeElement);
    this.comment.className = `comment panel ${tone}`;
    this.comment.replaceChildren();
    fill(this.comment, {}, [
      html("h2", {}, html("span", {}, withCards(title)), html("span", { class: "badge" }, badge)),
      html("p", {}, withCards([text, advice].filter(Boolean).join(" "))),
      form,
      html("div", { class: "actions" }, actions, time && html("span", { class: "time" }, time)),
    ]);
    if (hadFocus) this.comment.querySelector("select, .actions button")?.focus({ preventScroll: true });
  }

  reveal() {
    const table = this.page.querySelector(".table");
    const { top, bottom } = table.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) table.scrollIntoView();
  }
}

/** The scenes of a winning line: one before each move, and the won board. */
function lineScenes(start, line, actions = [], stuck = "") {
  let board = start;
  const scenes = line.map(({ move, label, text }, index) => {
    const scene = { board, arrows: [{ move, kind: "hint" }], title: label, text, actions, tone: "best" };
    board = afterMove(board, move);
    return { ...scene, badge: `${index + 1} of ${line.length}`, standing: scene.standing ?? `Win in ${line.length - index}` };
  });
  if (stuck) {
    const lost = { tone: "blunder", standing: "Lost" };
    const tries = scenes.map((scene) => ({ ...scene, ...lost, arrows: [{ ...scene.arrows[0], kind: "played blunder" }] }));
    return [...tries, { board, title: "Stuck", text: stuck, actions, ...lost }];
  }
  const [title, text] = board.foundation.length < 52 ? ["Goal met", "Its cards are home."] : ["Won", "Every card is home."];
  return [...scenes, { board, title, text, actions, tone: "best" }];
}
