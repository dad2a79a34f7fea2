"""Failures that end a command with a message instead of a traceback."""


class Failure(Exception):
    exit_status = 1


class BadInput(Failure):
    """Bad usage or input. The message names the cause and, where it can, the fix."""

    exit_status = 2


class NotParked(Failure):
    exit_status = 3
