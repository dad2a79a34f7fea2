// All that only a player needs. main.js fetches it when someone joins, so no other module may import it.

import { stayAwake } from "./awake.js";
import { chime } from "./chime.js";
import { html } from "./html.js";
import { noteTouch, placeNotice } from "./notice.js";
import { Play } from "./play/play.js";
import { Lobby } from "./screens/lobby.js";
import { Results } from "./screens/results.js";
import { promptAloud } from "./speech.js";
import { changes, update } from "./state.js";

export { ClaimQuestion } from "./screens/claim-question.js";
export { SHEETS } from "./sheets/menu.js";

export function startListening() {
  for (const listener of [promptAloud, chime, stayAwake, placeNotice])
    changes.addEventListener("change", listener);
  for (const touch of ["pointerdown", "click"]) addEventListener(touch, noteTouch, true);
  window.speechSynthesis?.addEventListener?.("voiceschanged", () => update()); // they load in the background
}

/** @param {PhoneView} view */
export function playerScreen(view) {
  const { table } = view;
  if (!table) return html`<${Lobby} view=${view} />`;
  if (table.outcome) return html`<${Results} view=${view} table=${table} outcome=${table.outcome} />`;
  return html`<${Play} view=${view} table=${table} />`;
}
