// Which cards of a hand have only just come into it. They count as new until their owner plays or draws again.

import { useRef } from "htm/preact/standalone";

/** @param {string[]} cards @param {string[]} gone One copy goes for each. */
function without(cards, gone) {
  const left = [...cards];
  for (const card of gone) if (left.includes(card)) left.splice(left.indexOf(card), 1);
  return left;
}

/** @param {PhoneView} before @param {string[]} newBefore @param {PhoneView} view */
function newSince(before, newBefore, { me, events }) {
  const [old, hand] = [before.me.hand ?? [], me.hand ?? []];
  const own = events.filter(({ seat }) => seat === me.seat);
  const did = (/** @type {string[]} */ ...kinds) => own.some(({ kind }) => kinds.includes(kind));
  if (!did("draw", "penalty")) return String(hand) === String(old) ? newBefore : [];
  const played = own.flatMap(({ kind, card }) => (kind === "play" && card ? card : []));
  const come = without(hand, without(old, played));
  if (events.some(({ kind }) => kind === "deal")) return [];
  return did("play", "draw") ? come : [...newBefore, ...come];
}

/**
 * Their places in the hand. It is kept with the hand's elements, so it goes when they do.
 * @param {PhoneView} view
 */
export function useNewCards(view) {
  const seen = useRef({ view, cards: /** @type {string[]} */ ([]) });
  const { view: before, cards: newBefore } = seen.current;
  if (view !== before) seen.current = { view, cards: newSince(before, newBefore, view) };
  const { hand = [], drawn } = view.me;
  const cards = seen.current.cards.length === 0 && drawn ? [drawn] : seen.current.cards;
  // Of twins, the last ones are new.
  const isNew = (/** @type {number} */ index) =>
    hand.lastIndexOf(hand[index]) - index < cards.filter((card) => card === hand[index]).length;
  return [...hand.keys()].filter(isNew);
}
