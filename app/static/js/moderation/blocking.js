/**
 * Blocks and unblocks a player.
 * @import { Restrictions } from "../net/wire.js"
 */

import { t } from "../i18n.js";
import { request } from "../net/api.js";
import { confirmDialog, toast, toastError } from "../ui/dialog.js";
import { el } from "../ui/dom.js";

/** @returns {Promise<Restrictions>} */
export const fetchRestrictions = () => request("GET", "api/me/restrictions");

/**
 * @param {{id: string, name: string}} player
 * @param {boolean} blocked
 */
export function blockButton({ id, name }, blocked) {
  const named = { name: name || t("player.nameless") };
  const button = el("button", { type: "button", class: "button", onclick: toggle });
  const label = () => {
    button.textContent = blocked ? t("block.unblock") : t("block.block");
  };

  async function toggle() {
    const question = { title: t("block.title", named), text: t("block.text"), confirm: t("block.block") };
    if (!blocked && !(await confirmDialog({ ...question, danger: true }))) return;
    const wanted = !blocked;
    try {
      await request(wanted ? "PUT" : "DELETE", `api/me/blocks/${id}`);
      blocked = wanted;
      label();
      toast(blocked ? t("block.done", named) : t("block.lifted", named));
    } catch (error) {
      toastError(error);
    }
  }

  label();
  return button;
}

/**
 * Makes the button in its current state. Resolves to undefined without a player, or if the server is away.
 * @param {{id: string, name: string}} player
 */
export const currentBlockButton = (player) =>
  fetchRestrictions().then(
    ({ blocks }) =>
      blockButton(
        player,
        blocks.some(({ id }) => id === player.id),
      ),
    () => undefined,
  );
