// The rules in force: the host changes them in the lobby, and anyone may read them.

import { send } from "../link.js";
import { html } from "../vendor/htm-preact.js";
import { isHost } from "../view.js";
import { say } from "../words.js";

const targetName = (/** @type {number} */ count) =>
  say(count ? "rule.target.points" : "rule.target.none", { count });
const timerName = (/** @type {number} */ count) =>
  say(count ? "rule.timer.seconds" : "rule.timer.none", { count });

/** @param {RoomView} room */
export const presetName = (room) => say(`preset.${room.preset ?? "custom"}`);

/** @param {RoomView} room */
export const rulesSummary = (room) =>
  targetName(room.rules.target) + (room.timer ? ` · ${timerName(room.timer)}` : "");

/** @param {Seen} props */
export function Rules({ view }) {
  const { room, choices } = view;
  const { target, ...options } = room.rules;
  const open = isHost(view) && view.phase === "lobby";
  /** @param {Commands["set_rules"]} change */
  const set = (change) => send("set_rules", change);

  /**
   * @template {string | number} Value
   * @param {string} option @param {Value} value @param {Value[]} values @param {(value: Value) => string} name
   */
  const choice = (option, value, values, name) => {
    const id = `rule.${option}`;
    const choose = (/** @type {Event & {currentTarget: HTMLSelectElement}} */ event) => {
      const chosen = values[event.currentTarget.selectedIndex];
      set(option === "timer" ? { timer: Number(chosen) } : { options: { [option]: chosen } });
    };
    const about = say(option in choices.options ? `${id}.${value}.about` : `${id}.about`);
    if (!open) return fact(say(id), name(value), about);
    return html`<div class="row setting choice">
      <label class="grow" for=${id}>${say(id)}</label>
      <select id=${id} value=${value} onChange=${choose} aria-describedby="${id}.about">
        ${values.map((each) => html`<option value=${each}>${name(each)}</option>`)}</select>
      <small id="${id}.about">${about}</small>
    </div>`;
  };
  /** @param {[string, string | number | boolean]} entry */
  const rule = ([option, value]) => {
    const id = `rule.${option}`;
    if (typeof value !== "boolean")
      return choice(option, value, choices.options[option].map(String), (each) => say(`${id}.${each}`));
    if (open) return toggle(id, value, (on) => set({ options: { [option]: on } }));
    return value && fact(say(id), say("rule.on"), say(`${id}.about`));
  };
  const kept = room.target_chosen ? { target } : undefined;
  const preset = (/** @type {string} */ preset) => html`<label class="preset">
    <input type="radio" name="preset" checked=${preset === room.preset} onClick=${() => set({ preset, options: kept })} />
    <span><b>${say(`preset.${preset}`)}</b> <small>${say(`preset.${preset}.about`)}</small></span>
  </label>`;
  const presets = html`<div class="presets" role="radiogroup" aria-label=${say("rules.presets")}>${choices.presets.map(preset)}</div>`;
  return html`${open ? presets : html`<p>${say("rules.basics")}</p>`}
    <h3>${presetName(room)}</h3>
    <div class="list">
      ${choice("target", target, including(choices.targets, target), targetName)}
      ${choice("timer", room.timer, including(choices.timers, room.timer), timerName)}
      ${Object.entries(options).map(rule)}
    </div>`;
}

/** The head unit's settings may hold any number. @param {number[]} usual @param {number} value */
const including = (usual, value) => [...new Set([...usual, value])].sort((a, b) => a - b);

/** @param {string} title @param {string} value @param {string} about */
function fact(title, value, about) {
  return html`<div class="row setting choice"><b class="grow">${title}</b> <em>${value}</em> <small>${about}</small></div>`;
}

/** @param {string} id A catalog key. @param {boolean} on @param {(on: boolean) => void} onChange */
export function toggle(id, on, onChange) {
  return html`<label class="row setting">
    <span class="grow"><b id=${id}>${say(id)}</b> <small id="${id}.about">${say(`${id}.about`)}</small></span>
    <input type="checkbox" role="switch" checked=${on} aria-labelledby=${id} aria-describedby="${id}.about"
      onChange=${(/** @type {Typing} */ event) => onChange(event.currentTarget.checked)} />
  </label>`;
}
