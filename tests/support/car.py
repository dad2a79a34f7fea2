"""A real head unit inside the test's process, with a simulated lever and no window."""

import asyncio
import socket
from contextlib import contextmanager
from dataclasses import dataclass

from parkplay_engine import read_record
from parkplay_host.app.head_unit import HeadUnit
from parkplay_host.common.clock import now
from parkplay_host.room.state import Change
from parkplay_host.room.table import Course, Match
from parkplay_host.room.timing import Timing
from parkplay_host.settings import Settings
from parkplay_host.sources.source import Simulation

from .waiting import wait_for

QUICK_BOTS = Timing(bot_pace=0)
# No window for a call or a catch closes by itself, however slow the machine.
OPEN_WINDOWS = Timing(catch_from=0, catch_until=600, call_grace=600)


def position(*hands, top="R5", color=None, draw="", turn="A", side=None, scores=None, little=None, **rules):
    """A record that starts in mid-round. Each hand is written like "R1 G2 W4"."""
    start = {
        "hands": {seat: hand.split() for seat, hand in zip("ABCDEFGHIJ", hands, strict=False)},
        "discard": top.split(),
        "color": color,
        "draw": draw.split(),
        "turn": turn,
        "side": side,
    }
    players = ["?"] * len(hands)
    record = {"format": 1, "players": players, "rules": rules, "scores": scores, "little": little}
    return read_record(record | {"start": start})


def lay_out(room, record):
    """Replace the room's round with a chosen one, in the match that is on. The seats must be taken."""
    assert len(room.state.table.roster.seated) == len(record.players)
    course = room.state.table.match.course if room.state.table.mid_match else Course()
    room.state.table.match = Match.restore(1, record)
    room.state.table.match.course = course
    room.state.table.step += 2
    room.state.autoplay.begin_turn(room.state.table.match.round, room.state.stopwatch.now)
    room.note(Change())


@dataclass
class Car:
    unit: HeadUnit
    lever: Simulation

    @property
    def room_link(self):
        return self.unit.room_link

    @property
    def url(self):
        return wait_for(lambda: self.room_link.status.url)

    def in_room(self, action):
        """Call action(room) on the room's own thread, and return its result."""

        async def act():
            return action(self.unit.room)

        return asyncio.run_coroutine_threadsafe(act(), self.unit.loop).result(60)

    def lay_out(self, *hands, **details):
        self.in_room(lambda room: lay_out(room, position(*hands, **details)))

    def set_table(self, **fields):
        def change(room):
            vars(room.state.table).update(fields)
            room.note(Change())

        self.in_room(change)

    @property
    def names(self):
        return self.in_room(lambda room: [player.name for player in room.state.table.roster.everyone])

    @property
    def hands(self):
        return self.in_room(lambda room: [sorted(hand) for hand in room.state.table.match.round.hands])


@contextmanager
def parked_car(state_dir, *, timing=QUICK_BOTS, clock=now, kiosk=False, welcome_socket=None, **settings):
    lever = Simulation(parked=True)
    settings = Settings(**{"bind": "127.0.0.1", "port": 0, "state_dir": state_dir, "seed": 1} | settings)
    with HeadUnit(
        settings, lever, timing=timing, clock=clock, demo=kiosk, welcome_socket=welcome_socket
    ) as unit:
        unit.start()
        yield Car(unit, lever)
    assert unit.failure is None


@contextmanager
def welcoming_car(state_dir, **settings):
    """Also gives the port of the hotspot's welcome page."""
    with socket.create_server(("127.0.0.1", 0)) as listening:
        port = listening.getsockname()[1]
        with parked_car(state_dir, welcome_socket=listening, **settings) as car:
            yield car, port
