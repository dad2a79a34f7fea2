"""One class per screen. Each adds to a scene, and changes nothing else."""

from ..layout.page import PageLayout
from ..paint.scene import Scene
from .base import DrawContext, Page
from .joining import CodeScreen
from .lobby import LobbyScreen
from .lock import LockScreen
from .menus import (
    ClearTallyScreen,
    EndMatchScreen,
    LengthMenu,
    MainMenu,
    NewMatchScreen,
    OptionsMenu,
    PlayersMenu,
    RemoveScreen,
    RulesMenu,
    TallyMenu,
)
from .overlays import Overlays
from .pause import PauseScreen
from .results import ResultsScreen
from .table import TableScreen

__all__ = ["DrawContext", "compose"]

_MENUS: dict[str, type[Page]] = {
    "menu": MainMenu,
    "players": PlayersMenu,
    "length": LengthMenu,
    "rules": RulesMenu,
    "options": OptionsMenu,
    "tally": TallyMenu,
    "clear_tally": ClearTallyScreen,
    "code": CodeScreen,
    "end_match": EndMatchScreen,
    "new_match": NewMatchScreen,
    "remove": RemoveScreen,
}


def compose(layout: PageLayout, context: DrawContext) -> Scene:
    scene = Scene(layout)
    if context.view["lock"]:
        LockScreen(scene, context).draw()
    else:
        _page(context)(scene, context).draw()
        Overlays(scene, context).draw()
    return scene


def _page(context: DrawContext) -> type[Page]:
    view = context.view
    if context.controls.pages:
        return _MENUS[context.controls.pages[-1].page]
    if view["table"] is None:
        return LobbyScreen
    if view["paused"]:
        return PauseScreen
    return (
        ResultsScreen
        if view["table"]["outcome"] and context.now >= context.timeline.results_at
        else TableScreen
    )
