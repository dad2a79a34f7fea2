"""A listening socket that systemd opened, so that port 80 needs no privilege here. See sd_listen_fds(3)."""

import os
import socket
from collections.abc import Mapping

FIRST_DESCRIPTOR = 3


def handed_socket(environment: Mapping[str, str], name: str) -> socket.socket | None:
    names = environment.get("LISTEN_FDNAMES", "").split(":")
    if environment.get("LISTEN_PID") != str(os.getpid()) or name not in names:
        return None
    return socket.socket(fileno=FIRST_DESCRIPTOR + names.index(name))
