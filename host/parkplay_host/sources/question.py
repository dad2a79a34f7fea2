"""A request that a dongle sends to a car. Only one that reads can be made."""

import re
from dataclasses import dataclass, field

# The services that read and change nothing, each with the length of its whole request in hex digits.
READ_SERVICES = {"01": 4, "21": 4, "22": 6}
BMW_TESTER = "6F1"  # one header for every control unit, whose own address leads the frame


@dataclass(frozen=True)
class Question:
    """All in upper-case hex, as a dongle takes it. Making one raises ValueError, which names the key."""

    request: str
    header: str  # the CAN id that the request goes to
    answer: str  # the id that the answer comes from
    address: str = ""  # the control unit, as an ISO-TP extended address
    length: int | None = field(default=None, compare=False)  # of the whole answer, after the echoed request

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[0-9A-F]+", self.request):
            raise ValueError(
                f'request can\'t be {self.request!r}; write a read request in hex, such as "22F40D". '
                "A profile can't give the dongle commands"
            )
        service = self.request[:2]
        if service not in READ_SERVICES:
            raise ValueError(
                f"request has service {service}, but only 01, 21 and 22 are sent: they only read"
            )
        if len(self.request) != READ_SERVICES[service]:
            digits = READ_SERVICES[service]
            raise ValueError(
                f"request can't be {self.request!r}; with service {service} it has {digits} digits"
            )
        if not re.fullmatch(rf"{BMW_TESTER}|7[0-9A-F]{{2}}", self.header):
            raise ValueError(
                f"header can't be {self.header!r}; use {BMW_TESTER}, or 700 to 7FF. "
                "Other ids may belong to the car's own messages"
            )
        if not re.fullmatch(r"[0-7][0-9A-F]{2}", self.answer):
            raise ValueError(f'answer can\'t be {self.answer!r}; write a CAN id, such as "7E8"')
        if not re.fullmatch(r"[0-9A-F]{2}" if self.header == BMW_TESTER else "", self.address):
            raise ValueError(
                f'address goes with header {BMW_TESTER} and no other, and is one byte, such as "18"'
            )

    def __str__(self) -> str:
        return f"{self.request} to {self.header}" + (f", unit {self.address}" if self.address else "")

    @property
    def echo(self) -> bytes:
        """What an answer begins with: the request, with 0x40 added to its service."""
        service, *rest = bytes.fromhex(self.request)
        return bytes([service + 0x40, *rest])

    @property
    def frame_start(self) -> bytes:
        """What each frame of an answer begins with: under extended addressing, our own address."""
        return bytes.fromhex(self.header[1:]) if self.address else b""
