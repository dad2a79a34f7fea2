// A kind of card that the classic deck lacks explains itself, until its holder has seen that and moved.

import { face, rankOf } from "../cards.js";
import { html, useEffect, useState } from "../html.js";
import { recallJson, rememberJson } from "../state.js";
import { ownPlayers, playerById } from "../view.js";
import { cardName, say } from "../words.js";

const READING = 5000; // milliseconds, before the next tip takes its turn

/** What the card does, unless it is a classic one. @param {string} card */
export const aboutCard = (card) => !/^(\d|S|R|D|W4?)$/.test(rankOf(card)) && say(`kind.${rankOf(card)}`);

/** Guests on a phone go by name, since an id lasts only as long as the room. @param {PhoneView} view */
function storageKey(view) {
  const player = playerById(view, view.me.id);
  return player === ownPlayers(view)[0] ? "kinds" : `kinds.${player?.name}`;
}

/** The ranks whose tips were on the screen since the last move, and for whom. */
let shown = { key: "", ranks: new Set() };

/** Whoever moves has looked at their phone. @param {PhoneView} view */
export function noteTipsRead(view) {
  const { key, ranks } = shown;
  if (ranks.size > 0 && key === storageKey(view)) rememberJson(key, [...(recallJson(key) ?? []), ...ranks]);
  ranks.clear();
}

/**
 * A card of each kind that is yet to be explained, those that fit first. A drawn one can't wait for others.
 * @param {PhoneView} view
 */
export function unexplained(view) {
  const { hand = [], drawn, unplayable = {} } = view.me;
  const known = recallJson(storageKey(view)) ?? [];
  const cards = (drawn ? [drawn] : hand).filter((card) => aboutCard(card) && !known.includes(rankOf(card)));
  const misfits = (/** @type {string} */ card) => Number(Object.values(unplayable).flat().includes(card));
  cards.sort((a, b) => misfits(a) - misfits(b));
  return cards.filter((card, at) => cards.map(rankOf).indexOf(rankOf(card)) === at);
}

/** One shows at a time, and a screen reader has them all. @param {ViewProps & {cards: string[]}} props */
export function Tips({ view, cards }) {
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => setTurns(turns + 1), READING);
    return () => clearTimeout(timer);
  }, [turns]);
  const [current, key] = [cards[turns % cards.length], storageKey(view)];
  if (shown.key !== key) shown = { key, ranks: new Set() };
  shown.ranks.add(rankOf(current));
  const tip = (/** @type {string} */ card) =>
    html`<p key=${card} class=${card === current ? "tip" : "unseen"}>${face(view, card, cardName(card))}<span>${aboutCard(card)}</span></p>`;
  return html`<div class="tips" role="note">${cards.map(tip)}</div>`;
}
