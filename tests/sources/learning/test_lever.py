"""Finding the gear or the parking brake, past one trap at a time."""

import zlib

import pytest

from parkplay_host.sources.learning.lesson import cautions
from parkplay_host.sources.profiles.profile import load_profile
from tests.support.small_car import GEAR, MARKS, SPEED, creep, frames, gear, lever, places

OTHER = 0x080  # lower than the gear's, so that it doesn't lose by its id
TRUE = [(GEAR, "8|4@1")]


@pytest.fixture
def found(taught):
    return lambda messages, marks=MARKS, **options: places(taught(frames(messages, **options), marks).levers)


@pytest.mark.parametrize(
    ("data", "layout"),
    [
        (lambda at: [gear(at, (0, 1, 2, 3))], "0|4@1"),
        (lambda at: [gear(at, (0, 1, 2, 3)) << 2], "0|6@1"),
        (lambda at: [gear(at, (0, 1, 2, 3)) | (at % 1 < 0.5) << 3], "0|3@1"),
        (lambda at: [gear(at, (4, 3, 2, 121))], "0|7@1"),
        (lambda at: [gear(at, (0x01, 0x12, 0x32, 0x22))], "0|6@1"),
        (lambda at: (gear(at) << 7).to_bytes(2, "little"), "4|7@1"),
        (lambda at: (gear(at) << 7).to_bytes(2, "big"), "2|7@0"),
        (lambda at: [gear(at, (0, 1, 2, 3)) | (7.2 < at < 7.4 or 9.9 < at < 10.1) << 2], "0|2@1"),
    ],
    ids=["room above", "not aligned", "a blinker", "a byte", "bits below", "Intel", "Motorola", "a door"],
)
def test_it_takes_the_neighboring_bits_that_another_position_could_use(found, data, layout):
    assert found({GEAR: data}) == [(GEAR, layout)]


def test_park_is_never_what_the_lever_reads_between_positions(taught):
    lesson = taught(frames({GEAR: lambda at: [gear(at, (1, 2, 4, 8)) * (not 4.75 < at < 5.2)]}), MARKS)
    assert [(each.bits.layout, each.parked) for each in lesson.levers] == [("0|4@1", {1})]


@pytest.mark.parametrize(
    "decoy",
    [
        lambda at: [gear(at - 0.5)],
        lambda at: [gear(at - 0.1)],
        lambda at: [lever(at + 0.4) != "P"],
        lambda at: [(2.6 < at < 9 or 12 < at < 13.4) | (lever(at) == "R") << 1 | (lever(at) == "D") << 2],
        lambda at: [gear(at + 0.3) if at < 9 or at > 13.5 else 4 if at < 12 else round(at * 20) % 2 + 4],
        lambda at: [50 + sum(at > step for step in (2.6, 4.8, 6.8, 13))],
        lambda at: [50 + sum(at > step for step in (2.6, 4.8, 6.8, 13)), lever(at) == "P"],
    ],
    ids=["lags", "lags a little", "one bit", "lights", "a sensor", "drifts", "drifts beside a flag"],
)
def test_what_only_looks_like_the_lever_is_left_out(found, decoy):
    assert found({OTHER: decoy}) == TRUE


def test_a_lagging_signal_loses_even_if_it_is_the_calmer_one(found):
    restless = {GEAR: lambda at: [0, gear(at) * (not 5 < at < 5.2), 0]}
    assert found(restless | {OTHER: lambda at: [gear(at - 0.5)]})[:1] == TRUE


def test_a_slow_counter_is_no_gear_although_it_fits_the_marks(taught):
    marks = "P=0.2-1.8,R=2.2-3.8,N=4.2-5.8,D=6.2-7.8,P=8.2-8.9,coasting=10.2-11.4"
    [missing] = taught(frames({GEAR: lambda at: [int(at / 2) % 4]}), marks).missing
    assert missing.startswith("The gear is missing")


def test_where_neither_is_always_first_both_must_say_park(taught, written):
    lesson = taught(frames({OTHER: lambda at: [gear(at + 0.25 if at < 9 else at - 0.4)]}), MARKS)
    signals = load_profile(written(lesson)).signals
    assert sorted((each.field.id, each.requirement.accepted) for each in signals) == [
        (OTHER, {1}),
        (GEAR, {1}),
        (SPEED, {0}),
    ]


def test_something_that_was_ahead_of_the_lever_by_chance_does_not_replace_it(found):
    chance = {OTHER: lambda at: [(5, 2, 0, 6, 5)[sum(at > step for step in (2.6, 5, 6.8, 12.3))]]}
    assert found(chance) == [(OTHER, "0|4@1"), *TRUE]


def test_too_many_rivals_are_no_answer(taught):
    marks = "P=0.5-2,R=3.8-4.2,N=5.8-6.2,D=7.8-8.2,coasting=9.6-11.4,P=14-15"
    rivals = {id: lambda at, by=id / 5: [gear(at - by if at < 9 else at + by)] for id in (-2, -1, 1, 2)}
    [missing] = taught(frames({0x300 + id: data for id, data in rivals.items()}), marks).missing
    assert missing.startswith("5 signals might be the gear")


def test_park_may_have_two_values_if_another_bit_vouches_for_it(taught):
    lesson = taught(frames({GEAR: lambda at: [gear(at, (at > 9, 2, 3, 4)), lever(at) == "P", 0xFF]}), MARKS)
    assert [each.parked for each in lesson.levers] == [{0, 1}]


def test_with_one_mark_of_park_no_rival_is_dismissed_and_the_owner_is_told(taught):
    lesson = taught(frames({OTHER: lambda at: [gear(at + 0.25)]}), MARKS.rpartition(",")[0])
    assert sorted(places(lesson.levers)) == [(OTHER, "0|4@1"), *TRUE]
    assert cautions(lesson)[0].startswith("Park was marked only once")


def checked(data, checksum, first):
    return lambda at: [checksum(bytes(data(at))) & 0xFF, *data(at)][:: 1 if first else -1]


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("checksum", [lambda data: sum(data) + 0x4D, lambda data: data[1] ^ 0x50, zlib.crc32])
def test_a_checksum_without_a_counter_is_not_taken_for_the_gear(found, checksum, first):
    message = checked(lambda at: [0, gear(at), 0], checksum, first)
    assert found({GEAR: message}) == [(GEAR, "16|4@1" if first else "8|4@1")]


@pytest.mark.parametrize("first", [True, False])
def test_a_gear_at_the_other_end_of_its_message_is_not_taken_for_the_checksum(found, first):
    def with_a_door(at):
        return [0, 0, gear(at) | (at % 7 < 1) << 4]

    assert found({GEAR: checked(with_a_door, zlib.crc32, first)}) == [(GEAR, "24|4@1" if first else "0|4@1")]


def test_a_checksum_is_left_out_if_it_also_follows_the_brake_or_is_all_there_is(found):
    braking = checked(lambda at: [0, gear(at), 8 * (2.6 < at < 13.4)], sum, False)
    assert found({GEAR: braking}) == TRUE
    flags = checked(
        lambda at: [lever(at) == "R", 0, 2 * (lever(at) == "N"), 0, 4 * (lever(at) == "D")], sum, True
    )
    assert found({GEAR: flags}) == []


@pytest.mark.parametrize(
    "message",
    [
        lambda at: [gear(at, (1, 2, 1, 4))],
        lambda at: [gear(at, (1, 2, 2, 2))],
        lambda at: [gear(at) if creep(at) == 0 else 1],
        lambda at: [gear(at)] if round(at * 20) % 40 == 20 else None,
        lambda at: [gear(at)] if at < 13 else None,
    ],
    ids=["N is P", "one bit", "moves in P", "now and then", "stops"],
)
def test_what_does_not_tell_every_position_at_all_times_is_no_gear(found, message):
    assert found({GEAR: message}) == []


def test_a_position_may_be_marked_twice_in_a_row(found):
    assert found({}, MARKS.replace("P=0.5-2.5", "P=0.5-1,P=1.5-2.5")) == TRUE


def test_other_positions_may_read_like_drive_but_not_like_park(taught, written):
    marks = MARKS.replace("D=7.7-8.7", "D=7.7-8,S=8.3-8.7")
    lesson = taught(frames(), marks)
    assert load_profile(written(lesson)).signals[0].field.names == {1: "P", 2: "R", 3: "N", 4: "D"}
    assert not taught(frames({GEAR: lambda at: [1 if 8.2 < at < 8.8 else gear(at)]}), marks).levers


@pytest.mark.parametrize(
    ("sent", "timeout"),
    [
        (lambda step: True, 0.2),
        (lambda step: step % 4 == 0, 0.4),
        (lambda step: step % 10 == 0, 0.5),
        (lambda step: step % 102 == 0, 3.05),
        (lambda step: not 100 < step < 160, 1.2),
    ],
)
def test_the_timeout_follows_from_the_period_and_the_longest_gap(taught, written, sent, timeout):
    slow = frames({GEAR: lambda at: [gear(at)] if sent(round(at * 100)) else None}, period=0.01)
    assert load_profile(written(taught(slow, MARKS))).signals[0].requirement.timeout == timeout


def test_a_short_frame_now_and_then_and_an_extended_id_are_no_obstacle(taught, written):
    lesson = taught(frames({GEAR: None, 0x18F00500: lambda at: [0, gear(at)][: 1 + (at != 4)]}), MARKS)
    field = load_profile(written(lesson)).signals[0].field
    assert (field.id, field.extended, field.read(b"\0\1")) == (0x18F00500, True, 1)


def test_an_id_on_two_buses_gets_its_channel_and_two_buses_a_warning(taught, written):
    stranger = frames({GEAR: lambda at: [0, 9, 0]}, bus="can1")
    lesson = taught(frames({SPEED: None}) + stranger, MARKS)
    assert [each.bus for each in load_profile(written(lesson)).signals] == ["can0", None]
    assert cautions(lesson) == ["These signals are on different buses, and an adapter hears only one."]


@pytest.mark.parametrize(("lag", "told"), [(0.6, None), (1.5, "2.0 s after the end of P")])
def test_a_display_that_follows_late_is_no_gear(taught, lag, told):
    marks = "P=0.5-2.5,R=4.6-4.9,N=6.6-6.9,D=8.6-8.9,coasting=9.6-11.4,P=14.6-15.5"
    missing = taught(frames({GEAR: lambda at: [gear(at - lag)]}), marks).missing
    assert [told in each for each in missing] == [True] * bool(told)


def test_a_gear_that_is_never_seen_to_leave_park_may_be_late(taught):
    [missing] = taught(frames(), MARKS.partition(",")[2]).missing
    assert missing.startswith("Leaving P is missing")
