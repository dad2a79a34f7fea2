// Cards as the deck in force shows them.

import { picture } from "./pictures.js";
import { lookOf } from "./view.js";
import { cardName } from "./words.js";

/** @param {string} card */
export const rankOf = (card) => (card[0] === "W" ? card : card.slice(1));

/** The side of a two-sided deck that isn't up. @param {PhoneView} view @returns {DeckLook} */
export const hiddenSide = ({ table }) => (table?.side === "night" ? "day" : "night");

/** @param {PhoneView} view @param {string} card */
export const face = (view, card, alt = "", look = lookOf(view)) => picture(`card/${card}`, alt, look);

/** For a card that nothing else names. @param {PhoneView} view @param {string} card */
export const namedFace = (view, card, look = lookOf(view)) => face(view, card, cardName(card), look);

/** @param {PhoneView} view */
export function back(view) {
  const look = view.room.rules.deck === "two_sided" ? hiddenSide(view) : lookOf(view);
  return picture(look ? `back/${look}` : "card/back");
}
