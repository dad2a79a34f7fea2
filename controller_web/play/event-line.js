// What just happened, in a sentence. A phone calls its player "you", unless several share it.

import { isYou, playerById } from "../view.js";
import { cardName, say } from "../words.js";

/** These read the same to everyone. @type {EventView["kind"][]} */
const IMPERSONAL = ["reverse", "rotate", "reshuffle", "hand_over", "take_back"];

/** @param {PhoneView} view @param {EventView} event */
export function eventLine(view, { kind, seat = -1, target = -1, player, card, color, cards }) {
  const { players } = view.room;
  const doer = players[seat] ?? playerById(view, player);
  const deed = kind === "play" && card?.[0] === "W" ? "play_wild" : kind;
  const byYou = isYou(view, doer) && !IMPERSONAL.includes(kind);
  const key = byYou ? `you.${deed}` : isYou(view, players[target]) ? `to_you.${deed}` : `event.${deed}`;
  return say(key, {
    name: doer?.name,
    target: players[target]?.name,
    card: card && cardName(card),
    color: color && say(`color.${color}`),
    count: cards,
  });
}
