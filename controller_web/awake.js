// Keeping the screen on during a match. Plain HTTP has no Wake Lock, but a playing video holds the screen too.
// Browsers ignore a file that is muted or loops, and one with sound stops the music. So this is a live stream.

import { liveView } from "./state.js";

const FRAME = 1000; // milliseconds

/** @type {(() => void) | null} */
let letGo = null;

/** Call it after every change. A page that is out of sight has no live view. */
export function stayAwake() {
  const view = liveView();
  const inMatch = view?.phase === "playing" || view?.phase === "round_over";
  if (inMatch && view.me.id !== undefined && !view.paused) {
    letGo ??= navigator.wakeLock ? holdLock() : playStream();
  } else {
    letGo?.();
    letGo = null;
  }
}

function holdLock() {
  const lock = navigator.wakeLock.request("screen").catch(() => null); // as when the battery is low
  return () => lock.then((held) => held?.release());
}

function playStream() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
  const paint = () => canvas.getContext("2d")?.fillRect(0, 0, canvas.width, canvas.height);
  paint();
  const stream = canvas.captureStream?.();
  if (!stream) return () => {};
  const video = document.createElement("video");
  Object.assign(video, { className: "awake", muted: true, playsInline: true, srcObject: stream });
  video.setAttribute("aria-hidden", "true");
  document.documentElement.append(video);
  const play = () => {
    paint();
    if (video.paused) video.play().catch(() => {});
  };
  play();
  const painting = setInterval(play, FRAME);
  addEventListener("click", play); // an iPhone that is saving power plays only after a tap
  return () => {
    clearInterval(painting);
    removeEventListener("click", play);
    for (const track of stream.getTracks()) track.stop();
    video.srcObject = null;
    video.remove();
  };
}
