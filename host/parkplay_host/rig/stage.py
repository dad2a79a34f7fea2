"""A match in progress on a real head unit, and what a scenario can do with it and demand of it."""

import asyncio
import threading
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NamedTuple

from ..common.clock import Clock, now
from ..display.room_link import RoomLink
from ..sources.can.live import Reader
from ..sources.profiles.profile import Profile
from ..sources.source import Source
from .car import PretendDongle, Repeater
from .phone import DEALS, ScriptedPhone
from .results import OPEN_WITHIN, Delay
from .viewers import Observer, ScriptedWatcher, Sightings, WatchedWindow

NAMES = ("Ana", "Ben", "Cleo")
TABLE, SOUND, BROWSER = "the table", "the table's sound", "the browser table"
MOST_COMMANDS = 200
FIRST_PICTURE = 60.0  # seconds for a browser table's drawing process to start, on the slowest machine

_DELAY_OF: dict[str, Delay] = {TABLE: "hidden", SOUND: "quiet", BROWSER: "browser"}  # the rest are phones


class Failed(Exception):
    """The head unit did something that it mustn't."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise Failed(failure)


async def until(condition: Callable[[], object], deadline: float) -> bool:
    while not condition():
        if now() > deadline:
            return False
        await asyncio.sleep(0.001)
    return True


class Stall:
    """Holds up the head unit's reader while its other threads go on, so that a move meets unread frames.

    Give the source its `clock`. The reader looks at that before each frame, and is held there.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock, self._has_caught_reader = clock, False
        self._over = threading.Event()
        self._over.set()

    @property
    def holds_reader(self) -> bool:
        return self._has_caught_reader and not self._over.is_set()

    def clock(self) -> float:
        if not self._over.is_set() and isinstance(threading.current_thread(), Reader):
            self._has_caught_reader = True
            self._over.wait()
        return self._clock()

    def begin(self) -> None:
        self._has_caught_reader = self.holds_reader
        self._over.clear()

    def end(self) -> None:
        self._over.set()


class Turn(NamedTuple):
    """A move that would be accepted if the car were still parked."""

    phone: ScriptedPhone
    move: str


class Stage:
    """The head unit with its car, phones and screens. It lasts through all the scenarios."""

    def __init__(
        self,
        profile: Profile,
        car: Repeater | PretendDongle,
        source: Source,
        stall: Stall,
        room_link: RoomLink,
        window: WatchedWindow,
        deadline: float,
    ) -> None:
        self.profile, self.car, self.source, self.stall = profile, car, source, stall
        self.room_link, self.window = room_link, window
        self.deadline = deadline  # no lock may take longer
        self.observer = Observer(profile.signals, source)
        self.phones: list[ScriptedPhone] = []
        self.watcher: ScriptedWatcher | None = None
        self.screens = {TABLE: window.table, SOUND: window.sound}
        car.on_frames = self.observer.note_frames

    async def play(self, *, until_bots_turn: bool = False) -> Turn:
        """Play until a move has been accepted and the turn has come round.

        A lock proves nothing unless it interrupts this.
        """
        moved = False
        for _ in range(MOST_COMMANDS):
            opened = await until(lambda: self.source.verdict().parked, now() + OPEN_WITHIN)
            require(opened, f"the gate stayed locked in Park: {self.source.verdict().reason}")
            if not self.watcher:
                await self._watch()
            if len(self.phones) < len(NAMES):
                await self._seat_phone(NAMES[len(self.phones)])
                continue
            in_step = partial(self._in_step, bots_turn=until_bots_turn and moved)
            ready = await until(in_step, now() + OPEN_WITHIN)
            require(ready, "in Park, the game didn't come back on every screen")
            host, mover = self.phones[0], self._mover
            if host.view["paused"]:
                await host.send("resume")
            elif host.view["phase"] == "lobby" and host.view["room"]["minutes"]:
                # A match's clock runs on until the lock, so a timed game isn't found as it was left.
                await host.send("set_rules", minutes=0)
            elif host.view["phase"] != "playing":
                await host.send(DEALS[host.view["phase"]])
            elif moved and bool(mover) != until_bots_turn:
                return Turn(mover or host, (mover and mover.next_move()) or "draw")
            elif mover:
                moved = (await mover.send("move", move=mover.next_move()))["ok"]
        raise Failed("in Park, no move was accepted")

    def game(self) -> list[Any]:
        """As the phones know it."""
        return [(each.view["turn"], each.view["table"], each.view["me"].get("hand")) for each in self.phones]

    async def refuses(self, phone: ScriptedPhone, what: str, command: str, **fields: Any) -> None:
        reply = await phone.send(command, **fields)
        require(not reply["ok"], f"{what} was accepted")
        require(reply["reason"] == "locked", f"{what} was refused as {reply['reason']}, not as locked")

    async def time_screens(self, cause_at: float, deadline: float, delays: dict[Delay, float]) -> None:
        """Demands that every screen is covered, and adds how long that took to `delays`."""
        await until(lambda: all(screen.hidden for screen in self.screens.values()), deadline)
        times = {name: screen.hidden_at(cause_at) for name, screen in self.screens.items()}
        for name, at in times.items():
            if at is not None:
                delay = _DELAY_OF.get(name, "told")
                delays[delay] = max(at - cause_at, delays.get(delay, 0.0))
        for name, at in times.items():
            require(at is not None, f"{name} {'did not stop' if name == SOUND else 'was not covered'}")

    async def gives_reason(self, locks: Collection[str], since: float, deadline: float) -> None:
        for name, screen in self.screens.items():
            drawing = OPEN_WITHIN * (name == BROWSER)  # it is black until its lock screen is drawn
            explained = await until(partial(screen.gave_reason, locks, since), deadline + drawing)
            given = screen.changes[-1].lock if screen.hidden else "none"
            require(explained, f"{name} gave the reason {given}, not {' or '.join(locks)}")

    async def stays_locked(self, since: float, end: float) -> None:
        step = self.phones and self.phones[0].view["turn"]
        opened = await until(lambda: self.observer.opened_at(since) or self.source.verdict().parked, end)
        require(not opened, "the gate opened")
        for name, screen in self.screens.items():
            hidden = screen.hidden and all(sighting.hidden for sighting in screen.since(since))
            require(hidden, f"{name} came back while locked")
        require(step == (self.phones and self.phones[0].view["turn"]), "the game went on while locked")

    async def browser_is_drawn(self) -> None:
        drawn = await until(lambda: self.watcher and self.watcher.look, now() + FIRST_PICTURE)
        require(drawn, f"{BROWSER} was sent no picture")

    async def close(self) -> None:
        await asyncio.gather(*(client.close() for client in (*self.phones, self.watcher) if client))

    @property
    def _mover(self) -> ScriptedPhone | None:
        return next((phone for phone in self.phones if phone.next_move()), None)

    async def _join_url(self) -> str:
        opened = await until(lambda: self.room_link.status.url, now() + OPEN_WITHIN)
        require(opened, "no port was opened")
        return self.room_link.status.url or ""

    async def _watch(self) -> None:
        watcher, screen = ScriptedWatcher(await self._join_url()), Sightings()
        watcher.on_message = lambda _: screen.note(watcher.look.get("lock"), not watcher.holds_game)
        screen.note(None, hidden=True)
        await watcher.connect()
        self.watcher, self.screens[BROWSER] = watcher, screen
        await self.browser_is_drawn()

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
        table: Any = self.room_link.look()
        views = [screen.view for name, screen in self.screens.items() if name not in (BROWSER, SOUND)]
        same = all(view.get(key) == table[key] for view in views for key in ("turn", "phase", "paused"))
        if not same or table["lock"] or any(screen.hidden for screen in self.screens.values()):
            return False
        return bool(bots_turn or table["phase"] != "playing" or table["paused"] or self._mover)
