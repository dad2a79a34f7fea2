import { command } from "../link.js";
import { nameField, problem } from "../screens/join.js";
import { closeSheet, remember } from "../state.js";
import { html, useState } from "../vendor/htm-preact.js";
import { playerById } from "../view.js";
import { say } from "../words.js";

/** @param {Seen} props */
export function NameChange({ view }) {
  const [name, setName] = useState(playerById(view, view.me.id)?.name ?? "");
  const [refused, setRefused] = useState(/** @type {string | null} */ (null));
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const reply = await command("set_name", { name });
    if (!reply.ok) return setRefused(reply.reason);
    remember("name", name);
    closeSheet();
  };
  return html`<form class="rename" onSubmit=${submit}>
    ${nameField(name, (event) => setName(event.currentTarget.value))}
    ${problem(refused)}
    <button class="primary">${say("name.save")}</button>
  </form>`;
}
