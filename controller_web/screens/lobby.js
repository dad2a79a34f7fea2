// The lobby: the game, the match's length and rules, the players, and Start.

import { send } from "../commands.js";
import { html } from "../html.js";
import { faceOf, icon, picture } from "../pictures.js";
import { botButtons, Players, paceChoice } from "../sheets/players.js";
import { lengthName, presetChoice, presetName, presetPicture, rulesSummary } from "../sheets/rules.js";
import { sheetRow } from "../sheets/settings.js";
import { coverSwitch } from "../sheets/sharing.js";
import { TutorialButton } from "../sheets/tutorial.js";
import { update } from "../state.js";
import { hasTarget, isHost, ownPlayers, playerById } from "../view.js";
import { say, waitingWords } from "../words.js";
import { tripTile } from "./trip.js";

/** @param {ViewProps} props */
export function Lobby({ view }) {
  const { room } = view;
  const unnamed = ownPlayers(view).some(({ name, avatar }) => name.startsWith(say(`animal.${avatar}`)));
  return html`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      ${tripTile(view)}
      ${isHost(view) ? gameChoice(view) : chosenGame(room)}
      <${LengthChoice} view=${view} />
      <${TutorialButton} />
      <div class="tiles">
        ${tile("invite", room.code, say("invite.about"))}
        ${tile("rules", presetName(room), rulesSummary(view))}
      </div>
      <${Players} view=${view}>
        <div class="menu">${unnamed && sheetRow("name", "name")}${sheetRow("add_player", "add")}</div>
        ${paceChoice(view)}
        ${view.me.shared && coverSwitch(view.me.shared)}
      <//>
    </div>
    <footer>${isHost(view) ? start(view) : html`<p class="waiting" role="status">${waitingFor(view)}</p>`}</footer>
  </main>`;
}

/** @param {RoomView} room */
const aboutGame = ({ preset, rules }) =>
  say(preset ? `preset.${preset}.about` : `rule.deck.${rules.deck}.about`);

/** @param {PhoneView} view */
function gameChoice({ room, choices }) {
  return html`<section class="game">
    <h2 id="game">${say("lobby.game")}</h2>
    <div class="games" role="radiogroup" aria-labelledby="game">${choices.games.map((game) => presetChoice(room, game))}</div>
    <p class="small">${aboutGame(room)}</p>
  </section>`;
}

/** @param {RoomView} room */
function chosenGame(room) {
  return html`<section class="game chosen ${room.preset}" aria-live="polite">${presetPicture(room)}
    <div><h2>${presetName(room)}</h2><p class="small">${aboutGame(room)}</p></div></section>`;
}

/** @param {"invite" | "rules"} sheet @param {string} title @param {string} detail */
function tile(sheet, title, detail) {
  return html`<button class="tile ${sheet}" aria-label=${say(`sheet.${sheet}`)} aria-describedby=${sheet}
    aria-haspopup="dialog" onClick=${() => update({ sheet })}>
    <span class="label">${icon(sheet)}${say(`sheet.${sheet}`)}</span>
    <span id=${sheet}><b translate=${sheet !== "invite"}>${title}</b> <small>${detail}</small></span>
  </button>`;
}

/** @param {PhoneView} view */
function start(view) {
  const alone = view.room.players.length < view.choices.min_seats;
  // The list of players may be below the edge.
  const faces = html`<span class="line-up">${view.room.players.map((player) => picture(faceOf(player)))}</span>`;
  return html`${alone && html`<p class="small">${say("refusal.too_few_players")}</p>`}
    ${botButtons(view)}
    <button key="start" class="primary" disabled=${alone} onClick=${() => send("start")}>${faces}${say("lobby.start")}</button>`;
}

/** @param {PhoneView} view */
function waitingFor(view) {
  const host = playerById(view, view.room.host);
  if (view.me.seat === undefined) return waitingWords(view);
  return host ? say("lobby.waiting", { name: host.name }) : say("lock.settling");
}

const USUAL_TARGET = 500;

/** How long the match should be. Another target than the one offered is a single rule. @param {ViewProps} props */
function LengthChoice({ view }) {
  const { lengths, rules, minutes } = view.room;
  const chosen = lengths.find((length) => length.target === rules.target && length.minutes === minutes);
  if (!chosen) return null;
  const title = html`<h2 id="length">${say("length.title")}</h2>`;
  const estimate = (/** @type {LengthView} */ length) =>
    length.minutes ? "" : say("length.about", { count: length.estimate });
  if (!isHost(view)) {
    return html`<section class="length"><div class="heading">${title}
      <p><b>${lengthName(view, chosen)}</b> <small>${estimate(chosen)}</small></p></div></section>`;
  }

  const score = hasTarget(view) && !minutes ? rules.target : USUAL_TARGET;
  const offered = lengths.filter((length) => length.minutes || [0, score].includes(length.target));
  const chip = (/** @type {LengthView} */ length) => {
    const { target, minutes } = length;
    const unit = minutes ? "length.unit" : target ? "length.points" : "length.round";
    const also = hasTarget(view, target) && say("length.or_points", { count: target });
    return html`<label class="preset">
      <input type="radio" name="length" checked=${length === chosen}
        onClick=${() => send("set_rules", { options: { target }, minutes })}
        aria-label=${[lengthName(view, length), estimate(length)].filter(Boolean).join(", ")} />
      <span aria-hidden="true"><b>${minutes || target || 1}</b> <small>${say(unit)}</small>
        <small class="estimate">${minutes ? also : say("length.short", { count: length.estimate })}</small></span></label>`;
  };
  return html`<section class="length">
    <div class="heading">${title}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${offered.map(chip)}</div>
  </section>`;
}
