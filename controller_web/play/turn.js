// The line between the table and the hand: what to do, the time that is left, and whose cards these are.

import { send } from "../commands.js";
import { html, useEffect, useState } from "../html.js";
import { avatar, icon } from "../pictures.js";
import { state } from "../state.js";
import { isMyTurn, ownOnTurn, ownPlayers, playerById } from "../view.js";
import { say } from "../words.js";
import { gauge } from "./knockout.js";
import { canPlay, mustCall } from "./moves.js";

// Letters that fit across the sign at its largest, and on one line.
const [SHORT, LONG] = [14, 26];

/** @param {TableProps} props */
export function Turn({ view, table }) {
  const { id, hand, shared } = view.me;
  const whose = shared && hand && say("shared.whose", { name: playerById(view, id)?.name });
  const words = promptText(view, table);
  return html`<div class="turn">
    <p id="turn" role="status" class=${words.length <= SHORT ? "short" : words.length > LONG ? "long" : ""}>${whose && html`<small>${whose}</small>`}${words}</p>
    ${hand && gauge(view, table)}
    ${table.time_left !== null && !view.paused && html`<${Countdown} />`}
    ${shared && switchButton(view, shared)}
  </div>`;
}

/**
 * Passes a shared phone on. With the cover switched off, it is the only way to reach each player, so it takes
 * them in order.
 * @param {PhoneView} view @param {SharedView} shared
 */
function switchButton(view, shared) {
  const players = ownPlayers(view);
  const after = players[(players.findIndex(({ id }) => id === view.me.id) + 1) % players.length];
  const waiting = isMyTurn(view) ? undefined : ownOnTurn(view);
  const next = (shared.cover && waiting) || after;
  return html`<button key=${next.id} class="switch ${waiting ? "due" : ""}" aria-label=${say("shared.switch", { name: next.name })}
    onClick=${() => send("pass_phone", { player: next.id })}>${icon("swap")}${avatar(next)}</button>`;
}

/** @param {PhoneView} view @param {TableView} table */
function promptText(view, table) {
  const { held, drawn, moves = [] } = view.me;
  if (view.paused) return say("turn.paused");
  if (mustCall(view)) return say("turn.call");
  const exposed = view.room.players[table.exposed ?? -1];
  if (held) return exposed ? say("turn.held", { name: exposed.name }) : say("lock.settling");
  if (!isMyTurn(view)) {
    if (canPlay(view)) return say("turn.jump");
    return say("turn.other", { name: view.room.players[table.turn ?? 0].name });
  }
  if (table.facing) return penaltyPrompt(view, table, canPlay(view));
  if (table.run) return say("turn.run", { number: table.top[1] });
  if (drawn) return say(moves.includes("pass") ? "turn.drawn" : "turn.forced");
  return say(canPlay(view) || !moves.includes("draw") ? "turn.mine" : "turn.draw");
}

/** @param {PhoneView} view @param {TableView} table @param {boolean} mayStack */
export function penaltyPrompt({ me }, { color, penalty }, mayStack) {
  if (!color) return say("turn.roulette");
  if (!penalty) return say("turn.challenge_color", { color: say(`color.${color}`) });
  const answer = me.moves?.includes("challenge") ? "turn.challenge" : mayStack ? "turn.stack" : "turn.take";
  return say(answer, { count: me.takes ?? penalty });
}

export function Countdown() {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const count = Math.max(0, Math.ceil((state.deadline - performance.now()) / 1000));
  return html`<b role="timer" class=${count <= 5 ? "urgent" : ""} aria-label=${say("rule.timer.seconds", { count })}>${count}</b>`;
}
