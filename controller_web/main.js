import { App } from "./app.js";
import { followBack, offerBack } from "./back.js";
import { openLink } from "./link.js";
import { loadSeated } from "./loader.js";
import { loadArt } from "./pictures.js";
import { withShields } from "./shields.js";
import { wakeSpeakerOnTaps } from "./speaker.js";
import { changes, state } from "./state.js";
import { html, render } from "./vendor/htm-preact.js";
import { loadLanguage, preferredLanguage } from "./words.js";

const USUALLY_CONNECTED = 500; // milliseconds. Until then, drawing "Connecting" would only delay the join screen

function draw() {
  if (state.view?.me.id !== undefined) loadSeated();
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

async function startDrawing() {
  try {
    await Promise.all([loadArt("join"), loadLanguage(preferredLanguage())]);
  } catch {
    setTimeout(startDrawing, 1000);
    return;
  }
  document.addEventListener("touchstart", () => {}, { passive: true }); // iOS shows :active only with this
  wakeSpeakerOnTaps();
  followBack();
  changes.addEventListener("change", draw);
  if (state.link === "connecting") setTimeout(draw, USUALLY_CONNECTED);
  else draw();
}

openLink();
startDrawing();
