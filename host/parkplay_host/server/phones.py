"""The connected phones, and what goes out to them: each gets its own view."""

from collections import deque
from dataclasses import dataclass, field
from typing import Any, cast

from ..common.clock import Clock
from ..protocol.refusals import Reason
from ..protocol.replies import refusal
from ..protocol.views import PublicView, RoomView
from ..room.roster import Key
from ..room.state import RoomState
from ..room.views import phone_view
from .limits import LATE_AFTER
from .wire import Wire


class Told:
    """The views and beats sent to one phone. A command says how many had arrived, which dates it."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._recent: deque[float] = deque()  # when each was sent
        self._old = 0

    def add(self) -> None:
        self._age()
        self._recent.append(self._clock())

    def is_old(self, number: int) -> bool:
        self._age()
        return number <= self._old

    def _age(self) -> None:
        while self._recent and self._clock() - self._recent[0] >= LATE_AFTER:
            self._recent.popleft()
            self._old += 1


@dataclass(eq=False)
class Phone:
    sid: str
    link: str
    token: str = field(repr=False)
    key: Key
    last_event: int
    told: Told
    last_view: PublicView | None = None
    last_room: RoomView | None = None


class Phones:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self._phones: dict[str, Phone] = {}
        self._dismissed: list[tuple[Phone, Reason]] = []

    def __len__(self) -> int:
        return len(self._phones)

    def get(self, sid: str) -> Phone | None:
        return self._phones.get(sid)

    def add(self, phone: Phone) -> None:
        """It replaces any older tab with the same token."""
        for older in [other for other in self._phones.values() if other.key == phone.key]:
            self._dismiss(older, "replaced")
        self._phones[phone.sid] = phone

    def remove(self, sid: str) -> Phone | None:
        """None if it was dismissed earlier."""
        return self._phones.pop(sid, None)

    async def show(self, state: RoomState, public: PublicView) -> None:
        """Brings every phone up to this view. A stalled one gets the latest when it reads again."""
        for phone in list(self._phones.values()):
            if phone.key not in state.presence.connected:  # a kiosk has cleared its table
                self._dismiss(phone, "room_over")
            elif phone.last_view is not public and not self._wire.stalled(phone.link):
                if phone.last_view is None and not state.knows(phone.key):
                    # Ahead of any `join`, so that a reply that gets lost can't take the seat with it.
                    await self._wire.tell(phone.link, "token", phone.token)
                phone.told.add()
                await self._wire.tell(phone.link, "view", _take_news(phone, state, public))
        while self._dismissed:
            phone, reason = self._dismissed.pop()
            await self._wire.tell(phone.link, "dismissed", refusal(reason))
            await self._wire.disconnect(phone.sid)

    async def flush(self) -> None:
        await self._wire.let_out()

    async def beat(self) -> None:
        """A phone that misses these hides its hand: it can no longer know that the car is parked."""
        for phone in list(self._phones.values()):
            await self.beat_for(phone)

    async def beat_for(self, phone: Phone) -> None:
        if not self._wire.stalled(phone.link):
            phone.told.add()
            await self._wire.tell(phone.link, "beat")

    def _dismiss(self, phone: Phone, reason: Reason) -> None:
        del self._phones[phone.sid]
        self._dismissed.append((phone, reason))


def _take_news(phone: Phone, state: RoomState, public: PublicView) -> dict[str, Any]:
    """The phone's view, less the parts that it already has. From now on it counts as sent."""
    view = cast(dict[str, Any], phone_view(state, public, phone.key))
    if events := view["events"]:  # their numbers have no gaps
        view["events"] = events[max(0, phone.last_event + 1 - events[0]["n"]) :]
    if public["room"] is phone.last_room:
        del view["room"]
    if phone.last_view:
        del view["choices"]
    phone.last_view, phone.last_room, phone.last_event = public, public["room"], state.feed.count
    return view
