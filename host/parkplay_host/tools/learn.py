"""`gate learn`: from a recording with its marks, or from the owner's shifting, to a profile on the disk."""

from pathlib import Path

from ..common.errors import BadInput, Failure
from ..sources.by_name import AdapterSettings
from ..sources.learning.capture import frames_around
from ..sources.learning.findings import cautions, findings
from ..sources.learning.lesson import Lesson, learn
from ..sources.learning.marks import EXAMPLE, parse_marks
from ..sources.learning.named import Names
from ..sources.learning.writing import dbc_text, profile_text
from ..storage.folder import write_whole
from .out_files import free_name, make_way, writing
from .talk import tell
from .teaching import be_taught


def learn_car(
    signal: str, adapter: AdapterSettings, marks: str | None = None, dbc: Path | None = None
) -> Lesson:
    """Says what it found. Raises Failure with what is missing, if that isn't enough for a profile."""
    is_recording = signal.startswith("log:")
    if is_recording and marks is None:
        raise BadInput(f"a recording needs --marks, which say what the driver did when, such as {EXAMPLE}")
    if not is_recording and marks is not None:
        raise BadInput("--marks is for a recording. With an adapter, you are asked to shift instead")
    names = Names(dbc) if dbc else None
    shown = (
        be_taught(signal, adapter) if marks is None else frames_around(signal, adapter, parse_marks(marks))
    )
    lesson = learn(shown.frames, shown.marks, names)

    for signal_found, finding in findings(lesson).items():
        tell(finding + f" {dbc} has no signal that does this." * bool(dbc and not signal_found.name))
    if lesson.missing:
        raise Failure(f"no profile was written. {' '.join(lesson.missing)}")
    for caution in cautions(lesson):
        tell(caution, "yellow")
    return lesson


def save_profile(lesson: Lesson, path: Path, name: str, origin: str) -> Path:
    """Returns its DBC, which never takes another's place: an earlier profile, or the owner, may need that."""
    with writing(path):
        dbc = free_name(path.with_suffix(".dbc"))
        make_way(path)
        write_whole(dbc, dbc_text(lesson))
        write_whole(path.resolve(), profile_text(lesson, name, origin, dbc.name))
    return dbc
