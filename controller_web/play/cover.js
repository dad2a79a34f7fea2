// A shared phone on its way from one player to the next. It shows no card at all, not even the pile.

import { send } from "../commands.js";
import { html } from "../html.js";
import { MessageBox } from "../messages.js";
import { avatar, icon } from "../pictures.js";
import { claimButton } from "../screens/claim.js";
import { isMyTurn, ownPlayers, playerById } from "../view.js";
import { pausedWords, say } from "../words.js";
import { pausedButtons } from "./panels.js";
import { Countdown } from "./turn.js";

/**
 * The face is part of the button, since that is what a child who can't read taps.
 * @param {TableProps} props
 */
export function Cover({ view, table }) {
  const next = playerById(view, view.me.id);
  if (!next) return null;
  const others = ownPlayers(view).filter((player) => player !== next);
  const other = (/** @type {PlayerView} */ player) =>
    claimButton(player, () => send("pass_phone", { player: player.id }));
  const advice = isMyTurn(view) ? "shared.others_away" : "shared.meanwhile";
  return html`<div class="cover">
    <${MessageBox} />
    <div class="handing" role="status">
      <h2>${say("turn.other", { name: view.room.players[table.turn ?? 0].name })}</h2>
      <p>${view.paused ? pausedWords(view) : say(advice, { name: next.name })}</p>
    </div>
    ${table.time_left !== null && !view.paused && html`<div class="turn"><${Countdown} /></div>`}
    ${view.paused && html`<div class="buttons">${pausedButtons(view)}</div>`}
    <button key=${next.id} class="show" data-wary onClick=${() => send("show_cards")}>
      <span class="portrait">${avatar(next)}</span>
      <span class="words">${icon("look")}<span>${say("shared.show", { name: next.name })}</span></span>
    </button>
    <div class="claims">${others.map(other)}</div>
  </div>`;
}
