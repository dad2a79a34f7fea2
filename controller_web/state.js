// All that the page knows. Every change goes through `update`, which redraws.

import { isLittle } from "./view.js";

/** @type {State} */
export const state = {
  view: null,
  joining: false,
  seated: null,
  link: "connecting",
  turnedAway: null,
  notice: null,
  denied: false,
  sheet: null,
  removing: null,
  news: [],
  reactions: {},
  reveal: null,
  deadline: 0,
  picking: null,
  sent: null,
  settling: false,
  caller: null,
};

export const changes = new EventTarget();

/** @param {Partial<State>} [change] */
export function update(change) {
  Object.assign(state, change);
  changes.dispatchEvent(new Event("change"));
}

/** The one way for a view to get through: without a live link and a parked car, nothing sees it. */
export const liveView = () => (state.link === "live" && !state.view?.lock ? state.view : null);

export const closeSheet = () => update({ sheet: null, removing: null });

/** What is typed or picked in the open sheet. A blip of the link takes the sheet away for a moment. */
const drafts = new Map();
changes.addEventListener("change", () => state.sheet || drafts.clear());

/**
 * Like `useState`, but it lasts until the sheet is closed.
 * @template Value
 * @param {string} key @param {Value} initial @returns {[Value, (value: Value) => void]}
 */
export function draft(key, initial) {
  const set = (/** @type {Value} */ value) => {
    drafts.set(key, value);
    update();
  };
  return [drafts.has(key) ? drafts.get(key) : initial, set];
}

let noticeTimer = 0;

/** @param {string} notice */
export function notify(notice) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => update({ notice: null }), 4500);
  update({ notice });
}

/** Without storage, values last until the page closes. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key @param {string} value */
export function remember(key, value) {
  try {
    localStorage.setItem(`parkplay.${key}`, value);
  } catch {
    unstored.set(key, value);
  }
}

/** @param {string} key */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(`parkplay.${key}`);
  } catch {
    return null;
  }
}

/** Little ones have switches of their own, which start out on. @param {"hints" | "speech"} aid */
export const aidKey = (aid) => (isLittle(state.view) ? `little.${aid}` : aid);

/** @param {"hints" | "speech"} aid */
export const aidIsOn = (aid) => (recall(aidKey(aid)) ?? (isLittle(state.view) ? "on" : "off")) === "on";

/** @param {string} key @param {unknown} value */
export const rememberJson = (key, value) => remember(key, JSON.stringify(value));

/** @param {string} key */
export const recallJson = (key) => JSON.parse(recall(key) ?? "null");
