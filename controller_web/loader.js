// What only a player needs is loaded once someone starts to join, so that the join screen comes sooner.

import { ask, enter } from "./link.js";
import { loadArt } from "./pictures.js";
import { state, storageWorks, update } from "./state.js";

// Milliseconds
const PATIENCE = 8000;
const RETRY = 1000;

/** @type {Promise<void> | null} */
let loaded = null;
let broken = false;
let awaited = false;

/** It settles only if all goes well. Otherwise the page starts afresh. */
export function loadSeated() {
  loaded ??= new Promise((done) => {
    const giveUp = () => {
      broken = true;
    };
    const mending = setInterval(mend, RETRY);
    setTimeout(giveUp, PATIENCE);
    Promise.all([import("./seated.js"), loadStyles(), loadArt("seated")]).then(([seated]) => {
      clearInterval(mending);
      update({ seated });
      done();
    }, giveUp);
  });
  return loaded;
}

function loadStyles() {
  return new Promise((onload, onerror) => {
    const href = "/static/styles/seated.css";
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror });
    document.head.append(link);
  });
}

/**
 * A browser remembers a failed import until the page is reloaded. That waits until nobody is typing, and
 * until the head unit answers, or the browser's own error page would take this one's place.
 */
async function mend() {
  const needed = awaited || state.view?.me.id !== undefined;
  if (broken && needed && (await ask("check")).ok && !state.seated) location.reload();
}

/** Without storage a reload would lose the place, so there the load comes first. @type {typeof enter} */
export async function loadAndEnter(type, fields) {
  const loading = loadSeated();
  awaited = !storageWorks();
  if (awaited) await loading;
  return enter(type, fields);
}
