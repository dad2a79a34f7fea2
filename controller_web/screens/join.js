// Getting in: the room code, a name and an avatar, or an earlier seat.

import { enter, noteJoining } from "../commands.js";
import { html, useLayoutEffect, useRef, useState } from "../html.js";
import { code, connect } from "../link.js";
import { picture } from "../pictures.js";
import { draft, recall, remember, state } from "../state.js";
import { everyone, playerById, wasTaken } from "../view.js";
import { say } from "../words.js";
import { claim, claimable, claimButton, claiming, namesake, takeBackButton } from "./claim.js";

/** @param {PhoneView} view */
const avatars = (view) => [...Array(view.choices.avatars).keys()];

/** The animals that nobody has. Once all are taken, they are shared. @param {PhoneView} view */
function freeAvatars(view) {
  const taken = everyone(view).flatMap(({ bot, avatar }) => (bot ? [] : avatar));
  const free = avatars(view).filter((number) => !taken.includes(number));
  return free.length > 0 ? free : avatars(view);
}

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
        onInput=${(/** @type {InputChange} */ event) => setTyped(event.currentTarget.value)} />
    </div>
    <footer>
      ${problem(state.turnedAway)}
      <button class="primary" disabled=${!cleaned}>${say("code.go")}</button>
    </footer>
  </form></main>`;
}

/** @param {PhoneView} view */
export const tablePath = (view) => `/${view.room.code}/table`;

/** @param {ViewProps} props */
export function Join({ view }) {
  const { face, fields, join, submit, button, refused } = useJoinForm(view);
  const claimed = playerById(view, view.me.claim);
  // If it is refused, connecting again leads back to the form.
  if (claimed) return claiming(view, claimed, () => join().then((reason) => reason && connect()));
  return html`<main tabindex="-1"><form class="page" onSubmit=${submit} onInput=${noteJoining}>
    <div class="scroll join ${claimable(view).length > 0 ? "returning" : ""}">
      <div class="hello">${picture(`avatar/${face}`)}<h2>${say("join.title")}</h2></div>
      ${fields}
    </div>
    <footer>
      ${problem(refused)}${button}
      <a class="watch" href=${tablePath(view)}>${say("join.watch")}</a>
    </footer>
  </form></main>`;
}

/**
 * The parts of the form, for a phone's first player and for each further one. Only the first one's name and
 * avatar are remembered.
 * @param {PhoneView} view @param {() => void} [onAsked] Called once a place or a seat has been asked for.
 */
export function useJoinForm(view, onAsked) {
  const { room } = view;
  const share = view.me.id !== undefined;
  const earlier = (/** @type {string} */ key) => (share ? null : recall(key));
  const [name, setName] = draft("name", earlier("name") ?? "");
  const [chosen, setChosen] = draft("avatar", Number(earlier("avatar") ?? -1));
  const [busy, setBusy] = useState(false);
  const [refused, setRefused] = useState(/** @type {string | null} */ (null));
  const free = freeAvatars(view);
  const face = free.includes(chosen) ? chosen : free[0];
  const unnamed = !name.trim() || room.nicknames;
  const join = (avatar = face) =>
    enter("join", { name: unnamed ? say(`animal.${avatar}`) : name, avatar, share });

  const type = (/** @type {InputChange} */ event) => {
    if (!share) remember("name", event.currentTarget.value);
    setName(event.currentTarget.value);
    setRefused(null);
  };
  /** @param {number} number @param {MouseEvent} event */
  const choose = (number, event) => {
    if (!share) remember("avatar", String(number));
    setChosen(number);
    if (unnamed && event.detail > 0 && !busy) askForPlace(number); // arrow keys click too, and only move the choice
  };
  const submit = (/** @type {Event} */ event) => {
    event.preventDefault();
    askForPlace(face);
  };
  const askForPlace = async (/** @type {number} */ avatar) => {
    setBusy(true);
    // Whoever types the name of a player who can be asked for is most likely that player.
    const earlierSelf = unnamed ? null : namesake(view, name);
    const reason = await (earlierSelf ? enter("claim", { player: earlierSelf.id, share }) : join(avatar));
    setRefused(reason);
    setBusy(false);
    if (!reason) onAsked?.();
  };
  const claims = claimable(view).map((player) =>
    (wasTaken(view, player.id) ? takeBackButton : claimButton)(player, async () => {
      setRefused(null);
      if (await claim(player, share)) onAsked?.();
    }),
  );
  const fields = html`${room.nicknames ? html`<p>${say("join.nickname")}</p>` : html`<${NameField} name=${name} onInput=${type} />`}
    ${claims.length > 0 && html`<section><h3>${say("claim.title")}</h3><div class="claims">${claims}</div></section>`}
    ${avatarChoice(view, face, choose)}
    ${!room.nicknames && html`<p class="small ${unnamed ? "" : "spent"}">${say("join.tap")}</p>`}`;
  const button = html`<button class="primary" disabled=${busy}>${say("join.join")}</button>`;
  return { face, fields, join, submit, button, refused: refused ?? (room.closed ? "room_closed" : null) };
}

let typing = false;
const stop = () => {
  typing &&= state.link !== "live";
};

/**
 * If a blip of the link took it away in mid-word, it takes the keyboard back.
 * @param {{name: string, onInput: (event: InputChange) => void}} props
 */
export function NameField({ name, onInput }) {
  const input = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    if (typing) input.current?.focus();
    return stop;
  }, []);
  return html`<label class="field">${say("join.name")}
    <input ref=${input} value=${name} onInput=${onInput} onFocus=${() => (typing = true)} onBlur=${stop} maxlength="60" dir="auto" autocomplete="nickname"
      autocapitalize="words" spellcheck=${false} enterkeyhint="go" /></label>`;
}

/**
 * @param {PhoneView} view @param {number} current @param {(avatar: number, event: MouseEvent) => void}
 * onChoice
 */
export function avatarChoice(view, current, onChoice) {
  const free = freeAvatars(view);
  const option = (/** @type {number} */ number) =>
    html`<label><input type="radio" name="avatar" checked=${number === current}
      disabled=${number !== current && !free.includes(number)} onClick=${(/** @type {MouseEvent} */ event) => onChoice(number, event)} />
      ${picture(`avatar/${number}`, say(`animal.${number}`))}</label>`;
  return html`<div class="avatars" role="radiogroup" aria-label=${say("join.animal")}>${avatars(view).map(option)}</div>`;
}

/** @param {string | null} reason */
export function problem(reason) {
  return reason && html`<p class="problem" role="alert">${say(`refusal.${reason}`)}</p>`;
}
