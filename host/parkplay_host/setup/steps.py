"""What setup tells and asks the owner, as data. A front end words each step, and sends its answer back."""

from collections.abc import Generator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeVar

if TYPE_CHECKING:  # a front end needn't load python-can and cantools until setup begins
    from ..sources.plugged_in import FoundPort
    from ..sources.profiles.profile import Profile

# fmt: off
Topic = Literal[
    "purpose", "how_to_leave",
    # The dongle or adapter
    "no_dongle", "device_found", "device_failed", "device_advice",
    # The car
    "one_answers", "several_answer", "none_answers", "none_fits", "dongle_unfit",
    "needs_adapter", "needs_dongle", "unknown_to_dongle", "unknown_to_adapter", "usable_vehicles",
    # Teaching it
    "teaching_needs", "unclear_positions", "stay_on_brake", "countdown_to_reverse", "countdown_to_release",
    "now", "hold", "roll", "working_out", "learned", "learned_but_not_in_dbc", "caution", "teaching_failed",
    # Checking the lock
    "foot_on_brake", "foot_on_footbrake", "parked", "locked", "stays_locked", "lever_silent", "stays_parked",
    "other_reason", "other_gear", "back_to_park", "back_to_brake", "does_not_fit",
    # Playing with the car switched off, and saving
    "staying", "staying_price", "staying_price_with_dongle", "profile_saved", "settings_saved",
]
Instruction = Literal[
    "shift", "shift_and_creep", "stop_in_park", "apply_brake", "release_brake",
    "apply_brake_feet_off", "hold_footbrake", "release_footbrake", "release_and_creep", "stop_and_apply",
]
# fmt: on
Part = Literal["device", "car", "lock", "staying", "ready"]
YesOrNoTopic = Literal["is_parked", "can_teach", "has_park", "try_again", "stay_parked"]


# Steps with no answer


class Begin(NamedTuple):
    part: Part


class Notice(NamedTuple):
    topic: Topic
    facts: Mapping[str, object] = {}


class Describe(NamedTuple):
    """The profile that is about to be checked."""

    profile: "Profile"


class MoveLever(NamedTuple):
    """Answer once the driver has done it."""

    instruction: Instruction
    position: str  # named as a mark is: a gear's letter, brake, released, footbrake or coasting


# Steps with an answer


class YesOrNo(NamedTuple):
    """The answer is a bool."""

    question: YesOrNoTopic
    default: bool = False


class ChoosePort(NamedTuple):
    """The answer is any port's name, a Wi-Fi dongle's address or a whole signal. None looks again."""

    ports: Sequence["FoundPort"]


class ChooseVehicle(NamedTuple):
    """The answer is the index of a name, or text to search for. None teaches the car, if `can_teach`."""

    names: Sequence[str]
    can_teach: bool
    first_is_likely: bool


class NamePositions(NamedTuple):
    """The answer is text: the lever's positions besides P, R, N and D, such as "S L"."""


class ChooseMinutes(NamedTuple):
    """How long to go on with the car switched off. The answer is from 1 to `most`."""

    default: int
    most: int


class Working(NamedTuple):
    """Setup is busy until its next step. The answer is a function, which it calls to show progress.

    The search calls it with no argument, and the countdown with 3, 2 and 1.
    """

    task: Literal["search", "countdown"]


SetupStep = (
    Begin
    | Notice
    | Describe
    | MoveLever
    | YesOrNo
    | ChoosePort
    | ChooseVehicle
    | NamePositions
    | ChooseMinutes
    | Working
)

T = TypeVar("T")
Steps = Generator[SetupStep, Any, T]  # yields each step, is sent its answer, and returns a T at the end
