import { send } from "../link.js";
import { avatar, nameTag, picture } from "../pictures.js";
import { pausedButtons } from "../play/panels.js";
import { teamName } from "../sheets/players.js";
import { html } from "../vendor/htm-preact.js";
import { isHost, isOwn, isOwnSeat } from "../view.js";
import { COLORS, language, say, waitingWords } from "../words.js";

/** @param {Dealt & {outcome: OutcomeView}} props */
export function Results({ view, table, outcome }) {
  const { players, rules } = view.room;
  const over = view.phase === "match_over";
  const winners = over ? outcome.match_winners : [outcome.winner];
  const won = winners.some((seat) => isOwnSeat(view, seat));
  const youWon = won && !view.me.shared;
  const name = new Intl.ListFormat(language).format(winners.map((seat) => players[seat].name));
  const title = over
    ? say(youWon ? "results.my_match" : "results.match", { name, count: winners.length })
    : say(youWon ? "results.my_round" : "event.out", { name });
  const order = rules.scoring === "lowest_wins" ? 1 : -1;
  const ranking = [...players.keys()].sort((a, b) => order * (table.scores[a] - table.scores[b]));
  const goal = Math.max(rules.target, ...table.scores, 1);

  const standing = (/** @type {number} */ seat) => html`<li class="row ${isOwnSeat(view, seat) ? "me" : ""}">
    ${avatar(players[seat])}
    <span class="grow">
      <b>${nameTag(players[seat])}</b> <small>${teamName(players[seat])}</small>
      <span class="bar"><i style=${{ width: `${(100 * table.scores[seat]) / goal}%` }} /></span>
    </span>
    ${outcome.gains[seat] > 0 && html`<span class="gain">+${outcome.gains[seat]}</span>`}
    <span class="score">${table.scores[seat]}</span>
  </li>`;
  return html`<main class="page" tabindex="-1">
    ${won && confetti()}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        <div class="winners">${winners.map((seat) => avatar(players[seat]))}</div>
        <div role="status"><h2>${title}</h2></div>
        ${!over && html`<p>${say(`results.${rules.scoring}`, { target: rules.target })}</p>`}
        ${view.room.waiting.map(({ id }) => isOwn(view, id) && html`<p>${waitingWords(view, id)}</p>`)}
      </div>
      <ol class="list" aria-label=${say("results.scores")}>${ranking.map(standing)}</ol>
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
  if (view.phase === "round_over") return button("next_round");
  return html`${isHost(view) && button("end_match", "")}${button("rematch")}`;
}

function confetti() {
  const suits = Object.values(COLORS);
  const piece = (/** @type {number} */ number) =>
    html`<i style=${{ left: `${(number * 37) % 100}%`, animationDelay: `${(number * 173) % 1300}ms` }}>
      ${picture(`suit/${suits[number % 4]}`)}</i>`;
  return html`<div class="confetti">${[...Array(28).keys()].map(piece)}</div>`;
}
