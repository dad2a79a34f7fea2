// Guarding against stray taps. When a control goes, moves or is covered, an invisible
// shield lies where it was for a moment, so that the tap meant for it lands on nothing else.

const REACTION_TIME = 500; // milliseconds from looking at a control to tapping it
const FINGER = 88; // pixels that the two halves of a double tap fall within
const CONTROLS = "a, button, input, select";

/** @param {() => void} redraw */
export function withShields(redraw) {
  const tap = window.event;
  if (tap instanceof MouseEvent) afterOwnTap(tap, redraw);
  else afterOtherChange(redraw);
}

/**
 * Whoever taps expects the screen to change, so only a double tap can go astray.
 * @param {MouseEvent} tap @param {() => void} redraw
 */
function afterOwnTap({ clientX: x, clientY: y, detail }, redraw) {
  const underFinger = () => {
    const element = document.elementFromPoint(x, y);
    return element?.closest(CONTROLS) ?? element;
  };
  const before = underFinger();
  const label = before && labelOf(before);
  redraw();
  const same = before && before === underFinger() && label === labelOf(before);
  if (detail > 0 && !same) shield(new DOMRect(x - FINGER / 2, y - FINGER / 2, FINGER, FINGER));
}

/** @param {() => void} redraw */
function afterOtherChange(redraw) {
  const before = findControls();
  redraw();
  const after = findControls();
  const fresh = [...after].filter(([control, { look }]) => before.get(control)?.look !== look);
  for (const [control, { box, look }] of before) {
    const covered = fresh.some(([, other]) => overlap(box, other.box));
    if (covered || after.get(control)?.look !== look) shield(box);
  }
  // A new control that would uncover cards is shielded too, from taps that were aimed before it appeared.
  for (const [control, { box }] of fresh) if (control.hasAttribute("data-wary")) shield(box);
}

/** The controls in reach, each with where it is and what it says. */
function findControls() {
  const top = document.querySelector(".shade") ?? document;
  /** @param {Element} control @returns {[Element, {box: DOMRect, look: string}]} */
  const entry = (control) => {
    const box = control.getBoundingClientRect();
    // A card glides to a new place, so its box has yet to move when its style already has.
    const place = [...[box.x, box.y, box.width].map(Math.round), control.getAttribute("style")];
    return [control, { box: visiblePart(box, control), look: `${place} ${labelOf(control)}` }];
  };
  return new Map([...top.querySelectorAll(CONTROLS)].map(entry));
}

/**
 * The part of a control's box that hasn't been scrolled away.
 * @param {DOMRect} box @param {Element} control
 */
function visiblePart(box, control) {
  const frame = control.closest(".scroll, .scrolls")?.getBoundingClientRect() ?? box;
  const top = Math.max(box.top, frame.top);
  return new DOMRect(box.x, top, box.width, Math.max(0, Math.min(box.bottom, frame.bottom) - top));
}

/** @param {Element} control */
const labelOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

/** @param {DOMRect} a @param {DOMRect} b */
const overlap = (a, b) =>
  Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

/** @param {DOMRect} box */
function shield({ x, y, width, height }) {
  const cover = document.createElement("div");
  cover.className = "shield";
  cover.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
  cover.onclick = () => {}; // or a browser would hand the tap to the nearest button
  document.documentElement.append(cover);
  setTimeout(() => cover.remove(), REACTION_TIME);
}
