import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from parkplay_host.common.errors import BadInput
from parkplay_host.settings import Demo, Screen, Settings, Wifi, default_config, load_settings

EXAMPLE = (files("parkplay_assets") / "settings.example.toml").read_text()
TYPED = 'language = "de"\nscreen = "round:1080"\n\n[wifi]\nname = "Café"\npassword = "a;b"\n'


@pytest.fixture
def load(tmp_path):
    def load(content, **flags):
        (tmp_path / "settings.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(tmp_path / "settings.toml", flags)

    return load


def test_the_example_names_every_setting_and_is_valid(load):
    assert load(EXAMPLE) == Settings()
    active = re.sub(r"^# (?=\w+ = |\[)", "", EXAMPLE, flags=re.MULTILINE)
    keys = tomllib.loads(active)
    assert (set(keys), set(keys["wifi"]), set(keys["demo"])) == (
        set(Settings.model_fields),
        set(Wifi.model_fields),
        set(Demo.model_fields),
    )
    shown, default = load(active), Settings()
    for key in Settings.model_fields.keys() - {"state_dir", "adapter", "demo"}:
        assert getattr(default, key) in (None, getattr(shown, key)), key
    for key in Demo.model_fields:
        assert getattr(default.demo, key) in (None, getattr(shown.demo, key)), key


def test_flags_win_over_the_file_in_the_config_folder():
    default_config().parent.mkdir(parents=True)
    default_config().write_text("bots = 2\nport = 9000\nfullscreen = true\n[adapter]\nbitrate = 1\nfd = true")
    settings = load_settings(None, {"bots": 5, "port": None, "headless": True, "adapter": {"bitrate": "2"}})
    assert (settings.bots, settings.port, settings.fullscreen) == (5, 9000, False)
    assert settings.adapter == {"bitrate": 2, "fd": True}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_gives_the_same_settings(load, encoding):
    assert load(TYPED.replace("\n", "\r\n").encode(encoding)) == load(TYPED)
    assert load(TYPED).screen == Screen(1080, 1080, round=True)


def test_paths_are_relative_to_the_file(load, tmp_path):
    settings = load('state_dir = "state"\nvehicle = "car.toml"\nsignal = "log:drive.log"')
    assert (settings.state_dir, settings.vehicle) == (tmp_path / "state", str(tmp_path / "car.toml"))
    assert settings.signal == f"log:{tmp_path / 'drive.log'}"
    assert load('vehicle = "toyota"').vehicle == "toyota"


def test_a_logo_is_found_from_the_file_or_from_home(load, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", "/home/staff")
    places = {"art/a.png": tmp_path / "art/a.png", "~/a.png": Path("/home/staff/a.png"), " ": None}
    for typed, place in (places | {"~a.png": tmp_path / "~a.png"}).items():
        assert load(f'[demo]\nlogo = "{typed}"').demo.logo == place


@pytest.mark.parametrize(
    "typed",
    ["#F80", "f80", "ff8800", " # FF 88 00 ", "0xFF8800", "#ff8800ff", "RGB(255, 136, 0)", "255,136,0"],
)
def test_an_accent_is_taken_as_people_write_it(load, typed):
    assert load(f'[demo]\naccent = "{typed}"').demo.accent == "#ff8800"


def test_a_title_is_one_line_of_plain_text(load):
    assert load('[demo]\ntitle = " <b>Müller</b>\\n& {Co}\\u202e "').demo.title == "<b>Müller</b> & {Co}"
    assert load('[demo]\ntitle = " "\naccent = ""').demo == Demo()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fulscreen = true", "fulscreen: unknown key; did you mean fullscreen?"),
        ("nicknames = true", "nicknames: unknown key; did you mean nicknames under [demo]?"),
        (
            '[wifi]\nname = "a"\nport = 1',
            "wifi.port: unknown key; did you mean port above the first [section]?",
        ),
        ('[wifi]\nssid = "a"', "wifi.ssid: unknown key; did you mean name?"),
        (
            "[adapter]\nvolume = 3",
            "adapter.volume: this is Parkplay's own key; move it above the first [section]",
        ),
        ("zzz = 1", "zzz: unknown key; the keys here are signal, vehicle"),
        ("port = 70000", "port: can't be 70000; it should be less than or equal to 65535"),
        ("stay_parked = 121", "stay_parked: can't be 121; it should be less than or equal to 120"),
        ("stay_parked = true", "stay_parked: can't be True; it should be a number"),
        ("obd_idle_minutes = -1", "obd_idle_minutes: can't be -1"),
        ("bots = true", "bots: can't be True"),
        ("rotate = 45", "rotate: can't be 45; it should be 0, 90, 180 or 270"),
        ('rules = "uno"', "choose from standard, official"),
        ('screen = "big"', "screen: can't be 'big'; write WxH"),
        ('advertise = "http://a:1"', "with no http://"),
        ('wifi = "Car"', "wifi: this is a section; write [wifi]"),
        ("[demo]\naccent = #F80", 'a # begins a comment, so put the color in quotes: "#F80"'),
        ("[demo]\naccent = 00a0e0", "put text in straight quotes"),
        ("[demo]\naccent = 0x0f0000", "demo.accent: can't be 983040; put the color in quotes"),
        ('[demo]\naccent = "orange"', "demo.accent: can't be 'orange'; write a color as"),
        ('[demo]\naccent = "#ff880"', "write a color as"),
        ('[demo]\naccent = "rgb(256, 0, 0)"', "write a color as"),
        (f'[demo]\ntitle = "{"x" * 41}"', "it has 41 characters, and 40 fit"),
        ("[demo]\nlogo = true", "demo.logo: can't be True; name a picture's file"),
        ('logo = "a.png"', "did you mean logo under [demo]?"),
        ("signal = sim:parked", "line 1"),
        ("port = 1\nsignal = “sim:parked”", 'line 2, column 10); put text in straight quotes: "like this"'),
        ('state_dir = "C:\\Users"', "write a Windows path in single quotes"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_fix(load, tmp_path, text, message):
    with pytest.raises(BadInput) as refusal:
        load(text)
    assert str(refusal.value).startswith(str(tmp_path / "settings.toml"))
    assert message in str(refusal.value)


def test_a_bad_flag_is_named_as_a_flag_and_a_password_is_never_echoed(load):
    with pytest.raises(BadInput, match=r"^--bots: can't be 12"):
        load("", bots=12)
    with pytest.raises(BadInput, match=r"wifi\.password") as refusal:
        load(f'[wifi]\nname = "a"\npassword = "{"secret" * 20}"')
    assert "secret" not in str(refusal.value)
