// The hand: a button for each card.

import { html, useLayoutEffect, useRef, useState } from "htm/preact/standalone";
import { picture } from "../pictures.js";
import { state } from "../state.js";
import { cardName, say } from "../words.js";
import { arrange, LIFT, MARGIN, THUMB } from "./arrange.js";
import { tapOrFlick } from "./flick.js";
import { pointer } from "./hint.js";
import { offered, playsOf, tapCard } from "./moves.js";
import { useNewCards } from "./new-cards.js";

/** @param {Seen & {cards: string[]}} props */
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

  const { place, topOf, style, scrolls } = arrange(cards.length, width, height);
  const newCards = useNewCards(view);
  const fitting = [...cards.keys()].filter((index) => playsOf(view.me.moves ?? [], cards[index]).length > 0);
  useLayoutEffect(() => {
    if (group.current && fitting.length > 0) scrollToShow(group.current, fitting.map(topOf));
  }, [`${fitting} of ${cards}`, width, height]);

  // A play may be held for a call or a catch. Any other is confirmed in a moment, so the card needn't wait.
  const leaving = view.table?.exposed === null && cards.length !== 2 ? "leaving thrown" : "leaving";
  const button = (/** @type {string} */ card, /** @type {number} */ index) => {
    const key = `${card}.${index - cards.indexOf(card)}`;
    const fits = fitting.includes(index);
    const firstCopy = index === cards.indexOf(card);
    const look =
      state.sent?.key === key ? leaving : state.picking?.key === key ? "picked" : fits ? "fits" : "";
    return html`<button key=${key} class=${look} style=${place(index)} aria-label=${cardName(card)}
      ...${newCards.includes(index) ? { "data-new": "", "aria-describedby": "new" } : {}}
      ...${pointer(view, firstCopy && !state.picking ? playsOf(offered(view), card) : [])}
      aria-disabled=${playsOf(offered(view), card).length ? undefined : "true"}
      ...${tapOrFlick((event) => tapCard(view, { card, key }, event), scrolls)}>${picture(`card/${card}`)}</button>`;
  };
  return html`<div class="hand ${scrolls ? "scrolls" : ""}" role="group" aria-label=${say("play.hand")}
    aria-describedby="turn" tabindex="-1" ref=${group} style=${style} onKeyDown=${walk}>${width > 0 && cards.map(button)}</div>`;
}

/** Scrolls as little as shows all these cards, or else the first. @param {HTMLElement} hand @param {number[]} tops */
function scrollToShow(hand, tops) {
  const lowest = Math.max(...tops) + THUMB + MARGIN - hand.clientHeight;
  hand.scrollTop = Math.min(Math.max(hand.scrollTop, lowest), Math.min(...tops) - LIFT);
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function walk(event) {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.findIndex((button) => button.matches(":focus"));
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
  if (next !== undefined) buttons[next]?.focus();
}
