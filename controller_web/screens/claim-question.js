// The banner about seats changing phones: another phone asks for one, this one has asked, or one was taken.

import { send } from "../commands.js";
import { html } from "../html.js";
import { connect } from "../link.js";
import { recallJson, rememberJson, update } from "../state.js";
import { isOwn, playerById } from "../view.js";
import { say } from "../words.js";
import { askedFor, claim, takeBackButton, whoAllows } from "./claim.js";

/** @param {ViewProps} props */
export function ClaimQuestion({ view }) {
  const [id] = view.me.claims ?? [];
  const player = playerById(view, id);
  if (!player) return ownClaim(view) ?? html`<${TakenSeat} view=${view} />`;
  const answer = (/** @type {boolean} */ approve) => () => send("answer_claim", { player: id, approve });
  return html`<aside class="claim" key=${id}>
    <p role="status">${say(isOwn(view, id) ? "claim.move" : "claim.question", askedFor(view, id))}</p>
    <button onClick=${answer(false)}>${say("claim.deny")}</button>
    <button class="primary" onClick=${answer(true)}>${say("claim.allow")}</button>
  </aside>`;
}

/** This phone has asked for one more player. Connecting again withdraws that. @param {PhoneView} view */
function ownClaim(view) {
  const name = playerById(view, view.me.claim)?.name;
  if (name === undefined) return null;
  return html`<aside class="claim" key="own">
    <p role="status"><b>${say("claim.asked", { name })}</b> <small>${whoAllows(view)}</small></p>
    <button onClick=${() => connect()}>${say("cancel")}</button>
  </aside>`;
}

/**
 * One of its players went to another phone while it was away. "Add a player" offers this too.
 * @param {ViewProps} props
 */
function TakenSeat({ view }) {
  const taken = (view.me.taken ?? []).map((id) => `${view.room.code} ${id}`);
  const accepted = (recallJson("moved") ?? []).filter((/** @type {string} */ each) => taken.includes(each));
  const at = taken.findIndex((each) => !accepted.includes(each));
  const player = playerById(view, view.me.taken?.[at]);
  if (!player) return null;
  const accept = () => {
    rememberJson("moved", [...accepted, taken[at]]);
    update();
  };
  return html`<aside class="claim" key=${taken[at]}>
    <p role="status">${say("told.moved", { name: player.name })}</p>
    <button onClick=${accept}>${say("told.ok")}</button>
    ${takeBackButton(player, () => claim(player, true))}
  </aside>`;
}
