/** Checks of this computer, and a report for a bug. */

import { actionButton, attempt, download, fileButton, panel, refill } from "./controls.js";
import { call, Refusal, upload } from "./server.js";
import { button, html } from "./viewer.js";

const MOST_PICTURES = 10;
const BADGES = {
  ok: ["best", "Works"],
  limited: ["detour", "Limited"],
  failed: ["blunder", "Failed"],
};

/** @type {View} */
export async function showDoctor(root, _, signal) {
  root.classList.add("narrow");
  const results = html("div", { role: "status" });
  const check = actionButton(
    "Run the checks",
    async () => {
      refill(results, html("p", { class: "quiet" }, "Checking…"));
      const answer = call("doctor", {}, signal);
      await answer.finally(() => refill(results));
      refill(results, ...findingParts((await answer).findings));
    },
    "primary",
  );
  const about =
    "This tries all that live hints need. Small coloured marks show on each monitor for a moment.";
  root.append(
    panel("Check this computer", html("p", {}, about), check, results),
    reportPanel(signal),
  );
}

/** @param {Finding[]} findings */
function findingParts(findings) {
  const fails = findings.some(({ status }) => status === "failed");
  const rows = findings.map(({ status, message }) => {
    const [tone, word] = BADGES[status];
    return html(
      "li",
      {},
      html("span", { class: `badge ${tone}` }, word),
      html("span", {}, message),
    );
  });
  return [
    html("h3", {}, fails ? "Mend what failed, then check again." : "Ready for live hints."),
    html("ul", { class: "findings" }, rows),
  ];
}

/** @param {AbortSignal} signal */
function reportPanel(signal) {
  /** @type {{ name: string, key: string }[]} */
  let added = [];
  const list = html("ul", { class: "findings", "aria-label": "Added pictures" });

  function showAdded() {
    /** @param {string} key */
    const remove = (key) => {
      added = added.filter((each) => each.key !== key);
      showAdded();
    };
    const rows = added.map(({ name, key }) =>
      html(
        "li",
        {},
        button("Remove", () => remove(key)),
        html("span", {}, name),
      ),
    );
    refill(list, ...rows);
  }

  /** @param {File | undefined} file */
  async function add(file) {
    if (!file) return;
    if (added.length === MOST_PICTURES)
      throw new Refusal(`A report holds at most ${MOST_PICTURES} pictures.`);
    const { picture } = await upload("picture", file, {}, signal, () => {});
    added.push({ name: file.name, key: picture ?? "" });
    showAdded();
  }

  async function save() {
    const { zip } = await call("doctor/report", { pictures: added.map(({ key }) => key) }, signal);
    const bytes = Uint8Array.from(atob(zip), (letter) => letter.charCodeAt(0));
    download("freecell-lens-report.zip", bytes);
  }

  const about =
    "The report holds versions and the results of the checks. It holds a picture only if you add one, and is sent nowhere: pass the file on yourself.";
  return panel(
    "Report a bug",
    html("p", {}, about),
    list,
    html(
      "div",
      { class: "actions" },
      actionButton("Save a report", save),
      fileButton("Add a picture", { accept: "image/*" }, ([file]) => attempt(() => add(file))),
    ),
  );
}
