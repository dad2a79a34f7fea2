// The phone's tunes. The whole car hears them, so none depends on the cards in the hand.

import { isWinner } from "./screens/results.js";
import { chimeIsOn, speaker, vibrate } from "./speaker.js";
import { liveView } from "./state.js";
import { ownOnTurn } from "./view.js";

/** Each note is its pitch in hertz, and the second at which it is struck. */
const TUNES = {
  turn: [
    [784, 0],
    [1175, 0.14],
  ],
  round_over: [
    [523, 0],
    [659, 0.11],
    [784, 0.22],
    [1047, 0.33],
  ],
  match_over: [
    [523, 0],
    [659, 0.12],
    [784, 0.24],
    [1047, 0.36],
    [784, 0.6],
    [1047, 0.72],
    [1319, 0.96],
    [1568, 0.96],
  ],
};
/** A soft bell: each partial's multiple of the pitch, its loudness, and the seconds that it rings. */
const BELL = [
  [1, 0.16, 0.9],
  [2, 0.04, 0.4],
  [4, 0.015, 0.12],
];

/** @type {GainNode | undefined} */
let ringing;
/** @type {number | undefined} */
let onTurnBefore;
/** @type {PhoneView["phase"] | undefined} */
let phaseBefore;

/** Call it after every change. */
export function chime() {
  const view = liveView();
  const onTurn = ownOnTurn(view)?.id;
  const ended = view?.phase !== phaseBefore && (phaseBefore === "playing" || phaseBefore === "round_over");
  if (!view || view.paused || view.me.shared?.handing_over || !chimeIsOn()) hush();
  else if (onTurn !== undefined && onTurn !== onTurnBefore) ring("turn");
  else if (ended && isWinner(view)) ring(view.phase === "match_over" ? "match_over" : "round_over");
  if (view && ended && isWinner(view)) vibrate([60, 60, 60, 60, 260]);
  [onTurnBefore, phaseBefore] = [onTurn, view?.phase];
}

function hush() {
  ringing?.disconnect();
  ringing = undefined;
}

/** @param {keyof typeof TUNES} tune */
export function ring(tune) {
  hush();
  if (speaker?.state !== "running") return; // or it would sound at the next tap, out of its time
  ringing = speaker.createGain();
  ringing.connect(speaker.destination);
  for (const [pitch, delay] of TUNES[tune]) {
    const start = speaker.currentTime + delay;
    for (const [multiple, loudness, seconds] of BELL) {
      const [tone, swell] = [speaker.createOscillator(), speaker.createGain()];
      tone.frequency.value = pitch * multiple;
      swell.gain.setValueAtTime(0, start);
      swell.gain.linearRampToValueAtTime(loudness, start + 0.008);
      swell.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
      tone.connect(swell).connect(ringing);
      tone.start(start);
      tone.stop(start + seconds);
    }
  }
}
