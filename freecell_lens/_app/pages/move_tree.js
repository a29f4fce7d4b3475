/** The moves that the player has tried from a first position, side lines included. */

/** @typedef {Played & { parent: number }} MoveNode */

export class MoveTree {
  /**
   * A node comes after its parent. The first of a node's children is its main line.
   * @param {MoveNode[]} nodes
   * @param {number} at
   */
  constructor(nodes, at) {
    this.nodes = nodes;
    this.at = at;
    /** The child to go forward to, where the player has come back from one. @type {Map<number, number>} */
    this.visited = new Map();
  }

  /** @param {Position} position */
  static from({ text, piles }) {
    return new MoveTree([{ text, piles, label: "", home: "", notation: "", parent: -1 }], 0);
  }

  get current() {
    return this.nodes[this.at];
  }

  /** @param {number} index */
  children(index) {
    return this.nodes.flatMap((node, at) => (node.parent === index ? [at] : []));
  }

  /** @returns {number | undefined} */
  next(index = this.at) {
    return this.visited.get(index) ?? this.children(index)[0];
  }

  last() {
    let index = this.at;
    for (let next = this.next(index); next !== undefined; next = this.next(index)) index = next;
    return index;
  }

  /** The nodes that lead to one, after the first position. */
  path(index = this.at) {
    const path = [];
    for (let at = index; at > 0; at = this.nodes[at].parent) path.unshift(at);
    return path;
  }

  /** @param {number} index */
  go(index) {
    for (const at of this.path(index)) this.visited.set(this.nodes[at].parent, at);
    this.at = index;
  }

  /** @param {Played} step */
  play(step) {
    const known = this.children(this.at).find((at) => this.nodes[at].text === step.text);
    this.go(known ?? this.nodes.push({ ...step, parent: this.at }) - 1);
  }

  /** The first position and the moves to the current one, as text that can be opened again. */
  notation() {
    const moves = this.path().map((at) => this.nodes[at].notation);
    return this.nodes[0].text + (moves.length ? `\nMoves: ${moves.join(" ")}\n` : "");
  }
}
