"""The connected phones: the view that each is sent, and what comes in from them."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, cast

from pydantic import ValidationError
from socketio.exceptions import ConnectionRefusedError

from ..common.clock import Clock
from ..common.qr import qr_modules
from ..protocol.commands import COMMAND, AnyCommand, Claim, Join, MakeMove
from ..protocol.replies import Accepted, Invitation, Reason, Refusal, Refused, Reply, refusal
from ..protocol.views import PublicView, RoomView
from ..room.room import Room
from ..room.roster import FromPhone, Key, Sender
from ..room.state import RoomState
from ..room.views import phone_view
from .admission import Admission, key_of
from .limits import LATE_AFTER
from .wire import Wire, peer_address

# The connected phones, and what goes out to them: each gets its own view.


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


# What comes in from phones: connections, commands and questions. Views go out through phones.py.

# Carries out a command, and returns its reply with whether the result is on disk.
Submit = Callable[[Sender, AnyCommand], Awaitable[tuple[Reply, bool]]]


class Inbox:
    """`wake` has the room's changes published soon, and `url` gives the join address."""

    def __init__(
        self,
        wire: Wire,
        phones: Phones,
        room: Room,
        admission: Admission,
        *,
        submit: Submit,
        wake: Callable[[], None],
        url: Callable[[], str | None],
    ) -> None:
        self._wire, self._phones, self._room = wire, phones, room
        self._submit, self._wake, self._url = submit, wake, url
        self._admission = admission

    def listen(self) -> None:
        self._wire.on("connect", self._connect)
        self._wire.on("disconnect", self._disconnect)
        self._wire.on("command", self._command)
        self._wire.on("invite", self._invite)
        self._wire.on("check", self._check)

    def _connect(self, sid: str, environ: dict[str, Any], auth: object = None) -> None:
        try:
            token = self._admission.admit(peer_address(environ), auth)
        except Refused as refused:
            answer = refusal(refused.reason)
            raise ConnectionRefusedError(answer["message"], answer) from None
        key, state = key_of(token), self._room.state
        self._phones.add(Phone(sid, self._wire.link_of(sid), token, key, state.feed.count, Told(state.clock)))
        self._room.connect(key)
        self._wake()

    def _disconnect(self, sid: str, reason: str) -> None:
        if phone := self._phones.remove(sid):  # a dismissed phone's late goodbye changes nothing
            self._room.disconnect(phone.key)
            self._wake()

    async def _command(self, sid: str, data: object = None) -> Accepted | Refusal:
        phone = self._phones.get(sid)
        if phone is None:
            return refusal("replaced")
        try:
            command = COMMAND.validate_python(data)
        except ValidationError:
            return refusal("malformed")
        if not command.id:
            return refusal("malformed")
        if command.heard is not None and phone.told.is_old(command.heard):
            await self._phones.beat_for(phone)  # on a link that is merely slow, a second try is then in time
            return refusal("late")
        step = self._room.state.table.step
        reply, saved = await self._submit(FromPhone(phone.key), command)
        if not reply["ok"]:
            return refusal(reply["reason"])
        if isinstance(command, MakeMove) and self._room.state.table.step != step:
            self._wire.refund(phone.link)  # the game itself bounds real moves, however fast a script plays
        answer: Accepted = {"ok": True, "saved": saved}
        if isinstance(command, Join | Claim):
            answer["token"] = phone.token
        return answer

    def _check(self, sid: str, _: object = None) -> Reply | Refusal:
        """Yes means that no lock is still to follow, so the phone may show the view that it has."""
        phone = self._phones.get(sid)
        if phone and phone.last_view and (phone.last_view["lock"] or self._room.parked):
            return {"ok": True}
        return refusal("locked" if phone else "replaced")

    async def _invite(self, sid: str, _: object = None) -> Invitation | Refusal:
        phone, url = self._phones.get(sid), self._url()
        if not self._room.parked:
            return refusal("locked")
        if phone is None or not self._room.state.knows(phone.key):
            return refusal("not_joined")
        if url is None:
            return refusal("no_network")
        modules = await asyncio.to_thread(qr_modules, url)
        return {"ok": True, "url": url, "modules": ["".join("01"[dark] for dark in row) for row in modules]}
