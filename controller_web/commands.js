// Asking the head unit to do something, and what a player hears of a refusal.

import { deliver, takeToken } from "./link.js";
import { forgetWordOnPlace, noteLeaving } from "./place.js";
import { closeSheet, notify, state, update } from "./state.js";

/** @type {Map<string, Promise<Accepted | Failure>>} */
const onTheirWay = new Map();

/**
 * Send a command that answers the view on screen. It is `by` the player on screen, unless another is named.
 * People tap again while they wait, so a repeat isn't refused for what the first has already done.
 * @template {keyof Commands} Type
 * @param {Type} type @param {Commands[Type]} [fields] @param {number} [by]
 */
export async function command(type, fields, by = state.view?.me.id) {
  const wish = JSON.stringify([type, fields, by]);
  const earlier = onTheirWay.get(wish);
  const reply = deliver({ type, by, ...fields }).then(async (own) =>
    earlier && !own.ok && (await earlier).ok ? earlier : own,
  );
  onTheirWay.set(wish, reply);
  await reply;
  if (onTheirWay.get(wish) === reply) onTheirWay.delete(wish);
  return reply;
}

/**
 * @template {keyof Commands} Type
 * @param {Type} type @param {Commands[Type]} [fields] @param {number} [by]
 */
export function closeAndSend(type, fields, by) {
  closeSheet();
  send(type, fields, by);
}

/** A lock and a lost link have screens of their own. The rest mean that someone else was quicker to do it. */
const UNSAID = ["locked", "offline", "not_paused", "no_claim", "already_leaving", "not_shared"];

/**
 * A command whose refusal is shown.
 * @template {keyof Commands} Type
 * @param {Type} type @param {Commands[Type]} [fields] @param {number} [by]
 */
export async function send(type, fields, by) {
  const reply = await command(type, fields, by);
  const dealtAlready = !reply.ok && reply.reason === "stale" && type !== "move";
  if (!reply.ok && !dealtAlready && !UNSAID.includes(reply.reason)) notify(`refusal.${reply.reason}`);
  return reply;
}

/** Has main.js start loading the player's screens, so that they are there when the seat is. */
export function noteJoining() {
  if (!state.joining) update({ joining: true });
}

/**
 * Ask for a place, once for this browser.
 * @template {"join" | "claim"} Type
 * @param {Type} type @param {Commands[Type]} fields
 * @returns {Promise<Failure["reason"] | null>} The reason, if it is refused.
 */
export async function enter(type, fields) {
  update({ joining: true, notice: null });
  if (!takeToken()) return null;
  forgetWordOnPlace();
  const reply = await command(type, fields);
  return reply.ok ? null : reply.reason;
}

/** @param {number} id */
export async function leave(id) {
  noteLeaving(id, true);
  const reply = await send("leave", {}, id);
  if (!reply.ok && reply.reason !== "offline") noteLeaving(id, false); // offline, it may yet have arrived
  return reply;
}

/** A shared phone stays with a challenger until they close the hand that they were shown. */
export function endLook() {
  if (state.reveal) send("mark_read", { messages: [state.reveal.verdict.n] });
  if (state.view?.me.shared) send("pass_phone");
}
