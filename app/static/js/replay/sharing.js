/** Opens the dialog that offers a link to a moment, and a finished game's record to download. */

import { t } from "../i18n.js";
import { copyButton, linkField } from "../sharing/copy.js";
import { sharedUrl } from "../sharing/reach.js";
import { openDialog } from "../ui/dialog.js";
import { el, icon, pageUrl } from "../ui/dom.js";

/**
 * @param {string} gameId
 * @param {{index: number, over: boolean}} moment
 */
export function openSharing(gameId, { index, over }) {
  // The link uses the address at which others reach the server, as the host may be using localhost.
  const url = `${sharedUrl(gameId)}#at=${index}`;
  /**
   * @param {string} route
   * @param {string} extension
   * @param {string} label
   */
  const download = (route, extension, label) => {
    const file = {
      href: pageUrl(`api/games/${gameId}/${route}`),
      download: `gamble-chess-${gameId}.${extension}`,
    };
    return el("a", { class: "button", ...file }, icon("download"), label);
  };
  const downloads = [
    el("h3", {}, t("replay.record")),
    el(
      "div",
      { class: "actions" },
      download("record.txt", "txt", t("replay.as_text")),
      download("record", "json", t("replay.as_json")),
    ),
  ];
  openDialog({
    title: t("replay.share"),
    className: "replay-sharing",
    content: [
      el("h3", {}, t("replay.link")),
      el(
        "div",
        { class: "actions" },
        linkField(t("replay.link"), url),
        copyButton(() => url, { className: "button primary" }),
      ),
      ...(over ? downloads : []),
    ],
  });
}
