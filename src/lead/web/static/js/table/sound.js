// A few quiet notes, made on the spot so that there is nothing to download.

import { settings } from "../settings.js";

/** @import { View } from "./controller.js" */

/** Pitches in hertz. */
const TUNES = {
  turn: [659, 880],
  card: [170],
  unmasked: [523, 622, 784, 1047],
  won: [523, 659, 784, 1047, 1319],
};
const VOLUME = 0.05;
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | null} */
let audio = null;

function wake() {
  audio ??= new AudioContext();
  audio.resume();
}

// Browsers keep a page silent until it has been touched.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => settings.sound && wake());
}

/**
 * @param {number[]} pitches
 * @param {number} ringSeconds
 */
function play(pitches, ringSeconds) {
  // While iOS has the audio interrupted its clock stands still, and the notes would pile up.
  if (!settings.sound || audio?.state !== "running") return;
  for (const [index, frequency] of pitches.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const loudness = new GainNode(audio, { gain: 0 });
    loudness.gain.setValueAtTime(0, start);
    loudness.gain.linearRampToValueAtTime(VOLUME, start + 0.008);
    loudness.gain.exponentialRampToValueAtTime(VOLUME / 100, start + ringSeconds);
    const note = new OscillatorNode(audio, { frequency, type: "triangle" });
    note.connect(loudness).connect(audio.destination);
    note.start(start);
    note.stop(start + ringSeconds);
  }
}

/** @type {View} */
export function playSounds(_table, state, changes) {
  if (changes.result && state.winner !== null && state.winner === state.you) play(TUNES.won, 0.7);
  else if (changes.unmasked) play(TUNES.unmasked, 0.5);
  else if (changes.yourTurn || changes.requests.some((asked) => asked.can_answer)) {
    play(TUNES.turn, 0.35);
  } else if (changes.move?.phase === "play") play(TUNES.card, 0.07);
}
