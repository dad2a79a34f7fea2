"""A room on a fake clock. Players are known by their names, which serve as keys too."""

from itertools import count

from parkplay_host.protocol.commands import COMMAND
from parkplay_host.room.room import Room
from parkplay_host.room.roster import FromHeadUnit, FromPhone
from parkplay_host.room.table import Table
from parkplay_host.room.views import phone_view, public_view
from parkplay_host.sources.source import Simulation
from parkplay_host.storage.snapshot import snapshot

from .car import lay_out, position
from .waiting import FakeClock

HEAD_UNIT = None  # in place of a phone's key


class Scene:
    def __init__(self, *names, bots=0, table=None, room=None, **options):
        self.lever, self.clock = Simulation(parked=True), room.state.clock if room else FakeClock()
        self.room = room or Room(self.lever, table or Table(), self.clock, **{"seed": 1} | options)
        self._ids = count()
        for name in names:
            self.join(name)
        for _ in range(bots):
            self.do(HEAD_UNIT, "add_bot")

    @property
    def public(self):
        return public_view(self.room.state)

    @property
    def table(self):
        return self.public["table"]

    @property
    def names(self):
        return [player["name"] for player in self.public["room"]["players"]]

    @property
    def state(self):
        return snapshot(self.room.state.table)

    def me(self, who):
        return phone_view(self.room.state, self.public, who)["me"]

    def player(self, name):
        room = self.public["room"]
        return next(player for player in room["players"] + room["waiting"] if player["name"] == name)

    def submit(self, who, type, **fields):
        command = {"type": type, "id": str(next(self._ids)), "turn": self.room.state.table.step} | fields
        return self.room.submit(FromPhone(who) if who else FromHeadUnit(), COMMAND.validate_python(command))

    def do(self, who, type, **fields):
        assert self.submit(who, type, **fields).result(0) == {"ok": True}

    def refusal(self, who, type, **fields):
        """The reason, having checked that nothing changed."""
        before = self.state
        reply = self.submit(who, type, **fields).result(0)
        assert not reply["ok"]
        assert self.state == before
        return reply["reason"]

    def join(self, who, name=None):
        self.room.connect(who)
        self.do(who, "join", name=name or who)

    def share(self, who, name):
        self.do(who, "join", name=name, share=True)

    def move(self, who, move):
        self.do(who, "move", move=move)

    def lay_out(self, *hands, **details):
        lay_out(self.room, position(*hands, **details))
        return self

    def wait(self, seconds, step=0.125):
        for _ in range(round(seconds / step)):
            self.clock.advance(step)
            self.room.tick()

    def shift(self, parked):
        self.lever.shift(parked)
        self.room.tick()
