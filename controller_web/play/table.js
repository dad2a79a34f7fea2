// The table in small, for whoever can't see the dashboard.

import { MessageBox } from "../message-box.js";
import { avatar, icon, nameTag, picture } from "../pictures.js";
import { teamName } from "../sheets/players.js";
import { state } from "../state.js";
import { html, useLayoutEffect, useRef } from "../vendor/htm-preact.js";
import { cardName, eventLine, say } from "../words.js";
import { animate } from "./moves.js";

/** The other players, clockwise from one's own seat. @param {Dealt} props */
export function Seats({ view, table }) {
  const { players } = view.room;
  const mine = view.me.seat ?? -1;
  const seats = players.map((_, step) => (mine + 1 + step) % players.length).filter((seat) => seat !== mine);
  const item = (/** @type {number} */ seat) => {
    const player = players[seat];
    const count = table.counts[seat];
    const called = table.called.includes(seat);
    const partner = player.team !== null && player.team === players[mine]?.team;
    const told = [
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
      ${nameTag(player)}<span class="unseen">: ${told.filter(Boolean).join(", ")}</span>
    </li>`;
  };
  return html`<ul class="seats ${seats.length > 5 ? "many" : seats.length <= 3 ? "few" : ""}" aria-label=${say("sheet.players")}>${seats.map(item)}</ul>`;
}

/** @param {number} count */
function backs(count) {
  const shown = Math.min(count, 9);
  const back = (/** @type {number} */ index) =>
    html`<i style=${{ transform: `rotate(${(index - (shown - 1) / 2) * 15}deg)` }}>${picture("card/back")}</i>`;
  return html`<span class="backs">${[...Array(shown).keys()].map(back)}</span>`;
}

/** The top card, the color and direction in force, and what just happened. @param {Dealt} props */
export function Pile({ view, table }) {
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

  const direction = table.direction === 1 ? "clockwise" : "counterclockwise";
  return html`<div class="stage">
    <div class="facts">
      <p class="fact">${table.color ? picture(`suit/${table.color}`) : html`<b>?</b>`}
        <span>${say(table.color ? `color.${table.color}` : "play.no_color")}</span></p>
      <div class="pile" ref=${pile}>
        ${picture(`card/${table.top}`, say("play.top", { card: cardName(table.top) }))}
        ${table.penalty > 0 && html`<b key=${table.penalty} class="penalty">+${table.penalty}</b>`}
      </div>
      <p class="fact ${direction}">${icon("turning")}<span>${say(`direction.${direction}`)}</span></p>
    </div>
    <${MessageBox} />
    <div class="news" role="log">${newsLines(view)}</div>
  </div>`;
}

/** A penalty shares its line with its cause, so that a screen with room for one line shows both. @param {PhoneView} view */
function newsLines(view) {
  const causes = state.news.map(({ cause }) => cause?.n);
  const line = (/** @type {News} */ event) =>
    event.cause?.n
      ? html`<p key=${event.n} class="caused"><span>${eventLine(view, event.cause)}</span> <span>${eventLine(view, event)}</span></p>`
      : html`<p key=${event.n}>${eventLine(view, event)}</p>`;
  return state.news.filter(({ n }) => !causes.includes(n)).map(line);
}
