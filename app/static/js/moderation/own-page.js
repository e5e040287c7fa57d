/** Shows a player's sanctions and blocks on their own page, and lets them erase themselves. */

import { language, t } from "../i18n.js";
import { request } from "../net/api.js";
import { follow } from "../net/live.js";
import { lacksPlayer } from "../player/me.js";
import { moveSeats } from "../player/moving-seats.js";
import { keysStarting, load, remove, store } from "../storage/storage.js";
import { confirmDialog, toastError } from "../ui/dialog.js";
import { byId, el, pageUrl, required } from "../ui/dom.js";
import { blockButton, fetchRestrictions } from "./blocking.js";

let shown = "";
let erasing = false;

async function showRestrictions() {
  const restrictions = await fetchRestrictions().catch(() => undefined);
  if (!restrictions || JSON.stringify(restrictions) === shown) return;
  shown = JSON.stringify(restrictions);
  const { sanctions, blocks, name_locked } = restrictions;
  const notices = sanctions.map(({ kind, note, ends_at }) => {
    const time =
      ends_at && new Date(ends_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    return [
      t(`me.sanction.${kind}`, { note }),
      ...(time ? [el("br"), t("me.sanction.until", { time })] : []),
    ];
  });
  if (name_locked) notices.push([t("error.name_locked")]);
  byId("sanctions").replaceChildren(
    ...notices.map((words) => el("p", { class: "notice warning" }, ...words)),
  );
  byId("blocks").hidden = blocks.length === 0;
  required("ul", HTMLElement, byId("blocks")).replaceChildren(
    ...blocks.map((player) => {
      const name = el("bdi", {}, player.name || t("player.nameless"));
      return el("li", {}, el("a", { href: pageUrl(`p/${player.id}`) }, name), blockButton(player, true));
    }),
  );
}

/** During an erasure the page must not reload when its key ends, since only the answer says what happened. */
export const isErasing = () => erasing;

/**
 * Requests the erasure, and says whether it goes on. An ended key counts as success only if the first
 * request went unanswered.
 */
async function askForErasure() {
  try {
    return !(await request("DELETE", "api/me", { retries: 0 })).finished;
  } catch (error) {
    if (!Object(error).outcomeUnknown) throw error;
    return request("DELETE", "api/me").then(
      ({ finished }) => !finished,
      (again) => !lacksPlayer(again) && Promise.reject(again),
    );
  }
}

async function erase() {
  const count = Number(byId("erase").dataset.backupDays);
  const backups = [count > 0 && t("me.erase.backups", { count }), t("me.erase.other_copies")];
  const note = backups.filter(Boolean).join(" ");
  const text = `${t("me.erase.text")} ${note}`;
  const question = { title: t("me.erase.title"), text, confirm: t("me.erase.confirm") };
  if (!(await confirmDialog({ ...question, danger: true }))) return;
  erasing = true;
  try {
    // Seats that only this browser knows of are erased too.
    await moveSeats();
    store("erased", (await askForErasure()) ? `${t("me.erase.goes_on")} ${note}` : note);
    location.reload();
  } catch (error) {
    erasing = false;
    toastError(error);
  }
}

/** Clears this browser's storage, except for games at one device, which belong to no player. */
function forgetErased() {
  const text = `${t("me.erase.done")} ${load("erased")}`;
  for (const key of keysStarting("")) if (!load(key)?.otherToken) remove(key);
  byId("me").prepend(el("p", { class: "notice primary", role: "status" }, text));
}

if (document.querySelector("#erase") && !location.hash.startsWith("#code=")) {
  byId("erase").addEventListener("click", erase);
  follow("me", showRestrictions);
} else if (load("erased") && !document.querySelector("#erase")) forgetErased();
