/**
 * Provides the ways to end a game off the board (abort, resign, claim, draw) and to go on after it.
 * @import { GameEvent, Live, View } from "../../types.js"
 * @import { Button } from "../parts.js"
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { language, t } from "../../i18n.js";
import { playerName, shortName } from "../../naming.js";
import { isLent, otherColor } from "../../storage/seats.js";
import { load, store } from "../../storage/storage.js";
import { el, pageUrl } from "../../ui/dom.js";
import { keyFor } from "../feedback/wording.js";
import { fitText } from "../fit.js";
import { button, refill, screenReaderText } from "../parts.js";

/** Guards the buttons that can appear at any moment, while the player is aiming at something else. */
export const guardMs = 800;
const DAY_MS = 86_400_000;

/**
 * Ends the game once the player has confirmed it in a dialog that names who loses.
 * @param {"abort" | "resign" | "claim" | "draw"} way
 * @param {Live} live
 * @param {Controls} controls
 */
async function endGame(way, live, controls) {
  const { players, you, actor } = controls.present();
  const seat = live.seat?.otherToken ? actor : you;
  if (!seat) return;
  const names = { name: playerName(players, seat), opponent: playerName(players, otherColor(seat)) };
  /** @param {View} view */
  const stillPossible = (view) =>
    view.status === "playing" &&
    {
      abort: view.can_abort,
      resign: true,
      claim: view.actor !== seat,
      draw: view.draw_offer === otherColor(seat),
    }[way];
  /** Two at one device are called by their names, and anyone else is "you". */
  const wording = (/** @type {string} */ part) =>
    keyFor(`table.end.${way}.${part}`, controls.present(), seat);
  const question = {
    title: t(wording("title"), names),
    text: t(wording("text"), names),
    confirm: t(`table.end.${way}.confirm`),
    danger: way !== "claim",
  };
  const sure = await controls.confirm(question, stillPossible);
  const body = way === "draw" ? { answer: "accept" } : undefined;
  if (sure) await controls.command(way === "draw" ? "answer" : way, () => live.command(seat, way, body));
}

/**
 * Returns the milliseconds until the win can be claimed from an absent opponent, or undefined if it cannot.
 * @param {Scene} scene
 */
export function claimWait({ present: { you, actor, clock, idle }, live }) {
  if (idle?.claim_at && you && you !== actor) return idle.claim_at - (live?.playTime() ?? 0);
  if (!you || !live || live.line !== "online" || live.seat?.otherToken || !clock?.claim_after)
    return undefined;
  const opponent = live.presence?.[otherColor(you)];
  const now = live.playTime();
  if (clock.running !== otherColor(you) || opponent?.online !== false || now === undefined) return undefined;
  return Math.max(opponent.away_since ?? 0, clock.since ?? 0) + clock.claim_after - now;
}

/**
 * Tells the player of a tournament or rated game by when they must play their first turn.
 * @param {Scene} scene
 */
export function forfeitWarning({ present: { fixture, opening_due }, live }) {
  const [now, due] = [live?.playTime(), fixture?.forfeit_at ?? opening_due];
  if (!due || now === undefined) return undefined;
  const time = new Date(Date.now() + due - now);
  const weekday = due - now > DAY_MS / 2 ? "long" : undefined;
  return t(fixture ? "fixture.hurry" : "rating.first_turn", {
    time: time.toLocaleString(language, {
      weekday,
      day: weekday && "numeric",
      hour: "numeric",
      minute: "2-digit",
    }),
  });
}

/**
 * Warns a player who has left their decision for so long that the game will end.
 * @param {Scene} scene
 */
export function idleWarning({ present: { idle }, live }) {
  const now = live?.playTime();
  if (!idle || now === undefined) return undefined;
  const count = Math.max(1, Math.ceil(((idle.claim_at ?? idle.ends_at) - now) / DAY_MS));
  const overdue = idle.claim_at && idle.claim_at <= now;
  const help = overdue
    ? t("table.idle.overdue")
    : t(idle.claim_at ? "table.idle.lose" : "table.idle.abort", { count });
  return { help, warning: true };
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
  const minutes = (present.clock?.claim_after ?? 0) / 60_000;
  const days = { name, count: Math.ceil(wait / DAY_MS) };
  if (wait > 0)
    return { help: present.idle ? t("table.idle.theirs", days) : t("table.away", { name, minutes }) };
  const run = () => endGame("claim", live, controls);
  return {
    help: present.idle ? t("table.idle.claim", { name }) : t("table.away_long", { name, minutes }),
    buttons: [{ id: "claim", label: t("table.claim"), tone: "primary", guardMs, run }],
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
        run: () => controls.goToRematch?.(controls.present().rematch?.id ?? id),
      },
    ];
  // A lent seat does not carry over to a rematch.
  if (!you || !rematch || !live || isLent(live.seat?.token)) return [];
  const look = { id: "rematch", tone: "primary", guardMs };
  if (rematch.offered_by === you) {
    // The icon is left out, so that the longer label does not push other buttons into a second row.
    return [
      { ...look, label: t("table.offered"), blocked: true, run: () => controls.say(t("table.offer_stands")) },
    ];
  }
  // If the opponent has offered too, this offer counts as accepting.
  const run = () => controls.command("offer", () => live.rematch("offer"));
  return [{ ...look, icon: "rematch", label: t("table.rematch"), run }];
}

/**
 * Returns the button that leads back to the game's tournament, if it has one.
 * @param {Scene} scene
 * @returns {Button[]}
 */
export const fixtureButton = ({ present: { fixture } }) =>
  fixture
    ? [
        {
          id: "fixture",
          label: t("fixture.back"),
          icon: "users",
          run: () => location.assign(pageUrl(fixture.link)),
        },
      ]
    : [];

/**
 * Returns the buttons to resign and to abort, or to offer or accept a draw once it is too late to abort.
 * @param {Scene} scene
 * @param {Controls} controls
 * @returns {Button[]}
 */
export function quitButtons({ present: { you, status, can_abort, draw_offer }, live }, controls) {
  if (!you || !live || status !== "playing") return [];
  /** @type {(way: "abort" | "resign" | "draw", label: string, icon: string) => Button} */
  const ending = (way, label, icon) => ({ id: way, label, icon, run: () => endGame(way, live, controls) });
  const resign = ending("resign", t("table.resign"), "flag");
  if (can_abort) return [ending("abort", t("table.abort"), "close"), resign];
  if (draw_offer === otherColor(you))
    return [{ ...ending("draw", t("table.end.draw.confirm"), "draw"), id: "accept-draw" }, resign];
  const offer = () => controls.command("offer", () => live.command(you, "draw", { answer: "offer" }));
  const draw = draw_offer
    ? { label: t("table.offered"), blocked: true, run: () => controls.say(t("table.offer_stands")) }
    : { label: t("table.offer_draw"), run: offer };
  return [{ id: "offer-draw", icon: "draw", ...draw }, resign];
}

/**
 * Creates the banner that waits for the player's answer. It shows the opponent's offer of a draw or a
 * rematch, or else the notice that the admin has seen the hands.
 * @param {Controls} controls
 */
export function createOfferBanner(controls) {
  const element = el("div", { class: "offer" });
  /** @type {(id: string, run: () => unknown) => HTMLElement} */
  const reply = (id, run) => {
    const look =
      id === "decline" ? { icon: "close", tone: "icon-only" } : { icon: "check", tone: "primary icon-only" };
    return button({ id, label: t(`table.answer.${id}`), guardMs, run, ...look });
  };

  /**
   * @param {Scene} scene
   * @param {GameEvent[]} events These are the latest events, even while the past is shown.
   */
  function render(scene, events) {
    const { present, live } = scene;
    const { id, you, draw_offer, rematch, revealed } = present;
    const kind = present.status === "playing" ? "draw" : "rematch";
    const by = kind === "draw" ? draw_offer : rematch?.offered_by;
    const offered = by && by !== you && !(kind === "rematch" && isLent(live?.seat?.token));
    // Events arrive after the view, and only the latest do, so the admin's look may predate them all.
    const newest = events.at(-1)?.n;
    const reveal = revealed && newest ? (events.findLast(({ type }) => type === "revealed")?.n ?? 1) : 0;
    const unseen = reveal > 0 && reveal > (load(`revealed:${id}`) ?? 0);
    element.hidden = !(live && you && (offered || unseen));
    refill(element, [element.hidden, you, kind, by, reveal], () => {
      if (!live || !you || element.hidden) return [];
      if (!offered) {
        const seen = () => {
          store(`revealed:${id}`, newest);
          controls.choose({});
        };
        return [el("p", {}, t("event.revealed")), reply("seen", seen)];
      }
      /** @param {string} answer */
      const send = (answer) =>
        controls.command("answer", () =>
          kind === "draw" ? live.command(you, "draw", { answer }) : live.rematch(answer),
        );
      return [
        el(
          "p",
          {},
          screenReaderText(`${t(`event.${kind}_offer`, { name: shortName(present, by) })} `),
          el("b", { "aria-hidden": "true" }, t(`table.offer.${kind}`)),
          kind === "draw" && el("small", {}, t("table.offer.draw.until")),
        ),
        reply("accept", () => (kind === "draw" ? endGame("draw", live, controls) : send("accept"))),
        reply("decline", () => send("decline")),
      ];
    });
    if (!element.hidden) fitText(element);
  }

  return { element, render };
}

/**
 * @param {Scene} scene
 * @returns {Button[]}
 */
export function nextGameButton({ live }) {
  if (!live?.next) return [];
  const { id, count } = live.next;
  const run = () => location.assign(pageUrl(`g/${live.next?.id ?? id}`));
  return [{ id: "next-game", label: t("player.next_game", { count }), tone: "primary", guardMs, run }];
}
