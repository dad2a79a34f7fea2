// The table in small, for whoever can't see the dashboard.

import { back, face } from "../cards.js";
import { html, useLayoutEffect, useRef } from "../html.js";
import { MessageBox } from "../messages.js";
import { avatar, faceOf, nameTag, picture } from "../pictures.js";
import { teamName } from "../sheets/players.js";
import { aimAt } from "../sheets/reactions.js";
import { state } from "../state.js";
import { isYou, otherSeats, playerById } from "../view.js";
import { cardName, say } from "../words.js";
import { drawButton, stack } from "./dock.js";
import { dealingPace } from "./hand.js";
import { corners, peekButton } from "./hidden-faces.js";
import { warning } from "./knockout.js";
import { animate } from "./moves.js";

/** The other players, clockwise from one's own seat. @param {TableProps} props */
export function Seats({ view, table }) {
  const { players } = view.room;
  const mine = view.me.seat ?? -1;
  const seats = otherSeats(view);
  const item = (/** @type {number} */ seat) => {
    const player = players[seat];
    const count = table.counts[seat];
    const called = table.called.includes(seat);
    const partner = player.team !== null && player.team === players[mine]?.team;
    const [out, near, hidden] = [table.out.includes(seat), warning(view, table, seat), corners(view, seat)];
    const owes = seat === table.turn && table.facing;
    const spoken = [
      out ? say("knockout.out") : say("play.cards", { count }),
      near,
      called && say("play.called"),
      partner ? say("player.partner") : teamName(player),
      player.away && say("player.away"),
    ];
    return html`<li key=${player.id} id="seat-${seat}" class=${out ? "out" : near ? "near" : ""} aria-current=${seat === table.turn}
      onClick=${() => aimAt(view, player.id)}>
      ${hidden}
      <span class="face" aria-hidden="true">
        ${seats.length <= 3 && !hidden && backs(view, count)}${avatar(player)}${dealtTo(view, seat)}
        ${out ? html`<b class="stamp">${say("knockout.stamp")}</b>` : html`<b key=${count} class="count ${count === 1 ? "last" : ""}">${count}</b>`}
        ${owes && html`<b key="owes" class="flag owes">+${table.penalty || "?"}</b>`}
        ${called ? html`<b class="flag called">UNO</b>` : partner && html`<b class="flag">♥</b>`}
      </span>
      ${nameTag(player)}<span class="unseen">: ${spoken.filter(Boolean).join(", ")}</span>
    </li>`;
  };
  const crowd = seats.length > 5 ? "many" : seats.length <= 3 ? "few" : "";
  const peeking = view.me.backs?.some((cards) => cards.length > 0);
  return html`<div class="seats ${crowd} ${peeking ? "peeking" : ""}">
    ${crowd === "few" && road(seats, table)}
    <ul aria-label=${say("sheet.players")}>${seats.map(item)}</ul>
    ${peeking && peekButton()}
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

/** Cards that are drawn until a color comes fly to the seat one by one. @param {PhoneView} view @param {number} seat */
function dealtTo(view, seat) {
  const { n, cards = 0 } =
    state.news
      .flat()
      .filter((event) => event.kind === "penalty" && event.color && event.seat === seat)
      .pop() ?? {};
  const card = (/** @type {number} */ at) =>
    html`<i key="${n} ${at}" class="dealt" style=${{ animationDelay: `${at * dealingPace(cards)}ms` }}>${back(view)}</i>`;
  return [...Array(cards).keys()].map(card);
}

/** @param {PhoneView} view @param {number} count */
function backs(view, count) {
  const shown = Math.min(count, 9);
  const card = (/** @type {number} */ index) =>
    html`<i style=${{ transform: `rotate(${(index - (shown - 1) / 2) * 15}deg)` }}>${back(view)}</i>`;
  return html`<span class="backs">${[...Array(shown).keys()].map(card)}</span>`;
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
    // After a Flip, the card on top isn't the one that was played.
    if (played.card !== table.top) return animate(card, { transform: ["scale(0, 1.2)", "none"] });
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
        ${face(view, table.top, say("play.top", { card: cardName(table.top) }))}
        ${!drawing && stack(view, table)}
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
function nextUp(view, { turn, direction, out }) {
  const { players } = view.room;
  let seat = turn ?? 0;
  do seat = (seat + direction + players.length) % players.length;
  while (out.includes(seat));
  const next = players[seat];
  return html`<p key="next" class="fact next">${picture(faceOf(next))}
    <span><small>${say("play.next")}</small> ${isYou(view, next) ? say("player.you") : nameTag(next)}</span>${corners(view, seat)}</p>`;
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
  /** @type {Partial<Record<EventView["kind"], string | false>>} */
  const variants = {
    play: !!color && card?.[0] === "W" && "play_wild",
    pending: !!color && "pending_color",
    jump_in: "jump_with",
  };
  const deed = variants[kind] || kind;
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
