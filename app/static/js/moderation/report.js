/**
 * Reporting a game or a challenge to the admin, and blocking the opponent.
 * @import { Seat } from "../seats.js"
 * @import { View } from "../types.js"
 */

import { request } from "../api.js";
import { openDialog, toast } from "../dialog.js";
import { el } from "../dom.js";
import { errorText, t } from "../i18n.js";
import { mayHavePlayer } from "../player/me.js";
import { otherColor } from "../seats.js";
import { currentBlockButton } from "./blocking.js";

const LONGEST_REPORT = 2000;

/**
 * @param {Seat} seat For a challenge, the seat that is kept for the player.
 * @param {View} view
 */
export async function openReport(seat, view) {
  const { id, name = "" } = view.players[otherColor(seat.color)] ?? {};
  const block = id && mayHavePlayer() ? await currentBlockButton({ id, name }) : undefined;
  const field = el("textarea", { required: true, rows: 3, maxlength: LONGEST_REPORT });
  const problem = el("p", { class: "notice danger", role: "alert", hidden: true });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await request("POST", `api/games/${seat.id}/report`, { body: { text: field.value } });
      dialog.close();
      toast(t("report.sent"));
    } catch (error) {
      problem.textContent = errorText(error);
      problem.hidden = false;
    }
  }

  const send = el("button", { class: "button primary" }, t("report.send"));
  const form = el(
    "form",
    { onsubmit },
    el("label", { class: "field" }, t("report.label"), field),
    problem,
    el("div", { class: "dialog-actions" }, block, send),
  );
  const dialog = openDialog({
    title: view.opponent ? t("report.challenge") : t("report.title"),
    content: [form],
  });
}
