"""Keeping what the screen shows beside the game up to date: the join address, and whatever is amiss."""

import logging
from collections.abc import Callable

from ..common.clock import Clock
from ..display.console import Console, Notice, Status
from ..server.addresses import advertised_host
from ..settings import Settings
from ..storage.recovery import Damage

# Seconds
LOOK_FOR_NETWORK = 3.0
LONELY_AFTER = 30.0
NOTICE_FOR = 30.0  # on an unlocked screen

log = logging.getLogger(__name__)


class StatusUpdater:
    """Made when the port opens. `on_told` is called once the notice of `damage` has had its time."""

    def __init__(
        self,
        console: Console,
        settings: Settings,
        port: int,
        clock: Clock,
        *,
        damage: Damage | None,
        on_told: Callable[[], None],
        on_url: Callable[[str], None],
    ) -> None:
        self._console, self._settings, self._clock, self._on_url = console, settings, clock, on_url
        self._port = "" if port == 80 else f":{port}"
        self._host: str | None = None
        self._network_due = self._phone_seen_at = self._updated_at = clock()
        self._damage, self._on_told, self._notice_left = damage, on_told, NOTICE_FOR

    def update(self, code: str, *, phone_connected: bool, saving: bool, locked: bool) -> None:
        at = self._clock()
        if at >= self._network_due:
            self._network_due = at + LOOK_FOR_NETWORK
            self._host = advertised_host(self._settings.bind, self._settings.advertise)
        if phone_connected:
            self._phone_seen_at = at
        url = self._host and f"http://{self._host}{self._port}/{code}"
        self._count_down(0 if locked else at - self._updated_at)
        self._updated_at = at
        notices: list[Notice] = [self._damage] if self._damage else []  # the screen shows only the first
        if not saving:
            notices.append("not_saving")
        lonely = at - self._phone_seen_at >= LONELY_AFTER
        status = self._console.status
        self._post(status._replace(url=url, no_network=url is None, lonely=lonely, notices=tuple(notices)))

    def _count_down(self, seconds: float) -> None:
        self._notice_left -= seconds
        if self._damage and self._notice_left <= 0:
            self._damage = None
            self._on_told()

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
