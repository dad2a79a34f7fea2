"""ASAM's MF4, as CANedge loggers write it. python-can reads it, if the optional asammdf is installed."""

import gc
import io
import logging
import shlex
import sys
from collections.abc import Iterator
from typing import BinaryIO

import can

from ....common.user_files import show_size
from ..frame import frame_of
from ..recording_limits import LARGEST_MF4, PastLimit, SinceLastFrame
from .entries import Break, Found, Unusable

MF4_MARKS = (b"MDF     ", b"UnFinMF ")  # the second where the logger lost power, as it does in a car

# It would print raw bytes and a traceback for a damaged file.
logging.getLogger("asammdf").disabled = True


def mf4_entries(file: BinaryIO) -> Iterator[Found | Break]:
    content = file.read(LARGEST_MF4 + 1)  # its blocks point at each other, so it can't be read as a stream
    if len(content) > LARGEST_MF4:
        raise PastLimit(f"the MF4 file is larger than {show_size(LARGEST_MF4)}")
    count, since_frame = 0, SinceLastFrame("objects")
    try:
        with can.MF4Reader(io.BytesIO(content)) as reader:
            for count, message in enumerate(reader, 1):
                since_frame.count()
                if frame := frame_of(message, message.timestamp, str(message.channel or 0)):
                    since_frame.reset()
                    yield Found(frame, "frame", count)
    except NotImplementedError:  # python-can's word for a missing asammdf
        install = shlex.join([sys.executable, "-m", "pip", "install", "parkplay[mf4]"])
        raise Unusable(f"reading MF4 takes an optional extra. Install it with: {install}") from None
    except PastLimit:
        raise
    except Exception:  # from asammdf, numpy, struct or zlib
        pass
    else:
        return
    _discard_failed_reader()
    yield Break(f"the MF4 file is cut off or damaged after frame {count}", ends_file=True)


def _discard_failed_reader() -> None:
    """asammdf's half-built reader fails again when it is collected, which would print a traceback."""
    report, sys.unraisablehook = sys.unraisablehook, lambda _: None
    gc.collect()
    sys.unraisablehook = report
