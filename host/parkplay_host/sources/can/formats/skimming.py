"""Reading a text recording quickly: most lines are like an earlier one, and about ids that nobody wants."""

import io
from collections.abc import Container, Iterator
from functools import partial

from ..frame import CanFrame, CanId
from .lines import LineFormat

LONGEST_LINE = 4096  # so that a file without line ends isn't read whole
MOST_KINDS = 10_000

_Kind = tuple[str, int]  # of a line: what stands between its time and its data, and the length of the latter


class Skimmer:
    """A file's lines, with their numbers. Once it has the `format`, it leaves out frames that are `ignored`.

    Nothing else that a line can show is lost. A line is left out only if it is flawless, if one of its kind
    has been parsed before, and if the frames on both sides of it are from the same tenth of a second. So
    damage, a new bus, a gap or a step back in time, and the time of the last frame all come through.
    """

    def __init__(self, text: io.TextIOWrapper, ignored: Container[CanId]) -> None:
        self.format: LineFormat | None = None
        self._text, self._ignored = text, ignored
        self._examples: dict[_Kind, CanFrame] = {}
        self._latest = "", "", ("", 0), ""  # the last flawless line given out, with its time, kind and data

    def __iter__(self) -> Iterator[tuple[int, str]]:
        number, last_tenth, left_out = 1, None, None
        for line in iter(partial(self._text.readline, LONGEST_LINE), ""):
            tenth = None
            if self.format and self.format.flawless and (found := self.format.flawless.fullmatch(line)):
                time, tenth, whose, data = found.groups()
                example = self._examples.get(kind := (whose, len(data)))
                if example and tenth == last_tenth and (example.id, example.extended) in self._ignored:
                    number, left_out = number + 1, (number, line)
                    continue
                self._latest, tenth = (line, time, kind, data), tenth if example else None
            if left_out and tenth != last_tenth:
                yield left_out
            yield number, line
            number, last_tenth, left_out = number + line.endswith("\n"), tenth, None
        if left_out:
            yield left_out

    def parse(self, line: str) -> CanFrame | None:
        """As the format does, but a flawless line of a known kind needs no more checking."""
        assert self.format
        flawless, time, kind, data = self._latest
        if line is flawless and (like := self._examples.get(kind)):
            return CanFrame(
                float(time), like.bus, like.id, like.extended, bytes.fromhex(data)[: len(like.data)]
            )
        frame = self.format.parse(line)
        if frame and frame.is_error:
            self._examples.clear()  # the format must see where the lines about that error end
        elif frame and line is flawless and len(self._examples) < MOST_KINDS:
            self._examples[kind] = frame
        return frame
