// A round in play: the table above, the hand and its buttons under the thumb.

import { leave, send } from "../commands.js";
import { html, useEffect } from "../html.js";
import { hasMessages } from "../messages.js";
import { avatar } from "../pictures.js";
import { claim, claimButton, namesake } from "../screens/claim.js";
import { state } from "../state.js";
import { isMyTurn, isOwn, playerById } from "../view.js";
import { say, waitingWords } from "../words.js";
import { Cover } from "./cover.js";
import { Dock } from "./dock.js";
import { ALL_CARDS, Hand } from "./hand.js";
import { SendOff, warning } from "./knockout.js";
import { canPlay, mustCall } from "./moves.js";
import { panel } from "./panels.js";
import { Pile, Seats } from "./table.js";
import { Turn } from "./turn.js";

const GLANCE = 2500; // milliseconds that a shared phone stays with whoever has just got new cards

/**
 * The dock stays while a shared phone is passed on, so that UNO! doesn't vanish under a finger.
 * @param {TableProps} props
 */
export function Play({ view, table }) {
  const { hand, shared, moves = [] } = view.me;
  const glancing = !!shared?.looking && !view.me.held && !view.paused && !state.reveal;
  useEffect(() => {
    const dealing = view.events.some(({ kind, color }) => kind === "penalty" && color);
    const wait = GLANCE + (dealing ? ALL_CARDS : 0);
    const timer = glancing ? setTimeout(() => send("pass_phone"), wait) : undefined;
    return () => clearTimeout(timer);
  }, [glancing, view.me.id, hand?.length]);
  const held = hand?.length ?? 0;
  const question = !shared?.handing_over && panel(view, table);
  const drawing = !!hand && moves.includes("draw") && !canPlay(view) && !question;
  const looks = [
    held > 18 ? "huge" : held > 8 && "large",
    hasMessages() && "told",
    (view.me.messages?.length ?? 0) > 2 && "much",
    hand && (isMyTurn(view) ? "mine" : canPlay(view) && "jump"),
    hand && mustCall(view) && "calling",
    hand && warning(view, table) && "near",
    view.me.backs && "two-sided",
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
 * Each player's hand is built anew, so that a tap meant for one can't land on the next. So is each side's,
 * so that no card is seen to turn into another.
 * @param {TableProps & {question: unknown, drawing: boolean}} props
 */
function Round({ view, table, question, drawing }) {
  const { id, hand, seat = -1 } = view.me;
  const Instead = table.out.includes(seat) ? SendOff : !hand && Watching;
  return html`<div class="fair"><i class="sun" /><i class="moon" /></div><div class="tray" />
    <${Seats} view=${view} table=${table} />
    <${Pile} view=${view} table=${table} drawing=${drawing} withMessages=${!question} />
    <${Turn} view=${view} table=${table} />
    ${question}
    ${Instead ? html`<${Instead} view=${view} table=${table} />` : html`<${Hand} key="${id} ${table.side}" view=${view} cards=${hand} />`}`;
}

/**
 * In place of a hand, for a latecomer: when they will have cards, and which seats they could take.
 * @param {TableProps} props
 */
function Watching({ view, table }) {
  const offer = (/** @type {PlayerView} */ player, /** @type {number} */ seat) => {
    if (!view.me.free_seats?.includes(player.id)) return null;
    const label = say("watch.take", { name: player.name });
    return html`<button key=${player.id} class="row" aria-label=${label} aria-describedby="offer-${seat}"
      onClick=${() => send("take_seat", { player: player.id })}>
      ${avatar(player)}<span class="grow"><b>${label}</b> <small id="offer-${seat}">
        ${say("play.cards", { count: table.counts[seat] })} · ${say("rule.target.points", { count: table.scores[seat] })}
      </small></span></button>`;
  };
  const unnumbered = playerById(view, view.me.id)?.name.replace(/ \d+$/, "") ?? "";
  // Asking for one's earlier seat is offered only if somebody could allow it.
  const othersHere = view.room.players.some(({ id, bot, away }) => !bot && !away && !isOwn(view, id));
  const earlierSelf = (view.room.controls || othersHere) && namesake(view, unnumbered);
  const swapFor = async (/** @type {PlayerView} */ player) =>
    (await leave(view.me.id ?? -1)).ok && claim(player, !!view.me.shared);
  return html`<div class="watching scroll"><p>${waitingWords(view)}</p>
    ${earlierSelf && claimButton(earlierSelf, () => swapFor(earlierSelf))}${view.room.players.map(offer)}</div>`;
}
