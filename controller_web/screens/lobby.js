import { send } from "../link.js";
import { icon, picture } from "../pictures.js";
import { botButtons, Players } from "../sheets/players.js";
import { presetName, rulesSummary } from "../sheets/rules.js";
import { addPlayerButton, coverSwitch } from "../sheets/sharing.js";
import { tableLink } from "../sheets/table-link.js";
import { update } from "../state.js";
import { html } from "../vendor/htm-preact.js";
import { isHost, playerById } from "../view.js";
import { say, waitingWords } from "../words.js";

/** @param {Seen} props */
export function Lobby({ view }) {
  const { room } = view;
  return html`<main class="page" tabindex="-1">
    <div class="scroll lobby">
      <div class="crest">${picture("logo")}</div>
      <div class="tiles">
        ${tile("invite", room.code, say("invite.about"))}
        ${tile("rules", presetName(room), rulesSummary(room))}
      </div>
      <${Players} view=${view}>
        <div class="menu">${addPlayerButton()}${tableLink(view)}</div>
        ${view.me.shared && coverSwitch(view.me.shared)}
      <//>
    </div>
    <footer>${isHost(view) ? start(view) : html`<p class="waiting" role="status">${waitingFor(view)}</p>`}</footer>
  </main>`;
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
