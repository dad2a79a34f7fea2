// The hand: a button for each card.

import { face } from "../cards.js";
import { html, useLayoutEffect, useRef, useState } from "../html.js";
import { state } from "../state.js";
import { COLORS, cardName, say } from "../words.js";
import { arrange, LIFT, MARGIN, THUMB } from "./arrange.js";
import { tapOrFlick } from "./flick.js";
import { hintAttributes, offered, playsOf, tapCard } from "./moves.js";

// Milliseconds, for cards that are drawn until a color comes
const ONE_CARD = 320;
export const ALL_CARDS = 2000;

/** @param {number} count */
export const dealingPace = (count) => Math.min(ONE_CARD, ALL_CARDS / count);

/** @param {ViewProps & {cards: string[]}} props */
export function Hand({ view, cards }) {
  const group = useRef(/** @type {HTMLElement | null} */ (null));
  const [[width, height], setSpace] = useState([0, 0]);
  useLayoutEffect(() => {
    const hand = /** @type {HTMLElement} */ (group.current);
    const measure = () => setSpace([hand.clientWidth, hand.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(hand);
    measure();
    return () => observer.disconnect();
  }, []);

  const [, setSent] = useState(state.sent);
  const showInHand = (/** @type {Partial<State>} */ change) => setSent(Object.assign(state, change).sent);

  const { place, topOf, style, scrolls } = arrange(cards.length, width, height);
  const { newCards, oneByOne } = useNewCards(view);
  const fitting = [...cards.keys()].filter((index) => playsOf(view.me.moves ?? [], cards[index]).length > 0);
  useLayoutEffect(() => {
    if (group.current && fitting.length > 0) scrollToShow(group.current, fitting.map(topOf));
  }, [`${fitting} of ${cards}`, width, height]);

  // A play may be held for a call or a catch. Any other is confirmed in a moment, so the card needn't wait.
  const mayBeHeld = view.table?.exposed !== null || view.me.moves?.includes("uno");
  const leaving = mayBeHeld ? "leaving" : "leaving thrown";
  const button = (/** @type {string} */ card, /** @type {number} */ index) => {
    const key = `${card}.${index - cards.indexOf(card)}`;
    const fits = fitting.includes(index);
    const firstCopy = index === cards.indexOf(card);
    const look =
      state.sent?.key === key ? leaving : state.picking?.key === key ? "picked" : fits ? "fits" : "";
    const arrives = oneByOne.includes(index) && {
      "--arrives": `${oneByOne.indexOf(index) * dealingPace(oneByOne.length)}ms`,
    };
    return html`<button key=${key} class=${look} style=${{ ...place(index), ...arrives }} aria-label=${cardName(card)}
      ...${newCards.includes(index) ? { "data-new": "", "aria-describedby": "new" } : {}}
      ...${hintAttributes(view, firstCopy && !state.picking ? playsOf(offered(view), card) : [])}
      aria-disabled=${playsOf(offered(view), card).length ? undefined : "true"}
      ...${tapOrFlick((event) => tapCard(view, { card, key }, event, showInHand), scrolls)}>${face(view, card)}</button>`;
  };
  return html`<div class="hand ${scrolls ? "scrolls" : ""}" role="group" aria-label=${say("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${group} style=${style} onKeyDown=${moveFocus}>${width > 0 && cards.map(button)}</div>`;
}

/**
 * Scrolls as little as shows all these cards, or else the first.
 * @param {HTMLElement} hand @param {number[]} tops
 */
function scrollToShow(hand, tops) {
  const lowest = Math.max(...tops) + THUMB + MARGIN - hand.clientHeight;
  hand.scrollTop = Math.min(Math.max(hand.scrollTop, lowest), Math.min(...tops) - LIFT);
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function moveFocus(event) {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.findIndex((button) => button.matches(":focus"));
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (next !== undefined) buttons[next]?.focus();
}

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
 * The indexes of the cards that have only just come into the hand. They count as new until their owner plays
 * or draws again. This is the component's own state, so it is forgotten when the hand leaves the screen.
 * If they were drawn until a color came, `oneByOne` has them too, with that color last.
 * @param {PhoneView} view
 */
function useNewCards(view) {
  const seen = useRef(/** @type {{view: PhoneView, cards: string[], until?: Color}} */ ({ view, cards: [] }));
  const { view: before, cards: newBefore, until } = seen.current;
  if (view !== before) {
    const cards = newSince(before, newBefore, view);
    const penalty = view.events.find(({ kind, seat }) => kind === "penalty" && seat === view.me.seat);
    seen.current = { view, cards, until: cards === newBefore ? until : penalty?.color };
  }
  const { hand = [], drawn } = view.me;
  const cards = seen.current.cards.length === 0 && drawn ? [drawn] : seen.current.cards;
  // Of twins, the last ones are new.
  const isNew = (/** @type {number} */ index) =>
    hand.lastIndexOf(hand[index]) - index < cards.filter((card) => card === hand[index]).length;
  const newCards = [...hand.keys()].filter(isNew);
  const ends = (/** @type {number} */ index) => Number(COLORS[hand[index][0]] === seen.current.until);
  return { newCards, oneByOne: seen.current.until ? [...newCards].sort((a, b) => ends(a) - ends(b)) : [] };
}
