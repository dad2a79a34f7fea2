"""Seeded cars that no profile knows, full of signals that look like the gear or the speed, and aren't."""

import math
import random
import zlib
from dataclasses import dataclass, replace
from itertools import accumulate

from parkplay_host.sources.frames import CanFrame
from tests.support.can_logs import pack


@dataclass(frozen=True)
class Spell:
    """What the driver does for a while. `lever` is a gear, or "brake" and "released" in a manual car."""

    seconds: float
    lever: str
    mark: str | None = None
    foot: bool = False  # on the brake
    kmh: float = 0  # at most: it rises and falls again
    steady: bool = False  # the speed stays at that instead
    door: bool = False
    pedal: bool = False  # the accelerator, for the first quarter

    @property
    def parked(self):
        return self.lever in ("P", "brake") and not self.kmh


def held(lever, foot=True, mark=None):
    """A shift, a mark, and a moment more."""
    spell = Spell(1.0, lever, foot=foot)
    return [spell, replace(spell, seconds=1.5, mark=mark or lever), replace(spell, seconds=0.3)]


def creep(lever):
    return [
        Spell(0.3, lever),
        Spell(4, lever, "coasting", kmh=6, pedal=True),
        Spell(0.5, lever, foot=True),
    ]


# The foot goes on the brake only to shift, so that the brake light is the first to tell of leaving Park.
AUTOMATIC = [
    *held("P", foot=False),
    Spell(0.6, "P", foot=True),
    *held("R"),
    *held("N"),
    *held("D"),
    *creep("D"),
    Spell(0.6, "P", foot=True),
    *held("P", foot=False),
]
MANUAL = [
    *held("brake", foot=False),
    Spell(0.6, "brake", foot=True),
    *held("released", mark="footbrake"),
    *held("released", foot=False),
    *creep("released"),
    Spell(0.6, "brake", foot=True),
    *held("brake", foot=False),
]


def another_day(parked, others):
    """What the lesson didn't show: other feet, doors and positions, and rolling with the lever in Park."""
    park = [Spell(2.6, parked), Spell(0.4, parked, foot=True), Spell(0.4, parked, door=True)]
    spells = [*park]
    for lever in others:
        spells += [Spell(1.6, lever), Spell(1.2, lever, foot=True), Spell(1.2, lever, door=True), *park]
    for kmh in (2.56, 10.24, 25.6, 40.96):  # at some scale or other, each has a low byte of zero
        spells += [Spell(1.3, parked, kmh=kmh, steady=True)]
    return [*spells, Spell(1.3, parked)]


def timeline(spells):
    ends = list(accumulate(spell.seconds for spell in spells))
    return [(end - spell.seconds, end, spell) for end, spell in zip(ends, spells, strict=True)]


def marks_of(spells):
    """Movement is marked where the car is well under way."""
    marks = [(spell.mark, start, end, 0.8 * bool(spell.kmh)) for start, end, spell in timeline(spells)]
    return ",".join(f"{name}={start + cut:.2f}-{end - cut:.2f}" for name, start, end, cut in marks if name)


GEAR_CODES = [  # P, R, N, D, and L, which is never shown; then the width
    ((0, 1, 2, 3, 4), 3),
    ((1, 2, 3, 4, 5), 4),
    ((0, 7, 6, 5, 8), 4),
    ((1, 2, 4, 8, 16), 5),
    ((5, 6, 7, 8, 13), 4),
    ((32, 16, 8, 0, 2), 6),
    ((4, 3, 2, 121, 137), 8),
    (tuple(b"PRNDL"), 8),
]
SPEEDS = [  # the place, km/h a step, and the raw value at rest
    ("15:16B", 0.01, 0),
    ("16:16L", 0.01, 0),
    ("8:14L", 0.03125, 0),
    ("12:12L", 0.08, 500),
    ("24:8L", 1, 0),
    ("12:13L", 0.057, 0),
    ("22:15B", 0.01, 6767),
]
CHECKSUMS = [
    lambda data: sum(data) + 0x5B,
    lambda data: data[0] ^ data[1] ^ data[2] ^ data[3] ^ data[4] ^ data[5] ^ data[6],
    zlib.crc32,
]


class UnknownCar:
    def __init__(self, seed, *, manual=False, has_lever=True, has_speed=True):
        self.seed, self.manual = seed, manual
        rng = random.Random(seed)
        self.lever_id, self.speed_id, *self._ids = rng.sample(range(0x80, 0x700), 9)
        self._absent = [self.lever_id] * (not has_lever) + [self.speed_id] * (not has_speed)
        codes, width = rng.choice([*GEAR_CODES, (rng.sample(range(16), 5), 4)])
        self._codes = dict(zip("PRNDL", codes, strict=True))
        if manual:
            on, off, width = rng.choice([(1, 0, 1), (0, 1, 1), (3, 0, 2)])
            self._codes = {"brake": on, "released": off}
        start = 8 * rng.randrange(5) + rng.choice([0, 4 * (width <= 4), 8 - width])
        self.lever_place = f"{start}:{width}L"
        self._beside = [f"{bit}:1L" for bit in rng.sample([start + width, start + width + 1], 2)]
        self._speed = rng.choice(SPEEDS)
        self._jitters = self._speed[1] < 0.02 and not self._speed[2] and rng.random() < 0.5
        self._periods = [rng.choice([0.02, 0.05, 0.1]) for _ in range(9)]
        self._counted = [rng.random() < 0.5 for _ in range(9)]
        self._checksum = rng.choice(CHECKSUMS)
        self._lag, self._tick = rng.uniform(0.3, 0.9), rng.uniform(2, 4)

    def frames(self, spells):
        rng, frames, spans = random.Random(self.seed), [], timeline(spells)

        def spell_at(at):
            return next((each for each in spans if at < each[1]), spans[-1])

        for index, id in enumerate([self.lever_id, self.speed_id, *self._ids]):
            period = self._periods[index]
            for count in range(round(spans[-1][1] / period) * (id not in self._absent)):
                at = round(count * period + index / 1000, 6)
                signals = self._signals(index, at, spell_at(at), spell_at(at - self._lag)[2], rng)
                data = bytes.fromhex(pack(*signals, ("48:4L", count * self._counted[index]), length=7))
                frames.append(CanFrame(at, "can0", id, False, data + bytes([self._checksum(data) & 0xFF])))
        return sorted(frames)

    def _signals(self, index, at, span, earlier, rng):
        start, end, now = span
        progress = (at - start) / (end - start)
        kmh = now.kmh * (1 if now.steady else math.sin(math.pi * min(progress, 1)))
        pedal = now.pedal * max(0, math.sin(4 * math.pi * min(progress, 0.25)))
        pawl = earlier.lever in ("P", "brake")
        if index == 0:
            lever = (self.lever_place, self._codes[now.lever])
            door = now.door or at % 7 < 0.4
            return [lever, *zip(self._beside, (now.foot, door if self.seed % 2 else pawl), strict=True)]
        if index == 1:
            place, step, rest = self._speed
            return [(place, rest + round(kmh / step) + self._jitters * rng.randrange(2)), ("40:1L", now.foot)]
        return [
            # Lights: the brake, reversing, and a lamp for driving forward.
            [("0:1L", now.foot), ("1:1L", now.lever == "R"), ("2:1L", now.lever == "D"), ("8:1L", now.door)],
            # What the gearbox has done so far. In a manual car, a lamp for any brake.
            [("0:1L", pawl or now.foot)]
            if self.manual
            else [("0:1L", pawl), ("8:8L", self._codes[earlier.lever])],
            # Slow counters, and a temperature.
            [
                ("0:2L", int(at / self._tick)),
                ("8:8L", int(at / self._tick)),
                ("16:8L", 60 + int(at**0.9 / 2)),
            ],
            # The engine, and the accelerator.
            [("0:16L", 3200 + round(3000 * pedal) + rng.randrange(60)), ("16:8L", round(40 * pedal))],
            # Brake pressure, and noise.
            [("7:12B", now.foot * (900 + rng.randrange(9))), ("16:16L", rng.getrandbits(16))],
            # Doors that lock on the way, and a flag for moving.
            [("0:1L", at > 14), ("4:1L", kmh > 0)],
            [("0:32L", 0x12345678)],
        ][index - 2]
