// The hand: overlapping rows of the largest cards that leave a thumb's width of each.

import { picture } from "../pictures.js";
import { state } from "../state.js";
import { html, useLayoutEffect, useRef, useState } from "../vendor/htm-preact.js";
import { isMyTurn } from "../view.js";
import { cardName, say } from "../words.js";
import { pointer } from "./hint.js";
import { offered, playsOf, tapCard } from "./moves.js";

// Pixels
const THUMB = 44;
const MARGIN = 10;
const LIFT = 12;
const DROOP = 10;
const [SMALLEST, MODEST, LARGEST] = [50, 84, 124]; // a card's width; several rows of large ones look a heap

/** @param {number} count @param {number} width @param {number} height */
function arrange(count, width, height) {
  const across = width - 2 * MARGIN;
  const down = height - LIFT - MARGIN;
  const rowsAt = (/** @type {number} */ size) =>
    Math.ceil(count / Math.max(1, Math.floor((across - size) / THUMB) + 1));
  // A single row is fanned, so its ends hang lower.
  const needed = (/** @type {number} */ size) =>
    1.5 * size + Math.max(2 * DROOP, (rowsAt(size) - 1) * Math.max(THUMB, 0.66 * size));
  let size = LARGEST;
  while (size > SMALLEST && (needed(size) > down || (size > MODEST && rowsAt(size) > 1))) size -= 2;
  const rows = rowsAt(size);
  const perRow = Math.ceil(count / rows);
  const step = Math.min(0.86 * size, (across - size) / Math.max(1, perRow - 1));
  const rowStep = Math.max(THUMB, Math.min(size, (down - 1.5 * size) / Math.max(1, rows - 1)));
  const top = LIFT + 4 + Math.max(0, (down - 1.5 * size - (rows - 1) * rowStep) / 2);

  const lift = rows === 1 ? LIFT : Math.min(LIFT, rowStep - THUMB);

  const topOf = (/** @type {number} */ index) => top + Math.floor(index / perRow) * rowStep;

  // A button is only the part of its card that nothing covers.
  const place = (/** @type {number} */ index) => {
    const [row, column] = [Math.floor(index / perRow), index % perRow];
    const inRow = Math.min(perRow, count - row * perRow);
    const fromMiddle = column - (inRow - 1) / 2;
    const fan = rows === 1 ? fromMiddle / Math.max(3, inRow / 2) : 0;
    const x = (width - size) / 2 + fromMiddle * Math.max(THUMB, step);
    return {
      transform: `translate(${Math.round(x)}px, ${Math.round(topOf(index))}px)`,
      width: Math.ceil(column === inRow - 1 ? size : Math.max(THUMB, step)),
      height: Math.ceil(row === rows - 1 ? 1.5 * size : rowStep - lift),
      "--fan": `translate(${-fan * 6}px, ${fan * fan * DROOP - 4}px) rotate(${fan * 6}deg)`,
    };
  };
  const depth = Math.floor(topOf(count - 1) + 1.5 * size);
  return { place, topOf, style: { "--size": `${size}px`, "--lift": `${-lift}px`, "--depth": `${depth}px` } };
}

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

  const { place, topOf, style } = arrange(cards.length, width, height);
  const fitting = [...cards.keys()].filter((index) => playsOf(view.me.moves ?? [], cards[index]).length > 0);
  useLayoutEffect(() => {
    if (group.current && fitting.length > 0) scrollToShow(group.current, fitting.map(topOf));
  }, [`${fitting} of ${cards}`, width, height]);

  const button = (/** @type {string} */ card, /** @type {number} */ index) => {
    const key = `${card}.${index - cards.indexOf(card)}`;
    const fits = fitting.includes(index);
    const firstCopy = index === cards.indexOf(card);
    const look =
      state.sent?.key === key ? "leaving" : state.picking?.key === key ? "picked" : fits ? "fits" : "";
    return html`<button key=${key} class=${look} style=${place(index)} aria-label=${cardName(card)}
      ...${pointer(view, firstCopy && !state.picking ? playsOf(offered(view), card) : [])}
      aria-disabled=${playsOf(offered(view), card).length ? undefined : "true"}
      onClick=${(/** @type {MouseEvent} */ event) => tapCard(view, { card, key }, event)}>${picture(`card/${card}`)}</button>`;
  };
  return html`<div class="hand ${isMyTurn(view) ? "mine" : ""}" role="group" aria-label=${say("play.hand")}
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
