// All that only a player needs. loader.js fetches it, so nothing that loads before joining may import it.

import { stayAwake } from "./awake.js";
import { chime } from "./chime.js";
import { noteTouch, placeNotice } from "./notice-place.js";
import { Play } from "./play/play.js";
import { promptAloud } from "./prompter.js";
import { Lobby } from "./screens/lobby.js";
import { Results } from "./screens/results.js";
import { changes, update } from "./state.js";
import { html } from "./vendor/htm-preact.js";

export { ClaimQuestion } from "./screens/claim-question.js";
export { CONTENTS } from "./sheets/contents.js";

for (const follow of [promptAloud, chime, stayAwake, placeNotice]) changes.addEventListener("change", follow);
for (const touch of ["pointerdown", "click"]) addEventListener(touch, noteTouch, true);
window.speechSynthesis?.addEventListener?.("voiceschanged", () => update()); // they load in the background

/** @param {PhoneView} view */
export function playerScreen(view) {
  const { table } = view;
  if (!table) return html`<${Lobby} view=${view} />`;
  if (table.outcome) return html`<${Results} view=${view} table=${table} outcome=${table.outcome} />`;
  return html`<${Play} view=${view} table=${table} />`;
}
