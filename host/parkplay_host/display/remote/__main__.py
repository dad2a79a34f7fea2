"""The drawing process: orders on standard input, paintings on standard output."""

import os
import pickle
import sys
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue

from ...common.clock import now
from ..frames import FRAME_SECONDS
from .process import LENGTH_BYTES, Order
from .table import RemoteTable


def _read_orders(orders: SimpleQueue[Order]) -> None:
    with suppress(EOFError, pickle.UnpicklingError):  # the head unit has gone, perhaps in mid-sentence
        while True:
            orders.put(pickle.load(sys.stdin.buffer))
    os._exit(0)


def _draw(orders: SimpleQueue[Order]) -> None:
    table = RemoteTable(orders.get(), now())
    while True:
        began = now()
        if painting := table.paint(began):
            data = pickle.dumps(painting)
            sys.stdout.buffer.write(len(data).to_bytes(LENGTH_BYTES) + data)
            sys.stdout.buffer.flush()
        due = began + FRAME_SECONDS if table.moving(began) else int(began) + 1
        with suppress(Empty):
            urgent = False
            while not (urgent and orders.empty()):
                urgent |= table.take(orders.get(timeout=max(0, due - now())), now())


def main() -> None:
    orders: SimpleQueue[Order] = SimpleQueue()
    threading.Thread(target=_read_orders, args=(orders,)).start()
    try:
        _draw(orders)
    except Exception as error:
        if not isinstance(error, BrokenPipeError):
            sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)  # an orderly exit would wait for the reader


if __name__ == "__main__":
    main()
