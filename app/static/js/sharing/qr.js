/**
 * Draws QR codes. The server lays out the modules; the text travels in the request's body, never in its URL.
 */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { el, svg } from "../ui/dom.js";

/**
 * Returns a box of fixed size, in which the code appears once the server has answered.
 * @param {string} text
 * @param {string} label
 */
export function qrCode(text, label) {
  const box = el("div", { class: "qr" });
  request("POST", "api/qr", { body: { text } }).then(
    (/** @type {{rows: string[]}} */ { rows }) => {
      const runs = rows.flatMap((row, y) =>
        [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1h-${run[0].length}z`),
      );
      const viewBox = `0 0 ${rows.length} ${rows.length}`;
      box.append(
        svg("svg", { viewBox, role: "img", "aria-label": label }, svg("path", { d: runs.join("") })),
      );
    },
    () => box.append(t("invitation.qr_failed")),
  );
  return box;
}
