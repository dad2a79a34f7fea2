// The trip's cup: its road, its standings, and the hats and cars that it earns.

import { closeAndSend } from "../commands.js";
import { html } from "../html.js";
import { avatar, nameTag, picture, prize } from "../pictures.js";
import { Confirmation } from "../sheets/settings.js";
import { draft, update } from "../state.js";
import { isHost, isOwn, playerById } from "../view.js";
import { addressed, language, say } from "../words.js";

const STOPS_SHOWN = 6;

/** @param {CupView[]} rows */
const namesIn = (rows) => new Intl.ListFormat(language).format(rows.slice(0, 2).map(({ name }) => name));

/** Such as "Stop 5: Fox leads by one". @param {RoomView} room */
export function tripHeadline({ tally, trip }) {
  const [first, second] = tally;
  const lead = first && first.points - (second?.points ?? 0);
  const text = !first
    ? say("trip.last", { name: namesIn(trip.champions), count: trip.champions.length })
    : say(lead ? "trip.leads" : "trip.level", { name: lead ? first.name : namesIn(tally), count: lead });
  return say("trip.stop", { number: trip.stop, text });
}

/** Each stop has the face of whoever won there, and the car stands at this one. @param {TripView} trip */
function road({ stop, winners, played_here }) {
  const first = Math.max(1, stop + 2 - STOPS_SHOWN);
  const place = (/** @type {number} */ at) => {
    const winner = winners[winners.length - stop + first + at - Number(played_here)];
    if (winner !== undefined) return picture(`avatar/${winner ?? "bot"}`);
    return first + at === stop ? picture("car") : first + at;
  };
  return html`<span class="trip-road" aria-hidden="true">${[...Array(STOPS_SHOWN).keys()].map((at) => html`<i>${place(at)}</i>`)}</span>`;
}

/** @param {PhoneView} view @param {CupView} row */
function faceIn(view, row) {
  const player = playerById(view, row.player);
  return player ? avatar(player) : html`<span class="avatar">${picture(`avatar/${row.avatar}`)}</span>`;
}

/** For the lobby, once there is a trip. @param {PhoneView} view */
export function tripTile(view) {
  const { tally, trip } = view.room;
  const words = () => html`<b>${tripHeadline(view.room)}</b>${road(trip)}`;
  if (tally.length === 0) return trip.champions.length > 0 && html`<div class="trip">${words()}</div>`;
  const leader = (/** @type {CupView} */ row) => html`<span>${faceIn(view, row)}${row.points}</span>`;
  return html`<button class="trip" aria-haspopup="dialog" onClick=${() => update({ sheet: "tally" })}>
    ${words()}<span class="leaders" aria-hidden="true">${tally.slice(0, 4).map(leader)}</span></button>`;
}

/** @param {string} name */
const prizeName = (name) => say(`prize.${name.split("/")[1]}`);

/** For each who plays on this phone, the best that the latest match has earned them. @param {PhoneView} view */
export function newPrizes(view) {
  const earned = (/** @type {CupView} */ { player, points, gained }) => {
    const prizes = Object.entries(view.choices.prizes);
    const [name] = prizes.filter(([, least]) => points - gained < least && least <= points).pop() ?? [];
    const words = name && addressed(view, player ?? undefined, say("trip.new", { prize: prizeName(name) }));
    return name && html`<p class="new-prize">${prize(name)}${words}</p>`;
  };
  return view.room.tally.filter(({ player }) => isOwn(view, player)).map(earned);
}

/** @param {PhoneView} view @param {boolean} afterMatch Whether to show what that added, or else the awards so far. */
export function cupList(view, afterMatch) {
  const honors = (/** @type {CupView} */ { wins, awards }) =>
    [
      wins > 0 && say("tally.wins", { count: wins }),
      ...Object.entries(awards).map(
        ([deed, times]) => say(`award.${deed}`) + (times > 1 ? ` ×${times}` : ""),
      ),
    ].filter(Boolean);
  const row = (/** @type {CupView} */ one) => html`<li class="row ${isOwn(view, one.player) ? "me" : ""}">
    ${faceIn(view, one)}
    <span class="grow"><b>${nameTag(one)}</b> ${!afterMatch && html`<small>${honors(one).join(" · ")}</small>`}</span>
    ${afterMatch && one.gained > 0 && html`<span class="gain">+${one.gained}</span>`}
    <span class="score">${one.points}</span></li>`;
  return html`<ol class="list cup" aria-label=${say("tally.title")}>${view.room.tally.map(row)}</ol>`;
}

/** A new trip waits until the match is over, as on the table. @param {ViewProps} props */
export function Tally({ view }) {
  const [asking, setAsking] = draft("clearing", false);
  const { tally, trip } = view.room;
  if (tally.length === 0) return null;
  const question = html`<p>${say("tally.clear.ask")}</p>
    <${Confirmation} onCancel=${() => setAsking(false)}>
      <button class="danger" onClick=${() => closeAndSend("clear_tally")}>${say("tally.clear")}</button><//>`;
  const mayEnd = isHost(view) && (view.phase === "lobby" || view.phase === "match_over");
  const points = tally.find(({ player }) => player === view.me.id)?.points ?? 0;
  const shelf = Object.entries(view.choices.prizes).map(
    ([name, least]) => html`<li class=${least <= points ? "earned" : ""}>${prize(name)}
      <span class="unseen">${prizeName(name)}: </span>${least}</li>`,
  );
  return html`<div class="trip"><b>${tripHeadline(view.room)}</b>${road(trip)}</div>
    ${cupList(view, false)}
    <h3>${say("trip.prizes")}</h3><ul class="shelf">${shelf}</ul>
    ${mayEnd && (asking ? question : html`<button key="ask" onClick=${() => setAsking(true)}>${say("tally.clear")}</button>`)}`;
}
