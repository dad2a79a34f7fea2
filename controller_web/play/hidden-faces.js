// The other side of the others' cards, on a two-sided deck. The view has it only while it has the hand.

import { hiddenSide, namedFace } from "../cards.js";
import { html } from "../html.js";
import { avatar, icon, nameTag, picture } from "../pictures.js";
import { update } from "../state.js";
import { otherSeats } from "../view.js";
import { COLORS, say } from "../words.js";

/** Only the corners, so that they fit beside a face, and look like no hand. @param {PhoneView} view @param {number} seat */
export function corners(view, seat) {
  const corner = (/** @type {string} */ card) =>
    html`<i data-color=${COLORS[card[0]]}>${picture(`card/${card}`)}</i>`;
  const cards = view.me.backs?.[seat] ?? [];
  return cards.length > 0 && html`<span class="corners" aria-hidden="true">${cards.map(corner)}</span>`;
}

/** It lies over all the seats. */
export const peekButton = () =>
  html`<button class="peek" aria-label=${say("sheet.backs")} aria-haspopup="dialog"
    onClick=${() => update({ sheet: "backs" })}>${icon("look")}</button>`;

/** @param {ViewProps} props */
export function HiddenFaces({ view }) {
  const side = hiddenSide(view);
  const row = (/** @type {number} */ seat) => {
    const [player, cards = []] = [view.room.players[seat], view.me.backs?.[seat]];
    return (
      cards.length > 0 &&
      html`<li class="row"><span class="owner">${avatar(player)}${nameTag(player)}</span>
        <span class="grow">${cards.map((card) => namedFace(view, card, side))}</span></li>`
    );
  };
  return html`<p class="small">${say(`backs.${side}`)}</p>
    <ul class="list hidden-faces">${otherSeats(view).map(row)}</ul>`;
}
