// A round in play: the table above, the hand and its buttons under the thumb.

import { html } from "htm/preact/standalone";
import { shownMessages } from "../messages.js";
import { isMyTurn } from "../view.js";
import { say } from "../words.js";
import { Cover } from "./cover.js";
import { Dock } from "./dock.js";
import { Hand } from "./hand.js";
import { canPlay, mustCall } from "./moves.js";
import { panel } from "./panels.js";
import { Pile, Seats } from "./table.js";
import { Turn } from "./turn.js";
import { Watching } from "./watching.js";

/** The dock outlasts a hand-over, so that UNO! stays under the finger that is heading for it. @param {Dealt} props */
export function Play({ view, table }) {
  const { hand, shared, moves = [] } = view.me;
  const held = hand?.length ?? 0;
  const question = !shared?.handing_over && panel(view, table);
  const drawing = !!hand && moves.includes("draw") && !canPlay(view) && !question;
  const looks = [
    held > 18 ? "huge" : held > 8 && "large",
    shownMessages().length > 0 && "told",
    hand && (isMyTurn(view) ? "mine" : canPlay(view) && "jump"),
    hand && mustCall(view) && "calling",
    shared && "shared",
  ];
  return html`<main class="play ${looks.filter(Boolean).join(" ")}" tabindex="-1">
    <${shared?.handing_over ? Cover : Round} view=${view} table=${table} question=${question} drawing=${drawing} />
    <${Dock} view=${view} table=${table} drawing=${drawing} />
    <span id="hint" hidden>${say("aid.hint")}</span>
    <span id="new" hidden>${say("play.new")}</span>
  </main>`;
}

/**
 * Each player's hand is built anew, so that a tap meant for one can't land on the next.
 * @param {Dealt & {question: unknown, drawing: boolean}} props
 */
function Round({ view, table, question, drawing }) {
  const { id, hand } = view.me;
  return html`<div class="fair" /><div class="tray" />
    <${Seats} view=${view} table=${table} />
    <${Pile} view=${view} table=${table} drawing=${drawing} told=${!question} />
    <${Turn} view=${view} table=${table} />
    ${question}
    ${hand ? html`<${Hand} key=${id} view=${view} cards=${hand} />` : html`<${Watching} view=${view} table=${table} />`}`;
}
