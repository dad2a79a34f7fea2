// The connection to the head unit. A phone that can't hear it can't know that the car is parked.

import { notify, recall, remember, state, update } from "./state.js";
import { io } from "./vendor/socket.io.js";
import { receive } from "./view.js";

// Milliseconds
const SILENCE = 2500;
const CHECK_PATIENCE = 800;
const DIAL_PATIENCE = 4000;
const REDIAL = 400;

/** @type {import("./vendor/socket.io.js").Socket | null} */
let socket = null;
let alarm = 0;
let warnedUnsaved = false;

export let code = location.pathname.replaceAll("/", "").toUpperCase();

export function openLink() {
  document.addEventListener("visibilitychange", () => {
    if (state.link !== "needs_code" && state.link !== "replaced") doubt();
  });
  if (code || recall("token")) dial();
  else update({ link: "needs_code" });
}

/** Start afresh, with another room code if given. */
export function connect(newCode = code) {
  code = newCode;
  update({ view: null, turnedAway: null, link: state.link === "needs_code" ? "needs_code" : "connecting" });
  dial();
}

// A new socket each time, since a reused one would replay taps made offline, and may look open when dead.
function dial() {
  hangUp();
  if (document.hidden) return; // a forgotten tab must not take the seat from the one in use
  update({ news: [] }); // events during the gap aren't sent, so the old ones would mislead
  socket = io({
    auth: { room: code, token: recall("token") },
    transports: ["websocket", "polling"],
    tryAllTransports: true, // only polling can read an HTTP refusal
    forceNew: true,
    reconnection: false,
  });
  setAlarm(lose, DIAL_PATIENCE);
  socket.on("view", (/** @type {PhoneView} */ view) => {
    setAlarm(doubt, SILENCE);
    if (view.room && location.pathname !== `/${view.room.code}`) {
      history.replaceState(null, "", `/${view.room.code}`);
    }
    code = view.room?.code ?? code;
    receive(view);
  });
  socket.on("beat", () => state.link === "live" && setAlarm(doubt, SILENCE));
  socket.on("refused", (/** @type {Refusal} */ refusal) => notify(`refusal.${refusal.reason}`));
  socket.on("dismissed", turnAway);
  socket.on("disconnect", lose);
  socket.on("connect_error", (/** @type {Error & {data?: Refusal, description?: unknown}} */ error) => {
    if (error.data) return turnAway(error.data);
    update({ turnedAway: error.description === 401 ? "too_many_phones" : null });
    lose();
  });
}

function hangUp() {
  clearTimeout(alarm);
  socket?.off().disconnect();
  socket = null;
}

/** @param {() => void} action @param {number} delay */
function setAlarm(action, delay) {
  clearTimeout(alarm);
  alarm = setTimeout(action, delay);
}

function hideGame() {
  update({ link: state.view ? "lost" : "connecting", picking: null, sent: null, notice: null });
}

function lose() {
  hangUp();
  hideGame();
  setAlarm(dial, REDIAL);
}

/** Hide the game until the head unit answers a check. A beat proves less: it may have been queued long ago. */
function doubt() {
  hideGame();
  if (document.hidden) return clearTimeout(alarm);
  if (!socket?.connected || !state.view) return dial();
  setAlarm(dial, CHECK_PATIENCE);
  socket.emit("check", (/** @type {{ok: boolean}} */ reply) => {
    if (!reply.ok || document.hidden) return;
    setAlarm(doubt, SILENCE);
    update({ link: "live" });
  });
}

/** @param {Refusal} refusal */
function turnAway({ reason }) {
  hangUp();
  const turnedAway = code || reason !== "wrong_code" ? reason : null;
  if (reason === "room_over") code = "";
  update({ link: reason === "replaced" ? "replaced" : "needs_code", turnedAway, view: null, sheet: null });
}

/**
 * @template {"command" | "invite"} Name
 * @param {Name} event @param {object} [data]
 * @returns {Promise<{command: Accepted, invite: Invitation}[Name] | Failure>}
 */
export async function ask(event, data = {}) {
  /** @type {Failure} */
  const offline = { ok: false, reason: "offline" };
  if (!socket?.connected || state.link !== "live") return offline;
  return socket.emitWithAck(String(event), data).catch(() => offline);
}

/**
 * Send a command that answers the view on screen.
 * @template {keyof Commands} Type
 * @param {Type} type @param {Commands[Type]} [fields]
 */
export async function command(type, fields) {
  const id = Math.random().toString(36).slice(2);
  const reply = await ask("command", { type, id, turn: state.view?.turn, ...fields });
  if (!reply.ok) return reply;
  if (reply.token) remember("token", reply.token);
  if (!reply.saved && !warnedUnsaved && !state.view?.room.kiosk) notify("link.unsaved");
  warnedUnsaved = !reply.saved;
  return reply;
}

/**
 * The same, and show the reason if it is refused.
 * @template {keyof Commands} Type
 * @param {Type} type @param {Commands[Type]} [fields]
 */
export async function send(type, fields) {
  const reply = await command(type, fields);
  // A lock and a lost link have screens of their own.
  if (!reply.ok && reply.reason !== "locked" && reply.reason !== "offline") notify(`refusal.${reply.reason}`);
  return reply;
}
