// The buttons under the thumb. On a shared phone, UNO! and Catch also serve those whose cards are out of sight.

import { back, face, hiddenSide } from "../cards.js";
import { html } from "../html.js";
import { avatar, nameTag, picture } from "../pictures.js";
import { reactionButtons } from "../sheets/reactions.js";
import { state } from "../state.js";
import { isMyTurn, playerById } from "../view.js";
import { addressed, cardName, say } from "../words.js";
import { callOrCatch, hintAttributes, offered, tapButton } from "./moves.js";
import { Tips, unexplained } from "./tips.js";

const isCatch = (/** @type {string} */ move) => move.startsWith("catch");

/** @param {PhoneView} view @param {string} move @param {string} look @param {unknown} label */
function moveButton(view, move, look, label, attributes = {}) {
  return html`<button key="${move} ${view.me.id}" class=${look} disabled=${!offered(view).includes(move)} ...${attributes} ...${hintAttributes(view, [move])}
    onClick=${(/** @type {MouseEvent} */ event) => tapButton(move, event)}>${label}</button>`;
}

/** @param {PhoneView} view @param {TableView} table */
export function drawButton(view, table) {
  const [next, side] = [table.next_back, hiddenSide(view)];
  const deck = html`<span class="deck" aria-hidden="true">${next ? face(view, next, "", side) : back(view)}${isMyTurn(view) && table.color && stack(view, table)}</span>
    <span class="word">${say("play.draw")}</span>`;
  if (!next) return moveButton(view, "draw", "draw", deck);
  const title = say("play.next_back", { side: say(`side.${side}`), card: cardName(next) });
  return moveButton(view, "draw", "draw two-sided", deck, { title });
}

const MOST_STACKED = 24; // cards that are drawn

/** A pending penalty: its number, and a fan that grows by a card for each. @param {PhoneView} view @param {TableView} table */
export function stack(view, { facing, penalty }) {
  const size = Math.min(penalty, MOST_STACKED);
  const card = (/** @type {number} */ at) =>
    html`<i style=${{ "--at": `${at + 1}`, "--way": at % 2 ? "1" : "-1", zIndex: MOST_STACKED - at }}>${back(view)}</i>`;
  return (
    facing &&
    html`<span class="stack">${[...Array(size).keys()].map(card)}</span>
      <b key=${penalty} class="penalty" style=${{ "--stacked": `${size}` }}>+${penalty || "?"}</b>`
  );
}

/**
 * @param {TableProps & {drawing: boolean}} props While `drawing`, Draw is in the middle of the table instead.
 */
export function Dock({ view, table, drawing }) {
  const { id, seat = -1, shared } = view.me;
  const me = playerById(view, id);
  const extras = [
    ...(view.me.moves ?? [])
      .filter((move) => move === "pass" || move === "challenge")
      .map((move) => moveButton(view, move, `primary ${move}`, say(`play.${move}`))),
    ...catchButtons(view, table),
  ];
  const cards = unexplained(view);
  // A tip takes the place of one's own name. Only a drawn card's shows beside a button.
  const tips =
    cards.length > 0 &&
    (extras.length === 0 || view.me.drawn) &&
    html`<${Tips} key="${id} ${cards}" view=${view} cards=${cards} />`;
  const self =
    me &&
    html`<div class="self">${isMyTurn(view) && picture("car")}${avatar(me)}<span class="grow"><b>${nameTag(me)}</b>
    <small>${seat >= 0 && say("rule.target.points", { count: table.scores[seat] })}</small></span></div>`;
  // They leave as soon as someone is exposed, or the guard against stray taps would hold up Catch.
  // One's own face comes back for as long as it has a reaction to show.
  const idle = !isMyTurn(view) && !view.paused && table.exposed === null;
  const quick = idle && !state.reactions[id ?? -1] && reactionButtons(view, view.choices.quick_reactions);
  if (table.out.includes(seat) && !shared) return null;
  return html`<div class="dock">
    ${drawing ? html`<i key="gap" class="draw" />` : !shared?.handing_over && drawButton(view, table)}
    <div key="extras" class="extras">${extras}${tips || (extras.length === 0 && !shared?.handing_over && (quick || self))}</div>
    ${unoButton(view, table)}
  </div>`;
}

/**
 * One for the player whose cards are shown. Failing that, one for each player on a shared phone who can
 * catch.
 * @param {PhoneView} view @param {TableView} table
 */
function catchButtons(view, table) {
  const { id, moves = [], shared } = view.me;
  const catchers = moves.some(isCatch) ? [{ id, calls: moves }] : (shared?.players ?? []);
  const target = view.room.players[table.exposed ?? 0];
  return catchers.flatMap(({ id, calls }) => {
    const [move, catcher] = [calls.find(isCatch), playerById(view, id)];
    if (!move || !catcher) return [];
    const spoken = say("play.catch", { name: target.name });
    const inSight = moves.includes(move);
    return html`<button key="${move} ${id}" class="danger catch" onClick=${() => callOrCatch(move, id)}
      aria-label=${inSight ? spoken : addressed(view, id, spoken)}>
      ${inSight ? html`${say("play.catch.short")}${nameTag(target)}` : html`${avatar(catcher)}<small>${say("play.catch.short")}</small>`}
    </button>`;
  });
}

/**
 * It calls for whoever on this phone has played without calling, or else for the player who has the phone.
 * @param {PhoneView} view @param {TableView} table
 */
function unoButton(view, table) {
  const { me, room } = view;
  const yetToCall = me.shared?.players.find(({ calls }) => calls.includes("uno"));
  const caller = playerById(view, yetToCall?.id ?? state.caller ?? me.id);
  const seat = caller ? room.players.indexOf(caller) : -1;
  const own = caller?.id === me.id;
  const possible = yetToCall || (own && me.moves?.includes("uno"));
  const urgent = yetToCall || table.exposed === seat || (own && me.held) ? "urgent" : "";
  const named = me.shared && caller && (possible || table.called.includes(seat));
  return html`<button key="uno ${caller?.id}" class="uno ${table.called.includes(seat) ? "called" : urgent}"
    aria-label=${say("play.uno")} aria-describedby=${named ? "caller" : undefined} disabled=${!possible}
    onClick=${() => callOrCatch("uno", caller?.id)}>${say("play.uno")}${named && html`<span id="caller">${nameTag(caller)}</span>`}</button>`;
}
