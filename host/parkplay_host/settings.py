"""The head unit's settings: one TOML file, overridden by flags."""

import os
import re
from collections.abc import Mapping
from functools import partial
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from parkplay_engine import Rules
from parkplay_engine.for_host import did_you_mean

from .common.catalog import Language
from .common.errors import BadInput
from .common.safe_text import without_controls
from .common.user_files import Place, Wording, dotted_key, list_mistakes, read_toml

DEFAULT_PORT = 8080
LONGEST_STAY = 120  # minutes
LONGEST_TITLE = 40  # characters
SCREEN_SIDES = range(320, 7681)

Daylight = Literal["night", "day", "clock"]


class Screen(NamedTuple):
    width: int
    height: int
    round: bool = False

    @classmethod
    def parse(cls, text: str) -> "Screen":
        """Raises ValueError."""
        found = re.fullmatch(r"(\d+) ?[x×] ?(\d+)|round: ?(\d+)", text.strip().lower())
        if not found:
            raise ValueError("write WxH, such as 1920x720, or round:DIAMETER, such as round:1080")
        screen = cls(int(found[1] or found[3]), int(found[2] or found[3]), bool(found[3]))
        if screen.width not in SCREEN_SIDES or screen.height not in SCREEN_SIDES:
            raise ValueError(f"each side must be {SCREEN_SIDES[0]} to {SCREEN_SIDES[-1]} pixels")
        return screen


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)


class Wifi(_Section):
    name: Annotated[str, Field(min_length=1, max_length=32)]
    password: Annotated[str, Field(max_length=64, repr=False)] = ""


class Demo(_Section):
    nicknames: bool = False
    idle_seconds: Annotated[float, Field(ge=10)] = 90
    title: str | None = None
    logo: Path | None = None
    accent: str | None = None  # "#rrggbb"

    @field_validator("title")
    @classmethod
    def _one_line(cls, text: str | None) -> str | None:
        title = without_controls(text or "").strip()
        if len(title) > LONGEST_TITLE:
            raise ValueError(f"it has {len(title)} characters, and {LONGEST_TITLE} fit on the screen")
        return title or None

    @field_validator("logo", mode="plain")
    @classmethod
    def _file(cls, name: object) -> Path | None:
        if not isinstance(name, str | Path | None):
            raise ValueError('name a picture\'s file, such as "logo.png"')
        return _at_home(name) if name else None

    @field_validator("accent", mode="plain")
    @classmethod
    def _color(cls, text: object) -> str | None:
        if not isinstance(text, str | None):  # TOML has already lost the digits of 0x0f0000 or 12e300
            raise ValueError('put the color in quotes, such as "#ff8800"')
        return parse_color(text) if text and text.strip() else None


class Settings(_Section):
    """assets/settings.example.toml explains each one."""

    signal: str | None = None
    vehicle: str | None = None
    stay_parked: Annotated[float, Field(ge=0, le=LONGEST_STAY)] = 0
    lock_checked: str | None = None
    obd_idle_minutes: Annotated[float, Field(ge=0)] = 10
    wait: bool = False
    installed: bool = False
    rules: str | None = None
    bots: Annotated[int, Field(ge=0, le=9)] = 0
    seed: int | None = None
    bot_pace: Annotated[float, Field(ge=0, le=10)] = 1
    cover_seconds: Annotated[float, Field(ge=0)] = 20
    bind: str = "0.0.0.0"
    port: Annotated[int, Field(ge=0, le=65535)] | None = None
    advertise: str | None = None
    welcome_page: bool = True
    state_dir: Path = Field(default_factory=lambda: platformdirs.user_state_path("parkplay", appauthor=False))
    headless: bool = False
    fullscreen: bool = False
    rotate: Literal[0, 90, 180, 270] = 0
    screen: Screen | None = None
    language: Language = "en"
    reduced_motion: bool = False
    daylight: Daylight = "night"
    volume: Annotated[int, Field(ge=0, le=100)] = 70
    muted: bool = False
    sound_card: str | None = None
    adapter: dict[str, bool | int | float | str] = Field(default_factory=dict)
    wifi: Wifi | None = None
    demo: Demo = Demo()

    @property
    def needs_setup(self) -> bool:
        """There is no car to use or, on an installed unit, its lock was never seen to follow it."""
        if not (self.signal and is_real(self.signal)):
            return not self.signal
        return not self.vehicle or (
            self.installed and self.lock_checked != checked_as(self.signal, self.vehicle)
        )

    @field_validator("language", "rules", "daylight", mode="before")
    @classmethod
    def _any_case(cls, value: object) -> object:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator(
        "bots",
        "seed",
        "port",
        "volume",
        "bot_pace",
        "cover_seconds",
        "stay_parked",
        "obd_idle_minutes",
        mode="before",
    )
    @classmethod
    def _no_switch(cls, value: object) -> object:
        if isinstance(value, bool):
            raise ValueError("it should be a number")
        return value

    @field_validator("adapter")
    @classmethod
    def _unquoted(cls, settings: dict[str, Any]) -> dict[str, Any]:
        """Flags are always text, and people quote numbers; python-can wants the real thing."""
        return {key: _typed(value) if isinstance(value, str) else value for key, value in settings.items()}

    @field_validator("rules")
    @classmethod
    def _preset(cls, name: str) -> str:
        Rules.preset(name)
        return name

    @field_validator("screen", mode="plain")
    @classmethod
    def _screen(cls, value: object) -> Screen:
        return value if isinstance(value, Screen) else Screen.parse(str(value))

    @field_validator("state_dir")
    @classmethod
    def _home(cls, path: Path) -> Path:
        return _at_home(path)

    @field_validator("bind")
    @classmethod
    def _address(cls, text: str) -> str:
        try:
            return str(ip_address("127.0.0.1" if text == "localhost" else text.strip()))
        except ValueError:
            raise ValueError("use one of this machine's IP addresses, or 0.0.0.0 for all") from None

    @field_validator("advertise")
    @classmethod
    def _host(cls, text: str) -> str:
        if not re.fullmatch(r"[A-Za-z0-9.-]{1,100}|[0-9A-Fa-f]*(:[0-9A-Fa-f]*){2,7}", text):
            raise ValueError("use a host name or an IP address alone, with no http:// and no port")
        return text


def is_real(signal: str) -> bool:
    """Whether it comes from a car, and not from a simulation or a recording."""
    return signal.startswith(("obd:", "can:"))


def checked_as(signal: str, vehicle: str) -> str:
    """The value of `lock_checked`. It names both, so that it lapses when either is changed."""
    return f"{vehicle} through {signal}"


def default_config() -> Path:
    return platformdirs.user_config_path("parkplay", appauthor=False) / "settings.toml"


def load_settings(config: Path | None, flags: Mapping[str, Any], *, may_be_new: bool = False) -> Settings:
    """A flag that wasn't given is None. Paths in the file are relative to the file."""
    path = config or default_config()
    stored = read_toml(path) if path.exists() or (config and not may_be_new) else {}
    _anchor_paths(stored, path.parent)
    # [adapter] takes any key, so one of ours that was typed below it would be lost without a word.
    for key in stored["adapter"] if isinstance(stored.get("adapter"), dict) else ():
        if key in Settings.model_fields and key != "port":  # some adapters have a port too
            raise BadInput(
                f"{path}: adapter.{key}: this is Parkplay's own key; move it above the first [section]"
            )
    given = {name: value for name, value in flags.items() if value is not None}
    if "adapter" in given and isinstance(stored.get("adapter"), dict):
        given["adapter"] = stored["adapter"] | given["adapter"]
    try:
        settings = Settings.model_validate(stored | given)
    except ValidationError as invalid:
        raise BadInput(list_mistakes(invalid.errors(), partial(_name_of, path, given), _WORDING)) from None
    if settings.headless and settings.fullscreen:
        if given.get("headless") and given.get("fullscreen"):
            raise BadInput("--headless and --fullscreen don't go together")
        return settings.model_copy(update={"fullscreen" if given.get("headless") else "headless": False})
    return settings


def _typed(text: str) -> bool | int | float | str:
    if re.fullmatch(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?", text):  # not 0042, which is a serial number
        return float(text) if "." in text else int(text)
    return {"true": True, "false": False}.get(text.lower(), text)


def _at_home(name: str | Path) -> Path:
    """Path's own method raises an error for ~logo.png, as there is no such user."""
    return Path(os.path.expanduser(name))  # noqa: PTH111


def _anchor_paths(stored: dict[str, Any], folder: Path) -> None:
    for key, prefix in (("state_dir", ""), ("vehicle", ""), ("signal", "log:")):
        value = stored.get(key)
        if isinstance(value, str) and value.startswith(prefix) and (key != "vehicle" or "." in value):
            stored[key] = prefix + str(folder / _at_home(value.removeprefix(prefix)))
    match stored:
        case {"demo": {"logo": str(name)}}:
            stored["demo"]["logo"] = name.strip() and folder.absolute() / _at_home(name.strip())


def _name_of(path: Path, flags: Mapping[str, Any], place: Place) -> str:
    keys = place[:2]  # anything further names a type that pydantic tried
    return f"--{str(keys[0]).replace('_', '-')}" if keys[0] in flags else f"{path}: {dotted_key(keys)}"


def _likely_key(place: Place) -> str:
    section = str(place[0]) if len(place) > 1 else ""
    sections: dict[str, type[BaseModel]] = {"wifi": Wifi, "demo": Demo, "": Settings}
    homes = {key: name for name, model in sections.items() for key in model.model_fields}
    homes |= {"bitrate": "adapter", "may_acknowledge": "adapter"}

    def with_its_section(key: str) -> str:
        if homes[key] == section:
            return key
        return f"{key} under [{homes[key]}]" if homes[key] else f"{key} above the first [section]"

    typed = str(place[-1]).lower().replace("-", "_").replace("ssid", "name")
    question = did_you_mean(typed, homes, show=with_its_section)
    return question or f"the keys here are {', '.join(sections[section].model_fields)}"


_WORDING = Wording(
    missing="this key is missing; add it",
    not_a_section=lambda place: f"this is a section; write [{place[0]}] and its keys on the lines below",
    likely_key=_likely_key,
)


def parse_color(text: str) -> str:
    """From how people copy it from a style guide or a drawing program, to "#rrggbb". Raises ValueError."""
    text = "".join(text.lower().split())
    if found := re.fullmatch(r"(?:#|0x)?(?:([0-9a-f]{3})|([0-9a-f]{6})(?:ff)?)", text):  # ff: fully opaque
        return "#" + (found[2] or "".join(digit * 2 for digit in found[1]))
    if found := re.fullmatch(r"(?:rgb)?\(?(\d{1,3}),(\d{1,3}),(\d{1,3})\)?", text):
        levels = [int(level) for level in found.groups()]
        if max(levels) <= 255:
            return "#" + bytes(levels).hex()
    raise ValueError('write a color as "#ff8800", "#f80" or "rgb(255, 136, 0)"')
