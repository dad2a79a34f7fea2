// What is on the screen: the table, or a cover that says why it isn't.

import { Painter } from "./painter.js";
import { hush, play } from "./sound.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const words = /** @type {HTMLElement} */ (document.getElementById("words"));

let painter = new Painter(canvas);
let decoding = Promise.resolve(); // settles when all that came so far has been taken in
let covered = true;
let nextPaint = 0;

/** @param {ArrayBuffer} message */
export function addPicture(message) {
  decoding = Promise.all([decoding, painter.addPicture(message)]).then(() => {});
}

/** Resolves once the frame has been taken in, or dropped by a `clear`. @param {FrameMessage} frame */
export function addFrame(frame) {
  const meantFor = painter;
  decoding = decoding.then(() => {
    if (painter !== meantFor) return;
    painter.addFrame(frame);
    if (frame.look.silent) hush();
    if (!covered) frame.sounds.forEach(play);
    paintSoon();
  });
  return decoding;
}

/** Forgets every picture and frame, including those still being decoded. */
export function clear() {
  painter.close();
  painter = new Painter(canvas);
  decoding = Promise.resolve();
  blank();
}

/** @param {string} reason The id of the cover to show. */
export function cover(reason) {
  covered = true;
  blank();
  showCover(reason);
}

export function uncover() {
  if (!covered) return;
  covered = false;
  paintSoon();
}

function blank() {
  cancelAnimationFrame(nextPaint);
  nextPaint = 0;
  hush();
  canvas.width = 1; // which also wipes it
  canvas.hidden = true;
  words.textContent = "";
}

function paintSoon() {
  if (covered || !painter.look.size) return;
  nextPaint ||= requestAnimationFrame(() => {
    nextPaint = 0;
    painter.paint();
    const written = painter.look.words?.join(" · ") ?? "";
    if (words.textContent !== written) words.textContent = written;
    if (canvas.hidden) showCover(null);
    canvas.hidden = false;
  });
}

/** @param {string | null} reason */
function showCover(reason) {
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== reason;
}
