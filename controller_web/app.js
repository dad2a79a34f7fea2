// Picks the screen, and draws what surrounds every screen.

import { html } from "./html.js";
import { MessageBox } from "./messages.js";
import { icon } from "./pictures.js";
import { CodeEntry, Join } from "./screens/join.js";
import { Connecting, Locked, Replaced } from "./screens/standby.js";
import { Sheet } from "./sheets/sheet.js";
import { liveView, state, update } from "./state.js";
import { lookOf } from "./view.js";
import { say } from "./words.js";

export function App() {
  const view = liveView();
  const mine = view?.me.id === undefined || !state.seated ? null : view;
  const sheet = mine || state.sheet === "menu" ? state.sheet : null;
  const playing = mine?.phase === "playing";
  const joining = view ? view.me.id === undefined : state.link === "needs_code";
  return html`<div class="app ${playing ? "playing" : ""}" data-color=${playing ? mine.table?.color : undefined}
      data-look=${playing ? lookOf(mine) : undefined} inert=${!!sheet} aria-hidden=${sheet ? "true" : undefined}>
      <${Header} view=${mine} />
      ${(mine ? !playing : joining) && html`<${MessageBox} />`}
      ${screenFor(view)}
      ${mine && html`<${state.seated?.ClaimQuestion} view=${mine} />`}
    </div>
    ${sheet && html`<${Sheet} name=${sheet} view=${mine} />`}
    <div class="notice" role="status">${state.notice && html`<p key=${state.notice}>${say(state.notice)}</p>`}</div>`;
}

/** @param {PhoneView | null} view */
function screenFor(view) {
  if (state.link === "needs_code") return html`<${CodeEntry} />`;
  if (state.link === "replaced") return html`<${Replaced} />`;
  if (state.link === "live" && state.view?.lock) {
    return html`<${Locked} reason=${state.view.lock} carOff=${state.view.car_off} />`;
  }
  if (!view) return html`<${Connecting} />`;
  if (view.me.id === undefined) return html`<${Join} view=${view} />`;
  return state.seated?.playerScreen(view) ?? html`<${Connecting} />`;
}

/** @param {{view: PhoneView | null}} props */
function Header({ view }) {
  const label = state.view && signalLabel(state.view);
  return html`<header>
    <div class="brand">
      <div class="title">
        <h1>${view?.table ? say("play.round", { number: view.table.round }) : "Parkplay"}</h1>
        ${view?.table && view.phase !== "match_over" && matchClock(view.table)}
      </div>
      ${label && html`<span class="signal-label">${label}</span>`}
    </div>
    ${view?.room.reactions && sheetButton("react")}${sheetButton("menu")}
  </header>`;
}

/** @param {TableView} table */
function matchClock({ last_round, seconds_left }) {
  if (last_round) return html`<small class="last-round">${say("length.last")}</small>`;
  return (
    seconds_left !== null &&
    html`<small>${say("length.left", { count: Math.ceil(seconds_left / 60) })}</small>`
  );
}

/** Says when the game doesn't rest on what the car is saying just now. @param {PhoneView} view */
function signalLabel({ simulated, signal, car_off, lock }) {
  const words = [simulated && say(`signal.${signal}`), car_off && !lock && say("signal.off")];
  return words.filter(Boolean).join(" · ");
}

/** @param {"react" | "menu"} sheet */
function sheetButton(sheet) {
  return html`<button class="round" aria-label=${say(`sheet.${sheet}`)} aria-haspopup="dialog"
    onClick=${() => update({ sheet })}>${icon(sheet)}</button>`;
}
