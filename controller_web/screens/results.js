import { html } from "htm/preact/standalone";
import { send } from "../link.js";
import { avatar } from "../pictures.js";
import { pausedButtons } from "../play/panels.js";
import { update } from "../state.js";
import { isHost, isOwn, isOwnSeat, isYou } from "../view.js";
import { language, pausedWords, say, waitingWords } from "../words.js";
import { confetti, podium } from "./celebration.js";
import { honors } from "./honors.js";
import { Standings } from "./standings.js";

/** @param {OutcomeView} outcome */
const winnersOf = ({ match_winners, team }) => (match_winners.length > 0 ? match_winners : team);

/** Whether the round or match that has just ended was won on this phone. @param {PhoneView} view */
export function isWinner(view) {
  const outcome = view.table?.outcome;
  return !!outcome && winnersOf(outcome).some((seat) => isOwnSeat(view, seat));
}

/** @param {PhoneView} view @param {OutcomeView} outcome */
export function resultTitle(view, outcome) {
  const { players, rules } = view.room;
  const [over, winners] = [view.phase === "match_over", winnersOf(outcome)];
  const alone = new Set(winners.map((seat) => players[seat].team ?? seat)).size === 1;
  const others = winners.map((seat) => players[seat]).filter((player) => !isYou(view, player));
  const yours = others.length < winners.length;
  if (alone && yours) {
    if (rules.partners) return say(over ? "results.our_match" : "results.our_round");
    return say(over ? "results.my_match" : "results.my_round");
  }
  const name = new Intl.ListFormat(language).format(others.map((player) => player.name));
  if (yours) return say("results.tied_match", { name });
  return say(over ? "results.match" : rules.partners ? "results.team" : "event.out", {
    name,
    count: winners.length,
  });
}

/** @param {Dealt & {outcome: OutcomeView}} props */
export function Results({ view, table, outcome }) {
  const { players, rules } = view.room;
  const [over, winners] = [view.phase === "match_over", winnersOf(outcome)];
  const goal = table.seconds_left === null ? `results.${rules.scoring}` : "results.timed";
  const faces = html`<div class="winners">${winners.map((seat) => avatar(players[seat], true))}</div>`;
  return html`<main class="page ${over ? "match-over" : ""} ${isWinner(view) ? "won" : ""}" tabindex="-1">
    ${isWinner(view) && confetti(over ? 72 : 24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${over ? podium(view, table, winners) : faces}
        <div role="status"><h2>${resultTitle(view, outcome)}</h2></div>
        ${!over && html`<p>${say(goal, { target: rules.target })}</p>`}
        ${view.room.waiting.map(({ id }) => isOwn(view, id) && html`<p>${waitingWords(view, id)}</p>`)}
      </div>
      <div>
        <${Standings} view=${view} table=${table} outcome=${outcome} />
        ${over && honors(view, outcome)}
      </div>
    </div>
    <footer><${Onward} view=${view} /></footer>
  </main>`;
}

/** @param {Seen} props */
function Onward({ view }) {
  if (view.room.kiosk) return html`<p class="waiting">${say("results.soon")}</p>`;
  if (view.paused) return html`<p class="small">${pausedWords(view)}</p>${pausedButtons(view)}`;
  const button = (/** @type {keyof Commands} */ type, look = "primary") =>
    html`<button key=${type} class=${look} onClick=${() => send(type)}>${say(`results.${type}`)}</button>`;
  if (view.phase === "round_over") {
    const finish = html`<button key="finish" aria-haspopup="dialog" onClick=${() => update({ sheet: "end" })}>${say("finish.button")}</button>`;
    return html`${isHost(view) && finish}${button("next_round")}`;
  }
  return html`${isHost(view) && button("end_match", "")}${button("rematch")}`;
}
