// Everyone's score, best first. After a round, each hand is turned up beside what it counted.

import { namedFace } from "../cards.js";
import { html } from "../html.js";
import { avatar, icon, nameTag } from "../pictures.js";
import { teamName } from "../sheets/players.js";
import { hasTarget, isOwnSeat } from "../view.js";
import { say } from "../words.js";

const [THE_CARD, COUNTING] = [600, 1500]; // milliseconds for the winning card, and then for all hands

/**
 * The seats, best first. As on the table, the lighter hand goes first between equal scores, and those who left go last.
 * @param {PhoneView} view @param {TableView} table
 */
export function ranking({ room }, { scores, outcome }) {
  const order = room.rules.scoring === "lowest_wins" ? 1 : -1;
  const left = (/** @type {number} */ seat) => outcome?.points[seat] ?? 0;
  const gone = (/** @type {number} */ seat) => Number(room.players[seat].leaving);
  const { places = [] } = outcome ?? {};
  return [...room.players.keys()].sort((a, b) =>
    places.length > 0
      ? places[a] - places[b]
      : gone(a) - gone(b) || order * (scores[a] - scores[b]) || left(a) - left(b),
  );
}

/** @param {TableProps & {outcome?: OutcomeView}} props */
export function Standings({ view, table, outcome }) {
  const { players, rules } = view.room;
  const { scores } = table;
  const seats = ranking(view, table);
  const goal = Math.max(hasTarget(view) ? rules.target : 0, ...scores, 1);
  const leads = (/** @type {number} */ seat) =>
    !outcome && !players[seat].leaving && scores.some(Boolean) && scores[seat] === scores[seats[0]];

  /** @param {number} seat @param {number} place */
  const standing = (
    seat,
    place,
  ) => html`<li class="row ${isOwnSeat(view, seat) ? "me" : ""} ${table.out.includes(seat) ? "out" : ""}"
    style=${{ "--delay": `${THE_CARD + COUNTING * (outcome?.team.includes(seat) ? 1 : place / seats.length)}ms` }}>
    ${avatar(players[seat])}
    <span class="grow">
      <b>${nameTag(players[seat])}</b> <small>${teamName(players[seat])}</small>
      <span class="bar"><i style=${{ width: `${(100 * scores[seat]) / goal}%` }} /></span>
    </span>
    ${leads(seat) && icon("crown")}
    ${outcome && outcome.gains[seat] > 0 && html`<span class="gain">+${outcome.gains[seat]}</span>`}
    <span class="score">${scores[seat]}</span>
    ${outcome && (seat === outcome.winner && !outcome.broken_off ? howItWon(view, outcome) : cardsLeft(view, outcome, seat))}
  </li>`;
  return html`<ol class="list standings" aria-label=${say("results.scores")}>${seats.map(standing)}</ol>`;
}

/** @param {PhoneView} view @param {OutcomeView} outcome */
const howItWon = (view, { last_card }) =>
  html`<span class="left-over last"><small>${say(last_card ? "results.last_card" : "results.last_left")}</small>
    ${last_card && namedFace(view, last_card)}</span>`;

/** @param {PhoneView} view @param {OutcomeView} outcome @param {number} seat */
function cardsLeft(view, { hands, points, team, broken_off }, seat) {
  const worth = team.includes(seat) && !broken_off ? say("results.not_counted") : `= ${points[seat]}`;
  return html`<span class="left-over">
    ${view.table?.out.includes(seat) && html`<b class="stamp">${say("knockout.out")}</b>`}
    ${hands[seat].map((card) => html`<span>${namedFace(view, card)}</span>`)}<small>${worth}</small></span>`;
}
