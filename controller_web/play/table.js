// The table in small, for whoever can't see the dashboard.

import { html, useLayoutEffect, useRef } from "../html.js";
import { MessageBox } from "../messages.js";
import { avatar, faceOf, nameTag, picture } from "../pictures.js";
import { teamName } from "../sheets/players.js";
import { state } from "../state.js";
import { isYou, playerById } from "../view.js";
import { cardName, say } from "../words.js";
import { drawButton } from "./dock.js";
import { animate } from "./moves.js";

/** The other players, clockwise from one's own seat. @param {TableProps} props */
export function Seats({ view, table }) {
  const { players } = view.room;
  const mine = view.me.seat ?? -1;
  const seats = players.map((_, step) => (mine + 1 + step) % players.length).filter((seat) => seat !== mine);
  const item = (/** @type {number} */ seat) => {
    const player = players[seat];
    const count = table.counts[seat];
    const called = table.called.includes(seat);
    const partner = player.team !== null && player.team === players[mine]?.team;
    const spoken = [
      say("play.cards", { count }),
      called && say("play.called"),
      partner ? say("player.partner") : teamName(player),
      player.away && say("player.away"),
    ];
    return html`<li key=${player.id} id="seat-${seat}"  aria-current=${seat === table.turn}>
      <span class="face" aria-hidden="true">
        ${seats.length <= 3 && backs(count)}${avatar(player)}
        <b key=${count} class="count ${count === 1 ? "last" : ""}">${count}</b>
        ${called ? html`<b class="flag called">UNO</b>` : partner && html`<b class="flag">♥</b>`}
      </span>
      ${nameTag(player)}<span class="unseen">: ${spoken.filter(Boolean).join(", ")}</span>
    </li>`;
  };
  const crowd = seats.length > 5 ? "many" : seats.length <= 3 ? "few" : "";
  return html`<div class="seats ${crowd}">
    ${crowd === "few" && road(seats, table)}
    <ul aria-label=${say("sheet.players")}>${seats.map(item)}</ul>
  </div>`;
}

/**
 * As on the table, a car drives up to whoever must move. On your turn it is beside your own face.
 * @param {number[]} seats @param {TableView} table
 */
function road(seats, { turn, direction }) {
  const stop = seats.indexOf(turn ?? -1);
  const along = stop < 0 ? 0.5 - 0.6 * direction : (stop + 0.5) / seats.length;
  const style = { "--along": `${100 * along}%`, "--heading": `${direction}` };
  return html`<div class="road"><span class=${stop < 0 ? "gone" : ""} style=${style}>${picture("car")}</span></div>`;
}

/** @param {number} count */
function backs(count) {
  const shown = Math.min(count, 9);
  const back = (/** @type {number} */ index) =>
    html`<i style=${{ transform: `rotate(${(index - (shown - 1) / 2) * 15}deg)` }}>${picture("card/back")}</i>`;
  return html`<span class="backs">${[...Array(shown).keys()].map(back)}</span>`;
}

/**
 * The top card, the color in force, who is next, and what just happened.
 * @param {TableProps & {drawing: boolean, withMessages: boolean}} props Whether Draw, and the messages, are shown here.
 */
export function Pile({ view, table, drawing, withMessages }) {
  const pile = useRef(/** @type {HTMLElement | null} */ (null));
  const played = view.events.filter((event) => event.kind === "play").pop();
  useLayoutEffect(() => {
    const card = pile.current?.querySelector("img");
    const from = document.getElementById(`seat-${played?.seat}`) ?? document.querySelector(".hand");
    if (!played || !card || !from) return;
    const [start, end] = [from.getBoundingClientRect(), card.getBoundingClientRect()];
    const x = start.x + start.width / 2 - end.x - end.width / 2;
    const scale = played.seat === view.me.seat ? 1 : 0.3;
    animate(card, {
      transform: [`translate(${x}px, ${start.y - end.y}px) scale(${scale}) rotate(-20deg)`, "none"],
    });
  }, [played?.n]);

  return html`<div class="stage ${drawing ? "drawing" : ""}">
    <div class="facts">
      <p class="fact color">${table.color ? picture(`suit/${table.color}`) : html`<b>?</b>`}
        <span>${say(table.color ? `color.${table.color}` : "play.no_color")}</span></p>
      <div class="pile" ref=${pile}>
        ${picture(`card/${table.top}`, say("play.top", { card: cardName(table.top) }))}
        ${table.penalty > 0 && !drawing && html`<b key=${table.penalty} class="penalty">+${table.penalty}</b>`}
      </div>
      ${drawing && drawButton(view, table)}
      ${nextUp(view, table)}
    </div>
    ${withMessages && html`<${MessageBox} />`}
    <div class="news" role="log">${state.news.map((line) => newsLine(view, line))}</div>
  </div>`;
}

/**
 * Shows the direction of play by the face of the next player.
 * @param {PhoneView} view @param {TableView} table
 */
function nextUp(view, { turn, direction }) {
  const { players } = view.room;
  const next = players[((turn ?? 0) + direction + players.length) % players.length];
  return html`<p key="next" class="fact next">${picture(faceOf(next))}
    <span><small>${say("play.next")}</small> ${isYou(view, next) ? say("player.you") : nameTag(next)}</span></p>`;
}

/** @param {PhoneView} view @param {EventView[]} line */
function newsLine(view, line) {
  const inMessage = (/** @type {EventView} */ { kind, seat }) =>
    kind === "penalty" && seat === view.me.seat && view.me.messages;
  const parts = line.map((event) => !inMessage(event) && html`<span>${eventLine(view, event)} </span>`);
  return html`<p key=${line[0].n}>${parts}</p>`;
}

/** These read the same to everyone. @type {EventView["kind"][]} */
const IMPERSONAL = ["reverse", "rotate", "reshuffle", "hand_over", "take_back"];

/**
 * What just happened, in a sentence. A phone calls its player "you", unless several share it.
 * @param {PhoneView} view @param {EventView} event
 */
function eventLine(view, { kind, seat = -1, target = -1, player, card, color, cards }) {
  const { players } = view.room;
  const doer = players[seat] ?? playerById(view, player);
  const deed = kind === "play" && card?.[0] === "W" ? "play_wild" : kind === "jump_in" ? "jump_with" : kind;
  const byYou = isYou(view, doer) && !IMPERSONAL.includes(kind);
  const key = byYou ? `you.${deed}` : isYou(view, players[target]) ? `to_you.${deed}` : `event.${deed}`;
  return say(key, {
    name: doer?.name,
    target: players[target]?.name,
    card: card && cardName(card),
    color: color && say(`color.${color}`),
    count: cards,
  });
}
