/** Follows the server while it compiles the computer's engine. */

import { request } from "./api.js";

const ASK_EVERY_MS = 1000;

/**
 * Reports the progress in percent until the engine is ready, or until the wait no longer matters.
 * @param {(percent: number) => void} report
 * @param {() => boolean} matters
 */
export async function untilComputerIsReady(report, matters) {
  while (matters()) {
    /** @type {import("./wire.js").ComputerStatus | undefined} */
    const status = await request("GET", "api/computer").catch(() => undefined);
    if (status?.readiness === 1) return;
    if (status && matters()) report(Math.round(100 * status.readiness));
    await new Promise((resume) => setTimeout(resume, ASK_EVERY_MS));
  }
}
