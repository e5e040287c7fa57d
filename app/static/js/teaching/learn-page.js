/** The guided first game: the real table, with a coach beside it. */

import { el, required } from "../dom.js";
import { errorText, t } from "../i18n.js";
import { mountTable } from "../table/table.js";
import { createCoach } from "./coach.js";
import { openGuidedSource } from "./guided-source.js";

/** Time to take in one of Black's actions before the next. */
const PAUSE_MS = 700;

const main = required("main", HTMLElement);

async function begin() {
  const { source, lesson } = await openGuidedSource({
    async beforeReply() {
      table.point([]);
      await table.settled();
      coach.watch();
      await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    },
    onLesson: (next) => coach.teach(next),
  });
  const table = mountTable(main, source, { coach: true });
  const coach = createCoach(table);
  coach.teach(lesson);
}

/** @param {unknown} error */
function offerRetry(error) {
  const retry = () => begin().catch(offerRetry);
  main.replaceChildren(
    el(
      "div",
      { class: "page dead-end" },
      el("h1", {}, t("learn.title")),
      el("p", { role: "alert" }, errorText(error)),
      el("button", { class: "button primary", type: "button", onclick: retry }, t("app.retry")),
    ),
  );
}

begin().catch(offerRetry);
