"""A record told in words, for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from parkplay_engine import Event, Round, Rules, color_of
from parkplay_engine.for_host import DIRECTIONS, PRESETS, SEAT_LETTERS, EventKind, card_name, sort_hand

from ..common.safe_text import spell_out_controls
from .replay import Replay

SENTENCES: dict[EventKind, str] = {
    "deal": "{name} deals, and turns up {card}.",
    "play": "{name} plays {card}.",
    "jump_in": "{name} jumps in!",
    "color": "{name} names {color}.",
    "draw": "{name} draws {cards}.",
    "pass": "{name} passes.",
    "run": "{name} may add another.",
    "penalty": "{name} takes {cards}.",
    "pending": "{name} faces {cards}.",
    "skip": "{name} is skipped.",
    "reverse": "The direction changes.",
    "swap": "{name} swaps hands with {target}.",
    "rotate": "Every hand moves on one seat.",
    "uno": "{name} calls UNO!",
    "catch": "{name} catches {target}.",
    "forgot": "{name} didn't call.",
    "challenge_won": "{name} challenges, and {target} was bluffing.",
    "challenge_lost": "{name} challenges, but {target} played fair.",
    "reshuffle": "The discards are shuffled into a pile of {cards}.",
    "out": "{name} goes out.",
}


def describe_rules(rules: Rules) -> str:
    """The nearest preset and what differs from it, as `simulate --rules` takes them."""

    def spelled(preset: str) -> list[str]:
        usual = Rules.preset(preset).options()
        changed = (f"{name}={value}" for name, value in rules.options().items() if value != usual[name])
        return [preset, *changed]

    spellings = [spelled(preset) for preset in PRESETS]
    shortest = min(spellings, key=len)
    return ",".join(shortest).lower()


def narrate(replayed: Replay) -> Iterator[str]:
    names = _told_apart([spell_out_controls(name) for name in replayed.record.players])
    first_round, round = replayed.first_round, replayed.round
    yield f"Rules: {describe_rules(first_round.rules)}"
    if first_round.history:
        yield _sentences(first_round.history, names)
    yield from _position(first_round, names)
    yield ""
    for number, events in enumerate(replayed.events, 1):
        yield f"{number:4}. {_sentences(events, names)}"
    if refusal := replayed.refusal:
        yield f'{len(replayed.events) + 1:4}. "{refusal.move}" is refused: {refusal}.'
    if replayed.events:
        yield ""
        yield from _position(round, names)


def _told_apart(names: list[str]) -> list[str]:
    return [
        name if name and names.count(name) == 1 else f"{name} ({letter})".strip()
        for letter, name in zip(SEAT_LETTERS, names, strict=False)
    ]


def _sentences(events: Iterable[Event], names: Sequence[str]) -> str:
    return " ".join(_sentence(event, names) for event in events)


def _sentence(event: Event, names: Sequence[str]) -> str:
    return SENTENCES[event.kind].format(
        name=names[event.seat or 0],
        target=names[event.target or 0],
        card=_card(event.card, event.color) if event.card else "",
        color=event.color,
        cards={0: "nothing, as no card is left", 1: "a card"}.get(event.cards or 0, f"{event.cards} cards"),
    )


def _card(card: str, color: str | None) -> str:
    return f"{card_name(card)} ({color})" if color and not color_of(card) else card_name(card)


def _position(round: Round, names: Sequence[str]) -> Iterator[str]:
    outcome = round.outcome
    for seat, hand in enumerate(round.hands):
        gain = f" (+{outcome.gains[seat]})" if outcome and outcome.gains[seat] else ""
        cards = " ".join(sort_hand(hand)) or "no cards"
        yield f"  {SEAT_LETTERS[seat]}  {names[seat]}, score {round.scores[seat]}{gain}: {cards}"
    if outcome:
        yield f"{names[outcome.winner]} wins the round."
        if winners := [names[seat] for seat in outcome.match_winners]:
            yield f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'win'} the match."
    elif round.turn is not None:
        top = _card(round.top, round.color)
        yield f"{top} is on top, play goes {DIRECTIONS[round.direction]}, and {names[round.turn]} is on turn."
