// A round in play: the table above, the hand and its buttons under the thumb.

import { shownMessages } from "../messages.js";
import { html } from "../vendor/htm-preact.js";
import { isMyTurn } from "../view.js";
import { say } from "../words.js";
import { Cover } from "./cover.js";
import { Dock } from "./dock.js";
import { Hand } from "./hand.js";
import { panel } from "./panels.js";
import { Pile, Seats } from "./table.js";
import { Turn } from "./turn.js";
import { Watching } from "./watching.js";

/** The dock outlasts a hand-over, so that UNO! stays under the finger that is heading for it. @param {Dealt} props */
export function Play({ view, table }) {
  const { hand, shared } = view.me;
  const held = hand?.length ?? 0;
  const looks = [
    held > 18 ? "huge" : held > 7 && "large",
    shownMessages().length > 0 && "told",
    isMyTurn(view) && "mine",
    shared && "shared",
  ];
  return html`<main class="play ${looks.filter(Boolean).join(" ")}" tabindex="-1">
    <${shared?.handing_over ? Cover : Round} view=${view} table=${table} />
    <${Dock} view=${view} table=${table} />
    <span id="hint" hidden>${say("aid.hint")}</span>
  </main>`;
}

/** Each player's hand is built anew, so that a tap meant for one can't land on the next. @param {Dealt} props */
function Round({ view, table }) {
  const { id, hand } = view.me;
  return html`<${Seats} view=${view} table=${table} />
    <${Pile} view=${view} table=${table} />
    <${Turn} view=${view} table=${table} />
    ${panel(view, table)}
    ${hand ? html`<${Hand} key=${id} view=${view} cards=${hand} />` : html`<${Watching} view=${view} table=${table} />`}`;
}
