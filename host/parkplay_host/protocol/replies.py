"""How a command or a question is answered."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict  # pydantic reads typing's own only from Python 3.12

from ..common.catalog import say
from .refusals import Reason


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
