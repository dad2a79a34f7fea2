// Taking in a new view: what it closes, what it reveals, and what is news.

import { notePlace } from "./place.js";
import { vibrate } from "./speaker.js";
import { state, update } from "./state.js";
import { isOwn, isOwnSeat, ownOnTurn, ownPlayers } from "./view.js";

const LOOK = 5000; // milliseconds that a challenger has to see the hand, however soon the next move comes

/** @param {PhoneView | null} view */
const ownIds = (view) => String(view && ownPlayers(view).map(({ id }) => id));

/**
 * @param {PhoneView} message It leaves out `room` and `choices` when they are unchanged.
 * @param {boolean} trusted Whether it is known to be recent. If not, it is kept, but not shown.
 */
export function receive(message, trusted) {
  const before = state.view;
  const view = { ...before, ...message };
  const { me, events } = view;
  let { news, sheet, removing, picking, sent, notice, denied } = state;

  const newDeal = view.table?.round !== before?.table?.round || events.some((event) => event.kind === "deal");
  news = [...(newDeal || !view.table ? [] : news), ...newsOf(events)].slice(-3);
  if (newDeal || me.claim !== undefined || (sent && view.turn !== before?.turn)) denied = false;
  const answered = before?.me.claim !== undefined && me.claim === undefined;
  if (answered || ownIds(view) !== ownIds(before)) denied = ownIds(view) === ownIds(before);
  const handedOn = me.id !== before?.me.id || (!!me.shared && !me.hand);
  if (handedOn) picking = sent = null;
  if (handedOn && before?.me.hand) notice = null; // it may say why one of those cards doesn't fit
  if (view.phase !== before?.phase || ownIds(view) !== ownIds(before)) sheet = removing = notice = null;
  if (sheet === "backs" && (handedOn || !me.backs)) sheet = null;
  if (sheet === "react" && !view.room.reactions) sheet = null;
  if (sheet === "new_match" && view.paused !== "restarted") sheet = null;
  const handChanged = me.hand?.length !== before?.me.hand?.length;
  if (view.turn !== before?.turn || handChanged || !view.table || view.paused) picking = sent = null;
  const onTurn = ownOnTurn(view);
  const turnCame = onTurn && onTurn.id !== ownOnTurn(before)?.id;
  if (turnCame) notice = null; // it may say that it isn't your turn
  notePlace(view);

  const link = trusted ? "live" : "lost";
  const deadline = performance.now() + (view.table?.time_left ?? 0) * 1000;
  const changed = { news, reveal: lookAt(view), sheet, removing, picking, sent, notice, denied };
  update({ view, link, ...(view.lock && { reactions: {} }), turnedAway: null, deadline, ...changed });

  if (!trusted) return;
  for (const event of events) if (event.kind === "react") showReaction(event);
  if (turnCame) vibrate([70, 60, 70]);
  else if (events.some((event) => event.kind === "penalty" && isOwnSeat(view, event.seat))) vibrate([200]);
}

/** @param {EventView} event */
function showReaction(event) {
  const id = event.at ?? event.player ?? 0; // a thrown one shows where it lands
  if (state.view && isOwn(state.view, event.at)) vibrate([30]);
  update({ reactions: { ...state.reactions, [id]: event } });
  setTimeout(() => {
    if (state.reactions[id] === event) update({ reactions: { ...state.reactions, [id]: undefined } });
  }, 2500);
}

/**
 * The challenged hand shows with its verdict, until that is read or the game has moved on.
 * @param {PhoneView} view @returns {State["reveal"]}
 */
function lookAt({ me }) {
  const isVerdict = (/** @type {MessageView} */ { kind, player }) =>
    player === me.id && (kind === "found_bluff" || kind === "challenge_lost");
  const [open, verdict] = [state.reveal, me.messages?.filter(isVerdict).pop()];
  if (!verdict) return null;
  if (open?.verdict.n === verdict.n) return me.revealed || performance.now() < open.until ? open : null;
  if (!me.revealed) return null;
  const look = { ...me.revealed, verdict, until: performance.now() + LOOK };
  setTimeout(() => state.reveal === look && !state.view?.me.revealed && update({ reveal: null }), LOOK);
  return look;
}

/**
 * A penalty shares a line with its cause, and a jump-in with what it does, so that a screen with room for
 * one line shows both.
 * @param {EventView[]} events
 */
function newsOf(events) {
  /** @type {EventView[][]} */
  const lines = [];
  for (const [at, event] of events.entries()) {
    const [line = [], { kind }] = [lines[lines.length - 1], event];
    if (kind === "react" || kind === "jump_in") continue;
    if (kind === "reshuffle") lines.unshift([event]);
    else if (events[at - 1]?.kind === "jump_in") lines.push([{ ...event, kind: "jump_in" }]);
    else if (line.length === 1 && (kind === "penalty" || line[0].kind === "jump_in")) line.push(event);
    else lines.push([event]);
  }
  return lines;
}
