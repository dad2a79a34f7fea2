// What a player must not miss, worked out from the views. A message stays until it is read, even
// through a reload. The page also remembers its place, to tell what happened while it was closed.

import { recallJson, rememberJson, state, update } from "./state.js";
import { everyone, isHost, playerById } from "./view.js";

/** These are about the cards in hand, so they lapse with the deal. @type {MessageTopic[]} */
const OF_THE_DEAL = ["penalty", "challenge"];

/** @type {Place | null} */
let place = null;
let leaving = false;

/** A place that is given up on purpose needs no message. @param {boolean} asked */
export function noteLeaving(asked) {
  leaving = asked;
}

/** Another tab may have had the seat since this one last heard from the car. */
export function recallMessages() {
  place = recallJson("place");
  state.messages = recallJson("messages") ?? [];
}

/** It doesn't redraw, since its callers go on to. @param {Message[]} messages */
function keep(messages) {
  if (JSON.stringify(messages) !== JSON.stringify(state.messages)) rememberJson("messages", messages);
  state.messages = messages;
}

/** The newest two, since more would crowd out the game. */
export const shownMessages = () => state.messages.slice(-2);

/** @param {(message: Message) => boolean} [applies] To which of those shown. */
export function markRead(applies = () => true) {
  const read = shownMessages().filter(applies);
  if (read.length === 0) return;
  keep(state.messages.filter((message) => !read.includes(message)));
  update();
}

/** It replaces an older one on its topic. @param {MessageTopic} topic @param {string} key @param {Message["values"]} [values] */
export function tell(topic, key, values) {
  keep([...state.messages.filter((message) => message.topic !== topic), { topic, key, values }]);
}

/** @param {Place | null} now */
function notePlace(now) {
  if (JSON.stringify(now) !== JSON.stringify(place)) rememberJson("place", now);
  place = now;
}

/** @param {PhoneView | null} view Null if the head unit has turned this phone away. */
export function losePlace(view) {
  if (!place) return;
  keep([]);
  if (leaving) leaving = false;
  else if (place.kiosk) tell("place", "told.seen_off");
  else if (view?.room.code === place.code) {
    const heir = playerById(view, place.id);
    tell("place", heir && !heir.leaving ? "told.claimed" : "told.removed");
  }
  notePlace(null);
}

/** @param {PhoneView} view @param {News[]} news */
export function noteView(view, news) {
  const { me, room } = view;
  if (me.id === undefined) return losePlace(view);
  const before = place?.id === me.id && place.code === room.code ? place : null;
  const now = {
    code: room.code,
    kiosk: room.kiosk,
    id: me.id,
    host: isHost(view),
    waiting: me.seat === undefined,
    covered: me.covered_moves ?? 0,
    timedOut: me.timed_out_moves ?? 0,
  };
  const newDeal = view.phase === "lobby" || news.some(({ kind }) => kind === "deal");
  const lapsed = (/** @type {Message} */ { topic }) =>
    !before || (newDeal && OF_THE_DEAL.includes(topic)) || (topic === "host" && !now.host);
  keep(state.messages.filter((message) => !lapsed(message)));

  const alone = everyone(view).every((player) => player.bot || player.id === me.id);
  if (now.host && (before ? !before.host : !alone)) tell("host", "told.host");
  if (before?.waiting && !now.waiting && view.table) tell("place", "told.dealt_in");
  if (now.covered > (before?.covered ?? 0)) tell("stand_in", "told.covered");
  else if (now.timedOut > (before?.timedOut ?? 0)) tell("stand_in", "told.timed_out");
  for (const item of news) tellOfCards(view, item);
  notePlace(now);
}

/** @param {PhoneView} view @param {News} news */
function tellOfCards({ me, room }, { kind, seat, target, cards, cause }) {
  if (kind === "challenge_lost" && target === me.seat) {
    tell("challenge", "told.played_fair", { name: room.players[seat ?? 0].name });
  }
  if (!cause || seat !== me.seat) return;
  const name = room.players[(cause.kind === "challenge_lost" ? cause.target : cause.seat) ?? 0].name;
  tell("penalty", `told.${cause.card ? "card" : cause.kind}`, { name, card: cause.card, count: cards });
}
