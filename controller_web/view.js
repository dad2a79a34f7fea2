// Questions about a view: who is in the room, who plays on this phone, and whose turn it is.

/** @param {PhoneView} view */
export const everyone = ({ room }) => [...room.players, ...room.waiting];

/** @param {PhoneView} view @param {number | null | undefined} id */
export const playerById = (view, id) => everyone(view).find((player) => player.id === id);

/** Those who play on this phone. @param {PhoneView} view */
export const ownPlayers = (view) =>
  (view.me.shared?.players ?? [view.me]).flatMap(({ id }) => playerById(view, id) ?? []);

/** @param {PhoneView} view @param {number | null | undefined} id */
export const isOwn = (view, id) => ownPlayers(view).some((player) => player.id === id);

/** @param {PhoneView} view @param {number | null | undefined} seat */
export const isOwnSeat = (view, seat) => isOwn(view, view.room.players[seat ?? -1]?.id);

/**
 * Whether the player was handed to another phone while this one was away. This one may take them back.
 * @param {PhoneView} view @param {number} id
 */
export const wasTaken = (view, id) => !!view.me.taken?.includes(id);

/** Nobody is "you" on a shared phone. @param {PhoneView} view @param {PlayerView | undefined} player */
export const isYou = ({ me }, player) => !me.shared && !!player && player.id === me.id;

/** Whether reaching a score ends the match. @param {PhoneView} view */
export const hasTarget = ({ room, choices }, target = room.rules.target) =>
  target > 0 && target < choices.max_target;

/** Whether the player who has the phone was dealt in as a little one. @param {PhoneView | null} view */
export const isLittle = (view) => !!view?.table?.little.includes(view.me.seat ?? -1);

/** @param {PhoneView} view */
export const isHost = (view) => isOwn(view, view.room.host);

/** The player who must move, if they play on this phone. @param {PhoneView | null} view */
export function ownOnTurn(view) {
  const seat = view?.paused ? null : view?.table?.turn;
  return view && isOwnSeat(view, seat) ? view.room.players[seat ?? -1] : undefined;
}

/** Clockwise from one's own. @param {PhoneView} view */
export function otherSeats({ room: { players }, me: { seat: mine = -1 } }) {
  return players.map((_, step) => (mine + 1 + step) % players.length).filter((seat) => seat !== mine);
}

/** The trim, backs and mood of a deck that has its own. @param {PhoneView} view @returns {DeckLook | undefined} */
export function lookOf({ room: { rules }, table }) {
  if (rules.deck === "two_sided") return table?.side ?? "day";
  return rules.deck === "ruthless" ? rules.deck : undefined;
}

/** @param {PhoneView | null} view */
export const isMyTurn = (view) => !!view?.table && !view.paused && view.table.turn === view.me.seat;
