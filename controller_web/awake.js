// Keeping the screen on during a match. Plain HTTP has no Wake Lock, but a playing video does the same. Ours is
// a live stream from a canvas: Chrome and Firefox honor that without a sound track, which would stop any music.

import { speaker, TAPS } from "./speaker.js";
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
  const request = () => navigator.wakeLock.request("screen").catch(() => null);
  let lock = request();
  // Safari refuses without a tap, and any browser may when the battery is low.
  const retry = () => {
    lock = lock.then((held) => (held && !held.released ? held : request()));
  };
  for (const tap of TAPS) addEventListener(tap, retry);
  return () => {
    for (const tap of TAPS) removeEventListener(tap, retry);
    lock.then((held) => held?.release());
  };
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
    // Safari wants a sound track that isn't muted. It gets a silent one, if it can mix that with the music.
    if (navigator.audioSession && speaker && video.muted) {
      stream.addTrack(speaker.createMediaStreamDestination().stream.getTracks()[0]);
      Object.assign(video, { muted: false, srcObject: new MediaStream(stream) });
    }
    if (video.paused) video.play().catch(() => {});
  };
  play();
  const painting = setInterval(play, FRAME);
  for (const tap of TAPS) addEventListener(tap, play); // an iPhone may play only after a tap
  return () => {
    clearInterval(painting);
    for (const tap of TAPS) removeEventListener(tap, play);
    for (const track of stream.getTracks()) track.stop();
    video.srcObject = null;
    video.remove();
  };
}
