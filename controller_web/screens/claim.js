// Asking for the place of someone who is absent or shares a phone, from a phone that doesn't have its token.

import { connect } from "../link.js";
import { loadAndEnter } from "../loader.js";
import { avatar, picture } from "../pictures.js";
import { notify } from "../state.js";
import { html } from "../vendor/htm-preact.js";
import { everyone } from "../view.js";
import { say } from "../words.js";

/** @param {PhoneView} view */
export const claimable = (view) =>
  everyone(view).filter(({ id, away }) => (away && !view.room.kiosk) || view.me.movable?.includes(id));

/** @param {string} name */
const plain = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** Of those, the one who has this name. @param {PhoneView} view @param {string} name */
export const namesake = (view, name) => claimable(view).find((player) => plain(player.name) === plain(name));

/** @param {PlayerView} player @param {boolean} share Beside those who play on this phone already. */
export async function claim(player, share) {
  const reason = await loadAndEnter("claim", { player: player.id, share });
  if (reason) notify(`refusal.${reason}`);
  return !reason;
}

/** @param {PlayerView} player @param {() => void} onClick */
export function claimButton(player, onClick) {
  return html`<button key=${player.id} type="button" class="row" onClick=${onClick}>
    ${avatar(player)}<span>${say("claim.ask", { name: player.name })}</span></button>`;
}

/**
 * A claim lapses with its connection, so connecting again withdraws it.
 * @param {PhoneView} view @param {PlayerView} player @param {() => void} joinAsNew
 */
export function claiming(view, player, joinAsNew) {
  const how = view.me.movable?.includes(player.id) ? "claim.waiting_shared" : "claim.waiting";
  return html`<main class="standby" tabindex="-1">
    <div class="emblem waiting">${picture(`avatar/${player.avatar}`)}</div>
    <div role="status"><h2>${say("claim.asked", { name: player.name })}</h2> <p>${say(how, { name: player.name })}</p></div>
    <div class="buttons">
      <button onClick=${() => connect()}>${say("cancel")}</button>
      <button onClick=${joinAsNew}>${say("claim.new")}</button>
    </div>
  </main>`;
}
