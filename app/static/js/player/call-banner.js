/**
 * Shows a call in a banner and in the tab's title.
 * @import { Call } from "./call.js"
 */

import { t } from "../i18n.js";
import { playerName } from "../naming.js";
import { otherColor } from "../storage/seats.js";
import { el, icon, loadStyles, pageUrl } from "../ui/dom.js";
import { showInTab } from "../ui/tab.js";
import { colorOf } from "./game-list.js";

const LONGEST_NAME = 14;
const styled = loadStyles("css/pages/call.css");
const region = document.body.appendChild(el("div", { class: "calls", role: "alert" }));
let shown = "";
let dismissFirst = () => {};

/** Nothing behind a modal dialog can be pressed, so the banner moves into it. */
function keepOnTop() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (region.parentElement !== top) top.append(region);
}

keepOnTop();
new MutationObserver(keepOnTop).observe(document.body, { childList: true });

/** @param {Call} call */
function textOf({ game, reason, name }) {
  if (!game) return t(`call.${reason}`, { name: `\u2068${name}\u2069` });
  const { players } = game;
  const color = otherColor(colorOf(game));
  const opponent = { ...players[color], name: players[color]?.name || t("player.nameless") };
  return t(`call.${reason}`, { name: playerName({ [color]: opponent }, color, LONGEST_NAME) });
}

/**
 * Shows the first of the calls, and how many wait behind it.
 * @param {Call[]} calls
 * @param {() => void} dismiss
 */
export async function showCall(calls, dismiss) {
  await styled;
  const [first] = calls;
  const text = first && textOf(first);
  dismissFirst = dismiss;
  region.classList.toggle("at-table", Boolean(document.querySelector(".table")));
  document.body.classList.toggle("has-call", Boolean(first));
  showInTab({ call: text });
  const content = JSON.stringify([first?.id, text, calls.length]);
  if (content === shown) return;
  shown = content;
  if (!first) return region.replaceChildren();
  const more = calls.length > 1 && el("small", {}, t("call.more", { count: calls.length - 1 }));
  const go = { class: "button primary", href: pageUrl(`${first.game ? "g" : "t"}/${first.id}`) };
  const isQuestion = ["challenge", "rematch"].includes(first.reason);
  const label = !first.game ? t("call.open") : isQuestion ? t("call.answer") : t("call.go");
  const close = {
    class: "button quiet icon-only",
    "aria-label": t("app.close"),
    onclick: () => dismissFirst(),
  };
  region.replaceChildren(
    el(
      "div",
      { class: "call felt" },
      el("p", {}, text, more),
      el("a", go, label),
      el("button", close, icon("close")),
    ),
  );
}
