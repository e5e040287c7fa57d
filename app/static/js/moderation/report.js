/**
 * Reports a game or a challenge to the admin, and offers to block the opponent.
 * @import { Seat } from "../storage/seats.js"
 * @import { View } from "../types.js"
 */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { mayHavePlayer } from "../player/me.js";
import { otherColor } from "../storage/seats.js";
import { formDialog, toast } from "../ui/dialog.js";
import { el } from "../ui/dom.js";
import { currentBlockButton } from "./blocking.js";

const LONGEST_REPORT = 2000;

/**
 * @param {Seat} seat In a challenge, this is the seat that is kept for the player.
 * @param {View} view
 */
export async function openReport(seat, view) {
  const { id, name = "" } = view.players[otherColor(seat.color)] ?? {};
  const block = id && mayHavePlayer() ? await currentBlockButton({ id, name }) : undefined;
  const field = el("textarea", { required: true, rows: 3, maxlength: LONGEST_REPORT });
  const title = view.opponent ? t("report.challenge") : t("report.title");
  formDialog(
    { title, label: t("report.label"), field, confirm: t("report.send"), extra: block },
    async () => {
      await request("POST", `api/games/${seat.id}/report`, { body: { text: field.value } });
      toast(t("report.sent"));
    },
  );
}
