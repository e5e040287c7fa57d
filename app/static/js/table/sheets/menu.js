/**
 * Draws the menu: the facts about this game, and all that a player can do besides playing.
 * @import { Button } from "../parts.js"
 * @import { Controls, Scene } from "../state/scene.js"
 */

import { houseRules, rulesLink } from "../../house-rules/words.js";
import { t } from "../../i18n.js";
import { clockText, playerName, shortName } from "../../naming.js";
import { challenge } from "../../start/sheet.js";
import { setPreference } from "../../storage/preferences.js";
import { isLent, otherColor } from "../../storage/seats.js";
import { setting } from "../../storage/settings.js";
import { openDialog } from "../../ui/dialog.js";
import { el, icon, pageUrl } from "../../ui/dom.js";
import { openKeys } from "../input/keys.js";
import { fixtureButton, quitButtons, rematchButton } from "../panels/endings.js";
import { pieceRow } from "../panels/seat-bar.js";
import { button, refill } from "../parts.js";
import { COLORS } from "../state/scene.js";

/** @param {Scene} scene */
function factsOf({ view, present, live }) {
  const rules = houseRules(present.options);
  const spectators = live?.presence?.spectators ?? 0;
  return [
    view.turn_number && { icon: "list", text: t("table.turn", { turn: view.turn_number }) },
    live && { icon: "clock", text: clockText(present.time_control) },
    present.rated && { icon: "check", text: present.voided ? t("rating.voided") : t("rating.rated") },
    present.public && { icon: "users", text: t("lobby.public") },
    spectators > 0 && { icon: "eye", text: t("table.spectators", { count: spectators }) },
    rules.length > 0 && {
      icon: "book",
      text:
        rules.length > 1
          ? t("table.house_rules", { count: rules.length })
          : t("table.house_rule", { rule: rules[0].effect }),
      href: rulesLink(present),
    },
    present.start && { icon: "flag", text: t("house.from_position") },
    present.hints_used && { icon: "hint", text: t("table.hints_used", { count: present.hints_used }) },
    present.dead_draw && { icon: "draw", text: t("table.dead_draw") },
    present.revealed && { icon: "warning", text: t("event.revealed") },
  ].filter((fact) => typeof fact === "object");
}

async function openSettings() {
  const { settingsForm } = await import("../../site/settings-form.js");
  openDialog({ title: t("settings.title"), className: "large", content: [settingsForm()] });
}

/**
 * @param {Scene} scene
 * @param {Controls} controls
 * @param {Button} log
 * @returns {Button[]}
 */
function toolsOf(scene, controls, log) {
  const { present, live } = scene;
  const { openReplay } = controls;
  const seat = live?.seat;
  const running = present.status === "playing";
  const opponent = present.you && present.players[otherColor(present.you)];
  /** @type {(id: string, label: string, icon: string, task: () => Promise<unknown>) => Button} */
  const tool = (id, label, icon, task) => ({ id, label, icon, run: () => controls.attempt(task) });
  return [
    tool("rules", t("app.rules"), "book", async () =>
      (await import("../../rules/summary.js")).openRules(new URL(rulesLink(present)).search),
    ),
    { id: "home", label: t("app.home"), icon: "home", run: () => location.assign(pageUrl("")) },
    log,
    ...fixtureButton(scene),
    {
      id: "sound",
      label: t("settings.sound"),
      icon: setting("sound") ? "sound-on" : "sound-off",
      pressed: setting("sound"),
      run: () => setPreference("sound", !setting("sound")),
    },
    tool("settings", t("settings.title"), "settings", openSettings),
    present.you && running && { id: "keys", label: t("keys.title"), icon: "help", run: openKeys },
    { id: "flip-board", label: t("table.flip_board"), icon: "flip-board", run: controls.flip },
    openReplay &&
      !scene.covered &&
      tool("look-back", running ? t("table.look_back") : t("table.review"), "prev", openReplay),
    present.result &&
      opponent?.id &&
      !isLent(seat?.token) &&
      tool("challenge", t("lobby.challenge"), "play", () => challenge(opponent, present)),
    seat &&
      tool("seat-link", t("table.seat_link"), "link", async () =>
        (await import("../../sharing/seat-link.js")).openSeatLink(seat),
      ),
    seat &&
      !seat.otherToken &&
      !seat.stays &&
      !isLent(seat.token) &&
      tool("rename", t("player.rename"), "user", async () =>
        (await import("../../player/rename.js")).askForName(
          controls.present().players[seat.color]?.name ?? "",
        ),
      ),
    ...COLORS.map((color) => {
      const { id } = present.players[color] ?? {};
      const label = t("player.profile_of", { name: shortName(present, color) });
      return (
        id &&
        color !== present.you &&
        tool(`profile-${color}`, label, "users", async () => location.assign(pageUrl(`p/${id}`)))
      );
    }),
    seat &&
      isLent(seat.token) &&
      tool("leave-seat", t("seat.leave"), "close", async () =>
        (await import("../../seating/dialogs.js")).askToLeave(seat),
      ),
    seat &&
      running &&
      tool("push", t("table.push"), "bell", async () =>
        (await import("../../sharing/push.js")).openPushDialog(seat),
      ),
    seat &&
      !seat.otherToken &&
      !Object.values(present.players).some(({ computer }) => computer) &&
      tool("report", t("report.open"), "warning", async () =>
        (await import("../../moderation/report.js")).openReport(seat, controls.present()),
      ),
    // Once the game is over, its dice are checked in the review.
    live &&
      running &&
      present.fairness &&
      tool("fairness", t("table.fairness"), "shield", async () =>
        (await import("../../fairness/dialog.js")).openPromise(controls.present()),
      ),
  ].filter((spec) => typeof spec === "object");
}

/**
 * @param {Controls} controls
 * @param {() => void} openLog
 */
export function createMenu(controls, openLog) {
  const facts = el("ul", { class: "facts" });
  const losses = el("ul", { class: "losses" });
  const endings = el("div", { class: "tools endings" });
  const tools = el("div", { class: "tools" });
  const entries = el("div", { class: "entries" }, tools);
  const summary = el("div", { class: "game-summary" });
  // The operator's links are copied here, as nobody would find them below a table that fills the window.
  const links = document.querySelector(".operator-links");
  const element = el(
    "section",
    { class: "menu", "aria-label": t("table.menu") },
    entries,
    losses,
    links?.cloneNode(true),
  );
  const log = { id: "log", label: t("table.log"), icon: "list", run: openLog };

  /** @param {Scene} scene */
  function render(scene) {
    const { position, players } = scene.view;
    const list = factsOf(scene);
    refill(facts, list, () => list.map((fact) => el("li", {}, icon(fact.icon), fact.text)));
    refill(losses, [position.white.captured, position.black.captured], () =>
      COLORS.map((color) => {
        const taken = pieceRow(position[otherColor(color)].captured, otherColor(color), t("table.captured"));
        return taken && el("li", {}, el("bdi", {}, playerName(players, color)), taken);
      }),
    );
    const ways = [...quitButtons(scene, controls), ...(scene.past ? rematchButton(scene, controls) : [])];
    refill(endings, [ways, scene.present.you], () => ways.map(button));
    const specs = toolsOf(scene, controls, log);
    refill(tools, [specs, scene.present.you], () => specs.map(button));
  }

  /**
   * Moves the facts and the ways to end the game into a wide window's column, or back. There they come last.
   * @param {HTMLElement} [column]
   */
  function arrange(column) {
    if (facts.parentElement === (column ? summary : element)) return;
    (column ? summary : element).prepend(facts);
    (column ? summary : entries).append(endings);
    column?.prepend(summary);
  }

  return { element, arrange, render };
}
