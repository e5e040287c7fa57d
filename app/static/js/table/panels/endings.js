/**
 * The ways to end a game off the board, and to go on after it.
 * @import { Button } from "../parts.js"
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { confirmDialog } from "../../dialog.js";
import { el, pageUrl } from "../../dom.js";
import { t } from "../../i18n.js";
import { shortName } from "../../naming.js";
import { button, refill } from "../parts.js";
import { other } from "../state/scene.js";

const CLAIM_AFTER_MS = 120_000;

/**
 * How long until the win can be claimed from an absent opponent; undefined if there is no such prospect.
 * @param {Scene} scene
 */
export function claimWait({ present: { you, clock, time_control }, live }) {
  if (!you || !live || live.line !== "online" || live.seat?.otherToken || time_control?.days)
    return undefined;
  const opponent = live.presence?.[other(you)];
  const now = live.playTime();
  if (clock?.running !== other(you) || opponent?.online !== false || now === undefined) return undefined;
  return Math.max(opponent.away_since ?? 0, clock.since ?? 0) + CLAIM_AFTER_MS - now;
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 */
export function absencePrompt(scene, controls) {
  const { live, present } = scene;
  const wait = claimWait(scene);
  if (wait === undefined || !live || !present.actor) return undefined;
  const name = shortName(present, present.actor);
  if (wait > 0) return { help: t("table.away", { name }) };
  const run = () => controls.attempt(() => live.command("claim"));
  return {
    help: t("table.away_long", { name }),
    buttons: [{ id: "claim", label: t("table.claim"), tone: "primary", run }],
  };
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
export function rematchButton({ present: { you, rematch }, live }, controls) {
  const id = rematch?.id;
  if (id)
    return [
      {
        id: "next-game",
        label: t("table.next_game"),
        tone: "primary",
        run: () => controls.goToRematch?.(id),
      },
    ];
  if (!you || !rematch || !live) return [];
  const look = { id: "rematch", icon: "rematch", tone: "primary" };
  if (rematch.offered_by === you) {
    return [
      { ...look, label: t("table.offered"), blocked: true, run: () => controls.say(t("table.offer_stands")) },
    ];
  }
  const answer = rematch.offered_by ? "accept" : "offer";
  return [{ ...look, label: t("table.rematch"), run: () => controls.attempt(() => live.rematch(answer)) }];
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
export function endButtons(scene, controls) {
  const { openReplay } = controls;
  if (!scene.live || !openReplay) return [];
  return [
    ...rematchButton(scene, controls),
    { id: "replay", label: t("table.replay"), run: () => controls.attempt(openReplay) },
    { ...fairnessButton(controls), id: "check-dice", tone: "icon-only" },
    { id: "new-game", label: t("table.new_game"), run: () => location.assign(pageUrl("")) },
  ];
}

/**
 * @param {Controls} controls
 * @returns {Button}
 */
export function fairnessButton(controls) {
  async function open() {
    const { openFairnessDialog } = await import("../../fairness/dialog.js");
    await openFairnessDialog({ gameId: controls.present().id, view: controls.present() });
  }
  return { id: "fairness", label: t("table.check_dice"), icon: "shield", run: () => controls.attempt(open) };
}

/**
 * Abort, or offer a draw and resign.
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
export function quitButtons({ present: { you, status, can_abort, draw_offer }, live }, controls) {
  if (!you || !live || status !== "playing") return [];
  /** @param {"abort" | "resign"} way */
  const quit = (way) => ({
    id: way,
    label: t(`table.quit.${way}`),
    icon: way === "abort" ? "close" : "flag",
    async run() {
      const question = { title: t(`table.quit.${way}.title`), text: t(`table.quit.${way}.text`) };
      const sure = await confirmDialog({
        ...question,
        confirm: t(`table.quit.${way}.confirm`),
        danger: true,
      });
      if (sure) await controls.attempt(() => live.command(way));
    },
  });
  const offered = draw_offer === you;
  const draw = {
    id: "offer-draw",
    label: offered ? t("table.offered") : t("table.offer_draw"),
    icon: "draw",
    blocked: offered,
    run: () =>
      offered
        ? controls.say(t("table.offer_stands"))
        : controls.attempt(() => live.command("draw", { answer: draw_offer ? "accept" : "offer" })),
  };
  return [can_abort ? quit("abort") : draw, quit("resign")];
}

/**
 * The opponent's offer of a draw or a rematch, until it is answered.
 * @param {Controls} controls
 */
export function createOfferBanner(controls) {
  const element = el("div", { class: "offer" });

  /** @param {Scene} scene */
  function render({ present, live }) {
    const { you, draw_offer, rematch } = present;
    const by = present.status === "playing" ? draw_offer : !rematch?.id && rematch?.offered_by;
    const kind = present.status === "playing" ? "draw" : "rematch";
    const open = live && you && by && by !== you;
    element.hidden = !open;
    refill(element, [open, kind, by], () => {
      if (!open) return [];
      /** @param {string} answer */
      const send = (answer) =>
        controls.attempt(() => (kind === "draw" ? live.command("draw", { answer }) : live.rematch(answer)));
      /** @type {(id: string, icon: string, tone: string) => HTMLElement} */
      const reply = (id, icon, tone) =>
        button({ id, icon, tone, label: t(`table.${id}`), run: () => send(id) });
      return [
        el("p", {}, t(`event.${kind}_offer`, { name: shortName(present, by) })),
        reply("accept", "check", "primary icon-only"),
        reply("decline", "close", "icon-only"),
      ];
    });
  }

  return { element, render };
}
