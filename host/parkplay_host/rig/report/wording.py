"""Times, frames and limits as every form of the report writes them."""

from collections.abc import Sequence

from ...gate.verdict import Verdict
from ...sources.can.frame import show_id
from ..results import Span
from ..trace import Said


def milliseconds(seconds: float | None) -> float | None:
    return None if seconds is None else round(seconds * 1000, 1)


def show_delay(seconds: float | None) -> str:
    return "-" if seconds is None else f"{seconds * 1000:.0f} ms"


def show_time(seconds: float) -> str:
    return f"{round(seconds, 3) + 0.0:.3f} s"  # never -0.000


def show_limit(key: str, value: float) -> str:
    return f"{value:g} {'ms' if key.endswith('_ms') else 'km/h'}"


def show_spans(spans: Sequence[Span]) -> str:
    return ", ".join(f"{start:.3f} to {end:.3f} s" for start, end in spans) or "never"


def show_verdict(verdict: Verdict) -> str:
    return f"{'PARKED' if verdict.parked else 'LOCKED'}: {verdict.reason}"


def frame_cells(said: Said) -> list[str]:
    """Its time, bus, id and data, and what it says."""
    frame = said.frame
    where = [show_time(frame.at), frame.bus, show_id(frame.id, frame.extended)]
    return [*where, frame.data.hex(" ").upper(), said.says]
