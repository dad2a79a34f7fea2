// The pictures of a win. They repeat what the title and the scores say, so a screen reader skips them.

import { html } from "htm/preact/standalone";
import { avatar, nameTag, picture } from "../pictures.js";
import { isYou } from "../view.js";
import { COLORS, say } from "../words.js";
import { ranking } from "./standings.js";

/** The winners and the next two. Partners share a step. @param {PhoneView} view @param {TableView} table @param {number[]} winners */
export function podium(view, table, winners) {
  const others = ranking(view, table).filter((seat) => !winners.includes(seat));
  const sideOf = (/** @type {number} */ seat) => view.room.players[seat].team ?? seat;
  const sides = [...new Set(others.map(sideOf))].slice(0, 2);
  const steps = [winners, ...sides.map((side) => others.filter((seat) => sideOf(seat) === side))];
  const step = (/** @type {number[]} */ seats, /** @type {number} */ place) => {
    const players = seats.map((seat) => view.room.players[seat]);
    const name = (/** @type {PlayerView} */ player) =>
      nameTag(isYou(view, player) ? { name: say("player.you") } : player);
    return html`<div class="step place-${place + 1}" style=${{ "--sharing": `${Math.min(3, seats.length)}` }}>
      <div class="faces">${players.map((player) => avatar(player, place === 0))}</div>
      <div class="block">${place === 0 ? picture("trophy") : html`<b>${place + 1}</b>`}${players.length <= 2 && players.map(name)}</div>
    </div>`;
  };
  return html`<div class="podium" aria-hidden="true">${steps.map(step)}</div>`;
}

/** @param {number} count */
export function confetti(count) {
  const suits = Object.values(COLORS);
  const piece = (/** @type {number} */ number) =>
    html`<i style=${{ left: `${(number * 37) % 100}%`, animationDelay: `${(number * 173) % 900}ms` }}>
      ${picture(`suit/${suits[number % 4]}`)}</i>`;
  return html`<div key=${count} class="confetti">${[...Array(count).keys()].map(piece)}</div>`;
}
