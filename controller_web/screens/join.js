// Getting in: the room code, a name and an avatar, or an earlier seat.

import { code, connect, enter } from "../link.js";
import { picture } from "../pictures.js";
import { recall, remember, state } from "../state.js";
import { html, useState } from "../vendor/htm-preact.js";
import { everyone, playerById } from "../view.js";
import { say } from "../words.js";
import { claimable, claimButton, claiming, namesake } from "./claim.js";

/** @param {PhoneView} view */
const avatars = (view) => [...Array(view.choices.avatars).keys()];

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
  const worn = everyone(view).map((player) => !player.bot && player.avatar);
  const face = chosen ?? avatars(view).find((number) => !worn.includes(number)) ?? 0;
  const join = () => enter("join", { name: room.nicknames ? "" : name, avatar: face });
  const claimed = playerById(view, view.me.claim);
  // If it is refused, most likely for want of a name, connecting again leads back to the form.
  if (claimed) return claiming(claimed, () => join().then((reason) => reason && connect()));

  const absent = claimable(view);
  const type = (/** @type {Typing} */ event) => {
    remember("name", event.currentTarget.value);
    setName(event.currentTarget.value);
    setRefused(null);
  };
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    setBusy(true);
    // Whoever types an absent player's name is most likely that player.
    const earlierSelf = namesake(view, name);
    setRefused(await (earlierSelf ? enter("claim", { player: earlierSelf.id }) : join()));
    setBusy(false);
  };
  const claims = html`<section><h3>${say("claim.title")}</h3>
    <div class="claims">${absent.map((player) => claimButton(view, player))}</div></section>`;
  return html`<main tabindex="-1"><form class="page" onSubmit=${submit}>
    <div class="scroll join ${absent.length > 0 ? "returning" : ""}">
      <div class="hello">${picture(`avatar/${face}`)}<h2>${say("join.title")}</h2></div>
      ${room.nicknames ? html`<p>${say("join.nickname")}</p>` : nameField(name, type)}
      ${absent.length > 0 && claims}
      ${avatarChoice(view, face, setChosen)}
    </div>
    <footer>
      ${problem(refused ?? (room.closed ? "room_closed" : null))}
      <button class="primary" disabled=${busy}>${say("join.join")}</button>
    </footer>
  </form></main>`;
}

/** @param {string} name @param {(event: Typing) => void} onInput */
export function nameField(name, onInput) {
  return html`<label class="field">${say("join.name")}
    <input value=${name} onInput=${onInput} maxlength="60" dir="auto" autocomplete="nickname"
      autocapitalize="words" spellcheck=${false} enterkeyhint="go" /></label>`;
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
export function problem(reason) {
  return reason && html`<p class="problem" role="alert">${say(`refusal.${reason}`)}</p>`;
}
