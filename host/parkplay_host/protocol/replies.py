"""How a command or a question is answered, and why the head unit says no."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic reads typing's own only from Python 3.12

from parkplay_engine.for_host import Reason as RuleReason

from ..common.catalog import say

# Why the head unit says no. The catalogs have a sentence for each reason, under `refusal.`.

RoomReason = Literal[
    "locked", "stale", "paused", "not_paused", "too_early", "move_on_its_way", "caught_first",
    # About the sender
    "name_needed", "names_given", "already_joined", "not_joined", "not_seated", "host_only",
    "newcomer_host", "cannot_approve", "avatar_taken", "reactions_off",
    # About seats
    "no_such_player", "room_closed", "room_full", "table_full", "already_seated", "not_a_bot", "seat_in_use",
    "already_claimed", "no_claim", "seats_fixed", "already_leaving", "holds_cards",
    # About shared phones
    "phone_full", "not_shared", "not_on_phone", "not_shown",
    # About the match and its rules
    "not_in_lobby", "bad_rules", "partners_scoring", "partners_knockout", "nobody_here", "too_few_players",
    "uneven_teams", "round_not_over", "match_not_over", "no_match_in_play",
]  # fmt: skip

ConnectionReason = Literal[
    "too_fast", "too_big", "too_deep", "too_many_phones", "too_many_guesses", "wrong_code", "room_over",
    "replaced", "no_network", "late",
]  # fmt: skip

Reason = Literal[RuleReason, RoomReason, ConnectionReason]


class Refused(Exception):
    """Raised before anything has changed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason)
        self.reason = reason


class Reply(TypedDict):
    """The room's own answer. A phone gets it as `Accepted` or as a `Refusal`."""

    ok: bool
    reason: NotRequired[Reason]


class Accepted(TypedDict):
    ok: Literal[True]
    saved: bool  # the result is on disk
    token: NotRequired[str]  # after `join` and `claim`


class Invitation(TypedDict):
    ok: Literal[True]
    url: str
    modules: list[str]  # the QR code's rows, with 1 for dark


class Refusal(TypedDict):
    ok: Literal[False]
    reason: Reason
    message: str  # in English


def refusal(reason: Reason) -> Refusal:
    return {"ok": False, "reason": reason, "message": say("en", f"refusal.{reason}")}
