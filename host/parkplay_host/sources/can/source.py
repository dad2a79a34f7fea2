"""What an adapter and a recording share as sources."""

from collections.abc import Callable, Mapping

from ...gate.policy import Finding
from ..source import Source
from .decoder import Decoder
from .frame import CanId


class CanSource(Source):
    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder
        # From some frames' data by (id, extended), a sentence on what car this may be instead.
        self.suggest: Callable[[Mapping[CanId, bytes]], str] = lambda samples: ""

    def findings(self) -> dict[str, Finding | None]:
        latest = self.decoder.gate.latest()
        return {signal.name: latest.get(signal.name) for signal in self.decoder.signals}

    def advice(self) -> str | None:
        advice, samples = self.decoder.unheard.advice(), self.decoder.unheard.samples.copy()
        return f"{advice} {self.suggest(samples)}".strip() if advice and samples else advice
