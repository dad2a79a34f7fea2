// The art that the table draws too, and the page's own icons.

import { html } from "./html.js";
import { state } from "./state.js";
import { say } from "./words.js";

/** @type {Record<string, string>} */
const sources = {};

/** @param {Record<string, string>} art SVG, by name. */
export function addArt(art) {
  for (const [name, svg] of Object.entries(art)) {
    sources[name] = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  }
}

/** What only a player sees. The join screen's art comes with the page. */
export async function loadArt() {
  addArt(await (await fetch("/static/art/seated.json")).json());
}

/** @param {string} name @param {string} [alt] @param {DeckLook} [trim] For a card's face. */
export function picture(name, alt = "", trim) {
  const [kind, which] = name.split("/");
  const source = cutOfAnimals(kind, Number(which)) ?? { src: trim ? trimmed(name, trim) : sources[name] };
  return html`<img key=${name} class="art-${kind}" ...${source} alt=${alt} draggable=${false} />`;
}

/** Both in one SVG, so that a card stays one element. @param {string} name @param {DeckLook} trim */
function trimmed(name, trim) {
  const [open, close] = [/^.*?%3E/, "%3C%2Fsvg%3E"];
  sources[name + trim] ??= sources[name].replace(close, sources[`trim/${trim}`].replace(open, ""));
  return sources[name + trim];
}

/**
 * A browser makes a whole document of each SVG, so the join screen cuts its avatars from one.
 * @param {string} kind @param {number} number
 */
function cutOfAnimals(kind, number) {
  const { view } = state;
  if (kind !== "avatar" || Number.isNaN(number) || !view || view.me.id !== undefined) return null;
  const objectPosition = `${(100 * number) / (view.choices.avatars - 1)}%`;
  return { src: sources.animals, style: { objectFit: "cover", objectPosition } };
}

/** The name of a player's picture. @param {PlayerView} player */
export function faceOf({ name, avatar, bot, covered }, cheering = false) {
  if (bot && `bot/${name}` in sources) return `bot/${name}`;
  return bot || covered ? "avatar/bot" : `${cheering ? "cheer" : "avatar"}/${avatar}`;
}

/** A hat or a car of the trip's cup. Each is fetched when it is first shown. @param {string} name */
export const prize = (name) =>
  html`<img key=${name} class="art-${name.split("/")[0]}-prize" src="/static/art/${name}.svg" alt="" draggable=${false} />`;

/** @param {PlayerView} player */
export function avatar(player, cheering = false) {
  const { reaction, at } = (state.seated && state.reactions[player.id]) || {};
  const [hit, hat] = [at === player.id, player.wears.find((name) => name.startsWith("hat/"))];
  return html`<span class="avatar ${player.away ? "away" : ""} ${hit ? "hit" : ""}">
    ${picture(faceOf(player, cheering || hit))}
    ${state.seated && [hat && prize(hat), player.little && html`<i class="little">${icon("balloon")}</i>`]}
    ${reaction && picture(`reaction/${reaction}`)}
    ${hit && html`<b class="voice" aria-hidden="true">${say(player.bot ? "voice.bot" : `voice.${player.avatar}`)}</b>`}
  </span>`;
}

/** A name that is cut to fit keeps the number that tells twins apart. @param {{name: string}} player */
export function nameTag({ name }) {
  const [words, number] = name.split(/(?= \d\d?$)/);
  return html`<bdi class="name" translate=${false}><span>${words}</span>${number}</bdi>`;
}

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6 6 18",
  name: "M4 20h4L19 9l-4-4L4 16zm9-13 4 4",
  react: "M12 3a9 9 0 1 0 .01 0M8.5 14a4 4 0 0 0 7 0M9 9.5v.5m6-.5v.5",
  invite: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2v2h-2zm6 0v2m-6 4h2m3-1h1v1h-1z",
  rules: "M5 19V6a2 2 0 0 1 2-2h12v13H7a2 2 0 0 0 0 4h12M10 9h5",
  players: "M9 4a4 4 0 1 0 .01 0M2 21a7 6 0 0 1 14 0m1-16a4 4 0 0 1 0 6m2 5q3 2 3 5",
  add: "M9 4a4 4 0 1 0 .01 0M2 21a7 6 0 0 1 14 0m3-13v6m-3-3h6",
  swap: "M4 8h15l-4-4m5 12H5l4 4",
  look: "M2 12q10-14 20 0-10 14-20 0m10-3a3 3 0 1 0 .01 0",
  screen: "M3 5h18v12H3zm5 16h8",
  help: "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 3.5 2.3q-1 .5-1 1.7m0 3v.1",
  crown: "M5 19h14l2-11-5.5 4L12 5l-3.5 7L3 8z",
  balloon: "M12 2C4 2 4 14 12 16c8-2 8-14 0-14m0 14c-3 3 3 3 0 6",
  next: "M5 12h14m-6-6 6 6-6 6",
  back: "M19 12H5m6-6-6 6 6 6",
  check: "m5 13 4 4L19 7",
  pause: "M8 5v14m8-14v14",
  end: "M5 21V4h14l-3 4 3 5H5",
  leave: "M10 4H5v16h5m5-12 4 4-4 4m4-4H9",
  park: "M9 19V5h4a4 4 0 0 1 0 9H9",
  signal: "M2 9a15 15 0 0 1 20 0M6 13a9 9 0 0 1 12 0m-9 3.5a5 5 0 0 1 6 0M12 20v.1",
};

/** @typedef {keyof typeof ICONS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;
}
