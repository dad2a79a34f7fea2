import { html, useState } from "htm/preact/standalone";
import { command } from "../link.js";
import { nameField, problem } from "../screens/join.js";
import { closeSheet, remember } from "../state.js";
import { say } from "../words.js";

/** @param {About} props */
export function NameChange({ view, player }) {
  const [name, setName] = useState(player.name);
  const [refused, setRefused] = useState(/** @type {string | null} */ (null));
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    const reply = await command("set_name", { name }, player.id);
    if (!reply.ok) return setRefused(reply.reason);
    if (!view.me.shared) remember("name", name);
    closeSheet();
  };
  return html`<form class="rename" onSubmit=${submit}>
    ${nameField(name, (event) => setName(event.currentTarget.value))}
    ${problem(refused)}
    <button class="primary">${say("name.save")}</button>
  </form>`;
}
