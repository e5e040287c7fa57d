/** Changing one's name. */

import { openDialog } from "../dialog.js";
import { el, required } from "../dom.js";
import { errorText, t } from "../i18n.js";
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
  const problem = el("p", { class: "notice danger", role: "alert", hidden: true });

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await moveSeats();
      await rename(field.value);
      dialog.close();
    } catch (error) {
      problem.textContent = errorText(error);
      problem.hidden = false;
    }
  }

  const form = el(
    "form",
    { onsubmit },
    el("label", { class: "field" }, t("invitation.name", { limit: nameLimit }), field),
    problem,
    el("div", { class: "dialog-actions" }, el("button", { class: "button primary" }, t("player.save"))),
  );
  const dialog = openDialog({ title: t("player.rename"), content: [form] });
  field.select();
}
