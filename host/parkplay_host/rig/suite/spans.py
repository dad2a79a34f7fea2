"""Comparing the times at which the gate was open with those at which it should have been."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..results import Span

EXACT = 1e-6  # seconds; recordings give their times no finer


def differences(actual: Sequence[Span], expected: Sequence[Span], slack: float) -> list[Span]:
    """Slack excuses an edge that comes early or late, but never a whole span or gap, however short."""
    return sorted([*_uncovered(actual, expected, slack), *_uncovered(expected, actual, slack)])


def _uncovered(spans: Sequence[Span], covers: Sequence[Span], slack: float) -> Iterator[Span]:
    for start, end in spans:
        touching = [cover for cover in covers if cover[0] <= end and start <= cover[1]]
        if not touching:
            yield start, end
            continue
        if touching[0][0] - start > slack + EXACT:
            yield start, touching[0][0]
        yield from ((earlier[1], later[0]) for earlier, later in pairwise(touching))
        if end - touching[-1][1] > slack + EXACT:
            yield touching[-1][1], end
