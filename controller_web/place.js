// The head unit can tell nothing to a phone that has lost its place, so the page remembers having had one.

import { recallJson, rememberJson, state, update } from "./state.js";
import { ownPlayers, playerById } from "./view.js";

/** @type {{code: string, kiosk: boolean, id: number} | null} */
let place = null;
/** The ids of players who are going on purpose, and need no message. @type {Set<number>} */
const leaving = new Set();

/** Another tab may have had the seat since this one last heard from the car. */
export function recallPlace() {
  place = recallJson("seat");
}

/** @param {typeof place} now */
function keepPlace(now) {
  if (JSON.stringify(now) !== JSON.stringify(place)) rememberJson("seat", now);
  place = now;
}

/** @param {PhoneView} view */
export function notePlace(view) {
  const [{ code, kiosk }, own] = [view.room, ownPlayers(view)];
  const player = own.find(({ id }) => !leaving.has(id));
  if (player) keepPlace({ code, kiosk, id: player.id });
  else if (own.length > 0 || place?.code !== code) keepPlace(null);
  if (own.length === 0) leaving.clear();
}

/** @param {number} id @param {boolean} asked */
export function noteLeaving(id, asked) {
  if (asked) leaving.add(id);
  else leaving.delete(id);
  if (state.view) notePlace(state.view);
}

/** What became of this phone's place, or of its request for one, as a catalog key. */
export function wordOnPlace() {
  const { view, denied } = state;
  if (denied) return "claim.denied";
  if (!place || view?.me.id !== undefined) return null;
  if (place.kiosk) return "told.seen_off";
  return view && (playerById(view, place.id)?.leaving === false ? "told.claimed" : "told.removed");
}

export function forgetWordOnPlace() {
  if (state.view?.me.id === undefined) keepPlace(null);
  update({ denied: false });
}
