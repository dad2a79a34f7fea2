// What shows instead of the game. None of these is given a view.

import { html } from "../html.js";
import { connect } from "../link.js";
import { icon } from "../pictures.js";
import { state } from "../state.js";
import { say } from "../words.js";

// A family that has parked shouldn't be told to park.
const OWN_TITLES = ["off", "resting", "running", "unproven"];

/** @param {{reason: string, carOff: boolean}} props */
export function Locked({ reason, carOff }) {
  const cause = carOff ? "off" : reason;
  const title = OWN_TITLES.includes(cause) ? `lock.${cause}.title` : "lock.title";
  // Any phone that connects has the head unit ask the car again.
  const wake = html`<button class="primary" onClick=${() => connect()}>${say("lock.wake")}</button>`;
  return html`<main class="standby locked" tabindex="-1">
    <div class="emblem">${icon("park")}</div>
    <div role="alert"><h2>${say(title)}</h2> <p>${say(`lock.${cause}`)}</p></div>
    ${reason === "resting" && wake}
    <p class="small">${say("lock.kept")}</p>
  </main>`;
}

export function Connecting() {
  return html`<main class="standby connecting" tabindex="-1">
    <div class="emblem">${icon("signal")}</div>
    <div role="status">
      <h2>${say(state.link === "lost" ? "link.lost" : "link.connecting")}</h2>
      <p>${say(state.turnedAway ? `refusal.${state.turnedAway}` : "link.hint")}</p>
    </div>
    ${state.link === "lost" && html`<p class="small">${say("link.hidden")}</p>`}
  </main>`;
}

export function Replaced() {
  return html`<main class="standby" tabindex="-1">
    <div class="emblem">${icon("leave")}</div>
    <div role="alert"><h2>${say("refusal.replaced")}</h2></div>
    <button class="primary" onClick=${() => connect()}>${say("link.here")}</button>
  </main>`;
}
