// How to play, in pictures. The cards in it are examples, and nobody's hand.

import { html, useEffect, useState } from "../html.js";
import { avatar, icon, picture } from "../pictures.js";
import { speak } from "../speech.js";
import { closeSheet, draft, recall, remember, update } from "../state.js";
import { playerById } from "../view.js";
import { COLORS, say } from "../words.js";
import { hintSwitch, speechSwitch } from "./aids.js";

/** @param {string} name @param {"fits" | "misfits"} [verdict] */
const card = (name, verdict) =>
  html`<span class="example ${verdict ?? ""}">${picture(`card/${name}`)}${verdict && icon(verdict === "fits" ? "check" : "close")}</span>`;

/** @param {unknown[]} before @param {unknown[]} after */
const leadsTo = (before, after) => html`${before}${icon("next")}${after}`;

/** By the key of each one's caption. @type {Record<string, (player?: PlayerView) => unknown>} */
const STEPS = {
  "how.match": () => leadsTo([card("R7")], [card("R2", "fits"), card("B7", "fits"), card("G4", "misfits")]),
  "how.draw": () =>
    html`${card("R7")}<i />${leadsTo([card("G4", "misfits"), card("Y1", "misfits")], [card("back")])}`,
  "how.wild": () =>
    leadsTo(
      [card("W", "fits")],
      [html`<span class="suits">${Object.values(COLORS).map((color) => picture(`suit/${color}`))}</span>`],
    ),
  "how.call": () => leadsTo([card("B8", "fits"), card("B3")], [html`<b class="uno">${say("play.uno")}</b>`]),
  "how.win": (player) =>
    leadsTo(
      [card("B3", "fits")],
      [html`<span class="winners">${player && avatar(player, true)}${icon("crown")}</span>`],
    ),
};

/** @param {ViewProps} props */
export function Tutorial({ view }) {
  const [reached, setStep] = draft("step", 0);
  const keys = Object.keys(STEPS).filter(
    (key) => key !== "how.call" || view.room.rules.uno_penalty !== "none",
  );
  const step = Math.min(reached, keys.length - 1); // the host may change the rules meanwhile
  const [caption, last] = [say(keys[step]), step === keys.length - 1];
  useEffect(() => speak(caption), [caption]);
  return html`<div key=${step} class="lesson" aria-hidden="true">${STEPS[keys[step]](playerById(view, view.me.id))}</div>
    <p class="caption" role="status">${caption}</p>
    <div class="steps">
      <button aria-label=${say("tutorial.back")} disabled=${step === 0} onClick=${() => setStep(step - 1)}>${icon("back")}</button>
      <span class="dots" aria-hidden="true">${keys.map((_, at) => html`<i class=${at === step ? "here" : ""} />`)}</span>
      <button class="primary" aria-label=${say(last ? "tutorial.done" : "tutorial.next")}
        onClick=${last ? closeSheet : () => setStep(step + 1)}>${icon(last ? "check" : "next")}</button>
    </div>
    <div class="list">${speechSwitch(caption)}${hintSwitch()}</div>`;
}

/** It stands out in a browser's first lobby. */
export function TutorialButton() {
  const [first] = useState(!recall("tutorial"));
  useEffect(() => remember("tutorial", "offered"), []);
  return html`<button class="row offer ${first ? "first" : ""}" aria-haspopup="dialog" onClick=${() => update({ sheet: "tutorial" })}>
    ${first ? picture("preset/junior") : icon("help")}${say("sheet.tutorial")}</button>`;
}
