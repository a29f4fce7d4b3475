/** Start-up: the theme, the news, and which page the address names. */

import { showAnalysis } from "./analysis.js";
import { attempt, byId, linkButton, panel } from "./controls.js";
import { showDoctor } from "./doctor.js";
import { showGame } from "./game.js";
import { takeDropsAndPastes } from "./intake.js";
import { showLayOut } from "./lay_out.js";
import { showLibrary } from "./library.js";
import { showLive } from "./live.js";
import { showPhone } from "./phone.js";
import { showPractice } from "./practice.js";
import { followNews, isPhone, onNews } from "./server.js";
import { showStart } from "./start.js";
import { html } from "./viewer.js";

/** @type {Record<string, [string, View]>} */
const FOR_ANYONE = {
  "": ["Start", showStart],
  board: ["Analysis", showAnalysis],
  "lay-out": ["Lay out a deal", showLayOut],
};
/** @type {Record<string, [string, View]>} */
const FOR_THE_PLAYER = {
  live: ["Live hints", showLive],
  library: ["Library", showLibrary],
  game: ["Review", showGame],
  practice: ["Practice", showPractice],
  phone: ["Phone", showPhone],
  doctor: ["Check this computer", showDoctor],
};
const PAGES = new Map(Object.entries({ ...FOR_ANYONE, ...(isPhone ? {} : FOR_THE_PLAYER) }));
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let leaving = new AbortController();

function showPage() {
  const [, name = "", query = ""] = /^#\/([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  const [title, view] = PAGES.get(name) ?? FOR_ANYONE[""];
  leaving.abort();
  leaving = new AbortController();
  document.title = `${title} · FreeCell Lens`;
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${name}` ? "page" : null;
  }
  const root = html("div", { class: "view" });
  main.replaceChildren(html("h1", { class: "unseen" }, title), root);
  attempt(
    () => view(root, new URLSearchParams(query), leaving.signal),
    (message) => {
      const cause = html("p", { role: "alert" }, message);
      root.className = "view narrow";
      root.replaceChildren(
        panel("That did not work", cause, linkButton("Back to the start", "#/")),
      );
    },
  );
}

/** Each start has another port, and so other storage. A cookie is kept across ports. */
function setUpTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const { dataset } = document.documentElement;
  const follow = () => {
    const chosen = /lens-theme=(dark|light)/.exec(document.cookie)?.[1];
    dataset.theme = chosen ?? (system.matches ? "dark" : "light");
  };
  follow();
  system.addEventListener("change", follow);
  byId("theme").addEventListener("click", () => {
    const theme = dataset.theme === "dark" ? "light" : "dark";
    document.cookie = `lens-theme=${theme}; max-age=31536000; samesite=strict`;
    follow();
  });
}

setUpTheme();
takeDropsAndPastes();
addEventListener("hashchange", () => {
  showPage();
  main.focus({ preventScroll: true });
});
showPage();
if (!isPhone) {
  onNews((news) => (byId("phone-on").hidden = !news.phone));
  followNews().then((cause) =>
    Object.assign(byId("stopped"), { textContent: cause, hidden: false }),
  );
}
