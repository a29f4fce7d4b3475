// The board on screen: it glides from one position to the next and lets the player move cards.

const GLIDE = { duration: 220, easing: "ease-out" };
const DRAG_THRESHOLD = 12; // in table units; a shorter drag is a tap

class BoardView {
  constructor(element, doubtful = {}) {
    this.element = element;
    this.cardLayer = svg("g");
    this.arrowLayer = svg("g", { class: "arrows" });
    this.cards = new Map();
    this.doubtful = doubtful;
    element.addEventListener("pointerdown", (event) => this.press(event));
    element.addEventListener("pointermove", (event) => this.drag(event));
    element.addEventListener("pointerup", (event) => this.release(event));
    element.addEventListener("click", (event) => {
      const card = event.target.closest(".card")?.dataset.card;
      if (card && (!this.onMove || (!this.held && card in this.doubtful))) this.onCard?.(card);
    });
    element.addEventListener("pointercancel", () => this.putDown());
  }

  /** With `onMove`, cards can be dragged or tapped; it is told each move tried, legal or not. */
  show(board, arrows = [], onMove = null) {
    fitTable(board);
    if (!this.board) {
      this.element.setAttribute("viewBox", `0 0 ${TABLE.width} ${TABLE.height}`);
      this.element.append(...drawSlots(), this.cardLayer, this.arrowLayer);
    }
    Object.assign(this, { board, arrows, onMove, held: null, grip: null });
    this.element.classList.toggle("movable", Boolean(onMove));
    const piles = Object.entries(board).filter(([place]) => place !== "foundation");
    const words = piles.map(([place, cards]) => `${place}: ${cards.join(" ") || "empty"}`);
    this.element.setAttribute("aria-label", words.join(". "));
    this.arrowLayer.replaceChildren(...arrows.map((arrow) => drawArrow(board, arrow)));
    // Piles that gain a card are painted last, so that it flies over the others.
    const gains = (place) => board[place].some((card) => this.cards.get(card)?.place !== place);
    for (const place of Object.keys(board).sort((a, b) => gains(a) - gains(b))) {
      for (const card of board[place]) this.lay(card, place);
    }
  }

  lay(card, place) {
    if (!this.cards.has(card)) this.cards.set(card, { element: drawCard(card) });
    const drawn = Object.assign(this.cards.get(card), { place });
    const { element } = drawn;
    element.dataset.place = place;
    element.classList.remove("held");
    element.classList.toggle("doubtful", card in this.doubtful);
    this.cardLayer.append(element);
    const before = element.style.transform;
    this.shift(card, { x: 0, y: 0 });
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (before && before !== element.style.transform && !calm) {
      element.animate({ transform: [before, element.style.transform] }, GLIDE);
    }
  }

  shift(card, by) {
    const { element, place } = this.cards.get(card);
    const { x, y } = cardCorner(this.board, place, card);
    element.style.transform = `translate(${x + by.x}px, ${y + by.y}px)`;
  }

  pointOf(event) {
    const toTable = this.element.getScreenCTM().inverse();
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(toTable);
  }

  press(event) {
    if (event.button) return;
    const { card, place } = event.target.closest(".card")?.dataset ?? {};
    if (!this.onMove || (!this.held && card in this.doubtful)) return;
    fitTable(this.board);
    const point = this.pointOf(event);
    if (this.held) return this.drop(placeAt(point));
    if (!card || (place === "foundation" && !this.takesBack)) return;
    const pile = place === "foundation" ? [card] : this.board[place];
    this.held = { cards: pile.slice(pile.indexOf(card)), from: place };
    this.grip = point;
    this.element.setPointerCapture(event.pointerId);
    for (const each of this.held.cards) {
      const { element } = this.cards.get(each);
      element.classList.add("held");
      this.cardLayer.append(element);
    }
  }

  drag(event) {
    if (!this.grip) return;
    const { x, y } = this.pointOf(event);
    for (const card of this.held.cards) this.shift(card, { x: x - this.grip.x, y: y - this.grip.y });
  }

  release(event) {
    if (!this.grip) return;
    const point = this.pointOf(event);
    const dragged = Math.hypot(point.x - this.grip.x, point.y - this.grip.y) > DRAG_THRESHOLD;
    this.grip = null;
    if (dragged) this.drop(placeAt(point));
    else for (const card of this.held.cards) this.shift(card, { x: 0, y: 0 });
  }

  drop(to) {
    const { held, onMove } = this;
    this.putDown();
    if (to !== held.from) onMove({ ...held, to });
  }

  putDown() {
    if (this.held) this.show(this.board, this.arrows, this.onMove);
  }
}
