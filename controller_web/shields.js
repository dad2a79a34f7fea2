// Guarding against stray taps. When a control goes, moves or is covered, an invisible
// shield lies where it was for a moment, so that the tap meant for it lands on nothing else.

const REACTION_TIME = 500; // milliseconds from looking at a control to tapping it
const CONTROLS = "a, button, input, select";

/** @param {() => void} redraw */
export function withShields(redraw) {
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
