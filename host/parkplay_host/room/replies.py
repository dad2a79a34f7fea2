"""Remembering recent answers, so that a repeated command counts once."""

from collections.abc import Iterable
from concurrent.futures import Future

from ..protocol.replies import Reply
from .senders import Sender

KEPT_EACH = 32


class Replies:
    def __init__(self) -> None:
        self._by_sender: dict[Sender, dict[str, Future[Reply]]] = {}

    def earlier(self, sender: Sender, id: str | None) -> "Future[Reply] | None":
        return self._by_sender.get(sender, {}).get(id) if id else None

    def remember(self, sender: Sender, id: str | None, reply: "Future[Reply]") -> None:
        if id:
            recent = self._by_sender.setdefault(sender, {})
            recent.setdefault(id, reply)
            if len(recent) > KEPT_EACH:
                del recent[next(iter(recent))]

    def keep_only(self, senders: Iterable[Sender]) -> None:
        self._by_sender = {sender: self._by_sender[sender] for sender in senders if sender in self._by_sender}
