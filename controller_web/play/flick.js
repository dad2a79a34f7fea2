// Flicking a card up, which does what a tap on it does.

import { liveView, state } from "../state.js";

// Pixels
const SLIP = 12; // a tap may move this far
const FLICK = 40;

/**
 * The finger that is on a card.
 * @type {{card: EventTarget | null, x: number, y: number, moment: string} | null}
 */
let grip = null;
/** A mouse clicks at the end of a drag too. @type {EventTarget | null} */
let dragged = null;

/** A flick counts only if the game still stands as it did when the finger came down. */
function moment() {
  const view = liveView();
  return JSON.stringify([view?.turn, view?.paused, view?.me.hand, state.sheet]);
}

/** @param {HTMLElement} card @param {number} rise */
function follow(card, rise) {
  card.querySelector("img")?.style.setProperty("--drag", `${-rise}px`);
  card.toggleAttribute("data-dragged", rise > 0);
}

/** @typedef {PointerEvent & {currentTarget: HTMLElement}} CardEvent */

/**
 * The handlers for a card's button. In a hand that scrolls, a swipe only ever scrolls.
 * @param {(event: MouseEvent) => void} play @param {boolean} scrolls
 */
export function tapOrFlick(play, scrolls) {
  /** @param {CardEvent} event */
  const gripOf = ({ isPrimary, currentTarget }) => (isPrimary && grip?.card === currentTarget ? grip : null);
  /** @param {CardEvent} event */
  const release = (event) => {
    if (gripOf(event)) grip = null;
    follow(event.currentTarget, 0);
  };
  return {
    /** @param {CardEvent} event */
    onPointerDown({ isPrimary, button, currentTarget: card, pointerId, clientX: x, clientY: y }) {
      dragged = null;
      if (scrolls || !isPrimary || button !== 0) return;
      grip = { card, x, y, moment: moment() };
      card.setPointerCapture(pointerId);
    },
    /** @param {CardEvent} event */
    onPointerMove(event) {
      const from = gripOf(event);
      if (!from) return;
      if (Math.hypot(event.clientX - from.x, event.clientY - from.y) > SLIP) dragged = from.card;
      if (dragged) follow(event.currentTarget, Math.max(0, from.y - event.clientY));
    },
    /** @param {CardEvent} event */
    onPointerUp(event) {
      const from = gripOf(event);
      release(event);
      if (!from || from.moment !== moment()) return;
      if (from.y - event.clientY < Math.max(FLICK, Math.abs(event.clientX - from.x))) return;
      dragged = from.card;
      play(event);
    },
    onPointerCancel: release,
    /** @param {MouseEvent} event */
    onClick(event) {
      if (event.detail === 0 || dragged !== event.currentTarget) play(event);
    },
  };
}
