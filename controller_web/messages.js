// What a player must not miss, worked out from the views. A message stays until it is read, even
// through a reload. The page also remembers its places, to tell what happened while it was closed.

import { html } from "htm/preact/standalone";
import { recallJson, rememberJson, state, update } from "./state.js";
import { everyone, isOwn, ownPlayers, playerById, wasTaken } from "./view.js";
import { addressed, cardName, say } from "./words.js";

/** These are about the cards in hand, so they lapse with the deal. @type {MessageTopic[]} */
const CARD_TOPICS = ["penalty", "challenge"];

/** One for each player on this phone. @type {Place[]} */
let places = [];
/** @type {Set<number>} */
const leaving = new Set();

/** A place that is given up on purpose needs no message. @param {number} id @param {boolean} asked */
export function noteLeaving(id, asked) {
  if (asked) leaving.add(id);
  else leaving.delete(id);
}

/** Another tab may have had the seat since this one last heard from the car. */
export function recallMessages() {
  places = [recallJson("place") ?? []].flat(); // a phone may hold a single one from the first release
  state.messages = recallJson("messages") ?? [];
}

/** It doesn't redraw: its callers do. @param {Message[]} messages */
function storeMessages(messages) {
  if (JSON.stringify(messages) !== JSON.stringify(state.messages)) rememberJson("messages", messages);
  state.messages = messages;
}

/**
 * On a covered shared phone, a message about a player's cards waits until they look at them.
 * @param {Message} message
 */
function isDue({ topic, player }) {
  const me = state.view?.me;
  if (!me?.shared?.cover || state.view?.phase !== "playing" || !CARD_TOPICS.includes(topic)) return true;
  return player === me.id && !me.shared.handing_over;
}

/** The newest two, since more would crowd out the game. */
export const shownMessages = () => state.messages.filter(isDue).slice(-2);

/** @param {(message: Message) => boolean} [applies] Picks among the messages shown. */
export function markRead(applies = () => true) {
  const read = shownMessages().filter(applies);
  if (read.length === 0) return;
  storeMessages(state.messages.filter((message) => !read.includes(message)));
  update();
}

/** It replaces an older one to the same player on its topic. @param {Message} message */
export function tell(message) {
  const { topic, player } = message;
  storeMessages([...state.messages.filter((old) => old.topic !== topic || old.player !== player), message]);
}

/** @param {Place[]} now */
function notePlaces(now) {
  if (JSON.stringify(now) !== JSON.stringify(places)) rememberJson("place", now);
  places = now;
}

/**
 * Whether the place went to another phone, and wasn't removed.
 * @param {PhoneView} view @param {Place} place
 */
const hasMoved = (view, { id }) => playerById(view, id)?.leaving === false;

/** For when the phone has no player left. @param {PhoneView | null} view Null if it was turned away. */
export function losePlace(view) {
  if (places.length === 0) return;
  storeMessages([]);
  const [place] = places.filter(({ id }) => !leaving.delete(id));
  if (place?.kiosk) tell({ topic: "place", key: "told.seen_off" });
  else if (place && view?.room.code === place.code) {
    tell({ topic: "place", key: hasMoved(view, place) ? "told.claimed" : "told.removed" });
  }
  notePlaces([]);
}

/** @param {PhoneView} view @param {News[]} news */
export function noteView(view, news) {
  if (view.me.id === undefined) return losePlace(view);
  const earlier = places.filter(({ code }) => code === view.room.code);
  const stayed = earlier.some(({ id }) => isOwn(view, id));
  const now = ownPlayers(view).map((player) => placeOf(view, player));
  const newDeal = view.phase === "lobby" || news.some(({ kind }) => kind === "deal");
  const lapsed = (/** @type {Message} */ { topic, player = view.me.id }) =>
    !stayed ||
    !isOwn(view, player) ||
    (newDeal && CARD_TOPICS.includes(topic)) ||
    (topic === "last_round" && view.phase !== "playing") ||
    (topic === "host" && player !== view.room.host);
  storeMessages(state.messages.filter((message) => !lapsed(message)));

  for (const place of earlier) {
    if (!stayed || isOwn(view, place.id) || leaving.delete(place.id)) continue;
    if (wasTaken(view, place.id)) continue; // it is asked whether to take the seat back
    const key = hasMoved(view, place) ? "told.moved" : "told.taken_off";
    tell({ topic: "place", key, values: { name: place.name } });
  }
  for (const place of now) {
    const before = earlier.find(({ id }) => id === place.id);
    tellOfPlace(view, place, before);
  }
  for (const item of news) tellOfCards(view, item);
  for (const { kind, player } of news) {
    const name = playerById(view, player)?.name;
    const knowsAlready = isOwn(view, player) || earlier.some(({ id }) => id === player);
    if ((kind === "hand_over" || kind === "take_back") && !knowsAlready) {
      tell({ topic: "hand_over", key: `event.${kind}`, values: { name } });
    }
  }
  notePlaces(now);
}

/** @param {PhoneView} view @param {PlayerView} player @returns {Place} */
function placeOf({ me, room }, { id, name }) {
  const counts = me.shared?.players.find((sharer) => sharer.id === id) ?? me;
  return {
    code: room.code,
    kiosk: room.kiosk,
    id,
    name,
    host: id === room.host,
    waiting: room.waiting.some((player) => player.id === id),
    covered: counts.covered_moves ?? 0,
    timedOut: counts.timed_out_moves ?? 0,
  };
}

/** @param {PhoneView} view @param {Place} now @param {Place} [before] */
function tellOfPlace(view, now, before) {
  const told = (/** @type {MessageTopic} */ topic, /** @type {string} */ key) =>
    tell({ topic, key, player: now.id });
  const alone = everyone(view).every((player) => player.bot || isOwn(view, player.id));
  if (now.host && (before ? !before.host : !alone)) told("host", "told.host");
  if (before?.waiting && !now.waiting && view.table) told("place", "told.dealt_in");
  if (now.covered > (before?.covered ?? 0)) told("stand_in", "told.covered");
  else if (now.timedOut > (before?.timedOut ?? 0)) told("stand_in", "told.timed_out");
}

/** @param {PhoneView} view @param {News} news */
function tellOfCards(view, { kind, seat = -1, target = -1, cards, cause }) {
  const { players } = view.room;
  if (kind === "challenge_lost" && isOwn(view, players[target]?.id)) {
    const values = { name: players[seat].name };
    tell({ topic: "challenge", key: "told.played_fair", values, player: players[target].id });
  }
  if (!cause || !isOwn(view, players[seat]?.id)) return;
  const name = players[(cause.kind === "challenge_lost" ? cause.target : cause.seat) ?? 0].name;
  const values = { name, card: cause.card, count: cards };
  tell({
    topic: "penalty",
    key: `told.${cause.card ? "card" : cause.kind}`,
    values,
    player: players[seat].id,
  });
}

/**
 * It is drawn even when empty, or a screen reader wouldn't announce a message that comes.
 * @param {{omit?: string}} props The key of a message that is already shown nearby.
 */
export function MessageBox({ omit }) {
  const shown = shownMessages().filter(({ key }) => key !== omit);
  const sentence = (/** @type {Message} */ { key, values, player }) =>
    addressed(state.view, player, say(key, { ...values, card: values?.card && cardName(values.card) }));
  return html`<div class="message" role="status">${
    shown.length > 0 &&
    html`<p>${shown.map(sentence).join(" ")}</p><button onClick=${() => markRead()}>${say("told.ok")}</button>`
  }</div>`;
}
