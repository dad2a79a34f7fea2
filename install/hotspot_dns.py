"""Prints settings for the dnsmasq of a process id. On our hotspot, any name leads to the welcome page."""

import re
import subprocess
import sys
from pathlib import Path

WELCOME_ADDRESS = "198.51.100.1"  # as in parkplay-welcome.socket
SETTINGS = Path("/etc/parkplay/settings.toml")


def serves_our_hotspot(process: str) -> bool:
    """Only that connection gives its device a route to the welcome address."""
    device = re.search(r"nm-dnsmasq-([^\0]+)\.pid", Path("/proc", process, "cmdline").read_text())
    routes = subprocess.check_output(["ip", "route", "show", "table", "all", WELCOME_ADDRESS], text=True)
    return device is not None and device[1] in routes.split()


def is_wanted() -> bool:
    from parkplay_host.settings import load_settings  # slow to import, so other connections don't wait for it

    return load_settings(SETTINGS, {}).welcome_page


if __name__ == "__main__" and serves_our_hotspot(sys.argv[1]) and is_wanted():
    print(f"address=/#/{WELCOME_ADDRESS}")
    print("local=/#/")  # or questions for other kinds of record would be passed on
