"""The line that says what just happened."""

from parkplay_engine.for_host import COLOR_OF, RANK_OF

from ...protocol.views import EventView
from .base import Page

# Kinds that begin a move. The rest follow from one.
_OPENERS = ("deal", "play", "color", "draw", "pass", "uno", "catch", "challenge_won", "challenge_lost")


def narrate(page: Page) -> list[str]:
    """The last move that has been shown, and the last thing that came of it."""
    events = page.context.timeline.told(page.view["events"], page.context.now)
    start = max(len(events) - 1, 0)
    while start and events[start]["kind"] not in _OPENERS and events[start - 1]["kind"] != "pending":
        start -= 1
    move = events[start:]
    if len(move) == 1 and start and events[start - 1]["kind"] == "jump_in":
        move = events[start - 1 :]
    return [_sentence(page, event) for event in move[:1] + move[1:][-1:]]


def _sentence(page: Page, event: EventView) -> str:
    kind: str = event["kind"]
    words: dict[str, object] = {"count": event.get("cards", 0)}
    if "seat" in event:
        words["name"] = page.name(page.players[event["seat"]])
    if "target" in event:
        words["target"] = page.name(page.players[event["target"]])
    if "color" in event:
        words["color"] = page.say(f"color.{event['color']}")
    if "card" in event:
        words["card"] = _card_name(page, event["card"])
        if kind == "play" and not COLOR_OF[event["card"]]:
            kind = "play_wild"
    return page.say(f"event.{kind}", **words)


def _card_name(page: Page, card: str) -> str:
    if RANK_OF[card].isdigit():
        return page.say(f"card.{COLOR_OF[card]}", number=RANK_OF[card])
    return page.say(f"card.{card}")
