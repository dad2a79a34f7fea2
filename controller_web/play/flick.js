// A finger on a card: a tap, or a flick up, which does the same.

import { liveView, state } from "../state.js";

// Pixels
const SLIP = 12; // a tap may move this far
const FLICK = 40;

const BRIEF = 300; // milliseconds. Whether a longer touch is a tap is left to the browser

/**
 * The finger that is on a card.
 * @type {{card: EventTarget | null, x: number, y: number, at: number, moment: string} | null}
 */
let grip = null;
/** The card that was dragged or played, and takes no click on top of that. @type {EventTarget | null} */
let handled = null;

/** A flick counts only if the game still stands as it did when the finger came down. */
function moment() {
  const view = liveView();
  return JSON.stringify([view?.turn, view?.paused, view?.me.hand, state.sheet]);
}

/** @param {HTMLElement} card @param {number} rise */
function follow(card, rise) {
  if (rise === 0 && !card.hasAttribute("data-dragged")) return;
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
    onPointerDown({ isPrimary, button, currentTarget: card, pointerId, clientX: x, clientY: y, timeStamp }) {
      handled = null;
      if (scrolls || !isPrimary || button !== 0) return;
      grip = { card, x, y, at: timeStamp, moment: moment() };
      card.setPointerCapture(pointerId);
    },
    /** @param {CardEvent} event */
    onPointerMove(event) {
      const from = gripOf(event);
      if (!from) return;
      if (Math.hypot(event.clientX - from.x, event.clientY - from.y) > SLIP) handled = from.card;
      if (handled) follow(event.currentTarget, Math.max(0, from.y - event.clientY));
    },
    /** @param {CardEvent} event */
    onPointerUp(event) {
      const from = gripOf(event);
      release(event);
      if (!from || from.moment !== moment()) return;
      const flicked = from.y - event.clientY >= Math.max(FLICK, Math.abs(event.clientX - from.x));
      // A touch's click would come only after the browser has acted out a mouse, which takes a while.
      const tapped = event.pointerType === "touch" && !handled && event.timeStamp - from.at < BRIEF;
      if (!flicked && !tapped) return;
      handled = from.card;
      play(event);
    },
    /** @param {TouchEvent} event */
    onTouchEnd(event) {
      if (handled === event.currentTarget && event.cancelable) event.preventDefault();
    },
    onPointerCancel: release,
    /** @param {MouseEvent} event */
    onClick(event) {
      if (event.detail === 0 || handled !== event.currentTarget) play(event);
    },
  };
}
