// Getting in: the room code, a name and an avatar, or an earlier seat.

import { code, command, connect, send } from "../link.js";
import { avatar, picture } from "../pictures.js";
import { recall, remember, state } from "../state.js";
import { html, useState } from "../vendor/htm-preact.js";
import { everyone, playerById } from "../view.js";
import { say } from "../words.js";

/** @param {PhoneView} view */
const avatars = (view) => [...Array(view.choices.avatars).keys()];

/** @typedef {Event & {currentTarget: HTMLInputElement}} Typing */

export function CodeEntry() {
  const [typed, setTyped] = useState(code);
  const cleaned = typed.toUpperCase().replace(/[^A-Z0-9]/g, "");
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    connect(cleaned);
  };
  return html`<main tabindex="-1"><form class="page" onSubmit=${submit}>
    <div class="scroll centered">
      <div class="crest">${picture("logo")}</div>
      <h2>${say("code.title")}</h2>
      <p>${say("code.hint")}</p>
      <input class="code" aria-label=${say("code.label")} value=${typed} maxlength="16" autocomplete="off"
        autocapitalize="characters" spellcheck=${false} enterkeyhint="go"
        onInput=${(/** @type {Typing} */ event) => setTyped(event.currentTarget.value)} />
    </div>
    <footer>
      ${problem(state.turnedAway)}
      <button class="primary" disabled=${!cleaned}>${say("code.go")}</button>
    </footer>
  </form></main>`;
}

/** @param {Seen} props */
export function Join({ view }) {
  const { room } = view;
  const [name, setName] = useState(recall("name") ?? "");
  const [chosen, setChosen] = useState(avatars(view).find((number) => String(number) === recall("avatar")));
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState(/** @type {string | null} */ (null));
  const claimed = playerById(view, view.me.claim);
  if (claimed) return claiming(claimed);

  const worn = everyone(view).map((player) => !player.bot && player.avatar);
  const face = chosen ?? avatars(view).find((number) => !worn.includes(number)) ?? 0;
  const absent = room.kiosk ? [] : everyone(view).filter((player) => player.away);
  const type = (/** @type {Typing} */ event) => {
    remember("name", event.currentTarget.value);
    setName(event.currentTarget.value);
    setRefused(null);
  };
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    setBusy(true);
    const reply = await command("join", { name: room.nicknames ? "" : name.slice(0, 200), avatar: face });
    setBusy(false);
    setRefused(reply.ok ? null : reply.reason);
  };
  const field = html`<label class="field">${say("join.name")}
    <input value=${name} onInput=${type} maxlength="60" dir="auto" autocomplete="nickname"
      autocapitalize="words" spellcheck=${false} enterkeyhint="go" /></label>`;
  return html`<main tabindex="-1"><form class="page" onSubmit=${submit}>
    <div class="scroll join">
      <div class="hello">${picture(`avatar/${face}`)}<h2>${say("join.title")}</h2></div>
      ${room.nicknames ? html`<p>${say("join.nickname")}</p>` : field}
      ${avatarChoice(view, face, setChosen)}
      ${absent.length > 0 && html`<section><h3>${say("claim.title")}</h3>${absent.map(claimButton)}</section>`}
    </div>
    <footer>
      ${problem(refused ?? (room.closed ? "room_closed" : null))}
      <button class="primary" disabled=${busy}>${say("join.join")}</button>
    </footer>
  </form></main>`;
}

/** @param {PhoneView} view @param {number} current @param {(avatar: number) => void} onChoice */
export function avatarChoice(view, current, onChoice) {
  const option = (/** @type {number} */ number) => {
    const choose = () => {
      remember("avatar", String(number));
      onChoice(number);
    };
    return html`<label><input type="radio" name="avatar" checked=${number === current} onClick=${choose} />
      ${picture(`avatar/${number}`, say("join.avatar", { number: number + 1 }))}</label>`;
  };
  return html`<div class="avatars" role="radiogroup" aria-label=${say("sheet.avatar")}>${avatars(view).map(option)}</div>`;
}

/** @param {string | null} reason */
function problem(reason) {
  return reason && html`<p class="problem" role="alert">${say(`refusal.${reason}`)}</p>`;
}

/** @param {PlayerView} player */
function claimButton(player) {
  return html`<button type="button" class="row" onClick=${() => send("claim", { player: player.id })}>
    ${avatar(player)}${say("claim.ask", { name: player.name })}</button>`;
}

/** A claim lapses with its connection, so connecting again withdraws it. @param {PlayerView} player */
function claiming(player) {
  return html`<main class="standby" tabindex="-1">
    <div class="emblem waiting">${picture(`avatar/${player.avatar}`)}</div>
    <div role="status"><h2>${say("claim.asked", { name: player.name })}</h2> <p>${say("claim.waiting")}</p></div>
    <button onClick=${() => connect()}>${say("cancel")}</button>
  </main>`;
}
