// The buttons under the thumb. On a shared phone, UNO! and Catch also serve those whose cards are out of sight.

import { html } from "../html.js";
import { avatar, nameTag, picture } from "../pictures.js";
import { state } from "../state.js";
import { isMyTurn, playerById } from "../view.js";
import { addressed, say } from "../words.js";
import { callOrCatch, hintAttributes, offered, tapButton } from "./moves.js";

const isCatch = (/** @type {string} */ move) => move.startsWith("catch");

/** @param {PhoneView} view @param {string} move @param {string} look @param {unknown} label */
function moveButton(view, move, look, label) {
  return html`<button key="${move} ${view.me.id}" class=${look} disabled=${!offered(view).includes(move)} ...${hintAttributes(view, [move])}
    onClick=${(/** @type {MouseEvent} */ event) => tapButton(move, event)}>${label}</button>`;
}

/** @param {PhoneView} view @param {TableView} table */
export function drawButton(view, table) {
  const owed =
    isMyTurn(view) && table.penalty > 0 && html`<b class="penalty" aria-hidden="true">+${table.penalty}</b>`;
  const deck = html`<span class="deck">${picture("card/back")}${owed}</span><span class="word">${say("play.draw")}</span>`;
  return moveButton(view, "draw", "draw", deck);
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
  const self =
    me &&
    html`<div class="self">${isMyTurn(view) && picture("car")}${avatar(me)}<span class="grow"><b>${nameTag(me)}</b>
    <small>${seat >= 0 && say("rule.target.points", { count: table.scores[seat] })}</small></span></div>`;
  return html`<div class="dock">
    ${drawing ? html`<i key="gap" class="draw" />` : !shared?.handing_over && drawButton(view, table)}
    <div key="extras" class="extras">${extras.length > 0 ? extras : !shared?.handing_over && self}</div>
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
