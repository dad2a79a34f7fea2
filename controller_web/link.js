// The connection to the head unit. A phone that can't hear it can't know that the car is parked.

import { recallPlace } from "./place.js";
import { receive } from "./receive.js";
import { notify, recall, remember, state, update } from "./state.js";
import { kept, reloadFor, version } from "./upgrade.js";
import { openWire } from "./wire.js";

// Milliseconds
const TRUST = 2500; // counted from asking the head unit, since its answer may have been queued for long
const CHECK_EVERY = 800;
const CHECK_TIMEOUT = 800;
const WEBSOCKET_TIMEOUT = 2000; // a proxy may let it hang, which Engine.IO takes for no reason to poll
const DIAL_TIMEOUT = 4000;
const REDIAL = 400;
const UNWATCHED = 2000; // a page that is out of sight hangs up after this, so that a bot can stand in

/** @type {ReturnType<typeof openWire> | null} */
let socket = null;
let alarm = 0;
let checks = 0; // their timer, which runs from a connection's first view
let trustedUntil = 0; // on `performance.now()`
let heard = 0; // views and beats on this connection. Commands carry it, so the head unit can spot late ones
let timesHidden = 0; // answers and retries from before the game was last hidden don't count
let offeredToken = ""; // the token of any seat that is taken on this connection
let storedToken = recall("token"); // as this tab last saw it
let warnedUnsaved = false;

export let code = location.pathname.replaceAll("/", "").toUpperCase();

export function openLink() {
  if (kept) remember("token", kept);
  document.addEventListener("visibilitychange", () => {
    if (state.link !== "needs_code" && state.link !== "replaced") hideUntilChecked();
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

// A new socket each time, since the old one may look open when dead.
function dial(pollOnly = false) {
  hangUp();
  if (document.hidden) return; // a forgotten tab must not take the seat from the one in use
  update({ news: [] }); // events during the gap aren't sent, so the old ones would mislead
  recallPlace();
  const [dialedAt, timesHiddenThen] = [performance.now(), timesHidden];
  heard = 0;
  storedToken = latestToken();
  offeredToken = storedToken ?? "";
  const awaitView = () => setAlarm(redialSoon, dialedAt + DIAL_TIMEOUT - performance.now());
  if (pollOnly) awaitView();
  else setAlarm(() => dial(true), WEBSOCKET_TIMEOUT);
  const options = {
    transports: pollOnly ? ["polling"] : ["websocket", "polling"],
    tryAllTransports: true, // only polling can read an HTTP refusal
    requestTimeout: DIAL_TIMEOUT, // or polls that were given up would hold all of the browser's few connections
  };
  const events = {
    /** @param {string} wanted */
    outdated(wanted) {
      if (reloadFor(wanted, `/${code}`, latestToken())) hangUp();
    },
    /** @param {string} token */
    token(token) {
      offeredToken = token;
    },
    /** @param {PhoneView} view */
    view(view) {
      heard += 1;
      // The first view is no older than the dialing. If the page was hidden since, its clock may have stood still.
      if (!checks) startChecking(timesHidden === timesHiddenThen ? dialedAt : -Infinity);
      if (view.room && location.pathname !== `/${view.room.code}`) {
        history.replaceState(history.state, "", `/${view.room.code}`);
      }
      code = view.room?.code ?? code;
      if (view.room) remember("room", code);
      receive(view, isTrusted());
    },
    beat() {
      heard += 1;
    },
    refused: (/** @type {Refusal} */ refusal) => notify(`refusal.${refusal.reason}`),
    dismissed: turnAway,
  };
  const onLost = (/** @type {unknown} */ httpStatus) => {
    state.turnedAway = httpStatus === 401 ? "too_many_phones" : null;
    redialSoon();
  };
  const auth = { room: code, token: storedToken, page: version };
  socket = openWire(auth, options, { onOpen: awaitView, events, onRefused: turnAway, onLost });
}

function hangUp() {
  clearTimeout(alarm);
  clearInterval(checks);
  checks = trustedUntil = 0;
  socket?.close();
  socket = null;
}

/** @param {() => void} action @param {number} delay */
function setAlarm(action, delay) {
  clearTimeout(alarm);
  alarm = setTimeout(action, delay);
}

function hideGame() {
  timesHidden += 1;
  trustedUntil = 0;
  update({ link: state.view ? "lost" : "connecting", picking: null, sent: null, notice: null });
}

function redialSoon() {
  hangUp();
  hideGame();
  setAlarm(dial, REDIAL);
}

const isTrusted = () => !document.hidden && performance.now() < trustedUntil;

/** @param {number} dialedAt */
function startChecking(dialedAt) {
  checks = setInterval(check, CHECK_EVERY);
  if (trust(dialedAt)) return;
  setAlarm(redialSoon, TRUST);
  check();
}

/**
 * Messages arrive in order, so an answer proves that no lock from before the question is still on its way.
 */
async function check() {
  if (document.hidden) return;
  const [askedAt, timesHiddenThen] = [performance.now(), timesHidden];
  const asked = socket;
  const reply = await asked?.ask("check");
  if (!reply?.ok || socket !== asked || timesHidden !== timesHiddenThen) return;
  if (trust(askedAt) && state.link !== "live") update({ link: "live" });
}

/** The game may be shown until TRUST after a question that was answered. @param {number} askedAt */
function trust(askedAt) {
  trustedUntil = askedAt + TRUST;
  if (isTrusted()) setAlarm(hideUntilChecked, trustedUntil - performance.now());
  return isTrusted();
}

/** Hide the game until the head unit answers a new check. */
function hideUntilChecked() {
  hideGame();
  if (document.hidden) return setAlarm(goAway, UNWATCHED);
  if (!checks || !state.view || joinedElsewhere()) return dial();
  // Anyone may have picked up a shared phone meanwhile, and a new connection starts covered.
  if (state.view.me.shared?.cover) return dial();
  setAlarm(dial, CHECK_TIMEOUT);
  check();
}

/** Without a place, there is nobody to wait for, and a request for one would lapse with the connection. */
function goAway() {
  if (state.view?.me.id === undefined) setAlarm(goAway, UNWATCHED);
  else hangUp();
}

/** An open page keeps its seat even if the browser's storage is cleared. */
const latestToken = () => recall("token") ?? storedToken;

/** Whether another tab of this browser has taken a place since this one connected. */
const joinedElsewhere = () => latestToken() !== storedToken;

/** @param {Refusal} refusal */
function turnAway({ reason }) {
  hangUp();
  if (reason === "wrong_code" && code === recall("room")) reason = "room_over"; // that code was right once
  const turnedAway = code || reason !== "wrong_code" ? reason : null;
  if (reason === "room_over") code = "";
  update({ link: reason === "replaced" ? "replaced" : "needs_code", turnedAway, view: null, sheet: null });
}

/**
 * @template {"command" | "invite" | "check"} Name
 * @param {Name} event @param {object} [data]
 * @returns {Promise<{command: Accepted, invite: Invitation, check: {ok: true}}[Name] | Failure>}
 */
export async function ask(event, data = {}) {
  /** @type {Failure} */
  const offline = { ok: false, reason: "offline" };
  if (!checks || state.link !== "live") return offline;
  return (await socket?.ask(event, data)) ?? offline;
}

/** Sends a command, and once more if it was only a little late. @param {object} fields @returns {Promise<Accepted | Failure>} */
export async function deliver(fields) {
  const id = Math.random().toString(36).slice(2);
  const [turn, tappedAt, timesHiddenThen] = [state.view?.turn, performance.now(), timesHidden];
  const attempt = () => ask("command", { id, turn, heard, ...fields });
  let reply = await attempt();
  const stillWanted = timesHidden === timesHiddenThen && performance.now() - tappedAt < TRUST;
  if (!reply.ok && reply.reason === "late" && stillWanted) reply = await attempt();
  if (!reply.ok) return reply;
  if (!reply.saved && !warnedUnsaved && !state.view?.room.kiosk) notify("link.unsaved");
  warnedUnsaved = !reply.saved;
  return reply;
}

/**
 * Stores the token of a place before that is asked for, in case the reply gets lost. If another tab has got
 * a place meanwhile, it connects with that one's instead, and returns false.
 */
export function takeToken() {
  if (joinedElsewhere()) {
    connect();
    return false;
  }
  storedToken = offeredToken;
  remember("token", storedToken);
  return true;
}
