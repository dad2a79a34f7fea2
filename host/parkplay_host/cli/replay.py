"""`parkplay replay`: playing a record back, in words or as a picture."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click

from parkplay_engine import BadRecord, Event, IllegalMove, Record, Round, Rules, color_of, read_record
from parkplay_engine.for_host import DIRECTIONS, PRESETS, SEAT_LETTERS, EventKind, card_name, sort_hand

from ..common.errors import BadInput, Failure
from ..common.safe_text import spell_out_controls
from ..common.user_files import MB, read_text

if TYPE_CHECKING:
    from ..settings import Screen

# Limits on a record's file
LARGEST_RECORD = 2 * MB
MOST_MOVES = 50_000  # a very long round has 2,000
LONGEST_NAME = 1000  # characters. The narration repeats a name for every move
LONGEST_COMPLAINT = 400  # characters; it may quote a value of any length


def _screen(ctx: click.Context, param: click.Parameter, text: str | None) -> Screen | None:
    if text is None:
        return None
    from ..settings import Screen

    try:
        return Screen.parse(text)
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("records", metavar="RECORD...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print one line for each record: where it ends.")
@click.option(
    "--png",
    type=click.Path(path_type=Path, dir_okay=False),
    metavar="FILE",
    help="Draw the table as the last move left it.",
)
@click.option("--screen", metavar="SCREEN", callback=_screen, help="For --png: WxH or round:DIAMETER.")
def replay(records: tuple[Path, ...], as_json: bool, png: Path | None, screen: Screen | None) -> None:
    """Check and play back game records.

    Exits with 1 if a move is refused, and with 2 if a record is malformed or impossible. A record
    stops at its first illegal move.

    --json has hands, top, color, turn (null once the round is over), direction, draw_pile, side, out (those
    knocked out), scores, round_winner, match_winners and refused: null, or the move, from 1, and its reason.
    """
    _check_picture(records, png, screen)
    status = 0
    for path in records:
        try:
            replayed = _play_back(read_record_file(path))
        except BadInput as error:  # one bad file doesn't keep the others from being checked
            click.echo(f"parkplay: {spell_out_controls(str(error))}", err=True)
            status = error.exit_status
            continue
        if as_json:
            click.echo(json.dumps(replayed.as_json()))
        elif len(records) == 1:
            _print(_narrate(replayed))
        else:
            _print(chain([f"== {spell_out_controls(str(path))}"], _narrate(replayed), [""]))
        if png:
            from ..display.still import save_still

            save_still(replayed.round, replayed.record.players, screen, png)
        if replayed.refusal:
            status = max(status, Failure.exit_status)
    click.get_current_context().exit(status)


def _print(lines: Iterable[str]) -> None:
    """Not joined first, as a long round's narration is many times the size of its record."""
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()


def _check_picture(records: tuple[Path, ...], png: Path | None, screen: Screen | None) -> None:
    if screen and not png:
        raise click.UsageError("--screen needs --png FILE.")
    if png and len(records) > 1:
        raise click.UsageError(f"--png draws one record, not {len(records)}.")
    if png and png.exists() and records[0].exists() and png.samefile(records[0]):
        raise click.UsageError("--png would overwrite the record.")


# Reading a record, and playing it back up to its first illegal move


def read_record_file(path: Path) -> Record:
    try:
        record = read_record(read_text(path, LARGEST_RECORD))
    except BadRecord as error:
        complaint = str(error)
        cut = "..." * (len(complaint) > LONGEST_COMPLAINT)
        raise BadInput(f"{path}: {complaint[:LONGEST_COMPLAINT]}{cut}") from None
    if len(record.moves) > MOST_MOVES:
        raise BadInput(f"{path}: moves: there are more than {MOST_MOVES:,}")
    if any(len(name) > LONGEST_NAME for name in record.players):
        raise BadInput(f"{path}: players: a name has more than {LONGEST_NAME:,} characters")
    return record


class Replay(NamedTuple):
    record: Record
    first_round: Round
    events: list[list[Event]]  # of each legal move
    round: Round  # as the last legal move left it
    refusal: IllegalMove | None

    def as_json(self) -> dict[str, Any]:
        round, outcome = self.round, self.round.outcome
        return {
            "hands": dict(zip(SEAT_LETTERS, map(list, round.hands), strict=False)),
            "top": round.top,
            "color": round.color,
            "turn": None if round.turn is None else SEAT_LETTERS[round.turn],
            "direction": DIRECTIONS[round.direction],
            "draw_pile": len(round.draw_pile),
            "side": round.side,
            "out": [SEAT_LETTERS[seat] for seat in sorted(round.out)],
            "scores": dict(zip(SEAT_LETTERS, round.scores, strict=False)),
            "round_winner": SEAT_LETTERS[outcome.winner] if outcome else None,
            "match_winners": [SEAT_LETTERS[seat] for seat in outcome.match_winners] if outcome else [],
            "refused": {"move": len(self.events) + 1, "reason": str(self.refusal)} if self.refusal else None,
        }


def _play_back(record: Record) -> Replay:
    round = first_round = record.opening()
    events: list[list[Event]] = []
    for move in record.moves:
        try:
            round, happened = round.apply(move)
        except IllegalMove as refusal:
            return Replay(record, first_round, events, round, refusal)
        events.append(happened)
    return Replay(record, first_round, events, round, None)


# Telling it in words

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
    "roulette": "{name} must name a color, and draw until it comes.",
    "skip": "{name} is skipped.",
    "skip_all": "Everyone else is skipped.",
    "discard_all": "{name} puts {cards} under it.",
    "flip": "Everything is turned over, and {card} is on top.",
    "reverse": "The direction changes.",
    "swap": "{name} swaps hands with {target}.",
    "rotate": "Every hand moves on one seat.",
    "uno": "{name} calls UNO!",
    "catch": "{name} catches {target}.",
    "forgot": "{name} didn't call.",
    "challenge_won": "{name} challenges, and {target} was bluffing.",
    "challenge_lost": "{name} challenges, but {target} played fair.",
    "reshuffle": "The discards are shuffled into a pile of {cards}.",
    "knockout": "{name} is knocked out.",
    "out": "{name} goes out.",
    "last_left": "{name} is the last one left.",
}


def describe_rules(rules: Rules) -> str:
    """The nearest preset and what differs from it, as `simulate --rules` takes them."""

    def spelled(preset: str) -> list[str]:
        usual = Rules.preset(preset).options()
        changed = (f"{name}={value}" for name, value in rules.options().items() if value != usual[name])
        return [preset, *changed]

    shortest = min([spelled(preset) for preset in PRESETS], key=len)
    return ",".join(shortest).lower()


def _narrate(replayed: Replay) -> Iterator[str]:
    names = _told_apart([spell_out_controls(name) for name in replayed.record.players])
    first_round, round = replayed.first_round, replayed.round
    yield f"Rules: {describe_rules(first_round.rules)}"
    if first_round.little:
        yield f"Little ones: {', '.join(names[seat] for seat in sorted(first_round.little))}"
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
    if event.kind == "pending" and event.color:
        return f"{names[event.seat or 0]} faces drawing until {event.color} comes."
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
        cards = " ".join(sort_hand(hand)) or ("knocked out" if seat in round.out else "no cards")
        yield f"  {SEAT_LETTERS[seat]}  {names[seat]}, score {round.scores[seat]}{gain}: {cards}"
    if outcome:
        yield f"{names[outcome.winner]} wins the round."
        if winners := [names[seat] for seat in outcome.match_winners]:
            yield f"{' and '.join(winners)} {'wins' if len(winners) == 1 else 'win'} the match."
    elif round.turn is not None:
        top = _card(round.top, round.color)
        if round.hidden:
            yield f"It is {round.side}."
        yield f"{top} is on top, play goes {DIRECTIONS[round.direction]}, and {names[round.turn]} is on turn."
