"""What the table and the phones are shown."""

from typing import Annotated, Any, Literal, NotRequired, get_args

from typing_extensions import TypedDict  # pydantic reads typing's own only from Python 3.12

from parkplay_engine import Rules
from parkplay_engine.for_host import Card, Color, EventKind, Side

from ..gate.verdict import LockKind
from ..sources.source import SignalKind
from .choices import BotLevel, Choices, Pace, Reaction
from .replies import Reason

Phase = Literal["lobby", "playing", "round_over", "match_over"]
PauseCause = Literal["locked", "restarted", "asked"]  # each of these waits for Resume
HandOver = Literal["hand_over", "take_back"]  # the events of a place going to another phone
HAND_OVERS = get_args(HandOver)
PlayerEventKind = Literal["join", "react", HandOver]
Controls = Literal["screen", "terminal"]
Deed = Literal["catches", "bluffs_found", "jump_ins", "drawn", "wilds", "skipped", "calls", "plays", "rounds"]
Wait = Literal["next_round", "next_match", "seats_fixed", "too_few_cards", "table_full"]
MessageKind = Literal[
    "card", "deflected", "catch", "forgot", "challenge_won", "challenge_lost", "earlier", "drew", "swapped",
    "rotated", "found_bluff", "played_fair", "jumped_in", "caught", "covered", "timed_out", "dealt_in",
    "host", "last_round", "moves_lost", "hand_over", "take_back", "moved", "taken_off",
    "knocked_out", "trip_won",
]  # fmt: skip


class PlayerView(TypedDict):
    id: int
    name: str
    avatar: int  # 0 to 11
    bot: BotLevel | None
    away: bool  # their phone isn't connected
    covered: bool  # away so long that a bot plays for them
    leaving: bool  # the seat goes at the next deal that allows it
    team: int | None
    little: bool  # marked as a little one. It counts from the next deal on
    wears: list[str]  # their latest hat and car, if the cup has earned them any
    waits: NotRequired[Wait]  # without a seat: when they will have one, or else why not


class LengthView(TypedDict):
    """What `set_rules` needs for a match of this length, and how long that is likely to take."""

    target: int
    minutes: int
    estimate: int  # minutes, for these players and rules


class WhoseView(TypedDict):
    player: int | None  # their id, while they are in the room
    name: str
    avatar: int


class CupView(WhoseView):
    """One person's part in the trip's cup."""

    points: int
    gained: int  # of those, in the latest match
    wins: int
    awards: dict[Deed, int]  # how often they have had each


class TripView(TypedDict):
    stop: int  # the one that the car is at, from 1
    winners: list[int | None]  # of the last match at each of the latest stops: an avatar, or None for a bot
    played_here: bool  # so the last of those is this stop's
    champions: list[CupView]  # of the trip before


class RoomView(TypedDict):
    """The part that seldom changes."""

    code: str
    players: list[PlayerView]  # by seat
    waiting: list[PlayerView]
    next_deal: list[int]  # those of the waiting whom the next deal would seat
    host: int | None  # a player's id, like those in `next_deal` and `claims`
    claims: list[int]  # those that the head unit may answer
    # For each claim that others must answer: all who would move, that player first.
    returning: list[list[int]]
    closed: bool
    newcomer_host: bool  # the host is that only because everyone else is away, and can't remove people
    controls: Controls | None  # where someone can answer a claim on the head unit itself
    moves_lost: bool  # the saved game was damaged. It is said until the game moves on
    rules: Annotated[dict[str, Any], Rules]  # its fields, by name
    preset: str | None  # the one that the options equal, whatever the target
    target_chosen: bool  # it was picked by itself, so a screen keeps it when it sends a preset
    timer: int  # seconds for a turn; 0 is no limit
    minutes: int  # 0 is no limit
    lengths: list[LengthView]  # in the lobby: those to offer, with the one in force among them
    most_seats: int
    pace: Pace
    reactions: bool  # they are switched on
    tally: list[CupView]  # most points first
    trip: TripView
    kiosk: bool
    nicknames: bool  # names are given out, not typed


def everyone(room: RoomView) -> list[PlayerView]:
    return room["players"] + room["waiting"]


def asked_for(room: RoomView, claim: int) -> list[PlayerView]:
    """All whom approving the claim for that player would move."""
    ids = next((ids for ids in room["returning"] if ids[0] == claim), [claim])
    return [player for id in ids for player in everyone(room) if player["id"] == id]


class AwardView(TypedDict):
    deed: Deed
    seat: int
    count: int


class OutcomeView(TypedDict):
    winner: int  # of the round
    gains: list[int]  # what each seat has added to its score
    match_winners: list[int]  # empty until the match is over
    team: list[int]  # the winner, and any partner
    last_card: Card | None  # that the winner went out with; after a Flip it is not the top one
    hands: list[list[Card]]  # the cards left
    points: list[int]  # what each of those hands is worth
    places: list[int]  # once the match is over: from 1. Equals share one
    awards: list[AwardView]  # likewise, one for each seat
    broken_off: bool  # the match was finished in mid-round, so nobody went out and nothing was scored


class TableView(TypedDict):
    """Lists run by seat, and every number that names a player is a seat."""

    round: int
    counts: list[int]  # of the cards in hand
    scores: list[int]
    top: Card
    color: Color | None
    turn: int | None
    direction: int  # 1 is clockwise, -1 counterclockwise
    draw_pile: int
    penalty: int  # cards that the seat on turn must answer
    facing: str | None  # the rank of the card behind a pending penalty. WX and WC have no number
    out: list[int]  # the seats that are knocked out
    little: list[int]  # the seats that were dealt in as little ones
    side: Side
    next_back: Card | None  # on a two-sided deck, the hidden face of the draw pile's top card
    run: bool  # the seat on turn may add a card of the top one's number
    called: list[int]  # the seats whose call stands
    exposed: int | None  # the seat that can be caught
    time_left: float | None  # on the turn timer, when this view was made
    seconds_left: int | None  # in a timed match; a new view comes at least every five of them
    last_round: bool  # time is up, or the host has asked to finish
    outcome: OutcomeView | None


class EventView(TypedDict):
    """An engine event, or something that a person did, with their id."""

    n: int  # counts up
    kind: Literal[EventKind, PlayerEventKind]
    seat: NotRequired[int]
    card: NotRequired[Card]
    color: NotRequired[Color]
    target: NotRequired[int]
    cards: NotRequired[int]
    player: NotRequired[int]
    reaction: NotRequired[Reaction]
    at: NotRequired[int]  # the id of the player whom a reaction is thrown at


class PublicView(TypedDict):
    phase: Literal["locked", Phase]
    lock: LockKind | None
    car_off: bool  # the car is switched off: that is why it is locked, or it is staying parked
    signal: SignalKind
    simulated: bool  # the signal doesn't come from this car, and the screen must say so
    paused: Literal[PauseCause, "empty"] | None  # "empty" ends when anyone connects
    turn: int  # the step, which commands repeat. The seat on turn is in `table`
    room: RoomView
    table: TableView | None
    events: list[EventView]


class RevealView(TypedDict):
    seat: int
    hand: list[Card]


class MessageView(TypedDict):
    """Something that a player has yet to be told, until `mark_read`, their move or the next deal.

    The catalogs word each kind, under `told.`.
    """

    n: int
    player: int  # the id of the one whom it is for
    kind: MessageKind
    seat: NotRequired[int]  # the other party
    name: NotRequired[str]  # of someone who may have no seat
    card: NotRequired[Card]
    cards: NotRequired[int]


class SharerView(TypedDict):
    """One of the players on a shared phone. Nothing here depends on their cards."""

    id: int
    calls: list[str]  # the call and the catch that they can make without holding the phone
    covered_moves: int
    timed_out_moves: int


class SharedView(TypedDict):
    players: list[SharerView]
    cover: bool  # the switch: whether a hand waits for its player's tap
    handing_over: bool  # the cover is up, and no hand is sent
    looking: bool  # its holder has something to see, so it follows the turn only after `pass_phone`
    claims: list[int]  # those of its players whom another phone asks for


class PrivateView(TypedDict, total=False):
    """A phone's own part. A key is absent when there is nothing to say."""

    id: int  # on a shared phone, the player who has it or is being handed it
    shared: SharedView
    movable: list[int]  # before joining: the players who share a phone, and so can be asked for
    claim: int  # the player whose place this phone has asked for
    approvers: list[int]  # with a claim: the players here whose phones may approve it
    claims: list[int]  # the players whose place another phone asks for, and this one may give
    taken: list[int]  # players handed to another phone while this one was away. It can claim them back
    free_seats: list[int]  # while waiting in a match: the bots that this player could take over from now
    messages: list[MessageView]  # for all on this phone, oldest first
    covered_moves: int  # how many moves a bot has made for this player while they were away
    timed_out_moves: int  # and because their time ran out
    seat: int
    hand: list[Card]  # sorted
    backs: list[list[Card]]  # on a two-sided deck, by seat: the hidden faces of the others' cards, sorted
    moves: list[str]  # those that can be sent now
    unplayable: dict[Reason, list[Card]]  # the cards that no move plays, by the reason
    hint: str  # on turn, a good one of those moves
    takes: int  # for a little one: how many cards of the pending penalty
    drawn: Card  # a playable card that was just drawn
    held: str  # this seat's move, waiting for a call or a catch
    revealed: RevealView  # for a challenger, until the next move


class PhoneView(PublicView):
    me: PrivateView
    choices: Choices
