// Picks the screen, and draws what surrounds every screen.

import { send } from "./link.js";
import { MessageBox } from "./message-box.js";
import { icon } from "./pictures.js";
import { Play } from "./play/play.js";
import { CodeEntry, Join } from "./screens/join.js";
import { Lobby } from "./screens/lobby.js";
import { Results } from "./screens/results.js";
import { Connecting, Locked, Replaced } from "./screens/standby.js";
import { Sheet } from "./sheets/sheet.js";
import { state, update } from "./state.js";
import { html } from "./vendor/htm-preact.js";
import { isHost, playerById } from "./view.js";
import { say } from "./words.js";

export function App() {
  // The one place where a view gets through: without a live link and a parked car, nothing sees it.
  const view = state.link === "live" && !state.view?.lock ? state.view : null;
  const mine = view?.me.id === undefined ? null : view;
  const sheet = mine || state.sheet === "menu" ? state.sheet : null;
  const playing = mine?.phase === "playing";
  return html`<div class="app ${playing ? "playing" : ""}" data-color=${mine?.table?.color}
      inert=${!!sheet} aria-hidden=${sheet ? "true" : undefined}>
      <${Header} view=${mine} />
      ${((view && !playing) || state.link === "needs_code") && html`<${MessageBox} />`}
      ${screen(view)}
      ${mine && isHost(mine) && html`<${Claim} view=${mine} />`}
    </div>
    ${sheet && html`<${Sheet} name=${sheet} view=${mine} />`}
    <div class="notice" role="status">${state.notice && html`<p key=${state.notice}>${say(state.notice)}</p>`}</div>`;
}

/** @param {PhoneView | null} view */
function screen(view) {
  if (state.link === "needs_code") return html`<${CodeEntry} />`;
  if (state.link === "replaced") return html`<${Replaced} />`;
  if (state.link === "live" && state.view?.lock) {
    return html`<${Locked} reason=${state.view.lock} carOff=${state.view.car_off} />`;
  }
  if (!view) return html`<${Connecting} />`;
  if (view.me.id === undefined) return html`<${Join} view=${view} />`;
  const { table } = view;
  if (!table) return html`<${Lobby} view=${view} />`;
  if (table.outcome) return html`<${Results} view=${view} table=${table} outcome=${table.outcome} />`;
  return html`<${Play} view=${view} table=${table} />`;
}

/** @param {{view: PhoneView | null}} props */
function Header({ view }) {
  const label = state.view && signalLabel(state.view);
  return html`<header>
    <div class="brand">
      <h1>${view?.table ? say("play.round", { number: view.table.round }) : "Parkplay"}</h1>
      ${label && html`<span class="signal-label">${label}</span>`}
    </div>
    ${view && opener("react")}${opener("menu")}
  </header>`;
}

/** Says when the game doesn't rest on what the car is saying just now. @param {PhoneView} view */
function signalLabel({ simulated, signal, car_off, lock }) {
  const words = [simulated && say(`signal.${signal}`), car_off && !lock && say("signal.off")];
  return words.filter(Boolean).join(" · ");
}

/** @param {"react" | "menu"} sheet */
function opener(sheet) {
  return html`<button class="round" aria-label=${say(`sheet.${sheet}`)} aria-haspopup="dialog"
    onClick=${() => update({ sheet })}>${icon(sheet)}</button>`;
}

/** Another phone asks for an absent player's seat. @param {Seen} props */
function Claim({ view }) {
  const player = playerById(view, view.room.claims[0]);
  if (!player) return null;
  const answer = (/** @type {boolean} */ approve) => () =>
    send("answer_claim", { player: player.id, approve });
  return html`<aside class="claim" key=${player.id}>
    <p role="status">${say("claim.question", { name: player.name })}</p>
    <button onClick=${answer(false)}>${say("claim.deny")}</button>
    <button class="primary" onClick=${answer(true)}>${say("claim.allow")}</button>
  </aside>`;
}
