// Pointing at the move that the head unit suggests.

import { recall } from "../state.js";

export const hintsAreOn = () => recall("hints") === "on";

/** The attributes for a control that makes one of these moves. @param {PhoneView} view @param {string[]} moves */
export function pointer(view, moves) {
  const good = hintsAreOn() && moves.includes(view.me.hint ?? "");
  return good ? { "data-hint": "", "aria-describedby": "hint" } : {};
}
