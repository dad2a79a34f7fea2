"""What an adapter and a recording share as sources."""

from ...gate.policy import Finding
from ..source import Source
from .decoder import Decoder


class CanSource(Source):
    def __init__(self, decoder: Decoder) -> None:
        super().__init__()
        self.decoder = decoder

    def findings(self) -> dict[str, Finding | None]:
        latest = self.decoder.gate.latest()
        return {signal.name: latest.get(signal.name) for signal in self.decoder.signals}

    def advice(self) -> str | None:
        return self.decoder.advice()
