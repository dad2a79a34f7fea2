"""An open CAN adapter, with the quirks of python-can's interfaces evened out."""

import io
import logging
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import can
from can.util import dlc2len

from ..frames import CanId
from .adapter_settings import NotListenOnly, for_python_can, require_listen_only
from .python_can_internals import (
    make_socketcand_connect_once,
    replace_slcan_port,
    serial_port_of,
)

# The serial port of an slcan adapter, made quick enough for a busy bus.

# Bytes. Linux hands over 4,095 at a time, and takes a moment to bring up the next.
GULP = 4000

_HEX = "[0-9A-Fa-f]"


class SlcanPort:
    """python-can reads a byte at a time, and after each system call it must wait its turn behind the display.

    So it is given this in place of the port. `fetch` takes all that has arrived in one call, and python-can
    then reads whole lines from memory.
    """

    def __init__(self, port: Any) -> None:
        self._port = port
        self._is_local = hasattr(port, "fd")  # and not on Windows. Others are read until they are empty
        self._foreign: re.Pattern[bytes] | None = None
        self._unfinished = bytearray()  # the line that is still arriving
        self._gulped = False
        self._offer(b"")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._port, name)

    @property
    def in_waiting(self) -> int:
        return self._length - self._lines.tell()

    def keep_only(self, ids: Iterable[CanId]) -> None:
        """Drops frames with other ids, but only flawless ones: a garbled line might have said Drive."""
        self._foreign = _runs_of_frames_other_than(set(ids))

    def fetch(self) -> bool:
        """Call it when nothing is `in_waiting`. Returns whether this reached the end of the port's queue.

        It doesn't insist on finding the queue empty: on a busy bus and a busy machine, it never would.
        """
        arrived = self._arrived()
        lines = b""
        if end := max(arrived.rfind(b"\r"), arrived.rfind(b"\a")) + 1:
            lines, self._unfinished = bytes(self._unfinished) + arrived[:end], bytearray()
        self._unfinished += arrived[end:]
        self._offer(self._foreign.sub(b"", lines) if self._foreign else lines)
        gulped_before, self._gulped = self._gulped, len(arrived) >= GULP
        return not arrived or (self._is_local and not (self._gulped or gulped_before))

    def _arrived(self) -> bytes:
        with suppress(BlockingIOError):
            if self._is_local and (arrived := os.read(self._port.fileno(), 2 * GULP)):
                return arrived
        # A port with nothing to say reads like one that was pulled, but only the latter raises here.
        return bytes(self._port.read(self._port.in_waiting))

    def _offer(self, lines: bytes) -> None:
        self._lines, self._length = io.BytesIO(lines), len(lines)
        self.read = self._lines.read


def _runs_of_frames_other_than(ids: set[CanId]) -> re.Pattern[bytes]:
    """A line is a letter, the id, a length code, the data and perhaps a timestamp: t3722AB00."""

    def frames(letters: str, extended: bool, codes: int) -> str:
        digits = 8 if extended else 3
        ours = "".join(f"(?!(?i:{id:0{digits}X}))" for id, is_long in ids if is_long == extended)
        data = "|".join(f"{code:X}{_HEX}{{{2 * dlc2len(code)}}}" for code in reversed(range(codes)))
        return f"{letters}{ours}{_HEX}{{{digits}}}(?:{data})"

    kinds = frames("t", False, 9), frames("T", True, 9), frames("[db]", False, 16), frames("[DB]", True, 16)
    return re.compile(rf"(?<![^\r\a])(?:(?:{'|'.join(kinds)})(?:{_HEX}{{4}})?\r)++".encode())


class MissingDriver(Exception):
    """Its message ends a sentence that begins with "the driver", such as "is not installed"."""


class Adapter:
    """Opening raises MissingDriver or NotListenOnly. It and `waiting` pass on the interface's errors."""

    def __init__(self, settings: Mapping[str, Any]) -> None:
        # python-can complains at every attempt to open a missing adapter. The gate tells of it once.
        logging.getLogger("can").setLevel(logging.CRITICAL)
        self._interface = settings["interface"]
        if self._interface == "socketcand":
            make_socketcand_connect_once()
        if self._interface == "kvaser":  # opening one that has no listen-only mode already acknowledges
            require_listen_only(settings, is_open=False)
        self._bus = _open_bus(settings)
        self._port = serial_port_of(self._bus)
        # `waiting` has reached the end of the queue, and is handing out what it found. The None that follows
        # says that there was no backlog back then.
        self.has_read_ahead = False
        self._slcan = SlcanPort(self._port) if self._interface == "slcan" else None
        if self._slcan:
            replace_slcan_port(self._bus, self._slcan)
        try:
            require_listen_only(settings, is_open=True)
        except NotListenOnly:
            self.close()
            raise

    def waiting(self) -> can.Message | None:
        """The next frame that has already arrived. None means that there is no backlog."""
        if self._slcan is None:
            return self._bus.recv(0) if self._port is None else self._next_from(self._port)
        while not (message := self._next_from(self._slcan)):
            if self.has_read_ahead:
                self.has_read_ahead = False
                break
            self.has_read_ahead = self._slcan.fetch()
        return message

    def narrow_to(self, ids: Iterable[CanId]) -> None:
        """Drops all other frames before they become objects, on SocketCAN and slcan.

        Other interfaces filter in Python and return None for a dropped frame, as if none were waiting.
        """
        if self._slcan:
            self._slcan.keep_only(ids)
        elif self._interface == "socketcan":
            self._bus.set_filters(
                [{"can_id": id, "can_mask": 0x1FFFFFFF, "extended": extended} for id, extended in ids]
            )

    def close(self) -> None:
        # Shutting down a pulled adapter raises before the port is closed, and an open port keeps its name.
        with suppress(Exception):
            self._bus.shutdown()
        with suppress(Exception):
            self._port.close()

    def _next_from(self, port: Any) -> can.Message | None:
        # Serial interfaces return None for a line that isn't a frame, and some block when there is no line.
        while port.in_waiting:
            if message := self._bus.recv(0):
                return message
        return None


def _open_bus(settings: Mapping[str, Any]) -> can.BusABC:
    try:
        return can.Bus(**for_python_can(settings))
    except NameError:  # kvaser loads without its library, then calls a function of it
        raise MissingDriver("is not installed") from None
    except (ImportError, can.CanInterfaceNotImplementedError) as error:
        raise MissingDriver(f"can't be loaded: {error}") from None
