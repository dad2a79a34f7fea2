"""Synthesizes assets/sounds. Run it after changing a sound: python scripts/make_sounds.py"""

import math
import struct
import sys
import wave
from pathlib import Path
from random import Random

from parkplay_host.display.timeline import BEATS, MomentKind

RATE = 22050
PEAK = 0.7

Samples = list[float]


def chime(semitone: float, seconds: float = 0.35, glide: float = 0) -> Samples:
    """A struck bar, `semitone` above the C at 523 Hz, that slides by `glide` semitones."""
    samples, phase = [], 0.0
    for number in range(int(seconds * RATE)):
        time = number / RATE
        share = time / seconds
        phase += math.tau * 523.25 * 2 ** ((semitone + glide * share) / 12) / RATE
        tone = math.sin(phase) + 0.3 * math.sin(2 * phase) + 0.25 * math.sin(4 * phase) * math.exp(-35 * time)
        samples.append(tone * min(1, time / 0.004) * math.exp(-4 * share) * (1 - share))
    return samples


def swish(seconds: float, swell: float, seed: int) -> Samples:
    """Card on card: filtered noise that is loudest at the share `swell` of its length."""
    random, samples, smooth, smoother = Random(seed), [], 0.0, 0.0
    for number in range(int(seconds * RATE)):
        share = number / (seconds * RATE)
        smooth += 0.45 * (2 * random.random() - 1 - smooth)
        smoother += 0.1 * (smooth - smoother)
        samples.append((smooth - smoother) * min(share / swell, (1 - share) / (1 - swell)) ** 2)
    return samples


def rise(seconds: float, semitone: float, climb: float) -> Samples:
    """A build-up: a wavering tone that climbs and swells until it is cut off."""
    samples, phase, count = [], 0.0, int(seconds * RATE)
    for number in range(count):
        share = number / count
        phase += (
            math.tau * 523.25 * 2 ** ((semitone + climb * share**2 + 0.3 * math.sin(60 * share)) / 12) / RATE
        )
        samples.append(0.5 * (math.sin(phase) + 0.3 * math.sin(3 * phase)) * share * min(1, (1 - share) * 25))
    return samples


def thump() -> Samples:
    """A hit."""
    return mix((0, chime(-24, 0.3, -12)), (0, chime(-17, 0.12, -10)), (0, swish(0.08, 0.05, 5)))


def reed(semitone: float, seconds: float, climb: float = 0) -> Samples:
    """A buzzing tone: a horn or a trumpet when high, and an engine when low."""
    samples, phase, count = [], 0.0, int(seconds * RATE)
    for number in range(count):
        phase += math.tau * 523.25 * 2 ** ((semitone + climb * number / count) / 12) / RATE
        tone = sum(math.sin(overtone * phase) / overtone**1.2 for overtone in range(1, 7))
        samples.append(0.4 * tone * min(1, number / (0.015 * RATE), (count - number) / (0.3 * count)))
    return samples


def horn(seconds: float) -> Samples:
    return mix((0, reed(-5, seconds)), (0, reed(-1, seconds)))


def mix(*parts: tuple[float, Samples]) -> Samples:
    """Each part starts at its own time, in seconds."""
    mixed = [0.0] * max(int(start * RATE) + len(samples) for start, samples in parts)
    for start, samples in parts:
        for number, sample in enumerate(samples, int(start * RATE)):
            mixed[number] += sample
    return mixed


def tune(step: float, *semitones: float, last: float = 0.4) -> Samples:
    lengths = [0.3] * (len(semitones) - 1) + [last]
    return mix(*((n * step, chime(note, lengths[n])) for n, note in enumerate(semitones)))


def moment(kind: MomentKind, build_up: Samples, *hit: Samples) -> Samples:
    """The hit comes when the picture's does."""
    return mix((0, build_up), *((BEATS[kind].build_up, samples) for samples in hit))


def sounds() -> dict[str, tuple[float, Samples]]:
    """By name, with their loudness. What is heard most often is softest."""
    return {
        "play": (0.6, moment("play", swish(0.36, 0.85, 1), chime(-20, 0.1, -8), swish(0.04, 0.1, 2))),
        "wild": (1, moment("wild", rise(0.73, -12, 24), thump(), tune(0.055, 0, 4, 7, 11, 14))),
        "draw": (0.4, swish(0.22, 0.35, 3)),
        "shuffle": (0.5, mix(*((n * 0.065, swish(0.07, 0.2, n)) for n in range(14)))),
        "penalty": (0.9, moment("penalty", rise(0.43, -17, 14), thump(), tune(0.12, -5, -9, -12))),
        "skip": (0.8, moment("skip", reed(-31, 0.3, 9), horn(0.11), mix((0.16, horn(0.26))))),
        "reverse": (
            0.7,
            moment("reverse", rise(0.3, 19, -5), chime(7, 0.2, -12), mix((0.1, reed(-29, 0.5, 14)))),
        ),
        "skip_all": (
            0.8,
            moment(
                "skip_all",
                reed(-31, 0.3, 12),
                *(mix((n * 0.17, horn(0.1))) for n in range(3)),
                mix((0.51, horn(0.35))),
            ),
        ),
        "roulette": (0.7, mix(*((0.03 * n + 0.004 * n**2, chime(12 - n % 2 * 5, 0.05)) for n in range(14)))),
        "discard_all": (
            0.7,
            moment(
                "discard_all",
                mix(*((n * 0.07, swish(0.09, 0.3, n)) for n in range(6))),
                tune(0.07, 12, 7, 4, 0),
            ),
        ),
        "flip": (
            0.9,
            moment("flip", swish(0.55, 0.9, 7), thump(), tune(0.07, -5, 2, 7, 9, 14, 19, last=0.7)),
        ),
        "knockout": (
            1,
            moment(
                "knockout",
                rise(0.53, -5, 17),
                thump(),
                mix(*((0.15 + 0.25 * n, reed(-10 - n, 0.22)) for n in range(3)), (0.9, reed(-13, 0.5, -2))),
            ),
        ),
        "swap": (0.7, moment("swap", swish(0.8, 0.5, 6), tune(0.08, 7, 0))),
        "color": (0.7, tune(0.055, 0, 4, 7, 11, 14)),
        "call": (
            1,
            moment("uno", rise(0.28, -5, 12), tune(0.15, 7, 12, last=0.6), tune(0.15, -1, 4, last=0.6)),
        ),
        "catch": (0.9, moment("catch", rise(0.28, 10, 5), thump(), tune(0.09, 10, 4, 10, 4, -2))),
        "race": (0.6, mix((0, reed(-33, 0.6, 10)), (0.5, reed(-28, 0.9, 12)))),
        "fanfare": (
            1,
            mix(
                *(
                    (at, reed(note, 0.14))
                    for at, note in ((0, -5), (0.15, -5), (0.3, 0), (0.45, 0), (0.6, 4), (0.75, 7))
                ),
                *((0.95, reed(note, 0.9)) for note in (-12, 4, 7, 12)),
                (0.95, thump()),
            ),
        ),
        "win": (
            1,
            mix((0, tune(0.12, -5, 0, 4, 7, 4, 12, last=0.9)), (0.6, tune(0.02, -12, 4, 7, last=0.9))),
        ),
        "horn": (0.7, mix((0, horn(0.13)), (0.19, horn(0.38)))),
        "join": (0.7, tune(0.1, 2, 9)),
        "pop": (0.6, chime(-3, 0.12, 14)),
    }


def write(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, (loudness, samples) in sounds().items():
        gain = 32767 * PEAK * loudness / max(map(abs, samples))
        with wave.open(str(folder / f"{name}.wav"), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(struct.pack(f"<{len(samples)}h", *(round(gain * s) for s in samples)))


if __name__ == "__main__":
    write(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent / "assets" / "sounds")
