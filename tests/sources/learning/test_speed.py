"""Finding the speed, past one trap at a time."""

import random

import pytest

from parkplay_host.sources.learning.lesson import findings
from tests.support.can_logs import candump, open_spells
from tests.support.small_car import MARKS, SPEED, creep, frames, lever, places

OTHER = 0x080
TRUE = [(SPEED, "7|16@0")]


def noise(at, size):
    return random.Random(at).randrange(size)


def count(at):
    return round(at * 20) % 16


@pytest.fixture
def found(taught):
    return lambda messages, marks=MARKS: places(taught(frames(messages), marks).speeds)


@pytest.mark.parametrize(
    ("data", "layout", "still"),
    [
        (lambda at: creep(at, 601).to_bytes(2, "little"), "0|16@1", {0}),
        (lambda at: (creep(at, 601) | 0x8000).to_bytes(2, "little"), "0|15@1", {0}),
        (lambda at: (creep(at, 601) | count(at) << 14 & 0xFFFF).to_bytes(2, "little"), "0|14@1", {0}),
        (lambda at: (500 + creep(at, 71) << 4 | count(at)).to_bytes(2, "little"), "4|12@1", {500}),
        (lambda at: (creep(at, 601) + noise(at, 3)).to_bytes(2), "7|16@0", {0, 1, 2}),
        (lambda at: (creep(at, 601) + noise(at, 3) - 1).to_bytes(2, signed=True), "7|16@0", {65535, 0, 1}),
        (lambda at: (creep(at, 601) << 1 | (not 9 < at < 12)).to_bytes(2, "little"), "1|15@1", {0}),
        (lambda at: [0xFF, creep(at, 3), 0xFF], "8|8@1", {0}),
        (lambda at: (500 * (9 < at < 12)).to_bytes(2, "little"), "0|16@1", {0}),
        (lambda at: (16 * creep(at, 30) + creep(at, 3)).to_bytes(2, "little"), "0|16@1", {0}),
    ],
    ids=[
        "Intel",
        "a flag",
        "a counter",
        "an offset",
        "jitter",
        "signed",
        "the brake below",
        "coarse",
        "constant",
        "sluggish low bits",
    ],
)
def test_it_finds_the_whole_number_and_its_values_at_rest(taught, data, layout, still):
    [speed] = taught(frames({SPEED: data}), MARKS).speeds
    assert (speed.bits.layout, speed.still) == (layout, still)


@pytest.mark.parametrize(
    "decoy",
    [
        lambda at: [creep(at) > 0],
        lambda at: (1000 + round(40 * min(max(at - 9, 0), 3))).to_bytes(2),
        lambda at: (32 + round(16 * min(max(at - 9, 0), 3))).to_bytes(2),
        lambda at: [round(512 / 3 * min(max(at - 9, 0), 3)) % 256],
        lambda at: [0, (5 + round(96 * min(max(at - 9, 0), 3))) % 256, 0],
        lambda at: (3200 + creep(at, 4000) + noise(at, 60)).to_bytes(2),
        lambda at: [creep(at, 200) or 30 * (lever(at) == "D")],
        lambda at: [(0, 3, 5, 6)[count(at) % 4] ^ (creep(at) > 0) * 2],
        lambda at: [100 + creep(at, 5)],
        lambda at: [noise(at, 256)],
        lambda at: [0x27, 0x10 + 0x5C * (9 < at < 12), 0],
    ],
    ids=[
        "a flag",
        "odometer",
        "one whose last digit recurs",
        "pulses",
        "pulses whose top bits recur",
        "engine",
        "torque",
        "a checksum",
        "warmth",
        "noise",
        "a step from an offset",
    ],
)
def test_what_only_looks_like_movement_is_no_speed(taught, decoy):
    [missing] = taught(frames({SPEED: decoy}), MARKS).missing
    assert missing.startswith("Movement is missing: nothing rests while the car stands")


def test_the_same_speed_twice_is_needed_once(found):
    assert found({OTHER: lambda at: [0xFF, creep(at, 6), 0xFF]}) == TRUE


def test_what_may_be_the_accelerator_must_be_at_rest_too(found):
    pedal = {OTHER: lambda at: [creep(at, 80, 8.8, 11.2)]}
    assert found(pedal) == [*TRUE, (OTHER, "0|8@1")]
    assert found(pedal | {SPEED: lambda at: (6767 + creep(at)).to_bytes(2)}) == [*TRUE, (OTHER, "0|8@1")]


@pytest.mark.parametrize("released_at", [9.6, 10.8], ids=["in time", "late"])
def test_the_accelerator_rests_while_the_car_coasts_so_it_is_never_the_speed(taught, found, released_at):
    pedal = {OTHER: lambda at: [creep(at, 80, 8.8, released_at)]}
    assert found(pedal) == TRUE
    [missing] = taught(frames(pedal | {SPEED: None}), MARKS).missing
    assert "the speed isn't on this bus" in missing


MOVING = MARKS.replace("coasting", "moving")


def pair(one, other):
    return lambda at: one(at).to_bytes(2) + other(at).to_bytes(2)


def let_go(at):
    return creep(at, 600, 9, 14) * (at < 11.6)


@pytest.mark.parametrize(
    "pedal",
    [
        lambda at: creep(at).to_bytes(2),
        pair(creep, creep),
        pair(creep, lambda at: creep(at, 300)),
        pair(creep, lambda at: creep(at - 0.2)),
        pair(let_go, lambda at: round(1.01 * let_go(at))),
    ],
    ids=["alone", "twice", "its second sensor", "filtered", "two sensors that spring back"],
)
def test_without_coasting_what_may_be_the_accelerator_is_no_answer(taught, pedal):
    [missing] = taught(frames({SPEED: pedal}), MOVING).missing
    assert missing.startswith("Coasting is missing")


def test_two_wheels_are_known_without_coasting_and_one_is_required_whatever_looks_likelier(found):
    wheels = {SPEED: pair(creep, lambda at: creep(at, 611))}
    assert [id for id, _ in found(wheels, MOVING)] == [SPEED]
    finer = {OTHER: lambda at: creep(at, 900, 9, 12.15).to_bytes(2)}
    assert found(wheels | finer, MOVING)[0][0] == SPEED


def test_a_speed_that_wavers_is_not_given_up_for_the_accelerator(found):
    def wavering(at):
        return (creep(at) and 450 + noise(at, 50)).to_bytes(2)

    assert TRUE[0] in found({SPEED: wavering, OTHER: lambda at: [creep(at, 80, 8.8, 10.8)]})


def test_a_trip_meter_is_no_rival_although_the_car_is_not_seen_to_park_again(found):
    trip = {OTHER: lambda at: round(200 * min(max(at - 9, 0), 3)).to_bytes(2)}
    assert found(trip, MARKS.rpartition(",")[0]) == TRUE
    assert found(trip | {SPEED: None}, MARKS.rpartition(",")[0]) == []


def test_a_checksums_upper_half_is_not_taken_for_a_constant_speed(found):
    def data(at):
        body = [count(at), 0xFF, *(0x35A * (9 < at < 12)).to_bytes(2, "little"), 0xFF, 0, 0]
        return [*body, (sum(body) + 2) % 256]

    assert found({SPEED: data}) == [(SPEED, "16|16@1")]


def test_the_speeds_own_checksum_is_no_rival(found):
    def data(at):
        return [*creep(at).to_bytes(2), 0xFF, 127 - creep(at) // 5 if creep(at) else 0]

    assert found({SPEED: data}) == TRUE


def test_what_rests_at_some_value_of_the_day_is_no_rival(found):
    assert found({OTHER: lambda at: [200 - creep(at, 80, 8.8, 10.8)]}) == TRUE


def test_the_levers_bus_is_preferred(taught):
    lesson = taught(frames({SPEED: lambda at: [creep(at, 6)]}) + frames({0x100: None}, bus="a"), MARKS)
    assert [speed.trace.bus for speed in lesson.speeds] == ["can0"]


def test_rolling_a_little_before_the_mark_of_drive_ends_is_not_taken_for_rest(taught):
    [speed] = taught(frames({SPEED: lambda at: creep(at, start=8.55).to_bytes(2)}), MARKS).speeds
    assert speed.still == {0}


def test_the_profile_says_why_it_requires_bits_that_never_moved(taught):
    lesson = taught(frames({SPEED: lambda at: [0, creep(at, 200), 0]}), MARKS)
    assert "may hold the speed's higher bits" in findings(lesson)[lesson.speeds[1]]


@pytest.mark.parametrize("order", ["little", "big"])
@pytest.mark.parametrize(
    "raw_at",
    [lambda at: creep(at, 200), lambda at: 0x30A * (9 < at < 12), lambda at: 0x2710 + creep(at, 170)],
    ids=["one byte", "constant", "an offset that ends in zeros"],
)
def test_an_unclear_byte_order_leaves_no_speed_that_passes_for_rest(taught, written, watch, order, raw_at):
    def data(raw):
        return b"\0" + raw.to_bytes(2, order) + b"\0"

    lesson = taught(frames({SPEED: lambda at: data(raw_at(at))}), MARKS)
    raws = [raw_at(0), *(raw_at(0) ^ 1 << bit for bit in range(16))]
    spells = [(1.5, "100#A001FF", f"200#{data(raw).hex()}") for raw in raws]
    changes = watch(candump(*spells), written(lesson))
    assert open_spells(changes) == [(1.0, 1.5)] and changes[-1] == (1.5, "moving")
