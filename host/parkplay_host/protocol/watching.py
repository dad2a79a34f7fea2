"""The messages between a browser table and the head unit. Both ends ship together, so these may change."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter
from typing_extensions import TypedDict  # pydantic reads typing's own only from Python 3.12

Side = Annotated[int, Field(ge=1, le=100_000)]
Count = Annotated[int, Field(ge=0, lt=2**53)]


class _FromBrowser(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Check(_FromBrowser):
    """Asks whether the link is alive, and gives the screen's size in its own pixels."""

    asked: Count  # the browser's time, which comes back in the answer
    width: Side
    height: Side
    reduced_motion: bool = False


class Receipt(_FromBrowser):
    received: Count  # a frame's `receipt`


FROM_BROWSER: TypeAdapter[Check | Receipt] = TypeAdapter(Check | Receipt, config=ConfigDict(defer_build=True))


class Checked(TypedDict):
    """No lock that came before the question is still on its way."""

    type: Literal["checked"]
    asked: int


class Clear(TypedDict):
    """The gate has locked: forget every picture and frame, and fall silent."""

    type: Literal["clear"]


class Outdated(TypedDict):
    """Sent first, if the socket's address has a `page` of another version. Older pages rely on this form."""

    type: Literal["outdated"]
    version: str


class TurnedAway(TypedDict):
    type: Literal["turned_away"]
    reason: str


class Look(TypedDict, total=False):
    """All of a frame but its sprites. A key is left out while its value stays the same."""

    code: str
    lock: str | None
    silent: bool
    size: list[int]
    drift: list[int]
    brightness: int  # of 255
    backdrop: int | None  # a picture whose gray levels stand for the colors of the palette
    palette: str  # 256 colors, as hexadecimal RGB. With none, the picture has its own colors
    spare: int | None  # the backdrop that may come next
    spare_palette: str
    swept: int  # pixels from the left in which the spare is seen
    words: list[str]  # all that is written on it


class FrameMessage(TypedDict):
    """What to paint. New pictures come before it as binary messages: a four-byte id, then a PNG."""

    type: Literal["frame"]
    look: Look
    # Bottom first. [picture, x, y, alpha, zoom, turn], or [start, count] for a run of the last frame's.
    sprites: list[list[float]]
    sounds: list[str]
    forget: list[int]  # pictures that would be sent again if needed
    receipt: int | None  # to be sent back
