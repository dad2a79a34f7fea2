// The rows that sheets are made of.

import { html, useState } from "../html.js";
import { icon } from "../pictures.js";
import { update } from "../state.js";
import { say } from "../words.js";

/** @param {boolean | undefined} changed */
const mark = (changed) => changed && html`<em class="mark">${say("rule.changed")}</em>`;

/**
 * @param {string} id A catalog key. @param {boolean} on @param {(on: boolean) => void} onChange
 * @param {{changed?: boolean, about?: string}} [details]
 */
export function toggle(id, on, onChange, { changed, about = say(`${id}.about`) } = {}) {
  return html`<label class="row setting ${changed ? "changed" : ""}">
    <span class="grow"><b id=${id}>${say(id)}</b> ${mark(changed)} <small id="${id}.about">${about}</small></span>
    <input type="checkbox" role="switch" checked=${on} aria-labelledby=${id} aria-describedby="${id}.about"
      onChange=${(/** @type {InputChange} */ event) => onChange(event.currentTarget.checked)} />
  </label>`;
}

/**
 * @template {string | number | boolean} Value
 * @param {string} id A catalog key. @param {Value} value @param {Value[]} values
 * @param {(value: Value) => string} name @param {(value: Value) => void} onChange
 * @param {{changed?: boolean, about?: string}} [details]
 */
export function select(id, value, values, name, onChange, { changed, about } = {}) {
  return html`<div class="row setting choice ${changed ? "changed" : ""}">
    <span class="grow"><label for=${id}>${say(id)}</label> ${mark(changed)}</span>
    <select id=${id} value=${value} aria-describedby=${about && `${id}.about`}
      onChange=${(/** @type {SelectChange} */ event) => onChange(values[event.currentTarget.selectedIndex])}>
      ${values.map((each) => html`<option value=${each}>${name(each)}</option>`)}</select>
    ${about && html`<small id="${id}.about">${about}</small>`}
  </div>`;
}

/** @param {string} title @param {string} value @param {{changed?: boolean, about: string}} details */
export function fact(title, value, { changed, about }) {
  return html`<div class="row setting choice ${changed ? "changed" : ""}">
    <span class="grow"><b>${title}</b> ${mark(changed)}</span> <span class="value">${value}</span> <small>${about}</small></div>`;
}

/** A whole row that opens a sheet. @param {SheetName} sheet @param {import("../pictures.js").IconName} symbol */
export function sheetRow(sheet, symbol) {
  return html`<button key=${sheet} class="row wide" aria-haspopup="dialog" onClick=${() => update({ sheet })}>
    ${icon(symbol)}${say(`sheet.${sheet}`)}</button>`;
}

let tappedAt = 0;
addEventListener("click", ({ clientX }) => (tappedAt = clientX), true);

/**
 * Buttons that can't be undone, beside Cancel. That lies on the side of the tap which led here, so that a
 * second tap, however slow, confirms nothing.
 * @param {{onCancel: () => void, children: unknown}} props
 */
export function Confirmation({ onCancel, children }) {
  const [left] = useState(tappedAt < innerWidth / 2);
  const cancel = html`<button onClick=${onCancel}>${say("cancel")}</button>`;
  return html`<div class="confirmation">${left && cancel}<div>${children}</div>${!left && cancel}</div>`;
}
