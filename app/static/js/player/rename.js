/** Asks the player for a new name. */

import { t } from "../i18n.js";
import { formDialog } from "../ui/dialog.js";
import { el, required } from "../ui/dom.js";
import { rename } from "./me.js";
import { moveSeats } from "./moving-seats.js";

/** @param {string} current */
export function askForName(current) {
  const { nameLimit } = required("main", HTMLElement).dataset;
  const field = el("input", {
    maxlength: nameLimit,
    autocomplete: "nickname",
    autofocus: true,
    value: current,
  });
  const label = t("invitation.name");
  formDialog({ title: t("player.rename"), label, field, confirm: t("player.save") }, async () => {
    await moveSeats();
    await rename(field.value);
  });
  field.select();
}
