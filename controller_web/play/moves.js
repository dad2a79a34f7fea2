// From a tap to a move. The legal moves, and the one that a hint suggests, come with the view.

import { send } from "../commands.js";
import { vibrate } from "../speaker.js";
import { aidIsOn, notify, state, update } from "../state.js";
import { noteTipsRead } from "./tips.js";

// Milliseconds
const DOUBLE_TAP = 350;
const REPEATED_CALL = 1500;

/** Calls and catches never wait for another move. @param {string} move */
const isCallOrCatch = (move) => move === "uno" || move.startsWith("catch");

/** The moves that a tap would make now. @param {PhoneView} view */
export function offered(view) {
  const moves = view.me.moves ?? [];
  return state.sent || state.settling ? moves.filter(isCallOrCatch) : moves;
}

/** @param {string[]} moves @param {string} card */
export const playsOf = (moves, card) =>
  moves.filter((move) => move.split(" ")[1] === card && !isCallOrCatch(move));

/** @param {PhoneView} view */
export const canPlay = ({ me }) => !!me.moves?.some((move) => move.startsWith("play"));

/** @param {PhoneView} view */
export const mustCall = ({ me, table, paused }) =>
  !paused &&
  (table?.exposed === me.seat || (!!me.held && table?.exposed === null && !!me.moves?.includes("uno")));

/**
 * @param {string} move @param {string} [key] The card that leaves the hand. @param {Partial<State>} [also]
 * @param {(change: Partial<State>) => void} [show]
 */
export async function makeMove(move, key, also, show = update) {
  vibrate([12]);
  if (state.sent) return;
  const sent = { key };
  const holding = state.view?.me.hand?.length;
  const reply = send("move", { move, holding, look: true }); // first, as redrawing takes a while
  if (state.view) noteTipsRead(state.view);
  show({ sent, picking: null, notice: null, ...also });
  await reply;
  if (state.sent === sent) update({ sent: null });
}

/** @param {string} move @param {MouseEvent} event */
export function tapButton(move, event) {
  if (event.detail < 2) makeMove(move);
}

let callerTimer = 0;

/**
 * People tap UNO! and Catch again and again, so only there does a repeated tap count. On a shared phone UNO!
 * stays with the caller for a moment, or the next tap would call for the next player.
 * @param {string} move @param {number | undefined} by
 */
export function callOrCatch(move, by) {
  vibrate([12]);
  send("move", { move }, by);
  if (move !== "uno" || !state.view?.me.shared) return;
  clearTimeout(callerTimer);
  callerTimer = setTimeout(() => update({ caller: null }), REPEATED_CALL);
  update({ caller: by });
}

/**
 * @param {PhoneView} view @param {HandCard} tapped @param {MouseEvent} event A click, or a finger lifting.
 * @param {(change: Partial<State>) => void} showInHand Like `update`, but it redraws only the hand.
 */
export function tapCard(view, tapped, event, showInHand) {
  // After a Skip the turn may be back before a double tap ends, with another card under the finger.
  const byFinger = event.detail > 0 || event.type === "pointerup";
  if (state.sent || (state.settling && byFinger)) return;
  const plays = playsOf(view.me.moves ?? [], tapped.card);
  if (plays.length === 0) return explain(view, tapped.card, event);
  if (plays.length > 1) return update({ picking: tapped, notice: null });
  if (!byFinger) return makeMove(plays[0], tapped.key);
  // The card goes sooner if the rest of the page waits for the answer, or for the timer below.
  makeMove(plays[0], tapped.key, { settling: true }, state.picking || state.notice ? update : showInHand);
  setTimeout(() => update({ settling: false }), DOUBLE_TAP);
}

/**
 * Shake a card that can't be played, and say why.
 * @param {PhoneView} view @param {string} card @param {MouseEvent} event
 */
function explain(view, card, event) {
  animate(event.currentTarget, { marginLeft: ["0", "-6px", "6px", "-3px", "0"] });
  for (const [reason, cards] of Object.entries(view.me.unplayable ?? {})) {
    if (cards.includes(card)) notify(`refusal.${reason}`);
  }
}

/** @param {EventTarget | null} element @param {PropertyIndexedKeyframes} frames */
export function animate(element, frames) {
  if (element instanceof Element && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
    element.animate(frames, { duration: 320, easing: "ease-out" });
  }
}

/**
 * Marks a control if one of its moves is the suggested one.
 * @param {PhoneView} view @param {string[]} moves
 */
export function hintAttributes(view, moves) {
  const good = aidIsOn("hints") && moves.includes(view.me.hint ?? "");
  return good ? { "data-hint": "", "aria-describedby": "hint" } : {};
}
