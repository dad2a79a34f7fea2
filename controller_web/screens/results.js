// The end of a round or a match: who won, the podium and the awards.

import { namedFace } from "../cards.js";
import { send } from "../commands.js";
import { html } from "../html.js";
import { avatar, nameTag, picture } from "../pictures.js";
import { pausedButtons } from "../play/panels.js";
import { howItEnds } from "../sheets/rules.js";
import { update } from "../state.js";
import { isHost, isOwn, isOwnSeat, isYou } from "../view.js";
import { COLORS, language, pausedWords, say, waitingWords } from "../words.js";
import { ranking, Standings } from "./standings.js";
import { cupList, newPrizes, tripHeadline } from "./trip.js";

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

/** @param {TableProps & {outcome: OutcomeView}} props */
export function Results({ view, table, outcome }) {
  const { players } = view.room;
  const [over, winners] = [view.phase === "match_over", winnersOf(outcome)];
  const faces = html`<div class="winners">${winners.map((seat) => avatar(players[seat], true))}
    ${outcome.last_card && html`<span class="winning-card" aria-hidden="true">${namedFace(view, outcome.last_card)}</span>`}</div>`;
  return html`<main class="page ${over ? "match-over" : ""} ${isWinner(view) ? "won" : ""}" tabindex="-1" onClick=${skip}>
    ${isWinner(view) && confetti(over ? 72 : 24)}
    <div class="scroll results" tabindex="0">
      <div class="hello">
        ${over ? podium(view, table, winners) : faces}
        <div role="status"><h2>${resultTitle(view, outcome)}</h2></div>
        ${over && newPrizes(view)}
        ${!over && html`<p>${howItEnds(view, table.seconds_left !== null)}</p>`}
        ${view.room.waiting.map(({ id }) => isOwn(view, id) && html`<p>${waitingWords(view, id)}</p>`)}
      </div>
      <div>
        <${Standings} view=${view} table=${table} outcome=${outcome} />
        ${over && awardsAndTally(view, outcome)}
      </div>
    </div>
    <footer><${NextSteps} view=${view} /></footer>
  </main>`;
}

/** A tap ends the counting and the confetti. */
function skip() {
  for (const animation of document.getAnimations()) {
    if (animation.effect?.getComputedTiming().endTime !== Infinity) animation.finish();
  }
}

/** @param {ViewProps} props */
function NextSteps({ view }) {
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

/**
 * The winners and the next two. Partners share a step. It repeats the scores, so a screen reader skips it.
 * @param {PhoneView} view @param {TableView} table @param {number[]} winners
 */
function podium(view, table, winners) {
  const others = ranking(view, table).filter((seat) => !winners.includes(seat));
  const sideOf = (/** @type {number} */ seat) => view.room.players[seat].team ?? seat;
  const sides = [...new Set(others.map(sideOf))].slice(0, 2);
  const steps = [winners, ...sides.map((side) => others.filter((seat) => sideOf(seat) === side))];
  const step = (/** @type {number[]} */ seats, /** @type {number} */ place) => {
    const players = seats.map((seat) => view.room.players[seat]);
    const name = (/** @type {PlayerView} */ player) =>
      nameTag(isYou(view, player) ? { name: say("player.you") } : player);
    return html`<div class="step place-${place + 1}" style=${{ "--sharing": `${Math.min(3, seats.length)}` }}>
      <div class="faces">${players.map((player) => avatar(player, place === 0))}</div>
      <div class="block">${place === 0 ? picture("trophy") : html`<b>${place + 1}</b>`}${players.length <= 2 && players.map(name)}</div>
    </div>`;
  };
  return html`<div class="podium" aria-hidden="true">${steps.map(step)}</div>`;
}

/** @param {number} count */
function confetti(count) {
  const suits = Object.values(COLORS);
  const piece = (/** @type {number} */ number) =>
    html`<i style=${{ left: `${(number * 37) % 100}%`, animationDelay: `${(number * 173) % 900}ms` }}>
      ${picture(`suit/${suits[number % 4]}`)}</i>`;
  return html`<div key=${count} class="confetti">${[...Array(count).keys()].map(piece)}</div>`;
}

/** @param {PhoneView} view @param {OutcomeView} outcome */
function awardsAndTally(view, { awards }) {
  const { room } = view;
  const called = (/** @type {PlayerView} */ player) =>
    isYou(view, player) ? say("player.you") : player.name;
  const award = (/** @type {AwardView} */ { deed, seat, count }) => html`<li class="row">
    ${avatar(room.players[seat])}
    <span class="grow"><b>${say(`award.${deed}`)}</b>
      <small>${say("shared.to", { name: called(room.players[seat]), text: say(`award.${deed}.about`, { count }) })}</small></span>
  </li>`;
  return html`<div class="honors">
    ${room.tally.length > 0 && html`<h3>${tripHeadline(room)}</h3>${cupList(view, true)}`}
    <h3>${say("results.awards")}</h3><ul class="list awards">${awards.map(award)}</ul>
  </div>`;
}
