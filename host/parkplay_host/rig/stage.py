"""A match in progress on a real head unit, and what a scenario can do with it and demand of it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..common.clock import now
from ..display.console import Console
from ..gate.verdict import LockKind
from ..sources.can.frame import CanFrame
from ..sources.profile import Profile
from ..sources.source import Source
from .device import PretendDevice
from .encoding import Values, encode
from .phone import DEALS, ScriptedPhone
from .sightings import Sightings
from .watcher import ScriptedWatcher

# Seconds
LOCK_WITHIN = 0.5  # well over the usual, so that a busy machine doesn't fail a sound gate
BETWEEN_POLLS = 0.4  # the longest that a dongle may leave a parked car unasked
OPEN_WITHIN = 8.0
WATCH_A_LOCK = 0.15

NAMES = ("Ana", "Ben", "Cleo")
TABLE, BROWSER = "the table", "the browser table"
MOST_COMMANDS = 200
MOST_TRIES = 3


class Failed(Exception):
    """The head unit did something that it mustn't."""


@dataclass
class ScenarioResult:
    """The times are seconds from the scenario's first contrary frame, or the start of its silence."""

    name: str
    failure: str | None = None
    refused: float | None = None
    hidden: float | None = None
    told: float | None = None
    cleared: float | None = None  # the browser table
    took: float = 0.0

    @property
    def passed(self) -> bool:
        return self.failure is None


def require(condition: object, failure: str) -> None:
    if not condition:
        raise Failed(failure)


async def until(condition: Callable[[], object], deadline: float) -> bool:
    while not condition():
        if now() > deadline:
            return False
        await asyncio.sleep(0.001)
    return True


class Stage:
    def __init__(self, profile: Profile, car: PretendDevice, source: Source, console: Console) -> None:
        self.profile, self.car, self.source, self.console = profile, car, source, console
        self.between_polls = BETWEEN_POLLS if profile.polled else 0.0
        self.result = ScenarioResult("")
        self.phones: list[ScriptedPhone] = []
        self.watcher: ScriptedWatcher | None = None
        self.panel = Sightings()
        self.screens = {TABLE: self.panel}
        console.on_frame = self.panel.see

    def frames(self, values: Values | None = None) -> list[CanFrame]:
        return encode(self.profile, values or {})

    async def park(self) -> None:
        self.car.plug_in()
        self.car.send(self.frames())
        opened = await until(lambda: self.source.verdict().parked, now() + OPEN_WITHIN)
        require(opened, f"the gate stayed locked in Park: {self.source.verdict().reason}")

    async def play(self, *, until_bots_turn: bool = False) -> str:
        """Park, and play until a move has been accepted and the turn has come round.

        Returns a move that the phone on turn may make. A lock proves nothing unless it interrupts this.
        """
        moved = False
        for _ in range(MOST_COMMANDS):
            await self.park()
            if not self.watcher:
                await self._watch()
            if len(self.phones) < len(NAMES):
                await self._seat_phone(NAMES[len(self.phones)])
                continue
            in_step = partial(self._in_step, bots_turn=until_bots_turn and moved)
            ready = await until(in_step, now() + OPEN_WITHIN)
            require(ready, "in Park, the game didn't come back on every screen")
            host, mover = self.phones[0], self.mover
            if host.view["paused"]:
                await host.send("resume")
            elif host.view["phase"] != "playing":
                await host.send(DEALS[host.view["phase"]])
            elif moved and bool(mover) != until_bots_turn:
                return (mover and mover.next_move()) or "draw"
            elif mover:
                moved = (await mover.send("move", move=mover.next_move()))["ok"]
        raise Failed("in Park, no move was accepted")

    @property
    def mover(self) -> ScriptedPhone | None:
        return next((phone for phone in self.phones if phone.next_move()), None)

    async def locks(
        self, provoke: Callable[[], float], kind: LockKind, *, after: float = 0.0, bots_turn: bool = False
    ) -> None:
        """Interrupt play, and demand a lock for this reason. A timeout may take `after` seconds longer."""
        for _ in range(MOST_TRIES):
            await self._lock_once(provoke, kind, after, bots_turn)
            # A busy machine also makes signals fall silent. That lock proves nothing, and it is known by
            # the gate settling again although the scenario's own silence goes on.
            if kind != "silent" or self.source.verdict().lock not in ("settling", None):
                return
        raise Failed("the lock didn't last as long as the silence")

    async def stays_locked(self, seconds: float) -> None:
        began, step = now(), self.phones and self.phones[0].view["turn"]
        opened = await until(lambda: self.source.verdict().parked, began + seconds)
        require(not opened, "the gate opened")
        for name, screen in self.screens.items():
            hidden = screen.hidden and all(sighting.hidden for sighting in screen.since(began))
            require(hidden, f"{name} was uncovered while locked")
        require(step == (self.phones and self.phones[0].view["turn"]), "the game went on while locked")

    async def close(self) -> None:
        await asyncio.gather(*(client.close() for client in (*self.phones, self.watcher) if client))

    async def _lock_once(
        self, provoke: Callable[[], float], kind: LockKind, after: float, bots_turn: bool
    ) -> None:
        move = await self.play(until_bots_turn=bots_turn)
        mover = self.mover or self.phones[0]
        began = provoke()
        deadline = began + after + self.between_polls + LOCK_WITHIN

        # The move is sent as soon as the gate has seen the frame, perhaps before the room has been woken.
        await until(lambda: not self.source.verdict().parked, deadline)
        reply = await mover.send("move", move=move)
        require(not reply["ok"], "a move was accepted")
        require(reply["reason"] == "locked", f"a move was refused as {reply['reason']}, not as locked")
        self.result.refused = now() - began

        await until(lambda: all(screen.hidden for screen in self.screens.values()), deadline)
        times = {}
        for name, screen in self.screens.items():
            if (at := screen.hidden_at(began)) is None:
                raise Failed(f"{name} was not covered")
            times[name] = at - began
        slowest = max(self.result.refused, *times.values())
        self.result.hidden, self.result.cleared = times.pop(TABLE), times.pop(BROWSER)
        self.result.told = max(times.values())
        require(began + slowest <= deadline, f"locking took {slowest * 1000:.0f} ms")

        for name, screen in self.screens.items():
            drawing = OPEN_WITHIN * (name == BROWSER)  # it is black until its lock screen has been drawn
            explained = await until(partial(screen.gave_reason, kind, began), deadline + drawing)
            require(explained, f"{name} gave the reason {screen.changes[-1].lock}, not {kind}")
        await self.stays_locked(WATCH_A_LOCK)

    async def _join_url(self) -> str:
        require(await until(lambda: self.console.status.url, now() + OPEN_WITHIN), "no port was opened")
        return self.console.status.url or ""

    async def _watch(self) -> None:
        watcher, screen = ScriptedWatcher(await self._join_url()), Sightings()
        watcher.on_message = lambda _: screen.note(watcher.look.get("lock"), not watcher.holds_game)
        screen.note(None, hidden=True)
        await watcher.connect()
        self.watcher, self.screens[BROWSER] = watcher, screen

    async def _seat_phone(self, name: str) -> None:
        phone, screen = ScriptedPhone(await self._join_url()), Sightings()
        phone.on_view = screen.see
        await phone.connect()
        if (await phone.send("join", name=name))["ok"]:
            self.phones.append(phone)
            self.screens[f"{name}'s phone"] = screen
        else:
            await phone.close()

    def _in_step(self, *, bots_turn: bool) -> bool:
        """Every screen shows the same game, and it is waiting for a person, or else for the bot."""
        table: Any = self.console.look()
        views = [screen.view for name, screen in self.screens.items() if name != BROWSER]
        same = all(view.get(key) == table[key] for view in views for key in ("turn", "phase", "paused"))
        if not same or table["lock"] or any(screen.hidden for screen in self.screens.values()):
            return False
        return bool(bots_turn or table["phase"] != "playing" or table["paused"] or self.mover)


Scenario = Callable[[Stage], Awaitable[None]]
