"""What comes in from phones: connections, commands and questions. Views go out through phones.py."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import ValidationError
from socketio.exceptions import ConnectionRefusedError

from ..common.qr import qr_modules
from ..protocol.commands import COMMAND, AnyCommand, Claim, Join, MakeMove
from ..protocol.refusals import Refused
from ..protocol.replies import Accepted, Invitation, Refusal, Reply, refusal
from ..room.room import Room
from ..room.senders import FromPhone, Sender
from .admission import Admission, key_of
from .phones import Phone, Phones, Told
from .wire import Wire, peer_address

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
