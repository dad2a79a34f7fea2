import { send } from "../link.js";
import { avatar, picture } from "../pictures.js";
import { pausedButtons } from "../play/panels.js";
import { update } from "../state.js";
import { html } from "../vendor/htm-preact.js";
import { isHost, isOwn, isOwnSeat } from "../view.js";
import { COLORS, language, say, waitingWords } from "../words.js";
import { honors } from "./honors.js";
import { Standings } from "./standings.js";

/** @param {OutcomeView} outcome */
const winnersOf = ({ match_winners, team }) => (match_winners.length > 0 ? match_winners : team);

/** @param {PhoneView} view @param {OutcomeView} outcome */
export function resultTitle(view, outcome) {
  const { players, rules } = view.room;
  const [over, winners] = [view.phase === "match_over", winnersOf(outcome)];
  const alone = winners.length === (rules.partners ? 2 : 1);
  if (alone && !view.me.shared && winners.some((seat) => isOwnSeat(view, seat))) {
    if (rules.partners) return say(over ? "results.our_match" : "results.our_round");
    return say(over ? "results.my_match" : "results.my_round");
  }
  const name = new Intl.ListFormat(language).format(winners.map((seat) => players[seat].name));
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
  return html`<main class="page" tabindex="-1">
    ${winners.some((seat) => isOwnSeat(view, seat)) && confetti()}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        <div class="winners">${winners.map((seat) => avatar(players[seat]))}</div>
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
  if (view.paused) return html`<p class="small">${say(`paused.${view.paused}`)}</p>${pausedButtons(view)}`;
  const button = (/** @type {keyof Commands} */ type, look = "primary") =>
    html`<button key=${type} class=${look} onClick=${() => send(type)}>${say(`results.${type}`)}</button>`;
  if (view.phase === "round_over") {
    const finish = html`<button key="finish" aria-haspopup="dialog" onClick=${() => update({ sheet: "end" })}>${say("finish.button")}</button>`;
    return html`${isHost(view) && finish}${button("next_round")}`;
  }
  return html`${isHost(view) && button("end_match", "")}${button("rematch")}`;
}

function confetti() {
  const suits = Object.values(COLORS);
  const piece = (/** @type {number} */ number) =>
    html`<i style=${{ left: `${(number * 37) % 100}%`, animationDelay: `${(number * 173) % 1300}ms` }}>
      ${picture(`suit/${suits[number % 4]}`)}</i>`;
  return html`<div class="confetti">${[...Array(28).keys()].map(piece)}</div>`;
}
