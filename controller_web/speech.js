// Saying things aloud, for a player who can't read yet.

import { mustCall } from "./play/moves.js";
import { penaltyPrompt } from "./play/turn.js";
import { resultTitle } from "./screens/results.js";
import { aidIsOn, liveView } from "./state.js";
import { isMyTurn, playerById } from "./view.js";
import { addressed, language, say } from "./words.js";

/** Only a voice on the phone itself: any other would send the words to its maker. */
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

/** It cuts short whatever is being said. An empty text does only that. @param {string} text */
export function speak(text) {
  window.speechSynthesis?.cancel();
  const voice = aidIsOn("speech") && text && localVoice();
  if (voice)
    speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
}

let lastPrompt = "";

/**
 * Call it after every change. Each prompt is said once, and a lock or a lost link silences it. The whole car
 * hears it, so no prompt depends on the cards in the hand.
 */
export function promptAloud() {
  const view = aidIsOn("speech") ? liveView() : null; // on a shared phone, it may be on for one player alone
  const text = view ? promptFor(view) : "";
  const moment = view ? `${view.phase} ${text && view.turn} ${text}` : "";
  if (moment !== lastPrompt) speak(text);
  lastPrompt = moment;
}

/** @param {PhoneView} view */
function promptFor(view) {
  const { table, me } = view;
  if (!table || view.paused) return "";
  if (table.outcome) return resultTitle(view, table.outcome);
  const name = playerById(view, me.id)?.name;
  if (me.shared?.handing_over) return isMyTurn(view) ? say("shared.pass", { name }) : "";
  if (mustCall(view)) return say("turn.call");
  return isMyTurn(view) ? addressed(view, me.id, turnPrompt(view, table)) : "";
}

/** @param {PhoneView} view @param {TableView} table */
function turnPrompt(view, table) {
  const { room, me } = view;
  if (!table.color) return say("pick.color") + (table.facing ? `. ${say("pick.roulette")}` : "");
  if (table.run) return say("turn.run", { number: table.top[1] });
  if (me.drawn) return say(mustPlayDrawn(room.rules) ? "turn.forced" : "turn.drawn");
  return table.facing ? penaltyPrompt(view, table, room.rules.stacking) : say("spoken.turn");
}

/**
 * Whether a drawn card that fits must always be played. It goes by the rules and not by the legal moves,
 * since under `plain_finish` being allowed to pass would give away the player's other card.
 * @param {RoomView["rules"]} rules
 */
const mustPlayDrawn = (rules) => (rules.force_play || rules.draw === "until_playable") && !rules.plain_finish;
