// The browser's Back closes what lies over the game before it leaves the page.

import { endLook } from "./link.js";
import { closeSheet, state, update } from "./state.js";

const coversGame = () => state.sheet ?? state.picking ?? state.reveal;

/** Gives Back a step to take. It stays when a button closes the sheet, and serves the next one. */
export function offerBack() {
  if (coversGame() && !history.state) history.pushState("covered", "");
}

export function followBack() {
  addEventListener("popstate", () => {
    if (history.state) return; // Forward
    if (state.sheet) closeSheet();
    else if (state.picking) update({ picking: null });
    else if (state.reveal) endLook();
    else history.back();
  });
}
