// The connection to the head unit. A screen that can't hear it can't know that the car is parked.

import { reloadFor, version } from "../upgrade.js";
import { addFrame, addPicture, clear, cover, uncover } from "./screen.js";

// Milliseconds
const CHECK_EVERY = 800;
const TRUST = 2500; // counted from sending a check, since its answer may have been queued for long
const GIVE_UP = 4000; // with nothing heard at all
const REDIAL = 1000;
const RESIZING = 100;

/** @type {WebSocket | null} */
let socket = null;
let [checks, trustTimer, alarm, resizing] = [0, 0, 0, 0];
let code = location.pathname.split("/")[1];

export function openLink() {
  // A hidden page's timers can't be relied on, and another screen may want its connection.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp("connecting") : dial()));
  addEventListener("resize", () => {
    clearTimeout(resizing);
    resizing = setTimeout(check, RESIZING);
  });
  if (!document.hidden) dial();
}

function dial() {
  closeSocket();
  // Not every browser sends Accept-Language when it opens a socket.
  const query = `page=${version}&languages=${navigator.languages.join()}`;
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/${code}/table/socket?${query}`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => {
    check();
    checks = setInterval(check, CHECK_EVERY);
  };
  socket.onmessage = ({ data }) => {
    setAlarm(redialSoon, GIVE_UP);
    if (typeof data === "string") receive(JSON.parse(data));
    else addPicture(data);
  };
  socket.onclose = redialSoon;
  setAlarm(redialSoon, GIVE_UP);
}

/** @param {FrameMessage | Checked | Clear | Outdated | TurnedAway} message */
function receive(message) {
  if (message.type === "frame") takeFrame(message);
  else if (message.type === "checked") trustUntil(message.asked + TRUST);
  else if (message.type === "clear") clear();
  else if (message.type === "outdated") {
    if (reloadFor(message.version, location.pathname)) hangUp("connecting");
  } else {
    hangUp(message.reason);
    if (message.reason !== "wrong_code") setAlarm(dial, 2 * REDIAL);
  }
}

/** @param {FrameMessage} frame */
function takeFrame(frame) {
  if (frame.look.code) {
    code = frame.look.code; // a kiosk changes its code
    history.replaceState(null, "", `/${code}/table`);
  }
  const from = socket;
  addFrame(frame).then(
    () => socket === from && frame.receipt && send({ received: frame.receipt }),
    () => socket === from && redialSoon(), // a picture couldn't be decoded, so start afresh
  );
}

/** @param {number} moment */
function trustUntil(moment) {
  const left = moment - performance.now();
  if (left <= 0) return;
  clearTimeout(trustTimer);
  trustTimer = setTimeout(() => cover("lost"), left);
  uncover();
}

function check() {
  const box = /** @type {HTMLElement} */ (document.querySelector("main")).getBoundingClientRect();
  const [width, height] = [box.width, box.height].map((side) => Math.round(side * devicePixelRatio) || 1);
  const { matches } = matchMedia("(prefers-reduced-motion: reduce)");
  send({ asked: Math.floor(performance.now()), width, height, reduced_motion: matches });
}

/** @param {object} message */
function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function redialSoon() {
  hangUp("lost");
  setAlarm(dial, REDIAL);
}

/** @param {string} reason */
function hangUp(reason) {
  closeSocket();
  cover(reason);
}

function closeSocket() {
  for (const timer of [checks, trustTimer, alarm]) clearTimeout(timer);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
  clear();
}

/** @param {() => void} action @param {number} delay */
function setAlarm(action, delay) {
  clearTimeout(alarm);
  alarm = setTimeout(action, delay);
}
