// What a phone says aloud. The whole car hears it, so none of it depends on the cards in the hand.

import { mustCall } from "./play/moves.js";
import { resultTitle } from "./screens/results.js";
import { speak, speechIsOn } from "./speech.js";
import { liveView } from "./state.js";
import { isMyTurn, playerById } from "./view.js";
import { addressed, say } from "./words.js";

let said = "";

/** Call it after every change. Each prompt is said once, and a lock or a lost link silences it. */
export function promptAloud() {
  if (!speechIsOn()) return;
  const view = liveView();
  const text = view ? words(view) : "";
  const moment = view ? `${view.phase} ${text && view.turn} ${text}` : "";
  if (moment !== said) speak(text);
  said = moment;
}

/** @param {PhoneView} view */
function words(view) {
  const { table, me } = view;
  if (!table || view.paused) return "";
  if (table.outcome) return resultTitle(view, table.outcome);
  if (me.shared?.handing_over) return say("shared.pass", { name: playerById(view, me.id)?.name });
  if (mustCall(view)) return say("turn.call");
  return isMyTurn(view) ? addressed(view, me.id, onTurn(view, table)) : "";
}

/** @param {PhoneView} view @param {TableView} table */
function onTurn({ room, me }, table) {
  if (!table.color) return say("pick.color");
  if (table.run) return say("turn.run", { number: table.top[1] });
  if (me.drawn) return say(neverKept(room.rules) ? "turn.forced" : "turn.drawn");
  if (!table.penalty) return say("spoken.turn");
  const answer = me.moves?.includes("challenge")
    ? "turn.challenge"
    : room.rules.stacking
      ? "turn.stack"
      : "turn.take";
  return say(answer, { count: table.penalty });
}

/**
 * By the rules and not by the moves, since under `plain_finish` a pass would tell what the other card is.
 * @param {RoomView["rules"]} rules
 */
const neverKept = (rules) => (rules.force_play || rules.draw === "until_playable") && !rules.plain_finish;
