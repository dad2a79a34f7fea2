"""`parkplay setup`: showing setup's steps in a terminal, and passing on the owner's answers."""

import shlex
import textwrap
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar, assert_never

import click

from ..common.errors import Failure
from ..common.safe_text import spell_out_controls
from ..setup import steps
from .options import signal_options, stay_parked_option
from .output import WIDTH, tell

T = TypeVar("T")

HEADINGS: dict[steps.Part, str] = {
    "device": "1 of 4: The dongle or adapter",
    "car": "2 of 4: The car",
    "lock": "3 of 4: Checking the lock",
    "staying": "4 of 4: Playing with the car switched off",
    "ready": "Ready",
}

QUESTIONS: dict[steps.YesOrNoTopic, str] = {
    "is_parked": "\nIs the car parked in a safe place, with the ignition on?",
    "can_teach": "Is all that so?",
    "has_park": "Does the car have a Park position (P)?",
    "try_again": "Try again?",
    "switch_again": "Try switching off once more?",
}

_CREEP = "creep forward at a brisk walking pace. Then take your foot off the accelerator, and let it roll"
INSTRUCTIONS: dict[steps.Instruction, str] = {
    "shift": "Shift to {position}",
    "shift_and_creep": f"Shift to D, and {_CREEP}",
    "stop_in_park": "Stop. Shift to P, and take your foot off the brake",
    "apply_brake": "Apply the parking brake",
    "release_brake": "Release the parking brake",
    "apply_brake_feet_off": "Apply the parking brake, and take your feet off the pedals",
    "hold_footbrake": "Press the footbrake and keep it down. Release the parking brake",
    "release_footbrake": "Take your foot off the footbrake too. See that the car stands still",
    "release_and_creep": f"Release the parking brake, and {_CREEP}",
    "stop_and_apply": "Stop. Apply the parking brake, and take your feet off the pedals",
    "switch_off": "Leave the car parked, and switch it off",
    "switch_on": "Leave the car parked, and switch it on",
}

_COUNTDOWN = "The first step ends in a countdown. Read it out: on NOW, the driver must {}, at once."
_PRICE = (
    "The price: a bus wire that is cut in Park looks the same, so it goes unnoticed for that long, even if "
    "the car is driven away."
)
_FALLING_BACK = (
    "No profile was shown to tell this car's Park. It answers the standard requests, though, so you can play "
    "whenever it is switched off."
)
NOTICES: dict[str | None, dict[steps.Topic, str]] = {  # by their color
    None: {
        "purpose": "This finds your dongle or adapter, and checks that the game locks in your car.",
        "how_to_leave": "Nothing is changed until the end. Ctrl-C leaves at any point.",
        "looking": "Looking for dongles and adapters...",
        "no_dongle": "No dongle answers there. Listening, in case it is a CAN adapter...",
        "needs_group": "You aren't in the {group} group. Run this, then log out and in again: "
        "sudo usermod -aG {group} $USER",
        "unplugged": "Check that it is plugged in at both ends.",
        "port_busy": "Close the program that uses it. Parkplay may be running already.",
        "check_bluetooth": "Check that Bluetooth is on, and that no phone is connected to the dongle. Then "
        "unplug the dongle, and plug it in again.",
        "check_wifi": "Check that this computer is on the dongle's Wi-Fi.",
        "check_plugs": "Check that it is plugged in at both ends, and that the ignition is on.",
        "answers_like": "The car answers like: {vehicles}. Your shifting will show what is right.",
        "teaching_needs": "This takes about two minutes, and two people: a driver, and a passenger at the "
        "keyboard who reads each step out. The car must be ready to drive, on level ground, with 15 meters "
        "clear ahead. Parkplay only listens.",
        "unclear_positions": "Type one or two letters or digits for each, with spaces between them.",
        "stay_on_brake": "Keep your foot on the brake until you are told otherwise.",
        "countdown_to_reverse": _COUNTDOWN.format("shift to R"),
        "countdown_to_release": _COUNTDOWN.format("press the footbrake and release the parking brake"),
        "hold": "  Hold it there...",
        "roll": "  Let it roll, off the accelerator...",
        "working_out": "That is all. Working it out...",
        "learned": "{finding}",
        "learned_but_not_in_dbc": "{finding} {dbc} has no signal that does this.",
        "foot_on_brake": "Keep your foot on the brake throughout. The car must not move.",
        "foot_on_footbrake": "Keep your foot on the footbrake throughout. The car must not move.",
        "does_not_fit": "Unless the lever was somewhere else, this profile doesn't fit your car: {vehicle}.",
        "staying": "A car that is switched off no longer says that it is parked, so the game locks. It can "
        "go on for a while instead, if the car was parked when it went quiet. Any sign of leaving Park still "
        "locks.",
        "not_staying": "The game will lock when the car is switched off.",
        "profile_saved": "Your car's profile is {path}.",
        "settings_saved": "The settings are in {path}. To play:",
    },
    "green": {
        "device_found": "Found {device}.",
        "parked": "  Parked: the game could be played.",
        "locked": "  Locked, as it should be.",
        "open_while_off": "  Switched off: the game could be played.",
        "back_on": "  The car is heard again.",
    },
    "yellow": {
        "none_answers": "The car doesn't answer. Is the ignition on? Some electric cars never do, and need a "
        "CAN adapter: parkplay gate vehicles says which.",
        "none_fits": "No built-in vehicle fits what the car says, but it can be taught to Parkplay.",
        "dongle_unfit": "Some cars couldn't be tried, since {cause}. Another dongle may do more.",
        "now": "  NOW",
        "caution": "{caution}",
        "back_to_park": "Shift back to P.",
        "back_to_brake": "Apply the parking brake.",
        "staying_price": _PRICE,
        "staying_price_with_dongle": f"{_PRICE} Asking a car that is off also uses its battery.",
        "switched_off_price": "The game opens when a car that stood still falls silent, and its engine or "
        "its voltage agrees that it is off. The price: a bus that fails while the engine rests at a red "
        "light looks the same, until the voltage rises.",
    },
    "red": {
        "device_failed": "That didn't work: {cause}.",
        "teaching_failed": "That didn't work: {cause}",
        "stays_locked": "The lock doesn't follow: it stays locked, since {reason}. {advice}",
        "still_on": "The car still answers as if it were on. Some go quiet only once a door has been opened.",
        "locks_when_off": "The game would lock with the car off, since {reason}.",
        "not_back_on": "The car isn't heard as parked and switched on: {reason}. {advice}",
        "lever_silent": "The lock doesn't follow: the car has stopped telling its {lever}.",
        "lever_unmoved": "The lever wasn't seen to move to {position}.",
        "stays_parked": "The lock doesn't follow: the car still reads as parked, so the game could be "
        "played.",
        "other_reason": "The lock doesn't follow: it locks for another reason: {reason}.",
        "other_gear": "The lock doesn't follow: the gear reads {shown}, not {position}.",
    },
}


@click.command()
@signal_options
@stay_parked_option
def setup(config: Path | None, **flags: Any) -> None:
    """Find the dongle or adapter and the car, check the lock, and write the settings. It needs no flag.

    A flag answers its question in advance. Only once the lock has followed the lever does it write signal,
    vehicle, stay_parked, lock_checked and any adapter setting; other keys and comments stay. A car that was
    taught is saved beside the settings, as my-car.toml. If nothing fits, it changes nothing: exit 1.
    """
    from ..setup.machine import set_up

    converse(set_up(config, flags), if_left="setup was left, and nothing was changed")
    click.echo(f"\n  parkplay play{f' --config {shlex.quote(str(config))}' if config else ''}\n")


def converse(machine: steps.Steps[T], if_left: str) -> T:
    """Runs the machine to its end. Ctrl-C, or the end of input, raises Failure with `if_left`."""
    try:
        with closing(machine):
            step = next(machine)
            while True:
                with ExitStack() as until_next_step:
                    step = machine.send(_show(step, until_next_step))
    except StopIteration as end:
        result: T = end.value
        return result
    except (click.Abort, KeyboardInterrupt):
        click.echo()
        raise Failure(if_left) from None


def _show(step: steps.SetupStep, until_next_step: ExitStack) -> object:
    """Returns its answer."""
    match step:
        case steps.Begin(part):
            click.secho(f"\n{HEADINGS[part]}", bold=True)
        case steps.Notice(topic, facts):
            color = next(color for color in NOTICES if topic in NOTICES[color])
            tell(NOTICES[color][topic].format_map(facts), color)
        case steps.Describe(profile):
            tell(f"{profile.name}." + f" Evidence: {profile.evidence}." * bool(profile.evidence))
            for opening, models in (("It fits", profile.fits), ("It doesn't fit", profile.does_not_fit)):
                if models:
                    tell(f"{opening}: {'; '.join(models)}.")
        case steps.MoveLever(instruction, position) | steps.Follow(instruction, position):
            text = f"{INSTRUCTIONS[instruction].format(position=position)}, then press Enter"
            click.prompt(textwrap.fill(text, WIDTH), default="", show_default=False, prompt_suffix=". ")
            return lambda sight: True
        case steps.FallBack():
            tell(_FALLING_BACK)
            return True
        case steps.YesOrNo(question, default):
            return click.confirm(QUESTIONS[question], default)
        case steps.ChoosePort():
            return _choose_port(step)
        case steps.NamePositions():
            text = "Its other positions besides P, R, N and D, such as S L. Press Enter if there are none"
            return click.prompt(text, default="", show_default=False)
        case steps.ChooseStay():
            return _choose_stay(step)
        case steps.Working("countdown"):
            return lambda left: tell(f"  {left}...")
        case steps.Working():
            from tqdm import tqdm

            bar = tqdm(bar_format="Looking for the car... {elapsed}", disable=None, leave=False)
            return until_next_step.enter_context(bar).update
        case _:
            assert_never(step)
    return None


def _choose_stay(step: steps.ChooseStay) -> int:
    if step.is_optional and not click.confirm(
        "Go on playing when the car is switched off?", step.default > 0
    ):
        return 0
    question, limits = f"For how many minutes, from 1 to {step.most}", click.IntRange(1, step.most)
    minutes: int = click.prompt(question, step.default or step.usual, type=limits)
    return minutes


def _choose_port(step: steps.ChoosePort) -> str | None:
    ports = step.ports
    tell("These ports are here:" if ports else "No USB or Bluetooth port was found.")
    options = [*(f"{port.name} ({port.description})" for port in ports), "A Wi-Fi dongle", "Look again"]
    choice = _choose("Type a number, or another port's name", options, first_is_default=bool(ports))
    if isinstance(choice, str):
        return choice
    if choice < len(ports):
        return ports[choice].name
    if choice > len(ports):
        return None
    tell("Join the dongle's Wi-Fi first. Phones will need another network to reach the game.")
    address: str = click.prompt("Its address, from its manual", default=steps.USUAL_WIFI_ADDRESS)
    return address.strip()


def _choose(question: str, options: Sequence[str], first_is_default: bool) -> int | str:
    """The index of the option whose number was typed, or else the text that was."""
    for number, option in enumerate(options, 1):
        click.echo(f"  {number}. {spell_out_controls(option)}")
    while True:
        typed: str = click.prompt(question, default="1" if first_is_default else None).strip()
        if not typed.removesuffix(".").isdecimal():
            if typed:
                return typed
        elif 1 <= (number := int(typed.removesuffix(".")[:9])) <= len(options):
            return number - 1
        tell(f"Type a number from 1 to {len(options)}.")
