"""Writes the synthetic drive that ships with Parkplay, in candump's format.

.venv/bin/python scripts/synthetic_drive.py > assets/recordings/synthetic-drive.log
"""

import math
from collections.abc import Iterator

from parkplay_host.rig.encoding import counted, encode
from parkplay_host.sources.profiles.profile import load_profile

VEHICLE = "bmw-e"
TICKS_A_SECOND = 20
GEAR_EVERY = 4  # ticks
TOP_KMH = 30

# Seconds. The first stop is long enough to scan the code and start a game.
LEAVES_PARK, DRIVES_OFF, STOPS, PARKS, ENDS = 45, 47, 56, 57, 150


def lines() -> Iterator[str]:
    profile = load_profile(VEHICLE)
    gear, speed = (signal.field for signal in profile.signals[:2])
    counters = [signal.counter for signal in profile.signals if signal.counter]
    levers = {name: raw for raw, name in gear.names.items()}
    yield "# SYNTHETIC: made by scripts/synthetic_drive.py, not recorded in a car."
    yield f"# For --vehicle {VEHICLE}. In Park until {LEAVES_PARK} s, a drive, then in Park from {PARKS} s."
    for tick in range(ENDS * TICKS_A_SECOND):
        at = tick / TICKS_A_SECOND
        lever = levers["D" if LEAVES_PARK <= at < PARKS else "P"]
        progress = (at - DRIVES_OFF) / (STOPS - DRIVES_OFF)
        kmh = TOP_KMH * math.sin(math.pi * progress) if 0 < progress < 1 else 0
        for frame in encode(profile, {"gear": lever, "speed": round(kmh / speed.signal.scale)}):
            every = 1 if frame.id == speed.id else GEAR_EVERY
            if tick % every == 0:
                data = counted(frame, counters, tick // every).data
                yield f"({at:.2f}) can0 {frame.id:03X}#{data.hex().upper()}"


if __name__ == "__main__":
    print("\n".join(lines()))
