// Asking for the place of someone who is absent or shares a phone, from a phone that doesn't have its token.

import { enter } from "../commands.js";
import { html } from "../html.js";
import { connect } from "../link.js";
import { avatar, picture } from "../pictures.js";
import { notify } from "../state.js";
import { everyone, playerById, wasTaken } from "../view.js";
import { language, say } from "../words.js";

/** @param {PhoneView} view */
export const claimable = (view) =>
  everyone(view).filter(
    ({ id, away }) => (away && !view.room.kiosk) || view.me.movable?.includes(id) || wasTaken(view, id),
  );

/** Where the request that this phone has made can be allowed. @param {PhoneView} view */
export function whoAllows(view) {
  const { me, room } = view;
  const name = playerById(view, me.claim)?.name;
  if (me.movable?.includes(me.claim ?? -1)) return say("claim.waiting_shared", { name });
  const names = (me.approvers ?? []).map((id) => playerById(view, id)?.name ?? "");
  const players = new Intl.ListFormat(language, { type: "disjunction" }).format(names);
  const places = [
    players && say("claim.by_players", { players }),
    room.controls && say(room.controls === "screen" ? "claim.on_screen" : "claim.on_terminal"),
  ];
  if (!places.some(Boolean)) return say("claim.nowhere");
  const isDue = room.claims.includes(me.claim ?? -1) || !playerById(view, me.claim)?.away;
  return [!isDue && say("claim.soon"), ...places].filter(Boolean).join(" ");
}

/** The names of all whom approving the claim for that player would move. @param {PhoneView} view @param {number} id */
export function askedFor(view, id) {
  const ids = view.room.returning.find(([first]) => first === id) ?? [id];
  const names = ids.map((each) => playerById(view, each)?.name ?? "");
  return { name: new Intl.ListFormat(language).format(names), count: ids.length };
}

/** @param {string} name */
const plain = (name) => name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

/** The claimable player who has this name. @param {PhoneView} view @param {string} name */
export const namesake = (view, name) => claimable(view).find((player) => plain(player.name) === plain(name));

/** @param {PlayerView} player @param {boolean} share Whether to keep those who already play on this phone. */
export async function claim(player, share) {
  const reason = await enter("claim", { player: player.id, share });
  if (reason) notify(`refusal.${reason}`);
  return !reason;
}

/** @param {PlayerView} player @param {() => void} onClick */
export function claimButton(player, onClick) {
  return html`<button key=${player.id} type="button" class="row" onClick=${onClick}>
    ${avatar(player)}<span>${say("claim.ask", { name: player.name })}</span></button>`;
}

/** @param {PlayerView} player @param {() => void} onClick */
export function takeBackButton(player, onClick) {
  return html`<button key=${player.id} type="button" class="primary" onClick=${onClick}>
    ${say("claim.take_back", { name: player.name })}</button>`;
}

/**
 * A claim lapses with its connection, so connecting again withdraws it.
 * @param {PhoneView} view @param {PlayerView} player @param {() => void} joinAsNew
 */
export function claiming(view, player, joinAsNew) {
  return html`<main class="standby" tabindex="-1">
    <div class="emblem waiting">${picture(`avatar/${player.avatar}`)}</div>
    <div role="status"><h2>${say("claim.asked", { name: player.name })}</h2> <p>${whoAllows(view)}</p></div>
    <div class="buttons">
      <button onClick=${() => connect()}>${say("cancel")}</button>
      <button onClick=${joinAsNew}>${say("claim.new")}</button>
    </div>
  </main>`;
}
