/** How the player's games have gone over time, and the mistakes that they make most. */

import { counted, linkButton, panel } from "./controls.js";
import { html, svg } from "./viewer.js";

const PLOT = { width: 520, height: 150, left: 40, right: 8, top: 10, bottom: 22, widestBar: 22 };
const KINDS_SHOWN = 3;
const dates = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** @param {Trends} trends */
export function trendPanels({ days, mistakes }) {
  return [days.length > 0 && daysPanel(days), mistakes.length > 0 && mistakesPanel(mistakes)];
}

/** @param {Trends["days"]} days */
function daysPanel(days) {
  const [games, won] = days.reduce(([all, wins], day) => [all + day.games, wins + day.won], [0, 0]);
  const pitch = (PLOT.width - PLOT.left - PLOT.right) / days.length;
  const x = (/** @type {number} */ at) => PLOT.left + (at + 0.5) * pitch;
  const y = (/** @type {number} */ percent) =>
    PLOT.top + (1 - percent / 100) * (PLOT.height - PLOT.top - PLOT.bottom);
  const date = (/** @type {number} */ at) => dates.format(new Date(`${days[at].day}T12:00`));
  const described = days.map(({ games: played, won: wins, accuracy }, at) =>
    [
      `${date(at)}: ${wins} of ${played} won`,
      accuracy !== null && `accuracy ${Math.round(accuracy)}%`,
    ]
      .filter(Boolean)
      .join(", "),
  );
  const width = Math.min(PLOT.widestBar, 0.7 * pitch);
  const points = days.flatMap(({ accuracy }, at) =>
    accuracy === null ? [] : [[x(at), y(accuracy)]],
  );
  const chart = svg(
    "svg",
    {
      class: "days",
      viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
      role: "img",
      "aria-label": described.join(". "),
    },
    [0, 50, 100].flatMap((percent) => [
      svg("line", { x1: PLOT.left, x2: PLOT.width, y1: y(percent), y2: y(percent) }),
      svg("text", { x: PLOT.left - 6, y: y(percent) + 4, "text-anchor": "end" }, `${percent}%`),
    ]),
    days.map((day, at) => {
      const top = y((100 * day.won) / day.games);
      return svg(
        "rect",
        { x: x(at) - width / 2, y: top, width, height: y(0) - top },
        svg("title", {}, described[at]),
      );
    }),
    svg("polyline", { points: points.join(" ") }),
    points.map(([cx, cy]) => svg("circle", { cx, cy, r: 3.5 })),
    [...new Set([0, days.length - 1])].map((at) =>
      svg(
        "text",
        { x: Math.min(x(at), PLOT.width - 22), y: PLOT.height - 4, "text-anchor": "middle" },
        date(at),
      ),
    ),
  );
  const summary = `${won} of ${counted(games, "game")} won on your last ${counted(days.length, "day")} of play.`;
  const key = html(
    "p",
    { class: "quiet" },
    "Bars are the share of games won. The line is your accuracy.",
  );
  return panel("Over time", html("p", {}, summary), chart, key);
}

/** @param {Trends["mistakes"]} mistakes */
function mistakesPanel(mistakes) {
  const rows = mistakes.slice(0, KINDS_SHOWN).map(({ name, advice, made, lost }) => {
    const count = `${counted(made, "time")}${lost ? `, ${lost} losing` : ""}`;
    const badge = html("span", { class: `badge ${lost ? "blunder" : "detour"}` }, count);
    return html("li", {}, html("strong", {}, name), badge, html("small", {}, advice));
  });
  const practise = html(
    "div",
    { class: "actions" },
    linkButton("Practise them", "#/practice", "primary"),
  );
  return panel("Your commonest mistakes", html("ol", { class: "kinds" }, rows), practise);
}
