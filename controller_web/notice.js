// A refusal appears where the player is looking: at the control that they touched, clear of the other players.

const GAP = 10; // pixels
const TAIL = 22; // the least that the bubble reaches past its tail

/** @type {DOMRect | undefined} */
let touched;
/** @type {Element | undefined} */
let placed;

/** @param {Event} event */
export function noteTouch({ target }) {
  const control = target instanceof Element && target.closest("button, input, select");
  if (!control) return;
  touched = control.getBoundingClientRect();
  placed = undefined; // the next card may be refused in the same words
}

/** @param {number} least @param {number} value @param {number} most */
const between = (least, value, most) => Math.max(least, Math.min(value, most));

/** Call it after every change. */
export function placeNotice() {
  const bubble = document.querySelector(".notice p");
  if (!(bubble instanceof HTMLElement) || !touched || bubble === placed) return;
  placed = bubble;
  const seats = document.querySelector(".seats")?.getBoundingClientRect() ?? new DOMRect();
  const beside = seats.right <= touched.left; // on a phone held sideways
  const [leftmost, topmost] = beside ? [seats.right + GAP, 0] : [GAP, seats.bottom];
  const { clientWidth } = document.documentElement;
  bubble.className = "pointing";
  bubble.style.maxWidth = `${Math.min(300, clientWidth - leftmost - GAP)}px`;
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const middle = touched.x + touched.width / 2;
  const left = between(leftmost, middle - width / 2, clientWidth - GAP - width);
  const above = touched.top - GAP - height;
  bubble.classList.toggle("below", above < topmost);
  bubble.style.left = `${left}px`;
  bubble.style.top = `${above < topmost ? touched.bottom + GAP : above}px`;
  bubble.style.setProperty("--tail", `${between(TAIL, middle - left, width - TAIL)}px`);
}
