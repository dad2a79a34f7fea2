"""A car of a few messages, each a function of the time, for trying one trap at a time."""

from parkplay_host.rig.car import PretendCar
from parkplay_host.sources.frames import CanFrame

MARKS = "P=0.5-2.5,R=3.7-4.7,N=5.7-6.7,D=7.7-8.7,coasting=9.6-11.4,P=13.7-15.5"
GEAR, SPEED = 0x100, 0x200


def lever(at):
    return "P" if at < 3 or at >= 13 else "R" if at < 5 else "N" if at < 7 else "D"


def gear(at, codes=(1, 2, 3, 4)):
    return codes["PRND".index(lever(at))]


def creep(at, top=600, start=9, end=12):
    """It rises to `top`, and falls again."""
    return max(0, round(top * (1 - abs(2 * (at - start) / (end - start) - 1))))


def frames(messages=(), period=0.05, bus="can0"):
    """`messages` give bytes by id, in place of the plain gear and speed or beside them. None is silence."""
    plain = {GEAR: lambda at: [0xA0, gear(at), 0xFF], SPEED: lambda at: creep(at).to_bytes(2)}
    return [
        CanFrame(at, bus, id, id > 0x7FF, bytes(data))
        for at in (round(step * period, 6) for step in range(round(16 / period)))
        for id, message in (plain | dict(messages)).items()
        if message and (data := message(at)) is not None
    ]


def places(candidates):
    return [(each.trace.id, each.bits.layout) for each in candidates]


class LiveCar(PretendCar):
    """The same two messages, behind a pretend adapter."""

    def __enter__(self):
        super().__enter__()
        self.shift("P")
        return self

    def shift(self, position, rolling=False):
        """A manual car's brake is in the gear's place: "P" for on, and "R" for off."""
        speeds = (300, 310, 325, 311) if rolling else (0,)
        gearbox = CanFrame(0, "can0", GEAR, False, bytes([0xA0, "PRNDL".index(position) + 1, 0xFF]))
        self.send([gearbox, *(CanFrame(0, "can0", SPEED, False, raw.to_bytes(2)) for raw in speeds)])
