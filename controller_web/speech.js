// Saying things aloud, for a player who can't read yet.

import { recall } from "./state.js";
import { language } from "./words.js";

/** Only one on the phone itself: any other would send the words to its maker. */
export function localVoice() {
  const voices = window.speechSynthesis?.getVoices() ?? [];
  const fitting = voices.filter(
    ({ lang, localService }) => localService && lang.split(/[-_]/)[0] === language,
  );
  return (
    fitting.find((voice) => voice.default) ??
    fitting.find(({ lang }) => lang === navigator.language) ??
    fitting[0]
  );
}

export const speechIsOn = () => recall("speech") === "on";

/** It cuts short whatever is being said, so that "" only does that. @param {string} text */
export function speak(text) {
  window.speechSynthesis?.cancel();
  const voice = speechIsOn() && text && localVoice();
  if (voice)
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}
