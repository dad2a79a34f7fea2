// Who is in the room, and the host's buttons to change that.

import { leave, send } from "../commands.js";
import { html } from "../html.js";
import { avatar, icon, nameTag, picture } from "../pictures.js";
import { state, update } from "../state.js";
import { everyone, isHost, isOwn } from "../view.js";
import { say } from "../words.js";
import { select, toggle } from "./settings.js";

/** @param {PlayerView} player */
export const teamName = ({ team }) => team !== null && say("player.team", { number: team + 1 });

/** @param {ViewProps & {children?: unknown}} props */
export function Players({ view, children }) {
  const { room, me, table } = view;

  /** For a person the cross asks first, and a second tap on it cancels. @param {PlayerView} player */
  const removal = ({ id, name, bot }) => {
    const remove = () => (isOwn(view, id) ? leave(id) : send("remove", { player: id }));
    const asking = id === state.removing;
    return html`${asking && html`<button class="danger" onClick=${remove}>${say("player.sure")}</button>`}
      <button class="round" aria-label=${asking ? say("cancel") : say("player.remove", { name })}
        onClick=${bot ? remove : () => update({ removing: asking ? null : id })}>${icon("close")}</button>`;
  };
  const balloon = (/** @type {PlayerView} */ { id, name, little }) =>
    html`<button class="round balloon" aria-pressed=${little} aria-label=${say("little.mark", { name })}
      onClick=${() => send("set_little", { player: id, little: !little })}>${icon("balloon")}</button>`;
  /** @param {PlayerView} player @param {number} seat */
  const row = (player, seat) => html`<li key=${player.id} class="row ${isOwn(view, player.id) ? "me" : ""}">
    ${avatar(player)}
    <span class="grow"><b>${nameTag(player)}</b> <small>${remarks(view, player)}</small></span>
    ${table && seat < table.scores.length && html`<span class="score">${table.scores[seat]}</span>`}
    ${isHost(view) && !player.bot && player.id !== state.removing && balloon(player)}
    ${(isOwn(view, player.id) ? me.shared : isHost(view) && !player.leaving && (player.bot || !room.newcomer_host)) && removal(player)}
  </li>`;
  const closing = (/** @type {boolean} */ closed) => send("close_room", { closed });
  return html`<div class="players">
    <ul class="list" aria-label=${say("sheet.players")}>${everyone(view).map(row)}</ul>
    ${isHost(view) && html`<p class="small">${say("little.about")}</p>`}
    ${children}
    ${isHost(view) && toggle("lobby.close", room.closed, closing)}
  </div>`;
}

/** @param {PhoneView} view */
export function botButtons(view) {
  return html`<div class="levels">${view.choices.levels.map(botButton)}</div>`;
}

/** The bots' speed. Only the host gets it, and only while a bot plays. @param {PhoneView} view */
export function paceChoice(view) {
  if (!isHost(view) || !everyone(view).some(({ bot, covered }) => bot || covered)) return null;
  const name = (/** @type {RoomView["pace"]} */ pace) => say(`pace.${pace}`);
  return select("pace.title", view.room.pace, view.choices.paces, name, (pace) => send("set_pace", { pace }));
}

/** @param {Choices["levels"][number]} level */
function botButton(level) {
  const name = say(`level.${level}`);
  return html`<button aria-label=${say("lobby.add_bot", { level: name })} onClick=${() => send("add_bot", { level })}>
    <span>+${picture("avatar/bot")}</span>${name}</button>`;
}

/** @param {PhoneView} view @param {PlayerView} player */
function remarks(view, player) {
  const { room, me } = view;
  return [
    isOwn(view, player.id) && say(me.shared ? "player.here" : "player.you"),
    player.id === room.host && say("player.host"),
    player.bot && say("player.bot", { level: say(`level.${player.bot}`) }),
    player.little && say("player.little"),
    teamName(player),
    player.away && say(player.covered ? "player.covered" : "player.away"),
    player.leaving && say("player.leaving"),
    room.waiting.includes(player) && !player.away && say("player.waiting"),
  ]
    .filter(Boolean)
    .join(" · ");
}
