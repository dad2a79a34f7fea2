// Asking for an absent player's place, from a phone that doesn't have its token.

import { connect, enter, leave } from "../link.js";
import { avatar, picture } from "../pictures.js";
import { notify } from "../state.js";
import { html } from "../vendor/htm-preact.js";
import { everyone } from "../view.js";
import { say } from "../words.js";

/** @param {PhoneView} view */
export const claimable = (view) => (view.room.kiosk ? [] : everyone(view).filter((player) => player.away));

/** @param {string} name */
const plain = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** The absent player who has this name. @param {PhoneView} view @param {string} name */
export const namesake = (view, name) => claimable(view).find((player) => plain(player.name) === plain(name));

/** @param {PhoneView} view @param {PlayerView} player */
export function claimButton(view, player) {
  const claim = async () => {
    if (view.me.id !== undefined && !(await leave()).ok) return;
    const reason = await enter("claim", { player: player.id });
    if (reason) notify(`refusal.${reason}`);
  };
  return html`<button key=${player.id} type="button" class="row" onClick=${claim}>
    ${avatar(player)}<span>${say("claim.ask", { name: player.name })}</span></button>`;
}

/**
 * A claim lapses with its connection, so connecting again withdraws it.
 * @param {PlayerView} player @param {() => void} joinAsNew
 */
export function claiming(player, joinAsNew) {
  return html`<main class="standby" tabindex="-1">
    <div class="emblem waiting">${picture(`avatar/${player.avatar}`)}</div>
    <div role="status"><h2>${say("claim.asked", { name: player.name })}</h2> <p>${say("claim.waiting")}</p></div>
    <div class="buttons">
      <button onClick=${() => connect()}>${say("cancel")}</button>
      <button onClick=${joinAsNew}>${say("claim.new")}</button>
    </div>
  </main>`;
}
