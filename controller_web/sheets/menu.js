// The menu, which component fills each sheet, and those too short for a module of their own.

import { closeAndSend, command, leave, send } from "../commands.js";
import { html, useEffect, useState } from "../html.js";
import { ask } from "../link.js";
import { icon } from "../pictures.js";
import { HiddenFaces } from "../play/hidden-faces.js";
import { avatarChoice, NameField, problem, tablePath } from "../screens/join.js";
import { Standings } from "../screens/standings.js";
import { Tally } from "../screens/trip.js";
import { closeSheet, draft, remember, update } from "../state.js";
import { isHost } from "../view.js";
import { say } from "../words.js";
import { chimeSwitch, hintSwitch, speechSwitch } from "./aids.js";
import { botButtons, Players, paceChoice } from "./players.js";
import { Reactions } from "./reactions.js";
import { Rules } from "./rules.js";
import { Confirmation, sheetRow, toggle } from "./settings.js";
import { AddPlayer, coverSwitch, forOnePlayer } from "./sharing.js";
import { languageSwitch } from "./sheet.js";
import { Tutorial } from "./tutorial.js";

/** @type {Record<SheetName, (props: ViewProps) => unknown>} */
export const SHEETS = {
  menu: Menu,
  rules: Rules,
  players: ({ view }) =>
    html`<${Players} view=${view} />${isHost(view) && html`<h3>${say("lobby.bots")}</h3>${botButtons(view)}`}`,
  invite: Invite,
  add_player: AddPlayer,
  react: forOnePlayer(Reactions),
  name: forOnePlayer(NameChange),
  leave: forOnePlayer(Leaving),
  tutorial: Tutorial,
  tally: Tally,
  backs: HiddenFaces,
  end: Ending,
  new_match: ({ view }) => html`${standings(view)}${confirmation("new_match", () => send("rematch"))}`,
};

/** In the lobby, it leaves out the rules, the players and the invitation, which are there already. @param {ViewProps} props */
function Menu({ view }) {
  const running = isHost(view) && view.table && view.phase !== "match_over";
  /** @param {SheetName} sheet @param {import("../pictures.js").IconName} symbol */
  const item = (sheet, symbol) =>
    html`<button class="row" onClick=${() => update({ sheet })}>${icon(symbol)}${say(`sheet.${sheet}`)}</button>`;
  const pause = html`<button class="row" onClick=${() => closeAndSend("pause")}>${icon("pause")}${say("menu.pause")}</button>`;
  return html`<div class="menu">
      ${view.table && [item("rules", "rules"), item("players", "players"), item("invite", "invite")]}${item("tutorial", "help")}
      ${running && !view.paused && pause}${running && item("end", "end")}
      ${item("name", "name")}${item("leave", "leave")}
      ${view.room.tally.length > 0 && item("tally", "crown")}${sheetRow("add_player", "add")}
    </div>
    ${view.table && paceChoice(view)}
    <div class="list">${chimeSwitch()}${speechSwitch(say("aid.speech"))}${hintSwitch()}
      ${isHost(view) && toggle("reactions.title", view.room.reactions, (on) => send("set_reactions", { on }))}</div>
    ${view.table && view.me.shared && coverSwitch(view.me.shared)}
    ${languageSwitch()}`;
}

/** @param {PhoneView} view */
const standings = (view) => view.table && html`<${Standings} view=${view} table=${view.table} />`;

/** @param {ViewProps} props */
function Ending({ view }) {
  if (view.phase !== "playing" && view.phase !== "round_over") return null;
  const inRound = view.phase === "playing";
  const already = inRound && (view.table?.last_round || !view.room.rules.target);
  const now = html`<button class="primary" onClick=${() => closeAndSend("finish", { now: true })}>${say("finish.now")}</button>`;
  const later = html`<button class=${inRound ? "" : "primary"} onClick=${() => closeAndSend("finish")}>
    ${say(inRound ? "finish.later" : "finish.button")}</button>`;
  return html`${standings(view)}
    <p>${say(already ? "finish.already" : `finish.${view.phase}`)} ${say("confirm.end_match.about")}</p>
    <${Confirmation} onCancel=${closeSheet}>${inRound && now}${!already && later}${deedButton("end_match", () => send("end_match"))}<//>`;
}

/** @param {PlayerProps} props */
function Leaving({ view, player }) {
  const about = view.me.shared && say("shared.leave", { name: player.name });
  return confirmation("leave", () => leave(player.id), about);
}

/** @param {string} deed @param {() => void} act */
function confirmation(deed, act, about = say(`confirm.${deed}.about`)) {
  return html`<p>${about}</p><${Confirmation} onCancel=${closeSheet}>${deedButton(deed, act)}<//>`;
}

/** @param {string} deed @param {() => void} act */
function deedButton(deed, act) {
  const confirm = () => {
    closeSheet();
    act();
  };
  return html`<button class="danger" onClick=${confirm}>${say(`confirm.${deed}`)}</button>`;
}

/** @param {ViewProps} props */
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
    <p>${say(view.room.closed ? "refusal.room_closed" : "invite.hint")} <b translate=${false}>${reply.url.replace("http://", "")}</b></p>
  </div>
  <div class="menu">${tableLink(view)}</div>`;
}

/** @param {PlayerProps} props */
function NameChange({ view, player }) {
  const [name, setName] = draft(`name ${player.id}`, player.name);
  const [refused, setRefused] = useState(/** @type {string | null} */ (null));
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (name === player.name) return closeSheet();
    const reply = await command("set_name", { name }, player.id);
    if (!reply.ok) return setRefused(reply.reason);
    if (!view.me.shared) remember("name", name);
    closeSheet();
  };
  const choose = async (/** @type {number} */ avatar) => {
    if ((await send("set_avatar", { avatar }, player.id)).ok && !view.me.shared)
      remember("avatar", `${avatar}`);
  };
  const animals = avatarChoice(view, player.avatar, choose);
  if (view.room.nicknames) return animals;
  return html`<form class="rename" onSubmit=${submit}>
    <${NameField} name=${name} onInput=${(/** @type {InputChange} */ event) => setName(event.currentTarget.value)} />
    ${animals}${problem(refused)}
    <button class="primary">${say("name.save")}</button>
  </form>`;
}

/**
 * It opens a new tab, so that this one keeps the game. The address is for typing on a tablet.
 * @param {PhoneView} view
 */
function tableLink(view) {
  const path = tablePath(view);
  return html`<a class="row wide" href=${path} target="_blank" rel="noopener">${icon("screen")}
    <span class="grow"><b>${say("menu.table")}</b> <small translate=${false}>${location.host}${path}</small></span></a>`;
}
