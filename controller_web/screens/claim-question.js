// Another phone asks for a seat: one of this phone's own or, if it is the host's, an absent player's.

import { connect, send } from "../link.js";
import { html } from "../vendor/htm-preact.js";
import { isHost, isOwn, playerById } from "../view.js";
import { say } from "../words.js";

/** @param {Seen} props */
export function ClaimQuestion({ view }) {
  const [id] = [...(view.me.shared?.claims ?? []), ...(isHost(view) ? view.room.claims : [])];
  const player = playerById(view, id);
  if (!player) return ownClaim(view);
  const answer = (/** @type {boolean} */ approve) => () => send("answer_claim", { player: id, approve });
  return html`<aside class="claim" key=${id}>
    <p role="status">${say(isOwn(view, id) ? "claim.move" : "claim.question", { name: player.name })}</p>
    <button onClick=${answer(false)}>${say("claim.deny")}</button>
    <button class="primary" onClick=${answer(true)}>${say("claim.allow")}</button>
  </aside>`;
}

/** This phone has asked for one more player. Connecting again withdraws that. @param {PhoneView} view */
function ownClaim(view) {
  const name = playerById(view, view.me.claim)?.name;
  if (name === undefined) return null;
  return html`<aside class="claim" key="own">
    <p role="status"><b>${say("claim.asked", { name })}</b> <small>${say("claim.waiting")}</small></p>
    <button onClick=${() => connect()}>${say("cancel")}</button>
  </aside>`;
}
