// The phone's speaker, and its vibration. iOS lets a page make sound only once a tap has started its audio.
// The tap that joins may be the only one, so this is loaded before joining.

import { recall } from "./state.js";

/** @type {AudioContext | undefined} */
export let speaker;

export const TAPS = ["click", "touchend"]; // a touch on a card ends without a click

export const chimeIsOn = () => recall("chime") !== "off";

export function wakeSpeaker() {
  if (speaker?.state === "running") return;
  if (!window.AudioContext || !(chimeIsOn() || navigator.audioSession)) return; // awake.js needs it in Safari
  if (navigator.audioSession) navigator.audioSession.type = "ambient"; // music plays on
  speaker ??= new AudioContext();
  return speaker.resume().catch(() => {});
}

/** Every tap, since a call or a dark screen stops the audio again. */
export function wakeSpeakerOnTaps() {
  for (const tap of TAPS) addEventListener(tap, wakeSpeaker, true);
}

/** iOS has no vibration, and Chrome allows none before the first tap. @param {number[]} pattern */
export function vibrate(pattern) {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}
