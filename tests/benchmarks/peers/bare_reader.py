"""The least that python-can can do: receive every frame from the slcan adapter that it was started with."""

import sys

import can

with can.Bus(interface="slcan", channel=sys.argv[1], sleep_after_open=0) as bus:
    print(0, flush=True)
    while True:
        try:
            bus.recv()
        except (ValueError, LookupError):  # it began in mid-line
            continue
