// A round in play: the table above, the hand and its buttons under the thumb.

import { avatar, nameTag, picture } from "../pictures.js";
import { state } from "../state.js";
import { html, useEffect, useState } from "../vendor/htm-preact.js";
import { isMyTurn, playerById } from "../view.js";
import { say } from "../words.js";
import { Hand } from "./hand.js";
import { offered, tapButton } from "./moves.js";
import { panel } from "./panels.js";
import { Pile, Seats } from "./table.js";
import { Watching } from "./watching.js";

/** @param {Dealt} props */
export function Play({ view, table }) {
  const { hand } = view.me;
  const mine = isMyTurn(view);
  const held = hand?.length ?? 0;
  const size = held > 18 ? "huge" : held > 7 ? "large" : "";
  const told = state.messages.length > 0 ? "told" : "";
  return html`<main class="play ${size} ${told} ${mine ? "mine" : ""}" tabindex="-1">
    <${Seats} view=${view} table=${table} />
    <${Pile} view=${view} table=${table} />
    <div class="turn">
      <p id="turn" role="status">${prompt(view, table)}</p>
      ${table.time_left !== null && !view.paused && html`<${Countdown} />`}
    </div>
    ${panel(view, table)}
    ${hand ? html`<${Hand} view=${view} cards=${hand} />` : html`<${Watching} view=${view} table=${table} />`}
    <${Dock} view=${view} table=${table} />
  </main>`;
}

/** @param {PhoneView} view @param {TableView} table */
function prompt(view, table) {
  const { held, drawn, moves = [] } = view.me;
  if (view.paused) return say("turn.paused");
  if (table.exposed === view.me.seat) return say("turn.call");
  if (held) return say(table.exposed === null && moves.includes("uno") ? "turn.call" : "turn.held");
  if (!isMyTurn(view)) {
    if (moves.some((move) => move.startsWith("play"))) return say("turn.jump");
    return say("turn.other", { name: view.room.players[table.turn ?? 0].name });
  }
  const canPlay = moves.some((move) => move.startsWith("play"));
  if (table.penalty) {
    const answer = moves.includes("challenge") ? "turn.challenge" : canPlay ? "turn.stack" : "turn.take";
    return say(answer, { count: table.penalty });
  }
  if (drawn) return say(moves.includes("pass") ? "turn.drawn" : "turn.forced");
  return say(canPlay || !moves.includes("draw") ? "turn.mine" : "turn.draw");
}

function Countdown() {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const count = Math.max(0, Math.ceil((state.deadline - performance.now()) / 1000));
  return html`<b role="timer" class=${count <= 5 ? "urgent" : ""} aria-label=${say("rule.timer.seconds", { count })}>${count}</b>`;
}

/** @param {Dealt} props */
function Dock({ view, table }) {
  const moves = offered(view);
  const me = playerById(view, view.me.id);
  const seat = view.me.seat ?? -1;
  /** @param {string} move @param {string} look @param {unknown} label @param {string} [spoken] */
  const button = (move, look, label, spoken) =>
    html`<button key=${move} class=${look} aria-label=${spoken} disabled=${!moves.includes(move)}
      onClick=${(/** @type {MouseEvent} */ event) => tapButton(move, event)}>${label}</button>`;

  const extras = (view.me.moves ?? []).flatMap((move) => {
    if (move === "pass" || move === "challenge") return button(move, `primary ${move}`, say(`play.${move}`));
    if (!move.startsWith("catch")) return [];
    const quarry = view.room.players[table.exposed ?? 0];
    const label = html`${say("play.catch.short")}${nameTag(quarry)}`;
    return button(move, "danger catch", label, say("play.catch", { name: quarry.name }));
  });
  const self =
    me &&
    html`<div class="self">${avatar(me)}<span class="grow"><b>${nameTag(me)}</b>
    <small>${seat >= 0 && say("rule.target.points", { count: table.scores[seat] })}</small></span></div>`;
  const owed =
    isMyTurn(view) && table.penalty > 0 && html`<b class="penalty" aria-hidden="true">+${table.penalty}</b>`;
  const urgent = table.exposed === seat || view.me.held ? "urgent" : "";
  return html`<div class="dock">
    ${button("draw", "draw", html`<span class="deck">${picture("card/back")}${owed}</span>${say("play.draw")}`)}
    <div class="extras">${extras.length > 0 ? extras : self}</div>
    ${button("uno", `uno ${table.called.includes(seat) ? "called" : urgent}`, say("play.uno"))}
  </div>`;
}
