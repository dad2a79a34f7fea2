"""The steps of `parkplay setup`, in order. Nothing is written until the last."""

import shlex
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from ...common.errors import BadInput, Failure, NotParked
from ...settings import LONGEST_STAY, Settings, default_config, load_settings
from ...sources.by_name import open_source
from ...sources.learning.lesson import Lesson
from ...sources.profile import built_in_vehicles, load_profile
from ..learn import learn_car, save_profile
from ..out_files import check_writable, free_name
from ..talk import heading, tell
from .device import Device, find_device
from .settings_file import update_settings
from .shifting import gate_follows
from .vehicle import choose_vehicle, describe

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
