// How to play, in pictures. The cards in it are examples, and nobody's hand.

import { back, face } from "../cards.js";
import { html, useEffect, useState } from "../html.js";
import { avatar, icon, picture } from "../pictures.js";
import { speak } from "../speech.js";
import { closeSheet, draft, recall, remember, update } from "../state.js";
import { playerById } from "../view.js";
import { COLORS, say } from "../words.js";
import { hintSwitch, speechSwitch } from "./aids.js";

/** @param {unknown[]} before @param {unknown[]} after */
const leadsTo = (before, after) => html`${before}${icon("next")}${after}`;

/** Each one's caption and picture, for the deck and the rules in force. @param {PhoneView} view */
function lessons(view) {
  const { deck, stacking, answers, seven_zero, knockout, uno_penalty } = view.room.rules;
  const [player, ruthless, twoSided] = [
    playerById(view, view.me.id),
    deck === "ruthless",
    deck === "two_sided",
  ];
  /** @param {unknown} image @param {"fits" | "misfits"} [verdict] */
  const example = (image, verdict) =>
    html`<span class="example ${verdict ?? ""}">${image}${verdict && icon(verdict === "fits" ? "check" : "close")}</span>`;
  /** @param {string} name @param {"fits" | "misfits"} [verdict] @param {DeckLook} [side] */
  const card = (name, verdict, side = twoSided ? "day" : undefined) =>
    example(face(view, name, "", side), verdict);
  const night = (/** @type {string} */ name) => card(name, undefined, "night");
  const cards = (/** @type {string} */ names) => names.split(" ").map((name) => card(name));
  const suits = html`<span class="suits">${Object.values(COLORS).map((color) => picture(`suit/${color}`))}</span>`;
  const pile = example(back(view));
  const me = html`<span class="winners">${player && avatar(player)}</span>`;

  /** @type {(false | [string, unknown])[]} */
  const all = [
    ["how.match", leadsTo([card("R7")], [card("R2", "fits"), card("B7", "fits"), card("G4", "misfits")])],
    ["how.draw", html`${card("R7")}<i />${leadsTo([card("G4", "misfits"), card("Y1", "misfits")], [pile])}`],
    ["how.wild", leadsTo([card(ruthless ? "W6" : "W", "fits")], [suits])],
    ruthless &&
      stacking &&
      answers === "at_least" && [
        "lesson.stack",
        leadsTo([card("R+4")], [card("B+4", "fits"), card("W10", "fits"), card("RD", "misfits")]),
      ],
    ruthless && ["kind.A", leadsTo([card("GA")], cards("G2 G8 GS"))],
    ruthless && [
      "kind.WC",
      leadsTo([card("WC")], [card("Y1", "misfits"), card("B3", "misfits"), card("R8", "fits")]),
    ],
    ruthless && ["kind.WR4", leadsTo([card("WR4")], [suits])],
    twoSided && ["kind.F", leadsTo(cards("YF R2"), [night("G+5"), night("B8")])],
    twoSided && ["lesson.backs", html`${icon("look")}${["R3", "G+5", "WX"].map(night)}`],
    twoSided && [
      "kind.WX",
      leadsTo([night("WX")], [card("Y1", "misfits", "night"), card("R8", "fits", "night")]),
    ],
    (ruthless || twoSided) && ["kind.E", leadsTo([twoSided ? night("YE") : card("YE")], [me])],
    seven_zero && ["rule.seven_zero.about", html`${card("Y7")}${icon("swap")}${card("B0")}`],
    knockout > 0 && [
      "lesson.knockout",
      leadsTo([pile, html`<b class="gauge">${knockout}</b>`], [html`<span class="out">${me}</span>`]),
    ],
    uno_penalty !== "none" && [
      "how.call",
      leadsTo([card("B8", "fits"), card("B3")], [html`<b class="uno">${say("play.uno")}</b>`]),
    ],
    [
      "how.win",
      leadsTo(
        [card("B3", "fits")],
        [html`<span class="winners">${player && avatar(player, true)}${icon("crown")}</span>`],
      ),
    ],
  ];
  return all.filter((lesson) => !!lesson);
}

/** @param {ViewProps} props */
export function Tutorial({ view }) {
  const [reached, setStep] = draft("step", 0);
  const all = lessons(view);
  const step = Math.min(reached, all.length - 1); // the host may change the rules meanwhile
  const [key, scene] = all[step];
  const [caption, last] = [say(key, { count: view.room.rules.knockout }), step === all.length - 1];
  useEffect(() => speak(caption), [caption]);
  return html`<div key=${step} class="lesson" aria-hidden="true">${scene}</div>
    <p class="caption" role="status">${caption}</p>
    <div class="steps">
      <button aria-label=${say("tutorial.back")} disabled=${step === 0} onClick=${() => setStep(step - 1)}>${icon("back")}</button>
      <span class="dots" aria-hidden="true">${all.map((_, at) => html`<i class=${at === step ? "here" : ""} />`)}</span>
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
