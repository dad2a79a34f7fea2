// Taking in a new view: what it closes, what it reveals, and what the player must be told.

import { noteView, tell } from "./messages.js";
import { vibrate } from "./speaker.js";
import { state, update } from "./state.js";
import { isOwnSeat, ownOnTurn, ownPlayers } from "./view.js";

/** What can bring a penalty on, apart from a card. @type {EventView["kind"][]} */
const FAULTS = ["catch", "forgot", "challenge_won", "challenge_lost"];

/** @param {PhoneView | null} view */
const ownIds = (view) => String(view && ownPlayers(view).map(({ id }) => id));

let revealedAt = -1;

/**
 * @param {PhoneView} message It leaves out `room` and `choices` when they are unchanged.
 * @param {boolean} trusted Whether it is known to be recent. If not, it is kept, but not shown.
 */
export function receive(message, trusted) {
  const before = state.view;
  const view = { ...before, ...message };
  const { me, events } = view;
  const fresh = newsOf(view);
  let { news, reveal, sheet, removing, picking, sent, notice } = state;

  const newDeal = view.table?.round !== before?.table?.round || events.some((event) => event.kind === "deal");
  if (newDeal || !view.table) [news, reveal] = [[], null];
  news = [...news, ...fresh].slice(-3);
  const handedOn = me.id !== before?.me.id || (!!me.shared && !me.hand);
  if (handedOn) [reveal, revealedAt, picking, sent] = [null, -1, null, null];
  if (handedOn && before?.me.hand) notice = null; // it may say why one of those cards doesn't fit
  if (me.revealed && revealedAt !== view.turn) {
    const verdict = fresh.filter((item) => item.cause?.kind.startsWith("challenge")).pop();
    [reveal, revealedAt] = [{ ...me.revealed, verdict }, view.turn];
  }
  if ((view.paused === "locked" && !me.shared) || me.seat === undefined) reveal = null;
  if (view.phase !== before?.phase || ownIds(view) !== ownIds(before)) sheet = removing = notice = null;
  if (sheet === "new_match" && view.paused !== "restarted") sheet = null;
  const handChanged = me.hand?.length !== before?.me.hand?.length;
  if (view.turn !== before?.turn || handChanged || !view.table || view.paused) picking = sent = null;
  const onTurn = ownOnTurn(view);
  const turnCame = onTurn && onTurn.id !== ownOnTurn(before)?.id;
  if (turnCame) notice = null; // it may say that it isn't your turn
  noteView(view, fresh);
  if (view.phase === "playing" && view.table?.last_round && before?.table?.last_round === false) {
    tell({ topic: "last_round", key: "told.last_round" });
  }
  const tellsOfLoss = (/** @type {PhoneView | null} */ seen) =>
    seen?.room.moves_lost && seen.me.id !== undefined && !seen.lock;
  // A paused match says so itself.
  if (tellsOfLoss(view) && !tellsOfLoss(before) && view.paused !== "restarted") {
    tell({ topic: "loss", key: "told.moves_lost" });
  }
  const answered = before?.me.claim !== undefined && me.claim === undefined;
  if (answered && ownIds(view) === ownIds(before)) tell({ topic: "place", key: "claim.denied" });

  const link = trusted ? "live" : "lost";
  const deadline = performance.now() + (view.table?.time_left ?? 0) * 1000;
  update({ view, link, turnedAway: null, news, reveal, sheet, removing, picking, sent, notice, deadline });

  if (!trusted) return;
  for (const event of events) if (event.kind === "react") showReaction(event);
  if (turnCame) vibrate([70, 60, 70]);
  else if (events.some((event) => event.kind === "penalty" && isOwnSeat(view, event.seat))) vibrate([200]);
}

/** @param {EventView} event */
function showReaction(event) {
  const id = event.player ?? 0;
  update({ reactions: { ...state.reactions, [id]: event } });
  setTimeout(() => {
    if (state.reactions[id] === event) update({ reactions: { ...state.reactions, [id]: undefined } });
  }, 2500);
}

/** A view's events, each penalty with its cause. @param {PhoneView} view @returns {News[]} */
function newsOf({ events, table }) {
  return events.flatMap((event, index) => {
    if (event.kind === "react") return [];
    if (event.kind !== "penalty") return event;
    const earlier = events.slice(0, index).filter(({ kind }) => kind !== "reshuffle");
    const fault = earlier.slice(-1).find(({ kind }) => FAULTS.includes(kind));
    const played = earlier.filter(({ card }) => card).pop();
    // A stacked penalty is taken a turn after the card, which still lies on top.
    return { ...event, cause: fault ?? played ?? { n: 0, kind: "pending", card: table?.top } };
  });
}
