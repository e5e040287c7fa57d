/** Tells the learner of the guided game what to do next, how far along they are, and where to go afterwards. */

import { startOver } from "../exercise/page.js";
import { t } from "../i18n.js";
import { fitText } from "../table/fit.js";
import { el, icon, pageUrl } from "../ui/dom.js";

const TO_THE_SHEET = { href: pageUrl("?play"), "data-opens": "start" };

/** Whoever came here from an invitation already has a friend waiting. */
function friendLink() {
  const invited = document.referrer.startsWith(pageUrl("g/"));
  return el(
    "a",
    { class: "button primary", ...(invited ? { href: document.referrer } : TO_THE_SHEET) },
    icon("users"),
    invited ? t("learn.invitation") : t("learn.friend"),
  );
}

function nextLinks() {
  return el(
    "div",
    { class: "coach-ways" },
    friendLink(),
    el("a", { class: "button primary", ...TO_THE_SHEET }, icon("computer"), t("learn.computer")),
    el("a", { class: "button", href: pageUrl("rules") }, icon("book"), t("rules.title")),
    el("button", { class: "button", type: "button", onclick: startOver }, icon("rematch"), t("learn.again")),
  );
}

/** @param {() => ReturnType<typeof import("../table/table.js").mountTable>} table */
export function createCoach(table) {
  const text = el("p", { "aria-live": "polite" });
  const progress = el("progress");
  const box = el("section", { class: "coach", "aria-label": t("learn.title") }, text, progress);

  return {
    box,

    watch() {
      table().point([]);
      if (text.textContent !== t("learn.watch")) text.textContent = t("learn.watch");
    },

    /** @param {import("../net/wire.js").LessonView | undefined} lesson There is none once the game is won. */
    teach(lesson) {
      table().point(lesson?.actions ?? [], lesson && t(`learn.task.${lesson.name}`));
      text.dataset.lesson = lesson?.name ?? "done";
      text.textContent = lesson ? t(`learn.lesson.${lesson.name}`) : t("learn.done");
      fitText(box);
      progress.hidden = !lesson;
      if (lesson) {
        progress.max = lesson.total;
        progress.value = lesson.number;
        progress.setAttribute("aria-label", t("learn.progress", lesson));
      } else {
        table().slots.controls.replaceChildren(nextLinks());
      }
    },
  };
}
