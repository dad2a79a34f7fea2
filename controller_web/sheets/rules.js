// The rules in force: the host changes them in the lobby, and anyone may read them.

import { send } from "../commands.js";
import { html } from "../html.js";
import { icon, picture } from "../pictures.js";
import { hasTarget, isHost } from "../view.js";
import { say } from "../words.js";
import { fact, select, toggle } from "./settings.js";

/** A command may have set a number that isn't offered. @param {number} inForce @param {number[]} offered */
const including = (inForce, offered) => [...new Set([...offered, inForce])].sort((a, b) => a - b);

const timerName = (/** @type {number} */ count) =>
  say(count ? "rule.timer.seconds" : "rule.timer.none", { count });

/** @param {PhoneView} view @param {{target: number, minutes: number}} length */
export function lengthName(view, { target, minutes }) {
  if (!minutes) return say(target ? "rule.target.points" : "rule.target.none", { count: target });
  const also = hasTarget(view, target) ? ` ${say("length.or_points", { count: target })}` : "";
  return say("length.minutes", { count: minutes }) + also;
}

/** @param {RoomView} room @param {string} option */
const valueIn = (room, option) => room.rules[/** @type {keyof RuleOptions} */ (option)];

/** Those that differ from the standard rules. @param {PhoneView} view */
const changedOptions = ({ room, choices }) =>
  Object.values(choices.groups)
    .flat()
    .filter((option) => valueIn(room, option) !== choices.usual[option]);

/** @param {RoomView} room */
export const presetName = (room) => say(`preset.${room.preset ?? "custom"}`);

/** House rules go by their deck. @param {RoomView} room */
export function presetPicture({ preset, rules }) {
  const ofDeck = { full: "standard", numbers: "junior", ruthless: "ruthless", two_sided: "day_and_night" };
  return picture(`preset/${preset ?? ofDeck[rules.deck]}`);
}

/** @param {PhoneView} view */
export function rulesSummary(view) {
  const [count, { timer }] = [changedOptions(view).length, view.room];
  const parts = [count && say("rules.changed", { count }), timer && timerName(timer)];
  return parts.filter(Boolean).join(" · ");
}

/** @param {ViewProps} props */
export function Rules({ view }) {
  const { room, choices } = view;
  const open = isHost(view) && view.phase === "lobby";
  const changed = changedOptions(view);
  const group = (
    /** @type {[string, string[]]} */ [heading, options],
  ) => html`<h3>${say(`group.${heading}`)}</h3>
    <div class="list">${options.map((option) => rule(view, option, open))}${heading === "turn" && timer(view, open)}
      ${heading === "winning" && open && targetChoice(view)}</div>`;
  const inForce = html`<div class="in-force">${presetPicture(room)}
      <div><h3>${presetName(room)}</h3><p>${say("rules.basics")}</p></div></div>
    <div class="list">${lengthFact(view)}${changed.map((option) => rule(view, option, false))}${room.timer > 0 && timer(view, false)}</div>`;
  return html`${open ? otherPresets(view) : inForce}
    <details class="single-rules">
      <summary class="row setting">${icon("rules")}<span class="grow"><b>${say("rules.single")}</b> <small>
        ${changed.length ? say("rules.changed", { count: changed.length }) : say("rules.unchanged")}</small></span></summary>
      ${Object.entries(choices.groups).map(group)}
    </details>`;
}

/** @param {RoomView} room @param {string} preset */
export function presetChoice(room, preset) {
  const kept = room.target_chosen ? { target: room.rules.target } : undefined;
  return html`<label class="preset ${preset}">
    <input type="radio" name="preset" aria-label=${say(`preset.${preset}`)} aria-describedby="about-${preset}" checked=${preset === room.preset}
      onClick=${() => send("set_rules", { preset, options: kept })} />
    <span>${picture(`preset/${preset}`)}
      <span><b>${say(`preset.${preset}`)}</b> <small id="about-${preset}">${say(`preset.${preset}.about`)}</small></span></span>
  </label>`;
}

/** The lobby itself has the games. @param {PhoneView} view */
function otherPresets({ room, choices }) {
  const others = choices.presets.filter((preset) => !choices.games.includes(preset));
  return html`<div class="presets pictured" role="radiogroup" aria-label=${say("rules.presets")}>${others.map((preset) => presetChoice(room, preset))}</div>`;
}

/** @param {PhoneView} view @param {string} option @param {boolean} open */
function rule({ room, choices }, option, open) {
  const [id, value] = [`rule.${option}`, valueIn(room, option)];
  const about = say(typeof value === "string" ? `${id}.${value}.about` : `${id}.about`);
  const details = { about, changed: value !== choices.usual[option] };
  const set = (/** @type {string | number | boolean} */ chosen) =>
    send("set_rules", { options: { [option]: chosen } });
  const name = (/** @type {string | number | boolean} */ each) =>
    each && typeof each === "number"
      ? String(each)
      : say(each === true ? "rule.on" : each ? `${id}.${each}` : "rule.off");
  if (!open) return fact(say(id), name(value), details);
  if (typeof value === "boolean") return toggle(id, value, set, details);
  return select(id, value, choices.options[option], name, set, details);
}

/** @param {PhoneView} view */
function lengthFact(view) {
  const { target } = view.room.rules;
  const minutes = view.table?.seconds_left === null ? 0 : view.room.minutes;
  return fact(say("length.title"), lengthName(view, { target, minutes }), {
    about: howItEnds(view, minutes > 0),
  });
}

/** @param {PhoneView} view @param {boolean} timed */
export function howItEnds(view, timed) {
  const { scoring, target } = view.room.rules;
  const ends = [hasTarget(view) && say(`results.${scoring}`, { target }), timed && say("results.timed")];
  return ends.filter(Boolean).join(" ");
}

/** @param {PhoneView} view */
function targetChoice(view) {
  const { room, choices } = view;
  const targets = including(room.rules.target, choices.targets);
  const name = (/** @type {number} */ target) =>
    lengthName(view, { target, minutes: target === choices.max_target ? room.minutes : 0 });
  return select("length.score", room.rules.target, targets, name, (target) =>
    send("set_rules", { options: { target } }),
  );
}

/** @param {PhoneView} view @param {boolean} open */
function timer({ room, choices }, open) {
  const details = { about: say("rule.timer.about"), changed: room.timer > 0 };
  if (!open) return fact(say("rule.timer"), timerName(room.timer), details);
  const timers = including(room.timer, choices.timers);
  return select(
    "rule.timer",
    room.timer,
    timers,
    timerName,
    (timer) => send("set_rules", { timer }),
    details,
  );
}
