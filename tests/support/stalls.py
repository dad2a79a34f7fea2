"""Holding a source's thread up at a chosen point."""

import threading

from .waiting import wait_for


class Stall:
    """A context manager. While `on`, a thread that calls this method is stuck there, `when` that applies."""

    def __init__(self, monkeypatch, owner, name, when=lambda *arguments, **options: True):
        self.on, self.stuck, self.over = False, [], threading.Event()
        method = getattr(owner, name)

        def stalling(*arguments, **options):
            if self.on and when(*arguments, **options):
                self.stuck.append(arguments[0])
                self.over.wait()
            return method(*arguments, **options)

        monkeypatch.setattr(owner, name, stalling)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.end()

    def begin(self, provoke=lambda: None):
        self.on = True
        provoke()
        wait_for(lambda: self.stuck)

    def end(self):
        self.on = False
        self.over.set()

    def drain(self, source, meanwhile=None):
        """The verdict just after draining. By default, the stall ends once `drain` waits for it."""
        verdict = source.verdict
        assert verdict().parked

        def asked_while_waiting():
            before = verdict()
            (meanwhile or self.end)()
            return before

        source.verdict = asked_while_waiting
        source.drain()
        del source.verdict
        assert meanwhile or self.over.is_set(), "it didn't wait"
        return source.verdict()
