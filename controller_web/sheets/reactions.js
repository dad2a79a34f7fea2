// Reactions: the few that are within one tap, and the sheet with all of them, from which one can be thrown.

import { closeAndSend, send } from "../commands.js";
import { html } from "../html.js";
import { avatar, nameTag, picture } from "../pictures.js";
import { draft, update } from "../state.js";
import { everyone } from "../view.js";
import { say } from "../words.js";

/** @param {PhoneView} view @param {Choices["reactions"]} reactions */
export function reactionButtons(view, reactions) {
  const button = (/** @type {Choices["reactions"][number]} */ reaction) =>
    html`<button aria-label=${say(`reaction.${reaction}`)} onClick=${() => send("react", { reaction })}>
      ${picture(`reaction/${reaction}`)}</button>`;
  return view.room.reactions && html`<div class="cheers">${reactions.map(button)}</div>`;
}

/** Opens the sheet, aimed at that player. @param {PhoneView} view @param {number} id */
export function aimAt(view, id) {
  if (!view.room.reactions) return;
  update({ sheet: "react" });
  draft("at", 0)[1](id);
}

/** @param {PlayerProps} props */
export function Reactions({ view, player }) {
  const others = everyone(view).filter(({ id }) => id !== player.id);
  const [chosen, choose] = draft("at", 0);
  const at = others.find(({ id }) => id === chosen)?.id;
  const button = (/** @type {Choices["reactions"][number]} */ reaction) =>
    html`<button onClick=${() => closeAndSend("react", { reaction, player: at }, player.id)}>${picture(`reaction/${reaction}`)}${say(`reaction.${reaction}`)}</button>`;
  const option = (/** @type {PlayerView | undefined} */ other) => html`<label class="preset">
    <input type="radio" name="at" checked=${other?.id === at} onClick=${() => choose(other?.id ?? 0)} />
    <span>${other && avatar(other)}<b>${other ? nameTag(other) : say("reactions.all")}</b></span></label>`;
  const aims = html`<h3 id="at">${say("reactions.at")}</h3>
    <div class="aims" role="radiogroup" aria-labelledby="at">${[undefined, ...others].map(option)}</div>`;
  return html`${others.length > 0 && aims}<div class="reactions">${view.choices.reactions.map(button)}</div>`;
}
