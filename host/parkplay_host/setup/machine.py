"""From a plugged-in dongle or adapter to settings that work, as a state machine with no terminal or screen.

The machine is a generator of steps. A front end sends it each step's answer, which may block while it talks
to the car, and gets the next step. Closing it leaves, and frees the port. Nothing is saved until the end.
"""

import re
import tempfile
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..common.clock import now
from ..common.errors import BadInput, Failure, NotParked
from ..gate.gate import HOLD_SECONDS
from ..settings import LONGEST_STAY, Settings, default_config, load_settings
from ..sources.learning.lesson import Lesson
from ..sources.learning.marks import BRAKE, GEARS, PARK, RELEASED
from ..sources.opening import AdapterSettings, open_source
from ..sources.plugged_in import find_ports
from ..sources.profiles.profile import Profile, built_in_profiles, built_in_vehicles, load_profile
from ..sources.source import Source
from ..sources.survey import NothingThere, Survey, survey
from .settings_file import check_writable, free_name, update_settings
from .steps import (
    Begin,
    ChooseMinutes,
    ChoosePort,
    ChooseVehicle,
    Describe,
    MoveLever,
    Notice,
    Steps,
    Working,
    YesOrNo,
)
from .teaching import learn_car, save_profile

USUAL_BITRATE = 500_000  # of every built-in vehicle's bus
USUAL_STAY = 45  # minutes: a stop at a fast charger
LEARNED_FILE, LEARNED_NAME = "my-car.toml", "My car"

# Seconds
CONNECT_WITHIN = 15.0
FOLLOW_WITHIN = 6.0  # the slowest polling, a hold, and some to spare
STEADY_FOR = HOLD_SECONDS + 0.5  # long enough for a gate that is going to open
LOOK_EVERY = 0.02


class _Device(NamedTuple):
    signal: str
    adapter: AdapterSettings
    survey: Survey

    @property
    def is_dongle(self) -> bool:
        return self.signal.startswith("obd:")


def set_up(config: Path | None, flags: Mapping[str, Any]) -> Steps[None]:
    """`signal` and `vehicle` among the flags answer a question each. Raises Failure if nothing is saved."""
    path = config or default_config()
    settings = load_settings(config, flags, may_be_new=True)
    check_writable(path, "--config")
    signal, vehicle = flags["signal"], flags["vehicle"]
    if signal and not signal.startswith(("obd:", "can:")):
        raise BadInput(f"--signal can't be {signal!r} here: setup is for a real car, through obd: or can:")
    if vehicle:
        load_profile(vehicle)  # so that a mistake in it is said before any question

    yield Notice("purpose")
    yield Notice("how_to_leave")
    if not (yield YesOrNo("is_parked")):
        raise NotParked(
            "nothing was sent to the car, or changed. Park, switch the ignition on, and run it again"
        )
    device = yield from _find_device(signal, settings.adapter)
    vehicle = yield from _find_vehicle(device, vehicle)
    stay = yield from _ask_about_staying(settings, device)

    chosen = {"signal": device.signal, "vehicle": _as_setting(vehicle, path), "stay_parked": stay}
    # Only the adapter's new settings are written, so that the file's own stay as they were typed.
    stored = load_settings(config, {}, may_be_new=True).adapter
    adapter = {key: value for key, value in device.adapter.items() if stored.get(key) != value}
    update_settings(path, chosen, {"adapter": adapter})
    yield Begin("ready")
    if isinstance(vehicle, Lesson):
        yield Notice("profile_saved", {"path": chosen["vehicle"]})
    yield Notice("settings_saved", {"path": path})


def _as_setting(vehicle: str | Lesson, settings_file: Path) -> str:
    """Saves what was learned. A path is made absolute, or it would count from the settings' folder."""
    if isinstance(vehicle, Lesson):
        path = free_name(settings_file.resolve().with_name(LEARNED_FILE))
        save_profile(vehicle, path, LEARNED_NAME, "the car")
        return str(path)
    name = vehicle.strip().lower()
    return name if name in built_in_vehicles() else str(Path(vehicle).expanduser().resolve())


# 1. The dongle or adapter


def _find_device(port: str | None, adapter: AdapterSettings) -> Steps[_Device]:
    """Asks until one works. No port is opened but those that the owner picks."""
    yield Begin("device")
    port = port or None
    while True:
        while port is None:
            port = yield ChoosePort(find_ports())
        try:
            device = yield from _identify(port, adapter)
        except Failure as failure:
            yield Notice("device_failed", {"cause": str(failure).removesuffix(".")})
            yield Notice("device_advice")
            port = None
        else:
            yield Notice("device_found", {"device": device.survey.device})
            return device


def _identify(port: str, adapter: AdapterSettings) -> Steps[_Device]:
    if port.startswith(("obd:", "can:")):
        return (yield from _survey(port, adapter))
    if re.fullmatch(r"(socket://)?[^/]+:\d+", port):
        return (yield from _survey(f"obd:socket://{port.removeprefix('socket://')}", adapter))
    try:
        return (yield from _survey(f"obd:{port}", adapter))
    except NothingThere:
        yield Notice("no_dongle")
        return (yield from _survey(f"can:slcan:{port}", adapter))


def _survey(signal: str, adapter: AdapterSettings) -> Steps[_Device]:
    adapter = with_usual_bitrate(signal, adapter)
    on_progress = yield Working("search")
    return _Device(signal, adapter, survey(signal, adapter, on_progress))


def with_usual_bitrate(signal: str, adapter: AdapterSettings) -> AdapterSettings:
    """SocketCAN gets none, since its link has a bitrate of its own."""
    if signal.startswith("can:") and not signal.startswith("can:socketcan"):
        return {"bitrate": USUAL_BITRATE, **adapter}
    return adapter


# 2. The car


def _find_vehicle(device: _Device, vehicle: str | None) -> Steps[str | Lesson]:
    """One whose lock follows the lever: its name or path, or else what was learned of the car."""
    while True:
        yield Begin("car")
        vehicle = vehicle or (yield from _choose_vehicle(device))
        if vehicle and (yield from _check_lock(device, vehicle)):
            return vehicle
        if not vehicle and (lesson := (yield from _learn_and_check(device))):
            return lesson
        if not (yield YesOrNo("try_again")):
            raise Failure("no profile was shown to fit this car, so nothing was changed")
        vehicle = None


def _choose_vehicle(device: _Device) -> Steps[str | None]:
    """The owner chooses, even if only one answers. None is to teach it, which only an adapter allows."""
    profiles = built_in_profiles(polled=device.is_dongle)
    listed = answering = device.survey.vehicles
    if answering:
        yield Notice("one_answers" if len(answering) == 1 else "several_answer")
    elif device.is_dongle:
        yield Notice("none_answers")
        listed = list(profiles)
    else:
        yield Notice("none_fits")
    while True:
        names = [profiles[vehicle].name for vehicle in listed]
        choice: int | str | None = yield ChooseVehicle(names, not device.is_dongle, listed is answering)
        if choice is None:
            return None
        if isinstance(choice, int):
            if not (obstacle := device.survey.obstacles.get(listed[choice])):
                return listed[choice]
            yield Notice("dongle_unfit", {"cause": obstacle})
        elif not (listed := _search(choice, profiles)):
            yield _why_no_match(choice, device)
            yield Notice("usable_vehicles")
            listed = list(profiles)


def _search(typed: str, profiles: dict[str, Profile]) -> list[str]:
    """Those that have any of the words, the best first. "f150" finds "F-150"."""
    words = [word for word in map(_plain, typed.split()) if len(word) > 1]
    texts = {key: _plain(" ".join([key, each.name, *each.fits])) for key, each in profiles.items()}
    hits = {key: sum(word in text for word in words) for key, text in texts.items()}
    # A year or a number alone is no match: "Golf 2019" has nothing to do with a MINI of that year.
    named = [word for word in words if not word.isdecimal()]
    found = [key for key, text in texts.items() if any(word in text for word in named)]
    return sorted(found, key=lambda key: -hits[key])


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _why_no_match(typed: str, device: _Device) -> Notice:
    others = built_in_profiles(polled=not device.is_dongle)
    if found := _search(typed, others):
        name = others[found[0]].name
        return Notice("needs_adapter" if device.is_dongle else "needs_dongle", {"vehicle": name})
    return Notice("unknown_to_dongle" if device.is_dongle else "unknown_to_adapter", {"vehicle": typed})


def _learn_and_check(device: _Device) -> Steps[Lesson | None]:
    try:
        lesson = yield from learn_car(device.signal, device.adapter)
    except Failure as failure:
        yield Notice("teaching_failed", {"cause": str(failure)})
        return None
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / LEARNED_FILE
        save_profile(lesson, draft, LEARNED_NAME, "the car")
        return lesson if (yield from _check_lock(device, str(draft))) else None


# 3. The owner moves the lever, and the lock must follow


def _check_lock(device: _Device, vehicle: str) -> Steps[bool]:
    profile = load_profile(vehicle)
    yield Describe(profile)
    yield Begin("lock")
    source = open_source(device.signal, vehicle, device.adapter)
    source.start()
    try:
        source.opened.wait(CONNECT_WITHIN)
        follows = yield from _follow_lever(source)
    finally:
        source.stop()
    if not follows:
        yield Notice("does_not_fit", {"vehicle": profile.name})
    return follows


def _follow_lever(source: Source) -> Steps[bool]:
    if has_gear := "gear" in source.findings():
        yield Notice("foot_on_brake")
        moves = [MoveLever("shift", letter) for letter in (*GEARS, PARK)]
    else:
        yield Notice("foot_on_footbrake")
        apply = MoveLever("apply_brake", BRAKE)
        moves = [apply, MoveLever("release_brake", RELEASED), apply]
    for move in moves:
        yield move
        is_parked = move.position in (PARK, BRAKE)
        if problem := _lasting_problem(source, "gear" if has_gear else "parking brake", move.position):
            yield problem
            if not is_parked:
                yield Notice("back_to_park" if has_gear else "back_to_brake")
            return False
        yield Notice("parked" if is_parked else "locked")
    return True


def _lasting_problem(source: Source, lever: str, position: str) -> Notice | None:
    """Waits until nothing has been wrong for a while. If that takes too long, the last thing that was."""
    right_since = began = now()
    while now() - right_since < STEADY_FOR:
        if problem := _problem(source, lever, position, began):
            right_since = now()
            if right_since - began > FOLLOW_WITHIN:
                return problem
        time.sleep(LOOK_EVERY)
    return None


def _problem(source: Source, lever: str, position: str, since: float) -> Notice | None:
    """What is wrong just now, if anything. A lock counts only if it is the lever that causes it."""
    verdict, finding, is_parked = source.verdict(), source.findings()[lever], position in (PARK, BRAKE)
    if is_parked and not verdict.parked:
        facts = {"reason": verdict.reason.removesuffix("?"), "advice": source.advice() or ""}
        return Notice("stays_locked", facts)
    if finding is None or finding.at < since:
        return Notice("lever_silent", {"lever": lever})
    if is_parked:
        return None
    if not finding.objection:
        return Notice("stays_parked")
    if verdict.lock not in ("gear", "brake") or finding.off:
        return Notice("other_reason", {"reason": verdict.reason})
    if lever == "gear" and finding.shown in GEARS and finding.shown != position:
        return Notice("other_gear", {"shown": finding.shown, "position": position})
    return None


# 4. Playing with the car switched off


def _ask_about_staying(settings: Settings, device: _Device) -> Steps[int]:
    """For how many minutes."""
    yield Begin("staying")
    yield Notice("staying")
    yield Notice("staying_price_with_dongle" if device.is_dongle else "staying_price")
    if not (yield YesOrNo("stay_parked", default=settings.stay_parked > 0)):
        return 0
    minutes: int = yield ChooseMinutes(round(settings.stay_parked) or USUAL_STAY, LONGEST_STAY)
    return minutes
