/** Opens the dialog that offers a position's link and its picture, and a finished game's record. */

import { t } from "../i18n.js";
import { openDialog, toastError } from "../ui/dialog.js";
import { el, icon, loadStyles, pageUrl } from "../ui/dom.js";
import { copyButton, linkField } from "./copy.js";

/**
 * @param {string} path
 * @param {string} name
 * @param {string} label
 */
const download = (path, name, label) =>
  el("a", { class: "button", href: pageUrl(path), download: name }, icon("download"), label);

/**
 * Shows the picture, with buttons that save it and send it.
 * @param {string} path
 * @param {string} url
 */
function pictureParts(path, url) {
  const name = "gamble-chess.png";
  const image = el("img", { src: pageUrl(path), alt: t("replay.picture"), width: 1200, height: 630 });
  const buttons = el("div", { class: "actions" }, download(path, name, t("replay.save_picture")));
  // The file is fetched ahead, because a share sheet opens only as the direct answer to a press.
  image.addEventListener("load", async () => {
    if (!navigator.canShare?.({ files: [new File([], name, { type: "image/png" })] })) return;
    const files = [new File([await (await fetch(image.src)).blob()], name, { type: "image/png" })];
    const onclick = () =>
      navigator
        .share({ files, text: url })
        .catch((error) => error.name === "AbortError" || toastError(error));
    buttons.append(
      el("button", { type: "button", class: "button", onclick }, icon("share"), t("replay.send_picture")),
    );
  });
  return [image, buttons];
}

/** @param {{url: string, picture?: string, recordOf?: string}} parts `picture` starts below `/pictures`. */
export async function openSharing({ url, picture, recordOf: gameId }) {
  await loadStyles("css/replay/sharing.css");
  const record = [
    download(`api/games/${gameId}/record.txt`, `gamble-chess-${gameId}.txt`, t("replay.as_text")),
    download(`api/games/${gameId}/record`, `gamble-chess-${gameId}.json`, t("replay.as_json")),
  ];
  openDialog({
    title: t("replay.share"),
    className: "replay-sharing large",
    content: [
      el(
        "div",
        { class: "actions" },
        linkField(t("replay.link"), url),
        copyButton(() => url, { className: "button primary" }),
      ),
      ...(picture ? pictureParts(`pictures/${picture}`, url) : []),
      ...(gameId ? [el("h3", {}, t("replay.record")), el("div", { class: "actions" }, ...record)] : []),
    ],
  });
}
