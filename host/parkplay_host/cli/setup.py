"""`parkplay setup`: from a plugged-in dongle or adapter to settings that work."""

import re
import shlex
import tempfile
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import click
from tqdm import tqdm

from ..common.clock import now
from ..common.errors import BadInput, Failure, NotParked
from ..gate.gate import HOLD_SECONDS
from ..settings import LONGEST_STAY, Settings, default_config, load_settings
from ..setup.settings_file import update_settings
from ..sources.learning.lesson import Lesson
from ..sources.opening import AdapterSettings, open_source
from ..sources.profiles.profile import Profile, built_in_profiles, built_in_vehicles, load_profile
from ..sources.source import Source
from ..sources.survey import NothingThere, Survey, find_ports, survey
from .gate_learn import learn_car, save_profile
from .options import signal_options
from .owner import check_writable, choose, free_name, heading, tell, wait_for_enter

# The first step: which dongle or adapter, and which vehicles it hears.

USUAL_WIFI_ADDRESS = "192.168.0.10:35000"
USUAL_BITRATE = 500_000  # of every built-in vehicle's bus


class Device(NamedTuple):
    signal: str
    adapter: AdapterSettings
    survey: Survey

    @property
    def is_dongle(self) -> bool:
        return self.signal.startswith("obd:")


def find_device(named: str | None, adapter: AdapterSettings) -> Device:
    """Asks until one works. No port is opened but those that the owner picks."""
    while True:
        port, named = named or _choose_port(), None
        try:
            device = _identify(port, adapter)
        except Failure as failure:
            tell(f"That didn't work: {str(failure).removesuffix('.')}.", "red")
            tell(
                "Check that it is plugged in at both ends, or paired, and that Parkplay isn't running "
                "already. On Linux, a serial port needs membership of the dialout group."
            )
        else:
            tell(f"Found {device.survey.device}.", "green")
            return device


def _choose_port() -> str:
    while True:
        ports = find_ports()
        tell("These ports are here:" if ports else "No USB or Bluetooth port was found.")
        options = [f"{port.name} ({port.description})" for port in ports]
        options += ["A Wi-Fi dongle", "Look again"]
        choice = choose("Type a number, or another port's name", options, first_is_default=bool(ports))
        if isinstance(choice, str):
            return choice
        if choice < len(ports):
            return ports[choice].name
        if choice == len(ports):
            tell("Join the dongle's Wi-Fi first. Phones will need another network to reach the game.")
            address: str = click.prompt("Its address, from its manual", default=USUAL_WIFI_ADDRESS)
            return address.strip()


def _identify(port: str, adapter: AdapterSettings) -> Device:
    """`port` is a serial device, a Wi-Fi dongle's address or a whole signal."""
    if port.startswith(("obd:", "can:")):
        return _survey(port, adapter)
    if re.fullmatch(r"(socket://)?[^/]+:\d+", port):
        return _survey(f"obd:socket://{port.removeprefix('socket://')}", adapter)
    try:
        return _survey(f"obd:{port}", adapter)
    except NothingThere:
        tell("No dongle answers there. Listening, in case it is a CAN adapter...")
        return _survey(f"can:slcan:{port}", adapter)


def with_usual_bitrate(signal: str, adapter: AdapterSettings) -> AdapterSettings:
    if signal.startswith("can:") and not signal.startswith("can:socketcan"):  # whose link has the bitrate
        return {"bitrate": USUAL_BITRATE, **adapter}
    return adapter


def _survey(signal: str, adapter: AdapterSettings) -> Device:
    adapter = with_usual_bitrate(signal, adapter)
    with tqdm(bar_format="Looking for the car... {elapsed}", disable=None, leave=False) as progress:
        return Device(signal, adapter, survey(signal, adapter, progress.update))


# The second step: which car. The owner chooses, even if only one answers.

TEACH = "Another car: teach it to Parkplay. That takes two minutes, and a passenger"


def choose_vehicle(device: Device) -> str | None:
    """None if the owner would rather teach it, which only an adapter allows."""
    profiles = built_in_profiles(polled=device.is_dongle)
    listed = answering = device.survey.vehicles
    if answering:
        tell("The car answers like this:" if len(answering) == 1 else "The car answers like these:")
    elif device.is_dongle:
        tell("No built-in vehicle answers. Is the ignition on? You can still try one of these:", "yellow")
        listed = list(profiles)
    else:
        tell("The car is talking, but no built-in vehicle fits what it says.", "yellow")
    while True:
        options = [profiles[vehicle].name for vehicle in listed] + [TEACH] * (not device.is_dongle)
        question = "Type a number, or a make and model to search for"
        choice = choose(question, options, first_is_default=listed is answering)
        if choice == len(listed):
            return None
        if isinstance(choice, int):
            if obstacle := device.survey.obstacles.get(listed[choice]):
                tell(f"That can't work: {obstacle}. Use another dongle.", "red")
                continue
            return listed[choice]
        listed = _search(choice, profiles)
        if not listed:
            _explain_no_match(choice, device)
            listed = list(profiles)


def describe(profile: Profile) -> None:
    tell(f"{profile.name}." + f" Evidence: {profile.evidence}." * bool(profile.evidence))
    for opening, models in (("It fits", profile.fits), ("It doesn't fit", profile.does_not_fit)):
        if models:
            tell(f"{opening}: {'; '.join(models)}.")


def _search(typed: str, profiles: dict[str, Profile]) -> list[str]:
    """Those that have any of the words, the best first. "f150" finds "F-150"."""
    words = [word for word in map(_plain, typed.split()) if len(word) > 1]
    texts = {key: _plain(" ".join([key, each.name, *each.fits])) for key, each in profiles.items()}
    hits = {key: sum(word in text for word in words) for key, text in texts.items()}
    # A year or a number alone is no match: "Golf 2019" has nothing to do with a MINI of that year.
    named = [word for word in words if not word.isdecimal()]
    found = [key for key, text in texts.items() if any(word in text for word in named)]
    return sorted(found, key=lambda key: -hits[key])


def _explain_no_match(typed: str, device: Device) -> None:
    others = built_in_profiles(polled=not device.is_dongle)
    if found := _search(typed, others):
        needed = "a CAN adapter on the car's bus" if device.is_dongle else "an OBD dongle"
        tell(f"There is a profile for {others[found[0]].name}, but it needs {needed}.", "yellow")
    else:
        way = "With a CAN adapter, it could be taught" if device.is_dongle else "It can be taught, though"
        tell(f"Parkplay has no profile for {typed}. {way}. Ctrl-C leaves, with nothing changed.", "yellow")
    tell("These can be used with what is plugged in:")


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


# The third step: the owner moves the lever, and the gate must follow.

# Seconds
CONNECT_WITHIN = 15.0
FOLLOW_WITHIN = 6.0  # the slowest polling, a hold, and some to spare
STEADY_FOR = HOLD_SECONDS + 0.5  # long enough for a gate that is going to open
LOOK_EVERY = 0.02

LETTERS = ("P", "R", "N", "D")


def gate_follows(source: Source) -> bool:
    """Starts and stops the source. Says what it saw."""
    source.start()
    try:
        source.opened.wait(CONNECT_WITHIN)
        if "gear" in source.findings():
            tell("Keep your foot on the brake throughout. The car must not move.")
            steps = [(f"Shift to {letter}", letter) for letter in (*LETTERS, "P")]
            return _go_through(source, "gear", steps, "Shift back to P.")
        tell("Keep your foot on the footbrake throughout. The car must not move.")
        applied, released = ("Apply the parking brake", "P"), ("Release the parking brake", "released")
        return _go_through(source, "parking brake", [applied, released, applied], "Apply the parking brake.")
    finally:
        source.stop()


def _go_through(source: Source, lever: str, steps: list[tuple[str, str]], afterwards: str) -> bool:
    for instruction, position in steps:
        wait_for_enter(instruction)
        began = now()
        if problem := _settles(lambda: _problem(source, lever, position, began)):  # noqa: B023 (called at once)
            tell(f"The lock doesn't follow: {problem}", "red")
            if position != "P":
                tell(afterwards, "yellow")
            return False
        tell(
            "  Parked: the game could be played." if position == "P" else "  Locked, as it should be.",
            "green",
        )
    return True


def _problem(source: Source, lever: str, position: str, since: float) -> str | None:
    """What is wrong just now, if anything. A lock counts only if it is the lever that causes it."""
    verdict, finding = source.verdict(), source.findings()[lever]
    if position == "P" and not verdict.parked:
        return f"it stays locked, since {verdict.reason.removesuffix('?')}. {source.advice() or ''}"
    if finding is None or finding.at < since:
        return f"the car has stopped telling its {lever}."
    if position == "P":
        return None
    if not finding.objection:
        return "the car still reads as parked, so the game could be played."
    if verdict.lock not in ("gear", "brake") or finding.off:
        return f"it locks for another reason: {verdict.reason}."
    if lever == "gear" and finding.shown in LETTERS and finding.shown != position:
        return f"the gear reads {finding.shown}, not {position}."
    return None


def _settles(problem: Callable[[], str | None]) -> str | None:
    """None once nothing has been wrong for a while. Otherwise, the last thing that was."""
    right_since = began = now()
    while now() - right_since < STEADY_FOR:
        if found := problem():
            right_since = now()
            if right_since - began > FOLLOW_WITHIN:
                return found
        time.sleep(LOOK_EVERY)
    return None


# The steps of `parkplay setup`, in order. Nothing is written until the last.

USUAL_STAY = 45  # minutes: a stop at a fast charger
LEARNED_FILE, LEARNED_NAME = "my-car.toml", "My car"


def set_up(config: Path | None, flags: Mapping[str, Any]) -> None:
    """`signal` and `vehicle` among the flags answer a question each. Leaving raises click.Abort."""
    path = config or default_config()
    settings = load_settings(config, flags, may_be_new=True)
    check_writable(path, "--config")
    signal, vehicle = flags["signal"], flags["vehicle"]
    if signal and not signal.startswith(("obd:", "can:")):
        raise BadInput(f"--signal can't be {signal!r} here: setup is for a real car, through obd: or can:")
    if vehicle:
        load_profile(vehicle)

    tell("This finds your dongle or adapter, and checks that the game locks in your car.")
    tell("Nothing is changed until the end. Ctrl-C leaves at any point.")
    if not click.confirm("\nIs the car parked in a safe place, with the ignition on?"):
        raise NotParked(
            "nothing was sent to the car, or changed. Park, switch the ignition on, and run it again"
        )

    heading("1 of 4: The dongle or adapter")
    device = find_device(signal, settings.adapter)
    vehicle = _prove_vehicle(device, vehicle)
    heading("4 of 4: Playing with the car switched off")
    stay = _ask_about_staying(settings, device)

    chosen = {"signal": device.signal, "vehicle": _as_setting(vehicle, path), "stay_parked": stay}
    # Only what is new: the file's own stays as it was typed.
    stored = load_settings(config, {}, may_be_new=True).adapter
    adapter = {key: value for key, value in device.adapter.items() if stored.get(key) != value}
    update_settings(path, chosen, {"adapter": adapter})
    heading("Ready")
    if isinstance(vehicle, Lesson):
        tell(f"Your car's profile is {chosen['vehicle']}.")
    tell(f"The settings are in {path}. To play:")
    click.echo(f"\n  parkplay play{f' --config {shlex.quote(str(config))}' if config else ''}\n")


def _prove_vehicle(device: Device, named: str | None) -> str | Lesson:
    """A vehicle's name or path, or else what was learned of the car."""
    while True:
        heading("2 of 4: The car")
        vehicle, named = named or choose_vehicle(device), None
        if vehicle and _lock_follows(device, vehicle):
            return vehicle
        if not vehicle and (lesson := _learn_and_check(device)):
            return lesson
        if not click.confirm("Try again, or try another vehicle?"):
            raise Failure("no profile was shown to fit this car, so nothing was changed")


def _learn_and_check(device: Device) -> Lesson | None:
    try:
        lesson = learn_car(device.signal, device.adapter)
    except Failure as failure:
        tell(f"That didn't work: {failure}", "red")
        return None
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder) / LEARNED_FILE
        save_profile(lesson, draft, LEARNED_NAME, "the car")
        return lesson if _lock_follows(device, str(draft)) else None


def _lock_follows(device: Device, vehicle: str) -> bool:
    profile = load_profile(vehicle)
    describe(profile)
    heading("3 of 4: Checking the lock")
    if not (follows := gate_follows(open_source(device.signal, vehicle, device.adapter))):
        tell(f"Unless the lever was somewhere else, this profile doesn't fit your car: {profile.name}.")
    return follows


def _ask_about_staying(settings: Settings, device: Device) -> float:
    tell(
        "A car that is switched off no longer says that it is parked, so the game locks. It can go on for a "
        "while instead, if the car was parked when it went quiet. Any sign of leaving Park still locks."
    )
    tell(
        "The price: a bus wire that is cut in Park looks the same, so it goes unnoticed for that long, even "
        "if the car is driven away." + " Asking a car that is off also uses its battery." * device.is_dongle,
        "yellow",
    )
    if not click.confirm("Go on playing when the car is switched off?", default=settings.stay_parked > 0):
        return 0
    question, usual = (
        f"For how many minutes, from 1 to {LONGEST_STAY}",
        round(settings.stay_parked) or USUAL_STAY,
    )
    minutes: int = click.prompt(question, default=usual, type=click.IntRange(1, LONGEST_STAY))
    return minutes


def _as_setting(vehicle: str | Lesson, settings_file: Path) -> str:
    """Saves what was learned. A path is made whole, since it would count from the settings' folder."""
    if isinstance(vehicle, Lesson):
        path = free_name(settings_file.resolve().with_name(LEARNED_FILE))
        save_profile(vehicle, path, LEARNED_NAME, "the car")
        return str(path)
    name = vehicle.strip().lower()
    return name if name in built_in_vehicles() else str(Path(vehicle).expanduser().resolve())


@click.command()
@signal_options
def setup(config: Path | None, **flags: Any) -> None:
    """Find the dongle or adapter and the car, check the lock, and write the settings. It needs no flag."""

    try:
        set_up(config, flags)
    except (click.Abort, KeyboardInterrupt):
        click.echo()
        raise Failure("setup was left, and nothing was changed") from None
