// What the menu needs for several players on one phone.

import { send } from "../commands.js";
import { html } from "../html.js";
import { avatar, nameTag } from "../pictures.js";
import { problem, useJoinForm } from "../screens/join.js";
import { closeSheet, draft } from "../state.js";
import { ownPlayers, playerById } from "../view.js";
import { say } from "../words.js";
import { toggle } from "./settings.js";

/** @param {SharedView} shared */
export const coverSwitch = ({ cover }) =>
  toggle("shared.cover", cover, (cover) => send("set_cover", { cover }));

/** @param {ViewProps} props */
export function AddPlayer({ view }) {
  const { fields, submit, button, refused } = useJoinForm(view, closeSheet);
  return html`<form class="rename" onSubmit=${submit}>${fields}${problem(refused)}${button}</form>`;
}

/**
 * Makes a sheet that is about one player. A shared phone asks which, and keeps to that as the turn moves on.
 * @param {(props: PlayerProps) => unknown} Content
 */
export function forOnePlayer(Content) {
  return (/** @type {ViewProps} */ { view }) => {
    const [chosen, choose] = draft("who", view.me.id);
    const option = (/** @type {PlayerView} */ player) => html`<label class="preset">
      <input type="radio" name="who" checked=${player.id === chosen} onClick=${() => choose(player.id)} />
      <span>${avatar(player)}<b>${nameTag(player)}</b></span></label>`;
    const who = html`<div class="presets who" role="radiogroup" aria-label=${say("shared.who")}>${ownPlayers(view).map(option)}</div>`;
    return html`${view.me.shared && who}<${Content} key=${chosen} view=${view} player=${playerById(view, chosen)} />`;
  };
}
