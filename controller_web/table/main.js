// The table in a browser. The head unit draws every picture; this page only puts them in their places.
// These are its own buttons, none of which reaches the game.

import { openLink } from "./link.js";
import { allowSound, isAudible, mute } from "./sound.js";

const IDLE_AFTER = 6000; // milliseconds until the buttons leave the table to itself

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

function wireControls() {
  wireSound(byId("sound"));
  wireFullScreen(byId("full-screen"));
  wireCodeForm();
  hideWhenIdle();
}

/** @param {HTMLElement} button */
function wireSound(button) {
  button.addEventListener("click", () => mute(isAudible()));
  const allow = () => {
    allowSound();
    byId("sound-hint").hidden = true;
    button.setAttribute("aria-pressed", String(isAudible()));
  };
  // On `main`, since Safari reports no tap on a part of the page that listens for none.
  document.querySelector("main")?.addEventListener("click", allow);
}

/** Safari before 16.4 has only the prefixed names, and an iPhone has none. @param {HTMLElement} button */
function wireFullScreen(button) {
  const page = document.documentElement;
  const enter = page.requestFullscreen ?? page.webkitRequestFullscreen;
  const exit = document.exitFullscreen ?? document.webkitExitFullscreen;
  const isFull = () => Boolean(document.fullscreenElement ?? document.webkitFullscreenElement);
  button.hidden = !enter;
  button.addEventListener("click", () => (isFull() ? exit.call(document) : enter.call(page)));
  for (const change of ["fullscreenchange", "webkitfullscreenchange"]) {
    document.addEventListener(change, () => button.setAttribute("aria-pressed", String(isFull())));
  }
}

function wireCodeForm() {
  document.forms[0].addEventListener("submit", (event) => {
    event.preventDefault();
    const code = document.querySelector("input")?.value.replace(/[^a-z\d]/gi, "");
    if (code) location.assign(`/${code.toUpperCase()}/table`);
  });
}

function hideWhenIdle() {
  let timer = 0;
  const wake = () => {
    document.body.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => document.body.classList.add("idle"), IDLE_AFTER);
  };
  for (const sign of ["pointerdown", "pointermove", "keydown"]) addEventListener(sign, wake);
  wake();
}

wireControls();
openLink();
