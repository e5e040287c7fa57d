/** Plays the table's sounds. They are made with oscillators, so that nothing has to be downloaded. */

import { setting } from "../../storage/settings.js";
import { load, store } from "../../storage/storage.js";

/**
 * A note lists its start and length in seconds, its pitch, and the pitch that it slides to.
 * @type {Record<string, {wave: OscillatorType, notes: number[][]}>}
 */
const SOUNDS = {
  move: { wave: "triangle", notes: [[0, 0.08, 260, 110]] },
  capture: {
    wave: "triangle",
    notes: [
      [0, 0.06, 520, 160],
      [0.05, 0.16, 190, 60],
    ],
  },
  roll: {
    wave: "triangle",
    notes: [0, 0.07, 0.13, 0.22, 0.34].map((start) => [start, 0.035, 900 - start * 900, 300]),
  },
  card: { wave: "sine", notes: [[0, 0.11, 380, 900]] },
  play: {
    wave: "sine",
    notes: [
      [0, 0.18, 300, 1100],
      [0.18, 0.35, 1109],
    ],
  },
  money: {
    wave: "sine",
    notes: [
      [0, 0.1, 1568],
      [0.07, 0.28, 2093],
    ],
  },
  purchase: {
    wave: "triangle",
    notes: [
      [0, 0.07, 1319],
      [0.09, 0.12, 330, 220],
    ],
  },
  topple: { wave: "square", notes: [0.3, 0.46, 0.56].map((start) => [start, 0.09, 150 - start * 100, 45]) },
  traitor: {
    wave: "triangle",
    notes: [
      [0, 0.16, 415],
      [0.14, 0.34, 294],
    ],
  },
  decide: {
    wave: "sine",
    notes: [
      [0.15, 0.16, 659],
      [0.28, 0.32, 880],
    ],
  },
  refused: { wave: "triangle", notes: [[0, 0.16, 150, 120]] },
  message: { wave: "sine", notes: [[0, 0.14, 988]] },
  hurry: { wave: "sine", notes: [0, 0.16, 0.32].map((start) => [start, 0.09, 1175]) },
  start: { wave: "triangle", notes: [392, 523, 784].map((pitch, index) => [index * 0.1, 0.22, pitch]) },
  win: {
    wave: "triangle",
    notes: [392, 494, 587, 784, 988].map((pitch, index) => [index * 0.11, 0.6, pitch]),
  },
  loss: { wave: "triangle", notes: [330, 311, 262, 196].map((pitch, index) => [index * 0.22, 0.55, pitch]) },
  draw: { wave: "sine", notes: [0, 0.28].map((start) => [start, 0.4, 440]) },
};
const VOLUME = 0.2;
const START_MS = 450;

/** @type {AudioContext | undefined} */
let context;

/** Starts the audio, which browsers allow only after a gesture. Some accept one on the previous page. */
function wake() {
  if (!setting("sound") || !("AudioContext" in window)) return undefined;
  context ??= new AudioContext();
  return context.state === "running" ? undefined : context.resume().catch(() => {});
}

for (const gesture of ["pointerup", "keydown"]) addEventListener(gesture, wake);

/** Rings for a game's start or a call to a game. Resolves when the sound has ended or cannot be played. */
export async function ring() {
  const pause = () => new Promise((resolve) => setTimeout(resolve, START_MS));
  // Without permission, `resume` waits for the next gesture, when the sound would only confuse.
  await Promise.race([wake(), pause()]);
  play("start");
  if (context?.state === "running") await pause();
}

/**
 * Rings for a game's start, unless this browser has done so before.
 * @param {string} gameId
 */
export async function playStart(gameId) {
  if (load(`started:${gameId}`)) return;
  store(`started:${gameId}`, true);
  await ring();
}

/** @param {string} name */
export function play(name) {
  if (context?.state !== "running" || !setting("sound")) return;
  const { wave, notes } = SOUNDS[name];
  for (const [delay, length, pitch, slide = pitch] of notes) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: wave });
    const gain = new GainNode(context, { gain: 0 });
    tone.frequency.setValueAtTime(pitch, start).exponentialRampToValueAtTime(slide, start + length);
    gain.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(gain).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
