// After a match: its awards, and the family's tally.

import { html, useState } from "htm/preact/standalone";
import { send } from "../link.js";
import { avatar, nameTag, picture } from "../pictures.js";
import { closeSheet } from "../state.js";
import { isHost, isYou } from "../view.js";
import { say } from "../words.js";

/** @param {PhoneView} view @param {OutcomeView} outcome */
export function honors(view, { awards }) {
  const { room } = view;
  const called = (/** @type {PlayerView} */ player) =>
    isYou(view, player) ? say("player.you") : player.name;
  const award = (/** @type {AwardView} */ { deed, seat, count }) => html`<li class="row">
    ${avatar(room.players[seat])}
    <span class="grow"><b>${say(`award.${deed}`)}</b>
      <small>${say("shared.to", { name: called(room.players[seat]), text: say(`award.${deed}.about`, { count }) })}</small></span>
  </li>`;
  return html`<div class="honors">
    ${awards.length > 0 && html`<h3>${say("results.awards")}</h3><ul class="list awards">${awards.map(award)}</ul>`}
    ${room.tally.length > 0 && html`<h3>${say("tally.title")}</h3>${tallyList(room)}`}
  </div>`;
}

/** @param {RoomView} room */
function tallyList(room) {
  const row = (/** @type {WinsView} */ won) => html`<li class="row">
    <span class="avatar">${picture(`avatar/${won.avatar}`)}</span>
    <b class="grow">${nameTag(won)}</b><span class="score">${won.wins}</span></li>`;
  return html`<ol class="list" aria-label=${say("tally.title")}>${room.tally.map(row)}</ol>`;
}

/** @param {Seen} props */
export function Tally({ view }) {
  const [asking, setAsking] = useState(false);
  const clear = () => {
    closeSheet();
    send("clear_tally");
  };
  const question = html`<p>${say("tally.clear.ask")}</p>
    <button key="sure" class="danger" onClick=${clear}>${say("tally.clear")}</button>
    <button key="cancel" onClick=${() => setAsking(false)}>${say("cancel")}</button>`;
  return html`${tallyList(view.room)}
    ${isHost(view) && (asking ? question : html`<button key="ask" onClick=${() => setAsking(true)}>${say("tally.clear")}</button>`)}`;
}
