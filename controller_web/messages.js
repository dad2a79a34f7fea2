// What a player must not miss. The view carries it until they read it or move, or the next deal.

import { send } from "./commands.js";
import { html } from "./html.js";
import { forgetWordOnPlace, wordOnPlace } from "./place.js";
import { state } from "./state.js";
import { addressed, cardName, say } from "./words.js";

export const hasMessages = () => !!(state.view?.me.messages || wordOnPlace());

/** These are for all who share a phone. @type {MessageView["kind"][]} */
const UNADDRESSED = ["last_round", "moves_lost", "hand_over", "take_back", "moved", "taken_off", "trip_won"];

/** @param {PhoneView} view @param {MessageView} message */
export function sentence(view, { kind, player, seat = -1, name, card, cards }) {
  const key = kind === "hand_over" || kind === "take_back" ? `event.${kind}` : `told.${kind}`;
  const values = { name: name ?? view.room.players[seat]?.name, card: card && cardName(card), count: cards };
  return addressed(view, UNADDRESSED.includes(kind) ? undefined : player, say(key, values));
}

/**
 * It is drawn even when empty, or a screen reader wouldn't announce a message that comes.
 * @param {{omit?: number}} props The number of a message that is already shown nearby.
 */
export function MessageBox({ omit }) {
  const [view, word] = [state.view, wordOnPlace()];
  const shown = view?.me.messages?.filter(({ n }) => n !== omit) ?? [];
  const sentences = [...(view ? shown.map((one) => sentence(view, one)) : []), ...(word ? [say(word)] : [])];
  const read = () => {
    if (shown.length > 0) send("mark_read", { messages: shown.map(({ n }) => n) });
    if (word) forgetWordOnPlace();
  };
  return html`<div class="message" role="status">${
    sentences.length > 0 &&
    html`<p tabindex="0">${sentences.join(" ")}</p><button onClick=${read}>${say("told.ok")}</button>`
  }</div>`;
}
