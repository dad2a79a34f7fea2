"""Owners' profiles for a dongle."""

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.sources.profiles.profile import load_profile
from parkplay_host.sources.profiles.signals import Question

PROFILE = """\
[gear]
request = "221E23"
header = "7E0"
answer = "7E8"
names = { P = 70, D = 46 }
parked = ["P"]
timeout_ms = 1000

[speed]
request = "22F40D"
header = "7E0"
answer = "7E8"
unit = "km/h"
timeout_ms = 1000
"""


@pytest.fixture
def write(tmp_path):
    def write(text):
        (tmp_path / "car.toml").write_text(text)
        return str(tmp_path / "car.toml")

    return write


def test_hex_may_be_typed_as_people_do_and_a_flag_can_share_an_answer(write, plug_in):
    typed = PROFILE.replace("221E23", "22 1e 23").replace('"7E0"', '"0x7e0"')
    flag = PROFILE.partition("names")[0].replace("[gear]", "[[require]]")
    flag += "bits = 1\nvalues = 0\ntimeout_ms = 900"
    drive = plug_in("ford-obd", profile=write(f"{typed}\n{flag}"))
    drive.park()
    assert list(drive.source.findings()) == ["gear", "speed", "byte 0 of 221E23"]
    assert drive.dongle.requests[:4] == ["221E23", "22F40D"] * 2


@pytest.mark.parametrize(
    ("keys", "data", "kmh"),
    [
        ("byte = 1", "0102", 2),
        ('byte = 1\nlength = "2"', "0102", 2),
        ("bits = 16", "0102", 258),
        ("bits = 16\nlow_byte_first = true", "0102", 513),
        ("bits = 12\nlowest_bit = 4", "1234", 0x123),
        ("bits = 12\nlowest_bit = 2\nlow_byte_first = true", "FD7F", 0xFFF),
        ("bits = 3\nlowest_bit = 2", "F7", 5),
        ("signed = true\nscale = 0.5\noffset = -1", "FE", -2),
    ],
)
def test_a_number_is_found_by_its_byte_and_bits(write, keys, data, kmh):
    assert load_profile(write(PROFILE + keys)).signals[1].read(bytes.fromhex(data), 0).value == kmh


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        *(
            ("221E23", request, f"gear: request has service {request[:2]}, but only 01, 21 and 22")
            for request in ("04", "1101", "2E1E2346", "2F1E2303", "3101FF00", "0902", "3E00")
        ),
        ("221E23", "ATZ", "gear: request can't be 'ATZ'.* can't give the dongle commands"),
        ("221E23", "ATMA\\r221E23", "gear: .* can't give the dongle commands"),
        ("221E23", "221E23\\r04", "gear: .* with service 22 it has 6 digits"),
        ("221E23", "", "gear: request can't be ''"),
        ("221E23", "٢٢1E23", "gear: request can't be"),
        ('"221E23"', "2101", "gear.request: can't be 2101; write hex digits in quotes"),
        ("[gear]", 'init = ["ATZ"]\n[gear]', "init: unknown key"),
        ("parked", 'commands = "ATZ"\nparked', "gear.commands: unknown key"),
        ("parked", "bytes = 1\nparked", "gear.bytes: unknown key; did you mean byte"),
        *(
            ('"7E0"', f'"{header}"', f"gear: header can't be '{header}'; use 6F1, or 700 to 7FF")
            for header in (
                "6F0",
                "6FF",
                "800",
                "1D2",
                "7E",
                "18FEF100",
                "0CF00400",
                "18DA1000",
                "DA10F1",
                "38DA10F1",
            )
        ),
        ('"7E0"', "0x7E0", "gear.header: can't be 2016; write hex digits in quotes"),
        ('"7E0"', '"6F1"', "gear: address goes with header 6F1"),
        ("parked", 'address = "10"\nparked', "gear: address goes with header 6F1"),
        ('"7E8"', '"7E8\\rATZ"', "gear: answer can't be"),
        ("parked", "length = 1\nbyte = 1\nparked", "gear: length is 1, but the signal needs 2 bytes"),
        ("parked", "length = [4, 1]\nbyte = 1\nparked", "gear: length is 1, but the signal needs 2 bytes"),
        *(
            ("parked", f"length = {length}\nparked", "gear.length: .* from 1 to 255, or a list of them")
            for length in ("0", "[]", "[1, 256]", '"one"', "1.5")
        ),
        ('"7E0"', '"18DA10F1"', 'gear: answer can\'t be .* as long as the header, such as "18DAF110"'),
        ('"7E8"', '"7EX"', "gear: answer can't be '7EX'"),
        (
            "unit",
            'otherwise = { request = "1101", header = "7E0", answer = "7E8" }\nunit',
            "speed.otherwise: request has service 11",
        ),
        (
            "unit",
            'otherwise = { requets = "010D" }\nunit',
            "(?s:.*)otherwise.requets: .* did you mean request",
        ),
        ("unit", 'otherwise = "010D"\nunit', r"speed.otherwise: .*write \[speed.otherwise\]"),
        (
            "[speed]",
            '[engine]\nrequest = "010C"\nheader = "7E0"\nanswer = "7E8"\n[speed]',
            r"engine: this goes with \[speed\] alone",
        ),
        ("parked", "off = [70]\nparked", "gear.parked: 70 is also listed under off"),
        ('["P"]', '["Park"]', "gear.parked: .* choose from P, D"),
        ("unit", "scale = 0\nunit", "speed.scale: can't be 0"),
        ("1000", "60000", "gear.timeout_ms: can't be 60000; .* Write 5000 or less"),
        ("1000", "200", "gear.timeout_ms: can't be 200"),
        ('request = "221E23"', "", "gear.request: this is missing"),
    ],
)
def test_anything_but_a_read_request_to_a_diagnostic_id_is_refused(write, old, new, message):
    with pytest.raises(BadInput, match=f"car.toml: {message}"):
        load_profile(write(PROFILE.replace(old, new, 1)))


@pytest.mark.parametrize(
    ("asked", "for_gear", "for_speed"),
    [
        (
            "6F1 618 18",
            "SH6F1 CEA18 CRA618 FCSH6F1 FCSD18300000 FCSM1",
            "SH7E0 CRA7E8 CEA FCSM0",
        ),
        ("7E1 7E9", "SH7E1", "SH7E0"),
        ("7DF 7E9", "SH7DF", "SH7E0"),
        ("18DA1EF1 18DAF11E", "SP7 SHDA1EF1 CRA18DAF11E", "SP6 SH7E0 CRA7E8"),
        (
            "14DA18F1 142AF118",
            "SP7 CP14 SHDA18F1 CRA142AF118 FCSH14DA18F1 FCSD300000 FCSM1",
            "SP6 SH7E0 CRA7E8 CP18 FCSM0",
        ),
    ],
)
def test_a_long_answer_gets_only_the_settings_that_it_needs_and_they_are_undone(
    write, plug_in, asked, for_gear, for_speed
):
    gear = Question("221E23", *asked.split())
    keys = f'"{gear.header}"\nanswer = "{gear.answer}"\naddress = "{gear.address}"\nbyte = 4'
    profile = write(PROFILE.replace('"7E0"\nanswer = "7E8"', keys, 1))
    drive = plug_in("ford-obd", profile=profile, quirks={"lacks": ("ATCF",), "counts": False})
    drive.dongle.answer({gear: bytes([0, 0, 0, 0, 70]), drive.dongle.car.speed_question: b"\0"})
    assert drive.run(4).parked
    expected = [*(f"AT{each}" for each in for_gear.split()), "221E23"]
    expected += [*(f"AT{each}" for each in for_speed.split()), "22F40D"]
    assert sorted(drive.dongle.sent[-len(expected) :]) == sorted(expected)
