// Starts the page: it loads what each screen needs, and redraws after every change.

import { App } from "./app.js";
import { endLook } from "./commands.js";
import { html, render } from "./html.js";
import { openLink } from "./link.js";
import { addArt, loadArt } from "./pictures.js";
import { withShields } from "./shields.js";
import { wakeSpeakerOnTaps } from "./speaker.js";
import { changes, closeSheet, state, update } from "./state.js";
import { loadTexts, startLanguage } from "./words.js";

// Milliseconds
const USUALLY_CONNECTED = 1000; // until then, drawing "Connecting" would only delay the join screen
const LOAD_TIMEOUT = 8000;
const RETRY = 1000;

/** What the head unit has put into the page for the join screen. */
function takeInlay() {
  const inlay = /** @type {HTMLElement} */ (document.getElementById("start"));
  inlay.remove();
  return JSON.parse(inlay.textContent);
}

async function startDrawing() {
  try {
    await startLanguage(language, texts);
  } catch {
    setTimeout(startDrawing, RETRY);
    return;
  }
  document.addEventListener("touchstart", () => {}, { passive: true }); // iOS shows :active only with this
  wakeSpeakerOnTaps();
  addEventListener("popstate", goBack);
  changes.addEventListener("change", draw);
  if (state.link === "connecting") setTimeout(draw, USUALLY_CONNECTED);
  else draw();
}

function draw() {
  if (loadAttempts === 0 && (state.joining || state.view?.me.id !== undefined)) loadSeated();
  const focused = document.activeElement;
  withShields(() => render(html`<${App} />`, document.body));
  offerBack();
  // A played card takes the focus with it, which would send a keyboard or screen reader back to the top.
  const gone = focused && (!focused.isConnected || focused.matches(":disabled"));
  if (gone && [focused, document.body].includes(document.activeElement ?? focused)) {
    const home = ["[role=dialog]", ".hand", "main"]
      .map((place) => document.querySelector(place))
      .find(Boolean);
    if (home instanceof HTMLElement) home.focus({ preventScroll: true });
  }
}

let [loadAttempts, nextAttempt] = [0, 0];

/** What only a player needs is loaded once someone starts to join, so that the join screen comes sooner. */
async function loadSeated() {
  if (state.seated) return;
  loadAttempts += 1;
  retryLoadingIn(LOAD_TIMEOUT);
  try {
    // A browser remembers a failed import, so each attempt has an address of its own.
    /** @type {Promise<typeof import("./seated.js")>} */
    const script = import(`/static/seated.js?attempt=${loadAttempts}`);
    const styles = loadStyles("/static/styles/seated.css");
    const [seated] = await Promise.all([script, styles, loadArt(), loadTexts("seated")]);
    if (state.seated) return; // another attempt was quicker
    seated.startListening();
    update({ seated });
  } catch {
    retryLoadingIn(RETRY);
  }
}

/** @param {number} delay */
function retryLoadingIn(delay) {
  clearTimeout(nextAttempt);
  nextAttempt = setTimeout(loadSeated, delay);
}

/** @param {string} href */
function loadStyles(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  return new Promise((onload, fail) => {
    const onerror = () => fail(link.remove());
    document.head.append(Object.assign(link, { onload, onerror }));
  });
}

/**
 * Adds a step to the history for Back to take. If a button closes the sheet, the step serves the next one.
 */
function offerBack() {
  const gameIsCovered = state.sheet ?? state.picking ?? state.reveal;
  if (gameIsCovered && !history.state) history.pushState("covered", "");
}

/** The browser's Back closes what lies over the game before it leaves the page. */
function goBack() {
  if (history.state) return; // it was Forward
  if (state.sheet) closeSheet();
  else if (state.picking) update({ picking: null });
  else if (state.reveal) endLook();
  else history.back();
}

openLink();
const { art, language, texts } = takeInlay();
addArt(art);
startDrawing();
