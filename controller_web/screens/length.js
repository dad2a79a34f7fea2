// The lobby's first question: how long the match should be.

import { html } from "htm/preact/standalone";
import { send } from "../link.js";
import { isHost } from "../view.js";
import { say } from "../words.js";

const USUAL_TARGET = 500;

/** @param {{target: number, minutes: number}} length */
function lengthName({ target, minutes }) {
  if (minutes) return say("length.minutes", { count: minutes });
  return say(target ? "rule.target.points" : "rule.target.none", { count: target });
}

/** @param {LengthView} length */
const estimate = (length) => say("length.about", { count: length.estimate });

/** @param {LengthView} length */
const choose = ({ target, minutes }) => send("set_rules", { options: { target }, minutes });

/** @param {Seen} props */
export function LengthChoice({ view }) {
  const { lengths, rules, minutes } = view.room;
  const chosen = lengths.find((length) => length.target === rules.target && length.minutes === minutes);
  if (!chosen) return null;
  const title = html`<h2 id="length">${say("length.title")}</h2>`;
  if (!isHost(view)) {
    return html`<section class="length"><div class="heading">${title}
      <p><b>${lengthName(chosen)}</b> <small>${estimate(chosen)}</small></p></div></section>`;
  }

  const scores = lengths.filter((length) => length.target && !length.minutes);
  const score = scores.includes(chosen) ? chosen.target : USUAL_TARGET;
  const offered = lengths.filter((length) => !scores.includes(length) || length.target === score);
  const chip = (/** @type {LengthView} */ length) => {
    const unit = length.minutes ? "length.unit" : length.target ? "length.points" : "length.round";
    return html`<label class="preset">
      <input type="radio" name="length" checked=${length === chosen} onClick=${() => choose(length)}
        aria-label="${lengthName(length)}, ${estimate(length)}" />
      <span aria-hidden="true"><b>${length.minutes || length.target || 1}</b> <small>${say(unit)}</small>
        <small class="estimate">${say("length.short", { count: length.estimate })}</small></span></label>`;
  };
  const otherScore = html`<select aria-label=${say("length.score")} value=${score}
    onChange=${(/** @type {Picking} */ event) => choose(scores[event.currentTarget.selectedIndex])}>
    ${scores.map((length) => html`<option value=${length.target}>${lengthName(length)} · ${say("length.short", { count: length.estimate })}</option>`)}</select>`;
  return html`<section class="length">
    <div class="heading">${title}${scores.includes(chosen) && otherScore}</div>
    <div class="chips" role="radiogroup" aria-labelledby="length">${offered.map(chip)}</div>
  </section>`;
}
