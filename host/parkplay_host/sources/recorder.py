"""Saving what an adapter hears as a candump log."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TextIO

import can

from .by_name import AdapterSettings
from .can.tap import BUS, Tap

SILENT_AFTER = 5.0  # seconds without a first frame


def record(
    signal: str,
    adapter: AdapterSettings,
    open_file: Callable[[], TextIO],
    is_over: Callable[[float, int], bool],
) -> int:
    """Until `is_over(seconds, frames)`, and returns the frames. Raises Failure; what was heard is kept.

    The file is opened at the first frame, so that a silent bus leaves none behind.
    """
    count, writer = 0, None
    with Tap(signal, adapter) as tap, ExitStack() as stack:
        began = time.time()

        def ends() -> bool:
            return is_over(tap.seconds, count) or (not count and tap.seconds > SILENT_AFTER)

        for message, _ in tap.messages(ends):
            writer = writer or stack.enter_context(can.CanutilsLogWriter(open_file()))
            # Adapters' own times are on clocks of their own, and their channels' names may hold spaces.
            message.timestamp, message.channel = began + tap.seconds, BUS
            writer.on_message_received(message)
            count += 1
        if not count:
            raise tap.silence()
    return count
