"""Opening the game's port. Connections wait in the system's queue until the server takes it over."""

import errno
import logging
import os
import socket

from ..common.errors import BadInput
from ..settings import DEFAULT_PORT

PORTS_TRIED = 20

log = logging.getLogger(__name__)


def bind_port(address: str, port: int | None) -> socket.socket:
    """The port that was asked for or, with None, the first free one from the default up."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else [port]:
        try:
            listening = socket.create_server((address, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                cause = os.strerror(error.errno) if error.errno else error
                raise BadInput(f"can't listen on {address} port {candidate}: {cause}") from None
        else:
            if port is None and candidate != DEFAULT_PORT:
                log.warning(
                    "Port %d is in use, perhaps by another Parkplay; using %d.", DEFAULT_PORT, candidate
                )
            return listening
    taken = (
        f"ports {DEFAULT_PORT} to {DEFAULT_PORT + PORTS_TRIED - 1} are" if port is None else f"port {port} is"
    )
    raise BadInput(f"{taken} already in use, perhaps by another Parkplay; choose another with --port")
