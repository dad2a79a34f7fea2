// A hand that nears the knockout, and the send-off of one that has reached it.

import { html } from "../html.js";
import { avatar } from "../pictures.js";
import { reactionButtons } from "../sheets/reactions.js";
import { playerById } from "../view.js";
import { say } from "../words.js";

const NEAR = 5; // cards
const IN_A_ROW = 6; // reactions, on the smallest phone

/**
 * If the seat is near the knockout, counting a penalty that it faces, this says how near.
 * @param {PhoneView} view @param {TableView} table
 */
export function warning({ room, me }, { counts, turn, penalty, out }, seat = me.seat ?? -1) {
  const left = room.rules.knockout - counts[seat];
  const near = left > 0 && !out.includes(seat) && left - (seat === turn ? penalty : 0) <= NEAR;
  return near && say("knockout.near", { count: left });
}

/** One's own count against the limit. @param {PhoneView} view @param {TableView} table */
export function gauge(view, table) {
  const [words, limit] = [warning(view, table), view.room.rules.knockout];
  return (
    words &&
    html`<span class="gauge" role="img" aria-label=${words}>${view.me.hand?.length}<small>/${limit}</small></span>`
  );
}

/** In place of the hand. The reactions are all that there is left to play. @param {ViewProps} props */
export function SendOff({ view }) {
  const player = playerById(view, view.me.id);
  return html`<div class="send-off">
    <div class="dazed">${player && avatar(player)}
      <span class="stars" aria-hidden="true"><b>★</b><b>★</b><b>★</b></span><b class="stamp">${say("knockout.stamp")}</b></div>
    <p>${say("knockout.watch")}</p>
    ${reactionButtons(view, view.choices.reactions.slice(-IN_A_ROW))}
  </div>`;
}
