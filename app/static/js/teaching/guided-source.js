/** The guided game as a source for the table. The server replays the learner's actions and keeps nothing. */

import { ApiError, request } from "../api.js";
import { t } from "../i18n.js";

/** @typedef {import("../types.js").Update} Update */
/** @typedef {Pick<Update, "view" | "events">} Frame */
/** @typedef {import("../net/wire.js").LessonView} Lesson */
/** @typedef {{earlier: Update["events"], frames: Frame[], lesson?: Lesson}} Progress */

/**
 * @typedef {object} Callbacks
 * @property {() => Promise<void>} beforeReply settles when Black's next action may be shown
 * @property {(lesson: Lesson | undefined) => void} onLesson there is none once the game is won
 */

/**
 * @param {string[]} actions
 * @returns {Promise<Progress>}
 */
function progressAfter(actions) {
  return request("POST", "api/tutorial", { body: { actions } });
}

/** The history entry holds the actions: a reload or a change of language goes on, a new visit starts anew. */
async function resume() {
  /** @type {string[]} */
  const actions = history.state?.actions ?? [];
  try {
    return { actions, progress: await progressAfter(actions) };
  } catch (error) {
    // The lessons may have changed with a release.
    if (!(error instanceof ApiError && error.status === 422)) throw error;
    return { actions: [], progress: await progressAfter([]) };
  }
}

export function startOver() {
  history.replaceState(null, "");
  location.reload();
}

/** @param {Callbacks} callbacks */
export async function openGuidedSource({ beforeReply, onLesson }) {
  let { actions, progress } = await resume();
  /** @type {Set<(update: Update) => void>} */
  const listeners = new Set();
  const latestView = () => progress.frames[progress.frames.length - 1].view;

  /** @param {Frame} frame */
  function show(frame) {
    for (const listener of listeners) listener({ ...frame, reset: false });
  }

  /** @param {Progress} reached */
  async function showFrames({ frames, lesson }) {
    for (const [index, frame] of frames.entries()) {
      if (index > 0) await beforeReply();
      show(frame);
    }
    onLesson(lesson);
  }

  /** @type {import("../types.js").Source} */
  const source = {
    subscribe(listener) {
      listeners.add(listener);
      const events = [...progress.earlier, ...progress.frames.flatMap((frame) => frame.events)];
      listener({ view: latestView(), events, reset: true });
      return () => listeners.delete(listener);
    },
    async act(action) {
      // An illegal action does go to the server, which knows the reason.
      if (latestView().legal?.includes(action) && !progress.lesson?.actions.includes(action)) {
        throw { text: t("learn.off_script") };
      }
      progress = await progressAfter([...actions, action]);
      actions = [...actions, action];
      history.replaceState({ actions }, "");
      void showFrames(progress);
    },
  };
  return { source, lesson: progress.lesson };
}
