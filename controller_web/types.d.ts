// The messages to phones and browser tables. Written by scripts/make_types.py, and not to be edited.

type Protocol =
  PhoneView | Accepted | Invitation | Refusal | Checked | Clear | Outdated | TurnedAway | FrameMessage | Commands;

interface PhoneView {
  phase: "locked" | "lobby" | "playing" | "round_over" | "match_over";
  lock:
    | (
        | "starting"
        | "gear"
        | "brake"
        | "moving"
        | "invalid"
        | "silent"
        | "adapter"
        | "garbled"
        | "hung"
        | "restarted"
        | "unsupported"
        | "slow"
        | "running"
        | "unproven"
        | "resting"
        | "settling"
        | "ended"
      )
    | null;
  car_off: boolean;
  signal: "sim" | "can" | "log";
  simulated: boolean;
  paused: ("locked" | "restarted" | "asked" | "empty") | null;
  turn: number;
  room: RoomView;
  table: TableView | null;
  events: EventView[];
  me: PrivateView;
  choices: Choices;
}
/**
 * The part that seldom changes.
 */
interface RoomView {
  code: string;
  players: PlayerView[];
  waiting: PlayerView[];
  next_deal: number[];
  host: number | null;
  claims: number[];
  returning: number[][];
  closed: boolean;
  newcomer_host: boolean;
  controls: ("screen" | "terminal") | null;
  moves_lost: boolean;
  rules: RuleOptions;
  preset: string | null;
  target_chosen: boolean;
  timer: number;
  minutes: number;
  lengths: LengthView[];
  most_seats: number;
  pace: "slow" | "normal" | "fast";
  reactions: boolean;
  tally: CupView[];
  trip: TripView;
  kiosk: boolean;
  nicknames: boolean;
}
interface PlayerView {
  id: number;
  name: string;
  avatar: number;
  bot: ("easy" | "normal" | "hard") | null;
  away: boolean;
  covered: boolean;
  leaving: boolean;
  team: number | null;
  little: boolean;
  wears: string[];
  waits?: "next_round" | "next_match" | "seats_fixed" | "too_few_cards" | "table_full";
}
interface RuleOptions {
  wild_draw_four: "last_resort" | "no_color_match" | "challenge" | "any_time";
  draw: "one" | "until_playable";
  force_play: boolean;
  uno_penalty: "when_caught" | "automatic" | "none";
  stacking: boolean;
  seven_zero: boolean;
  jump_in: boolean;
  partners: boolean;
  scoring: "winner_collects" | "lowest_wins";
  target: number;
  hand_size: number;
  deck: "full" | "numbers" | "ruthless" | "two_sided";
  answers: "same" | "mixed" | "deflect" | "at_least";
  runs: boolean;
  plain_finish: boolean;
  knockout: number;
}
/**
 * What `set_rules` needs for a match of this length, and how long that is likely to take.
 */
interface LengthView {
  target: number;
  minutes: number;
  estimate: number;
}
/**
 * One person's part in the trip's cup.
 */
interface CupView {
  player: number | null;
  name: string;
  avatar: number;
  points: number;
  gained: number;
  wins: number;
  awards: {
    [k: string]: number;
  };
}
interface TripView {
  stop: number;
  winners: (number | null)[];
  played_here: boolean;
  champions: CupView[];
}
/**
 * Lists run by seat, and every number that names a player is a seat.
 */
interface TableView {
  round: number;
  counts: number[];
  scores: number[];
  top: string;
  color: ("red" | "yellow" | "green" | "blue") | null;
  turn: number | null;
  direction: number;
  draw_pile: number;
  penalty: number;
  facing: string | null;
  out: number[];
  little: number[];
  side: "day" | "night";
  next_back: string | null;
  run: boolean;
  called: number[];
  exposed: number | null;
  time_left: number | null;
  seconds_left: number | null;
  last_round: boolean;
  outcome: OutcomeView | null;
}
interface OutcomeView {
  winner: number;
  gains: number[];
  match_winners: number[];
  team: number[];
  last_card: string | null;
  hands: string[][];
  points: number[];
  places: number[];
  awards: AwardView[];
  broken_off: boolean;
}
interface AwardView {
  deed: "catches" | "bluffs_found" | "jump_ins" | "drawn" | "wilds" | "skipped" | "calls" | "plays" | "rounds";
  seat: number;
  count: number;
}
/**
 * An engine event, or something that a person did, with their id.
 */
interface EventView {
  n: number;
  kind:
    | "deal"
    | "play"
    | "jump_in"
    | "color"
    | "draw"
    | "pass"
    | "run"
    | "penalty"
    | "pending"
    | "roulette"
    | "skip"
    | "skip_all"
    | "reverse"
    | "discard_all"
    | "flip"
    | "swap"
    | "rotate"
    | "uno"
    | "catch"
    | "forgot"
    | "challenge_won"
    | "challenge_lost"
    | "reshuffle"
    | "knockout"
    | "out"
    | "last_left"
    | "join"
    | "react"
    | "hand_over"
    | "take_back";
  seat?: number;
  card?: string;
  color?: "red" | "yellow" | "green" | "blue";
  target?: number;
  cards?: number;
  player?: number;
  reaction?: "laugh" | "wow" | "cry" | "cool" | "clap" | "hurry" | "horn";
  at?: number;
}
/**
 * A phone's own part. A key is absent when there is nothing to say.
 */
interface PrivateView {
  id?: number;
  shared?: SharedView;
  movable?: number[];
  claim?: number;
  approvers?: number[];
  claims?: number[];
  taken?: number[];
  free_seats?: number[];
  messages?: MessageView[];
  covered_moves?: number;
  timed_out_moves?: number;
  seat?: number;
  hand?: string[];
  backs?: string[][];
  moves?: string[];
  unplayable?: {
    [k: string]: string[];
  };
  hint?: string;
  takes?: number;
  drawn?: string;
  held?: string;
  revealed?: RevealView;
}
interface SharedView {
  players: SharerView[];
  cover: boolean;
  handing_over: boolean;
  looking: boolean;
  claims: number[];
}
/**
 * One of the players on a shared phone. Nothing here depends on their cards.
 */
interface SharerView {
  id: number;
  calls: string[];
  covered_moves: number;
  timed_out_moves: number;
}
/**
 * Something that a player has yet to be told, until `mark_read`, their move or the next deal.
 *
 * The catalogs word each kind, under `told.`.
 */
interface MessageView {
  n: number;
  player: number;
  kind:
    | "card"
    | "deflected"
    | "catch"
    | "forgot"
    | "challenge_won"
    | "challenge_lost"
    | "earlier"
    | "drew"
    | "swapped"
    | "rotated"
    | "found_bluff"
    | "played_fair"
    | "jumped_in"
    | "caught"
    | "covered"
    | "timed_out"
    | "dealt_in"
    | "host"
    | "last_round"
    | "moves_lost"
    | "hand_over"
    | "take_back"
    | "moved"
    | "taken_off"
    | "knocked_out"
    | "trip_won";
  seat?: number;
  name?: string;
  card?: string;
  cards?: number;
}
interface RevealView {
  seat: number;
  hand: string[];
}
interface Choices {
  presets: string[];
  games: string[];
  options: {
    [k: string]: (string | boolean | number)[];
  };
  usual: {
    [k: string]: string | boolean | number;
  };
  groups: {
    [k: string]: string[];
  };
  targets: number[];
  max_target: number;
  timers: number[];
  levels: ("easy" | "normal" | "hard")[];
  paces: ("slow" | "normal" | "fast")[];
  reactions: ("laugh" | "wow" | "cry" | "cool" | "clap" | "hurry" | "horn")[];
  quick_reactions: ("laugh" | "wow" | "cry" | "cool" | "clap" | "hurry" | "horn")[];
  prizes: {
    [k: string]: number;
  };
  avatars: number;
  min_seats: number;
}
interface Accepted {
  ok: true;
  saved: boolean;
  token?: string;
}
interface Invitation {
  ok: true;
  url: string;
  modules: string[];
}
interface Refusal {
  ok: false;
  reason:
    | "malformed"
    | "round_over"
    | "not_your_turn"
    | "not_identical"
    | "jump_in_closed"
    | "not_in_hand"
    | "name_color_first"
    | "no_color_to_name"
    | "penalty_pending"
    | "wrong_stack"
    | "only_drawn_card"
    | "no_match"
    | "last_resort"
    | "holds_color"
    | "needs_color"
    | "no_color_needed"
    | "needs_target"
    | "no_target_needed"
    | "already_drew"
    | "must_play"
    | "draw_first"
    | "cannot_challenge"
    | "already_called"
    | "cannot_call"
    | "not_exposed"
    | "no_answer"
    | "run_goes_on"
    | "plain_finish"
    | "knocked_out"
    | "locked"
    | "stale"
    | "paused"
    | "not_paused"
    | "too_early"
    | "move_on_its_way"
    | "caught_first"
    | "name_needed"
    | "names_given"
    | "already_joined"
    | "not_joined"
    | "not_seated"
    | "host_only"
    | "newcomer_host"
    | "cannot_approve"
    | "avatar_taken"
    | "reactions_off"
    | "no_such_player"
    | "room_closed"
    | "room_full"
    | "table_full"
    | "already_seated"
    | "not_a_bot"
    | "seat_in_use"
    | "already_claimed"
    | "no_claim"
    | "seats_fixed"
    | "already_leaving"
    | "holds_cards"
    | "phone_full"
    | "not_shared"
    | "not_on_phone"
    | "not_shown"
    | "not_in_lobby"
    | "bad_rules"
    | "partners_scoring"
    | "partners_knockout"
    | "nobody_here"
    | "too_few_players"
    | "uneven_teams"
    | "round_not_over"
    | "match_not_over"
    | "no_match_in_play"
    | "too_fast"
    | "too_big"
    | "too_deep"
    | "too_many_phones"
    | "too_many_guesses"
    | "wrong_code"
    | "room_over"
    | "replaced"
    | "no_network"
    | "late";
  message: string;
}
/**
 * No lock that came before the question is still on its way.
 */
interface Checked {
  type: "checked";
  asked: number;
}
/**
 * The gate has locked: forget every picture and frame, and fall silent.
 */
interface Clear {
  type: "clear";
}
/**
 * Sent first, if the socket's address has a `page` of another version. Older pages rely on this form.
 */
interface Outdated {
  type: "outdated";
  version: string;
}
interface TurnedAway {
  type: "turned_away";
  reason: string;
}
/**
 * What to paint. New pictures come before it as binary messages: a four-byte id, then a PNG.
 */
interface FrameMessage {
  type: "frame";
  look: Look;
  sprites: number[][];
  sounds: string[];
  forget: number[];
  receipt: number | null;
}
/**
 * All of a frame but its sprites. A key is left out while its value stays the same.
 */
interface Look {
  code?: string;
  lock?: string | null;
  silent?: boolean;
  size?: number[];
  drift?: number[];
  brightness?: number;
  backdrop?: number | null;
  palette?: string;
  spare?: number | null;
  spare_palette?: string;
  swept?: number;
  words?: string[];
}
interface Commands {
  join: {
    name?: string;
    avatar?: number | null;
    share?: boolean;
  };
  claim: {
    player: number;
    share?: boolean;
  };
  leave: Record<string, never>;
  set_name: {
    name: string;
  };
  set_avatar: {
    avatar: number;
  };
  react: {
    reaction: "laugh" | "wow" | "cry" | "cool" | "clap" | "hurry" | "horn";
    player?: number | null;
  };
  take_seat: {
    player: number;
  };
  move: {
    move: string;
    holding?: number | null;
    look?: boolean;
  };
  next_round: Record<string, never>;
  rematch: Record<string, never>;
  resume: Record<string, never>;
  start: Record<string, never>;
  pause: Record<string, never>;
  end_match: Record<string, never>;
  add_bot: {
    level?: "easy" | "normal" | "hard";
  };
  remove: {
    player: number;
  };
  set_rules: {
    preset?: string | null;
    options?: {
      [k: string]: boolean | number | string;
    };
    timer?: number | null;
    minutes?: number | null;
  };
  close_room: {
    closed?: boolean;
  };
  answer_claim: {
    player: number;
    approve: boolean;
  };
  pass_phone: {
    player?: number | null;
  };
  show_cards: Record<string, never>;
  set_cover: {
    cover: boolean;
  };
  finish: {
    now?: boolean;
  };
  set_pace: {
    pace: "slow" | "normal" | "fast";
  };
  clear_tally: Record<string, never>;
  mark_read: {
    messages: number[];
  };
  set_little: {
    player: number;
    little: boolean;
  };
  set_reactions: {
    on: boolean;
  };
}
