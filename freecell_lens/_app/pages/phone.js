/** The link that lets a phone send pictures. */

import { actionButton, attempt, choice, panel, refill } from "./controls.js";
import { call } from "./server.js";
import { html } from "./viewer.js";

const WHO =
  "Anyone on this network who has the link can send a picture and see its answer. They cannot see your games or your screen, start hints or delete anything. Pictures cross the network unencrypted.";

/** @type {View} */
export async function showPhone(root, _, signal) {
  root.classList.add("narrow");

  /**
   * @param {{ on?: boolean, host?: string }} change
   * @returns {Promise<void>}
   */
  async function show(change) {
    const { link, hosts } = await call("phone", change, signal);
    const about = html(
      "p",
      {},
      "Send a screenshot or a photo from a phone on the same Wi-Fi, and see the answer there.",
    );
    const who = html("p", { class: "notice" }, WHO, " The link ends when FreeCell Lens does.");
    if (!link)
      return refill(
        root,
        panel(
          "Use a phone",
          about,
          who,
          actionButton("Turn the link on", () => show({ on: true }), "primary"),
        ),
      );
    /** @type {[string, string][]} */
    const networks = hosts.map((host) => [host, host]);
    refill(
      root,
      panel(
        "Scan this with your phone",
        html("img", { class: "code", src: link.code, alt: "QR code of the link" }),
        html("code", {}, link.url),
        who,
        html(
          "p",
          { class: "quiet" },
          "If the phone cannot connect, allow FreeCell Lens through the firewall on private networks.",
        ),
        hosts.length > 1 &&
          choice("This computer's address", networks, link.host, (host) =>
            attempt(() => show({ on: true, host })),
          ),
        actionButton("Turn the link off", () => show({ on: false })),
      ),
    );
  }

  await show({});
}
