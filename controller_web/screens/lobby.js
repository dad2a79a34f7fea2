// The lobby: the match's length and rules, the players, and Start.

import { html } from "htm/preact/standalone";
import { send } from "../link.js";
import { icon, picture } from "../pictures.js";
import { tableLink } from "../sheets/menu.js";
import { botButtons, Players, paceChoice } from "../sheets/players.js";
import { presetName, rulesSummary } from "../sheets/rules.js";
import { addPlayerButton, coverSwitch } from "../sheets/sharing.js";
import { TutorialOffer } from "../sheets/tutorial.js";
import { update } from "../state.js";
import { isHost, ownPlayers, playerById } from "../view.js";
import { say, waitingWords } from "../words.js";

/** @param {ViewProps} props */
export function Lobby({ view }) {
  const { room } = view;
  const unnamed = ownPlayers(view).some(({ name, avatar }) => name.startsWith(say(`animal.${avatar}`)));
  return html`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      <div class="crest">${picture("logo")}</div>
      <${LengthChoice} view=${view} />
      <${TutorialOffer} />
      <div class="tiles">
        ${tile("invite", room.code, say("invite.about"))}
        ${tile("rules", presetName(room), rulesSummary(view))}
      </div>
      <${Players} view=${view}>
        <div class="menu">
          ${unnamed && row("name", "name")}${addPlayerButton()}${row("tutorial", "help")}${tableLink(view)}
        </div>
        ${paceChoice(view)}
        ${view.me.shared && coverSwitch(view.me.shared)}
      <//>
    </div>
    <footer>${isHost(view) ? start(view) : html`<p class="waiting" role="status">${waitingFor(view)}</p>`}</footer>
  </main>`;
}

/** @param {SheetName} sheet @param {import("../pictures.js").IconName} symbol */
function row(sheet, symbol) {
  return html`<button key=${sheet} class="row wide" aria-haspopup="dialog" onClick=${() => update({ sheet })}>
    ${icon(symbol)}${say(`sheet.${sheet}`)}</button>`;
}

/** @param {"invite" | "rules"} sheet @param {string} title @param {string} detail */
function tile(sheet, title, detail) {
  return html`<button class="tile ${sheet}" aria-label=${say(`sheet.${sheet}`)} aria-describedby=${sheet}
    aria-haspopup="dialog" onClick=${() => update({ sheet })}>
    <span class="label">${icon(sheet)}${say(`sheet.${sheet}`)}</span>
    <span id=${sheet}><b>${title}</b> <small>${detail}</small></span>
  </button>`;
}

/** @param {PhoneView} view */
function start(view) {
  const alone = view.room.players.length < view.choices.min_seats;
  return html`${alone && html`<p class="small">${say("refusal.too_few_players")}</p>`}
    ${botButtons(view)}
    <button key="start" class="primary" disabled=${alone} onClick=${() => send("start")}>${say("lobby.start")}</button>`;
}

/** @param {PhoneView} view */
function waitingFor(view) {
  const host = playerById(view, view.room.host);
  if (view.me.seat === undefined) return waitingWords(view);
  return host ? say("lobby.waiting", { name: host.name }) : say("lock.settling");
}

const USUAL_TARGET = 500;

/** @param {{target: number, minutes: number}} length */
function lengthName({ target, minutes }) {
  if (minutes) return say("length.minutes", { count: minutes });
  return say(target ? "rule.target.points" : "rule.target.none", { count: target });
}

/** @param {LengthView} length */
const estimate = (length) => say("length.about", { count: length.estimate });

/** @param {LengthView} length */
const choose = ({ target, minutes }) => send("set_rules", { options: { target }, minutes });

/** How long the match should be. @param {ViewProps} props */
function LengthChoice({ view }) {
  const { lengths, rules, minutes } = view.room;
  const chosen = lengths.find((length) => length.target === rules.target && length.minutes === minutes);
  if (!chosen) return null;
  const title = html`<h2 id="length">${say("length.title")}</h2>`;
  if (!isHost(view)) {
    return html`<section class="length"><div class="heading">${title}
      <p><b>${lengthName(chosen)}</b> <small>${estimate(chosen)}</small></p></div></section>`;
  }

  const scores = lengths.filter((length) => length.target && !length.minutes);
  const score = scores.includes(chosen) ? chosen.target : USUAL_TARGET;
  const offered = lengths.filter((length) => !scores.includes(length) || length.target === score);
  const chip = (/** @type {LengthView} */ length) => {
    const unit = length.minutes ? "length.unit" : length.target ? "length.points" : "length.round";
    return html`<label class="preset">
      <input type="radio" name="length" checked=${length === chosen} onClick=${() => choose(length)}
        aria-label="${lengthName(length)}, ${estimate(length)}" />
      <span aria-hidden="true"><b>${length.minutes || length.target || 1}</b> <small>${say(unit)}</small>
        <small class="estimate">${say("length.short", { count: length.estimate })}</small></span></label>`;
  };
  const otherScore = html`<select aria-label=${say("length.score")} value=${score}
    onChange=${(/** @type {SelectChange} */ event) => choose(scores[event.currentTarget.selectedIndex])}>
    ${scores.map((length) => html`<option value=${length.target}>${lengthName(length)} · ${say("length.short", { count: length.estimate })}</option>`)}</select>`;
  return html`<section class="length">
    <div class="heading">${title}${scores.includes(chosen) && otherScore}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${offered.map(chip)}</div>
  </section>`;
}
