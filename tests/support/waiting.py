"""Waiting on conditions, and a clock that moves only when told."""

import asyncio
import time

TIMEOUT = 30


def wait_for(condition, timeout=TIMEOUT, every=0.005):
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(every)
    return result


async def eventually(condition, timeout=TIMEOUT):
    return await asyncio.to_thread(wait_for, condition, timeout)


class FakeClock:
    def __init__(self):
        self.now = 1000.0

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += seconds
