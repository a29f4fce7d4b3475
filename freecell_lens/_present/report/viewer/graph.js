// The graph of moves to win. Lost and unsettled stretches have no height, so they are bands.

const PLOT = { left: 34, right: 16, top: 16, bottom: 12 };
const BANDS = { lost: "blunder", unknown: "plain" };
const MARKED_TONES = ["detour", "blunder", "only"];

/** Runs of neighbouring stops with the same verdict. */
function stretchesOf(stops) {
  const stretches = [];
  for (const stop of stops) {
    if (stretches.at(-1)?.[0].verdict === stop.verdict) stretches.at(-1).push(stop);
    else stretches.push([stop]);
  }
  return stretches;
}

class Graph {
  constructor(element, stops, onPick) {
    Object.assign(this, { element, stops, index: 0 });
    element.setAttribute("aria-valuemin", 0);
    element.setAttribute("aria-valuemax", stops.length - 1);
    const pick = (event) => {
      if (event.type !== "click" && (event.buttons !== 1 || event.pointerType === "touch")) return;
      const offset = event.clientX - element.getBoundingClientRect().left - PLOT.left;
      onPick(Math.max(0, Math.min(stops.length - 1, Math.round(offset / this.pitch))));
    };
    element.addEventListener("pointerdown", pick);
    element.addEventListener("pointermove", pick);
    element.addEventListener("click", pick);
    new ResizeObserver(() => this.draw()).observe(element);
  }

  draw() {
    const { width, height } = this.element.getBoundingClientRect();
    if (!width) return;
    // The axis spans only the lengths that occur, so that a detour of two moves shows.
    const lengths = this.stops.map((stop) => stop.to_win).filter((moves) => moves !== null);
    const most = 10 * Math.ceil(Math.max(1, ...lengths) / 10);
    const least = 10 * Math.floor(Math.max(0, Math.min(most, ...lengths) - 10) / 10);
    this.floor = height - PLOT.bottom;
    this.height = height;
    this.pitch = (width - PLOT.left - PLOT.right) / Math.max(1, this.stops.length - 1);
    this.x = (index) => PLOT.left + index * this.pitch;
    this.y = (moves) => this.floor - ((moves - least) / (most - least)) * (this.floor - PLOT.top);
    this.cursor = svg("line", { class: "cursor", y2: height });
    const marked = this.stops.filter((stop) => MARKED_TONES.includes(stop.tone));
    this.element.replaceChildren(
      ...[least, (least + most) / 2, most].flatMap((moves) => this.gridLine(moves, width)),
      ...stretchesOf(this.stops).map((run) => (run[0].verdict in BANDS ? this.band(run) : this.curve(run))),
      this.cursor,
      ...marked.map(({ tone, index, to_win }) =>
        svg("circle", { class: `mark ${tone}`, cx: this.x(index), cy: this.y(to_win), r: 5.5 }),
      ),
      ...this.stops.map((stop) =>
        svg("rect", { class: "hit", ...this.span([stop]) }, svg("title", {}, this.describe(stop))),
      ),
    );
    this.point(this.index);
  }

  describe(stop) {
    return `${stop.title} · ${stop.standing}`;
  }

  span(stops) {
    return { x: this.x(stops[0].index - 0.5), width: stops.length * this.pitch, height: this.height };
  }

  gridLine(moves, width) {
    const y = this.y(moves);
    return [
      svg("line", { class: "grid", x1: PLOT.left, x2: width - PLOT.right, y1: y, y2: y }),
      svg("text", { x: PLOT.left - 9, y: y + 4, "text-anchor": "end" }, `${moves}`),
    ];
  }

  band(stops) {
    const { verdict } = stops[0];
    const span = this.span(stops);
    const name = svg("text", { class: "band-name", x: span.x + span.width / 2, y: this.height / 2 - 8 }, verdict);
    const fits = span.width > 7 * verdict.length;
    return svg("g", { class: BANDS[verdict] }, svg("rect", { class: "band", ...span }), fits && name);
  }

  curve(stops) {
    const points = stops.map((stop) => `${this.x(stop.index)} ${this.y(stop.to_win)}`);
    const line = `M${points[0]}L${points.join("L")}`;
    return svg(
      "g",
      {},
      svg("path", { class: "area", d: `${line}V${this.floor}H${this.x(stops[0].index)}Z` }),
      svg("path", { class: "curve", d: line }),
    );
  }

  point(index) {
    this.index = index;
    this.element.setAttribute("aria-valuenow", index);
    this.element.setAttribute("aria-valuetext", this.describe(this.stops[index]));
    this.cursor?.setAttribute("transform", `translate(${this.x(index)})`);
  }
}
