"""Keeping what the screen shows beside the game up to date: the join address, and whatever is amiss."""

import logging
from collections.abc import Callable

from ..common.clock import Clock
from ..display.console import Console, Notice, Status
from ..server.addresses import advertised_host
from ..settings import Settings

# Seconds
LOOK_FOR_NETWORK = 3.0
LONELY_AFTER = 30.0
NOTICE_FOR = 30.0

log = logging.getLogger(__name__)


class StatusUpdater:
    """Made when the port opens. `recovered` says that a damaged store was set aside."""

    def __init__(
        self,
        console: Console,
        settings: Settings,
        port: int,
        clock: Clock,
        *,
        recovered: bool,
        on_url: Callable[[str], None],
    ) -> None:
        self._console, self._settings, self._clock, self._on_url = console, settings, clock, on_url
        self._port = "" if port == 80 else f":{port}"
        self._host: str | None = None
        self._network_due = self._phone_seen_at = clock()
        self._recovered_until = clock() + NOTICE_FOR if recovered else float("-inf")

    def update(self, code: str, *, phone_connected: bool, saving: bool) -> None:
        at = self._clock()
        if at >= self._network_due:
            self._network_due = at + LOOK_FOR_NETWORK
            self._host = advertised_host(self._settings.bind, self._settings.advertise)
        if phone_connected:
            self._phone_seen_at = at
        url = self._host and f"http://{self._host}{self._port}/{code}"
        notices: list[Notice] = [] if saving else ["not_saving"]
        if at < self._recovered_until:
            notices.append("recovered")
        lonely = at - self._phone_seen_at >= LONELY_AFTER
        status = self._console.status
        self._post(status._replace(url=url, no_network=url is None, lonely=lonely, notices=tuple(notices)))

    def _post(self, status: Status) -> None:
        before = self._console.status
        if status == before:
            return
        self._console.status = status
        self._console.changed.set()
        if status.url and status.url != before.url:
            self._on_url(status.url)
        elif status.no_network and not before.no_network:
            log.warning("No network that phones can reach. Start a hotspot or join Wi-Fi; the code follows.")
