/** The table's sounds, made of oscillators so that nothing has to be downloaded. */

import { preference } from "../../preferences.js";

/**
 * Each note is its start and length in seconds, its pitch, and the pitch that it slides to.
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
  money: {
    wave: "sine",
    notes: [
      [0, 0.1, 1568],
      [0.07, 0.28, 2093],
    ],
  },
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
  end: { wave: "triangle", notes: [392, 494, 587, 784].map((pitch, index) => [index * 0.11, 0.45, pitch]) },
};
const VOLUME = 0.2;

/** @type {AudioContext | undefined} */
let context;

// Browsers allow sound only after a gesture.
for (const gesture of ["pointerup", "keydown"]) {
  addEventListener(gesture, () => {
    if (!preference("sound", true) || !("AudioContext" in window)) return;
    context ??= new AudioContext();
    if (context.state !== "running") context.resume().catch(() => {});
  });
}

/** @param {string} name */
export function play(name) {
  if (context?.state !== "running" || !preference("sound", true)) return;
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
