"""The bots in a tournament: finding them by name, and holding other people's code to the rules."""

import inspect
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from parkplay_engine import Bot, Move, View
from parkplay_engine.for_host import BOTS

from ..common.errors import BadInput, Failure

T = TypeVar("T")


class Foul(Failure):
    """A bot crashed, moved illegally or wouldn't finish."""


@cache
def find_bot(name: str) -> type[Bot]:
    """A built-in name, or `module:Class` from the current folder or any installed module."""
    if name.lower() in BOTS:
        return BOTS[name.lower()]
    module_name, _, class_name = name.partition(":")
    if not (module_name and class_name):
        raise BadInput(f"there is no bot {name!r}; choose from {', '.join(BOTS)}, or write module:Class")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        module = import_module(module_name.removesuffix(".py"))
    except (Exception, SystemExit) as error:
        raise BadInput(f"can't import {name} from {here}: {_described(error)}") from None
    found = getattr(module, class_name, None)
    if found is None:
        raise BadInput(f"{name}: {module!r} has no {class_name}")
    if not (inspect.isclass(found) and issubclass(found, Bot)):
        raise BadInput(f"{name} must be a subclass of parkplay_engine.Bot")
    if inspect.isabstract(found):
        raise BadInput(f"{name} needs a method choose(self, view)")
    return found


class Entrant(Bot):
    """Plays as the named bot does, and raises Foul if that one misbehaves."""

    def __init__(self, name: str, random: Random) -> None:
        super().__init__(random)
        self._name = name
        self._bot = self._ask(find_bot(name), random)

    def choose(self, view: View) -> Move:
        return self._legal(self._ask(self._bot.choose, view), view)

    def calls(self, view: View) -> bool:
        return self._ask(self._bot.calls, view)

    def react(self, view: View) -> Move | None:
        move = self._ask(self._bot.react, view)
        return None if move is None else self._legal(move, view)

    def _ask(self, method: Callable[[Any], T], argument: object) -> T:
        try:
            return method(argument)
        except (Exception, SystemExit) as error:
            raise Foul(f"{self._name} crashed: {_described(error)}") from None

    def _legal(self, move: object, view: View) -> Move:
        for legal in view.legal_moves:
            if move == legal:
                return legal
        choices = ", ".join(map(str, view.legal_moves))
        raise Foul(f"{self._name} chose {move!r}, which is not one of its legal moves: {choices}")


def _described(error: BaseException) -> str:
    """The error, and the last line of the bot's own that led to it."""
    calls = traceback.extract_tb(error.__traceback__)
    own = [call for call in calls if call.filename != __file__ and "importlib" not in call.filename]
    own = [call for call in own if call.filename == own[0].filename]
    return f"{type(error).__name__}: {error}" + (
        f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    )
