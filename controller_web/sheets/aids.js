// The switches that belong to this phone alone.

import { ring } from "../chime.js";
import { chimeIsOn, wakeSpeaker } from "../speaker.js";
import { localVoice, speak } from "../speech.js";
import { aidIsOn, aidKey, liveView, remember, update } from "../state.js";
import { say } from "../words.js";
import { toggle } from "./settings.js";

/** @param {string} key @param {boolean} on */
function turn(key, on) {
  remember(key, on ? "on" : "off");
  update();
}

/** It speaks at once, since iOS allows speech only after some has followed a tap. @param {string} sample */
export function speechSwitch(sample) {
  const change = (/** @type {boolean} */ on) => {
    turn(aidKey("speech"), on);
    speak(sample);
  };
  return toggle("aid.speech", aidIsOn("speech"), change, localVoice() ? {} : { about: say("aid.no_voice") });
}

export const hintSwitch = () => toggle("aid.hints", aidIsOn("hints"), (on) => turn(aidKey("hints"), on));

export function chimeSwitch() {
  const change = async (/** @type {boolean} */ on) => {
    turn("chime", on);
    await wakeSpeaker();
    if (chimeIsOn() && liveView()) ring("turn");
  };
  return toggle("aid.chime", chimeIsOn(), change);
}
