"""Everything that a phone or the head unit can ask of the room."""

from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from .choices import Avatar, BotLevel, Pace, Reaction

Role = Literal["stranger", "player", "host"]

MAX_TIMER = 600  # seconds
MAX_MINUTES = 600

TypedName = Annotated[str, Field(max_length=200)]


class Command(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)

    role: ClassVar[Role] = "host"  # who may send it; the head unit counts as a host
    goes_stale: ClassVar[bool] = False  # whether it is refused once the game has moved on a step

    id: Annotated[str, Field(max_length=64)] | None = None
    turn: int | None = None  # the step of the view that the sender was looking at
    heard: int | None = None  # how many views and beats it had received, which tells when it was sent
    by: int | None = None  # the player whom it is for, which a shared phone must say


class Join(Command):
    """Takes a seat, or waits for one. A taken avatar is replaced, and a blank name becomes the animal's."""

    role = "stranger"
    type: Literal["join"] = "join"
    name: TypedName = ""
    avatar: Avatar | None = None
    share: bool = False  # beside those who already play on this phone


class Claim(Command):
    """Asks for a player's place. The reply's token works once that is approved, or at once for `me.taken`."""

    role = "stranger"
    type: Literal["claim"] = "claim"
    player: int
    share: bool = False


class Leave(Command):
    """A bot plays the seat until it can be removed."""

    role = "player"
    type: Literal["leave"] = "leave"


class SetName(Command):
    role = "player"
    type: Literal["set_name"] = "set_name"
    name: TypedName


class SetAvatar(Command):
    """Another person's is refused as `avatar_taken`."""

    role = "player"
    type: Literal["set_avatar"] = "set_avatar"
    avatar: Avatar


class React(Command):
    role = "player"
    type: Literal["react"] = "react"
    reaction: Reaction
    player: int | None = None  # whom it is thrown at


class TakeSeat(Command):
    """A waiting player takes over the seat, hand and score of a bot in `me.free_seats`."""

    role = "player"
    type: Literal["take_seat"] = "take_seat"
    player: int


class MakeMove(Command):
    role = "player"
    goes_stale = True
    type: Literal["move"] = "move"
    move: Annotated[str, Field(max_length=32)]  # as in a record, without the seat: "play W blue"
    holding: int | None = None  # the size of the hand that the sender saw; a catch adds to it within a step
    look: bool = False  # if the move brings new cards, a shared phone stays with its maker until `pass_phone`


class MarkRead(Command):
    """Drops those of `me.messages`."""

    role = "player"
    type: Literal["mark_read"] = "mark_read"
    messages: list[int]  # their numbers


class PassPhone(Command):
    """Hands a shared phone on. It also ends a look."""

    role = "player"
    type: Literal["pass_phone"] = "pass_phone"
    player: int | None = None  # None follows the turn, as after a challenger's look


class ShowCards(Command):
    """Lifts a shared phone's cover. Until then, moves but those in `calls` are refused as `not_shown`."""

    role = "player"
    type: Literal["show_cards"] = "show_cards"


class SetCover(Command):
    """Without its cover, a shared phone is sent a hand without `show_cards`."""

    role = "player"
    type: Literal["set_cover"] = "set_cover"
    cover: bool


class NextRound(Command):
    role = "player"
    goes_stale = True
    type: Literal["next_round"] = "next_round"


class Rematch(Command):
    """After a match. After a restart, the host may send it instead of `resume`."""

    role = "player"
    goes_stale = True
    type: Literal["rematch"] = "rematch"


class Resume(Command):
    role = "player"
    type: Literal["resume"] = "resume"


class Start(Command):
    goes_stale = True
    type: Literal["start"] = "start"


class Pause(Command):
    type: Literal["pause"] = "pause"


class Finish(Command):
    """Makes this round the last, or ends the match between rounds."""

    type: Literal["finish"] = "finish"
    now: bool = False  # without playing the round out


class EndMatch(Command):
    """Back to the lobby. A match that is still on has no winner."""

    type: Literal["end_match"] = "end_match"


class AddBot(Command):
    """In a match, seats come and go at the next deal."""

    type: Literal["add_bot"] = "add_bot"
    level: BotLevel = "normal"


class Remove(Command):
    type: Literal["remove"] = "remove"
    player: int


class SetRules(Command):
    """`options` change the preset if one is named, else the rules as they stand. Only in the lobby.

    A preset brings its own target. `answers` brings `stacking` with it. The `timer` is a turn's seconds, and
    `minutes` a match's; 0 is no limit.
    """

    type: Literal["set_rules"] = "set_rules"
    preset: str | None = None
    options: dict[str, bool | int | str] = Field(default_factory=dict)
    timer: Annotated[int, Field(ge=0, le=MAX_TIMER)] | None = None
    minutes: Annotated[int, Field(ge=0, le=MAX_MINUTES)] | None = None


class SetPace(Command):
    type: Literal["set_pace"] = "set_pace"
    pace: Pace


class SetLittle(Command):
    """It counts from the next deal on."""

    type: Literal["set_little"] = "set_little"
    player: int
    little: bool


class SetReactions(Command):
    type: Literal["set_reactions"] = "set_reactions"
    on: bool


class ClearTally(Command):
    """Crowns the trip's winner, and starts a new trip."""

    type: Literal["clear_tally"] = "clear_tally"


class CloseRoom(Command):
    """A closed room refuses new players and browser tables."""

    type: Literal["close_room"] = "close_room"
    closed: bool = True


class AnswerClaim(Command):
    """A shared phone answers for its own players, and those who sat with an absent player for them."""

    role = "player"
    type: Literal["answer_claim"] = "answer_claim"
    player: int
    approve: bool


AnyCommand = (
    Join | Claim | Leave | SetName | SetAvatar | React | TakeSeat | MakeMove | NextRound | Rematch | Resume
    | Start | Pause | EndMatch | AddBot | Remove | SetRules | CloseRoom | AnswerClaim
    | PassPhone | ShowCards | SetCover | Finish | SetPace | ClearTally | MarkRead | SetLittle | SetReactions
)  # fmt: skip

COMMAND: TypeAdapter[AnyCommand] = TypeAdapter(
    Annotated[AnyCommand, Field(discriminator="type")], config=ConfigDict(defer_build=True)
)
