// Everything that the page says, in the chosen language.

import { recall, remember, update } from "./state.js";
import { playerById } from "./view.js";

export const LANGUAGES = { en: "English", de: "Deutsch", nl: "Nederlands", fr: "Français", es: "Español" };

/** @type {Record<string, Color | undefined>} */
export const COLORS = { R: "red", Y: "yellow", G: "green", B: "blue" };

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** By language, the texts that are here so far. @type {Record<string, Record<string, string | string[]>>} */
const catalogs = {};
export let language = "en";

function preferredLanguage() {
  const wanted = [recall("language") ?? "", ...navigator.languages].map((tag) => tag.split("-")[0]);
  return wanted.find((tag) => Object.keys(LANGUAGES).includes(tag)) ?? "en";
}

/**
 * The page comes with the join screen's texts, in the language that the head unit took for the browser's.
 * @param {string} given @param {typeof catalogs[string]} texts
 */
export async function startLanguage(given, texts) {
  catalogs[given] = texts;
  document.documentElement.lang = language = preferredLanguage();
  if (language !== given) await loadTexts("join");
}

/** @param {"join" | "seated"} part */
export async function loadTexts(part, tag = language) {
  const texts = await (await fetch(`/static/texts/${part}/${tag}.json`)).json();
  catalogs[tag] = { ...catalogs[tag], ...texts };
}

/** @param {string} tag */
export async function switchLanguage(tag) {
  await Promise.all([loadTexts("join", tag), loadTexts("seated", tag)]);
  document.documentElement.lang = language = tag;
  remember("language", tag);
  update();
}

/** `count` picks the plural form. @param {string} key @param {Record<string, unknown>} [values] */
export function say(key, values = {}) {
  let text = catalogs[language][key];
  if (text === undefined) {
    console.error(`No text for ${key}`);
    return key;
  }
  if (Array.isArray(text)) {
    text = text[new Intl.PluralRules(language).select(Number(values.count)) === "one" ? 0 : 1];
  }
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    const value = String(values[name] ?? "");
    return RIGHT_TO_LEFT.test(value) ? `\u2068${value}\u2069` : value; // or it would reorder the sentence
  });
}

/** @param {string} card */
export function cardName(card) {
  const color = COLORS[card[0]];
  return color && /\d/.test(card[1]) ? say(`card.${color}`, { number: card[1] }) : say(`card.${card}`);
}

/**
 * On a shared phone, a text says whom it is for.
 * @param {PhoneView | null} view @param {number | undefined} id @param {string} text
 */
export function addressed(view, id, text) {
  const name = view?.me.shared && playerById(view, id)?.name;
  return name ? say("shared.to", { name, text }) : text;
}

/** For someone without a seat. @param {PhoneView} view */
export const waitingWords = (view, id = view.me.id) =>
  addressed(
    view,
    id,
    say(`watch.${playerById(view, id)?.waits ?? "table_full"}`, { count: view.room.most_seats }),
  );

/** Why the match stands still. @param {PhoneView} view */
export const pausedWords = ({ paused, room }) =>
  say(paused === "restarted" && room.moves_lost ? "paused.damaged" : `paused.${paused}`);
