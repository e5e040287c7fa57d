/**
 * Runs the guided first game. The history entry holds the learner's actions, so a reload or a change of
 * language goes on, and a new visit starts anew.
 * @import { Frame } from "../exercise/coached-table.js"
 * @import { LessonView } from "../net/wire.js"
 * @typedef {{earlier: Frame["events"], frames: Frame[], lesson?: LessonView}} Progress
 */

import { createCoachedTable } from "../exercise/coached-table.js";
import { startPage } from "../exercise/page.js";
import { t } from "../i18n.js";
import { ApiError, request } from "../net/api.js";
import { required } from "../ui/dom.js";
import { createCoach } from "./coach.js";

/** The learner gets this long to take in one of Black's actions before the next. */
const PAUSE_MS = 700;

const main = required("main", HTMLElement);
const coach = createCoach(() => table());
const { show, table } = createCoachedTable(main, coach.box, { act });
/** @type {string[]} */
let played = [];
/** @type {Progress} */
let progress;

const latestView = () => progress.frames[progress.frames.length - 1].view;

/** @param {string[]} actions */
async function play(actions) {
  progress = await request("POST", "api/tutorial", { body: { actions } });
  played = actions;
}

/** @param {string} action */
async function act(action) {
  // An illegal action does go to the server, which knows the reason.
  if (latestView().legal?.includes(action) && !progress.lesson?.actions.includes(action)) {
    throw { text: t("learn.off_script") };
  }
  await play([...played, action]);
  history.replaceState({ actions: played }, "");
  void showFrames(progress);
}

/** @param {Progress} reached */
async function showFrames({ frames: [own, ...replies], lesson }) {
  show(own, { reset: false });
  for (const reply of replies) {
    table().point([]);
    await table().settled();
    coach.watch();
    await new Promise((resume) => setTimeout(resume, PAUSE_MS));
    show(reply, { reset: false });
  }
  coach.teach(lesson);
}

startPage(main, t("learn.title"), async () => {
  await play(history.state?.actions ?? []).catch((error) => {
    // The lessons may have changed with a release.
    if (error instanceof ApiError && error.status === 422) return play([]);
    throw error;
  });
  const events = [...progress.earlier, ...progress.frames.flatMap((frame) => frame.events)];
  show({ view: latestView(), events }, { reset: true });
  table().element.classList.add("guided");
  coach.teach(progress.lesson);
});
