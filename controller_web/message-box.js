import { html } from "htm/preact/standalone";
import { markRead, shownMessages } from "./messages.js";
import { state } from "./state.js";
import { addressed, cardName, say } from "./words.js";

/** A screen reader needs the box to be there before they come. @param {{omit?: string}} props A key that is said nearby. */
export function MessageBox({ omit }) {
  const shown = shownMessages().filter(({ key }) => key !== omit);
  const sentence = (/** @type {Message} */ { key, values, player }) =>
    addressed(state.view, player, say(key, { ...values, card: values?.card && cardName(values.card) }));
  return html`<div class="message" role="status">${
    shown.length > 0 &&
    html`<p>${shown.map(sentence).join(" ")}</p><button onClick=${() => markRead()}>${say("told.ok")}</button>`
  }</div>`;
}
