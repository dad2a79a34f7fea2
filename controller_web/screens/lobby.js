import { html } from "htm/preact/standalone";
import { send } from "../link.js";
import { icon, picture } from "../pictures.js";
import { botButtons, Players, paceChoice } from "../sheets/players.js";
import { presetName, rulesSummary } from "../sheets/rules.js";
import { addPlayerButton, coverSwitch } from "../sheets/sharing.js";
import { tableLink } from "../sheets/table-link.js";
import { TutorialOffer } from "../sheets/tutorial.js";
import { update } from "../state.js";
import { isHost, ownPlayers, playerById } from "../view.js";
import { say, waitingWords } from "../words.js";
import { LengthChoice } from "./length.js";

/** @param {Seen} props */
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
