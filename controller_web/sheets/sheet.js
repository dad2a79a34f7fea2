// The dialog that slides over a screen, and the short ones among its contents.

import { ask, leave, send } from "../link.js";
import { icon, picture } from "../pictures.js";
import { avatarChoice } from "../screens/join.js";
import { closeSheet, notify, update } from "../state.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "../vendor/htm-preact.js";
import { isHost, isMyTurn, playerById } from "../view.js";
import { LANGUAGES, language, say, switchLanguage } from "../words.js";
import { NameChange } from "./name.js";
import { botButtons, Players } from "./players.js";
import { Rules } from "./rules.js";

/**
 * @template {keyof Commands} Type
 * @param {Type} type @param {Commands[Type]} [fields]
 */
function closeAndSend(type, fields) {
  closeSheet();
  send(type, fields);
}

/** @type {Record<SheetName, (props: Seen) => unknown>} */
const CONTENTS = {
  menu: Menu,
  rules: Rules,
  players: ({ view }) =>
    html`<${Players} view=${view} />${isHost(view) && html`<h3>${say("lobby.bots")}</h3>${botButtons(view)}`}`,
  invite: Invite,
  react: ({ view }) => html`<div class="reactions">${view.choices.reactions.map(reactionButton)}</div>`,
  avatar: ({ view }) =>
    avatarChoice(view, playerById(view, view.me.id)?.avatar ?? 0, (avatar) => send("set_avatar", { avatar })),
  name: NameChange,
  leave: () => confirmation("leave", leave),
  end: () => confirmation("end_match", () => send("end_match")),
  new_match: () => confirmation("new_match", () => send("rematch")),
};

/** Without a view there is only the menu's language switch. @param {{name: SheetName, view: PhoneView | null}} props */
export function Sheet({ name, view }) {
  const dialog = useRef(/** @type {HTMLElement | null} */ (null));
  const [opener] = useState(document.activeElement);
  useLayoutEffect(() => dialog.current?.focus({ preventScroll: true }), [name]);
  useLayoutEffect(() => () => opener instanceof HTMLElement && opener.focus(), []);
  return html`<div class="shade" onKeyDown=${(/** @type {KeyboardEvent} */ event) => event.key === "Escape" && closeSheet()}>
    <div class="grow" onClick=${closeSheet} />
    <section class="sheet" role="dialog" aria-modal="true" aria-labelledby="sheet" tabindex="-1" ref=${dialog}>
      <div class="heading">
        <h2 id="sheet">${say(`sheet.${name}`)}</h2>
        <span role="status">${isMyTurn(view) && html`<b class="nudge">${say("turn.mine")}</b>`}</span>
        <button class="round" aria-label=${say("close")} onClick=${closeSheet}>${icon("close")}</button>
      </div>
      <div class="scroll" tabindex="0" key=${name}>${view ? html`<${CONTENTS[name]} view=${view} />` : languageSwitch()}</div>
    </section>
  </div>`;
}

/** @param {Seen} props */
function Menu({ view }) {
  const running = isHost(view) && view.table && view.phase !== "match_over";
  /** @param {SheetName} sheet @param {unknown} symbol */
  const item = (sheet, symbol) =>
    html`<button class="row" onClick=${() => update({ sheet })}>${symbol}${say(`sheet.${sheet}`)}</button>`;
  const pause = html`<button class="row" onClick=${() => closeAndSend("pause")}>${icon("pause")}${say("menu.pause")}</button>`;
  return html`<div class="menu">
      ${item("rules", icon("rules"))}${item("players", icon("players"))}
      ${item("invite", icon("invite"))}${item("avatar", icon("react"))}
      ${running && !view.paused && pause}${running && item("end", icon("end"))}
      ${!view.room.nicknames && item("name", icon("name"))}${item("leave", icon("leave"))}
    </div>
    ${languageSwitch()}`;
}

function languageSwitch() {
  const choose = (/** @type {Event & {currentTarget: HTMLSelectElement}} */ event) =>
    switchLanguage(event.currentTarget.value).catch(() => notify("refusal.offline"));
  const option = (/** @type {string[]} */ [tag, name]) =>
    html`<option value=${tag} lang=${tag}>${name}</option>`;
  return html`<div class="row setting"><label class="grow" for="language">${say("menu.language")}</label>
    <select id="language" value=${language} onChange=${choose}>${Object.entries(LANGUAGES).map(option)}</select></div>`;
}

/** @param {Choices["reactions"][number]} reaction */
function reactionButton(reaction) {
  return html`<button onClick=${() => closeAndSend("react", { reaction })}>
    ${picture(`reaction/${reaction}`)}${say(`reaction.${reaction}`)}</button>`;
}

/** @param {string} deed @param {() => void} act */
function confirmation(deed, act) {
  const confirm = () => {
    closeSheet();
    act();
  };
  return html`<p>${say(`confirm.${deed}.about`)}</p>
    <button class="danger" onClick=${confirm}>${say(`confirm.${deed}`)}</button>
    <button onClick=${closeSheet}>${say("cancel")}</button>`;
}

/** @param {Seen} props */
function Invite({ view }) {
  const [reply, setReply] = useState(/** @type {Invitation | Failure | null} */ (null));
  useEffect(() => {
    ask("invite").then(setReply);
  }, []);
  if (!reply) return html`<div class="invitation"><div class="qr" /></div>`;
  if (!reply.ok) return html`<p class="problem" role="alert">${say(`refusal.${reply.reason}`)}</p>`;
  const size = reply.modules.length;
  const squares = reply.modules.flatMap((row, y) =>
    [...row].map((dark, x) => (+dark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return html`<div class="invitation">
    <svg class="qr" viewBox="0 0 ${size} ${size}" role="img" aria-label=${say("invite.code")}>
      <path d=${squares.join("")} /></svg>
    <p>${say(view.room.closed ? "refusal.room_closed" : "invite.hint")} <b>${reply.url.replace("http://", "")}</b></p>
  </div>`;
}
