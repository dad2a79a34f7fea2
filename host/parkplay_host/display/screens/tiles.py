"""A menu: a title over tiles to press, on as many sheets as the screen needs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, NamedTuple, TypeVar

from ...protocol.views import PlayerView
from ..actions import Action, Back
from ..layout.geometry import Box, around, at_most, columns, grid, rows
from ..paint.theme import EDGE, GROUND, MUTED, RAISED, RED, TEXT, YELLOW
from .base import Button, Page

_Choice = TypeVar("_Choice")


class Tile(NamedTuple):
    label: str
    action: Action | None
    picture: str | PlayerView | None = None  # an icon's name, art such as avatar/3, or whose face
    value: str = ""
    about: str = ""
    chosen: bool = False
    changed: bool = False  # from the standard rules


def choice_after(value: _Choice, choices: Sequence[_Choice]) -> _Choice:
    return choices[(choices.index(value) + 1) % len(choices) if value in choices else 0]


class Menu(Page):
    title: ClassVar[str]  # a catalog key
    tile_size: ClassVar[tuple[int, int]] = (380, 112)  # the least, in units
    steady: ClassVar[int] = 0  # room is kept for this many tiles, so that adding one moves no other

    def tiles(self) -> list[Tile]:
        raise NotImplementedError

    def draw(self) -> None:
        scene, tiles, (width, height) = self.scene, self.tiles(), self.tile_size
        self.set_scene()
        stage = at_most(self.layout.stage, max(1400, 3.4 * width))
        across = min(3, int(stage.width // width))
        down = min(math.ceil(max(len(tiles), self.steady) / across), int((stage.height - 100) // height))
        head, body = rows(at_most(stage, height=100 + down * height * 1.35), 88, None, gap=16)
        per_sheet, opened = across * down, self.context.controls.pages[-1]
        sheets = math.ceil(len(tiles) / per_sheet)
        sheet = opened.sheet % sheets
        for tile, cell in zip(
            tiles[sheet * per_sheet :], grid(body, per_sheet, across, gap=12), strict=False
        ):
            self._tile(tile, cell)
        back, title, earlier, number, later = columns(head, 88, None, 88, 110, 88, gap=8)
        self.button(Button("back", "", Back()), back)
        scene.text(self.say(self.title), title.inflate(-30, 0), 54, align=-1)
        if sheets > 1:
            self.button(Button("back", "", replace(opened, sheet=sheet - 1)), earlier)
            scene.text(f"{sheet + 1} / {sheets}", number, 32, MUTED)
            self.button(Button("next", "", replace(opened, sheet=sheet + 1)), later)

    def _tile(self, tile: Tile, box: Box) -> None:
        scene = self.scene
        scene.panel(box, RAISED, 26, YELLOW if tile.chosen or tile.changed else EDGE)
        scene.target(box, tile.action)
        inside = box.inflate(-44, -12)
        if isinstance(tile.picture, str) and "/" in tile.picture:
            side = min(inside.height - 16, 170)
            picture, inside = columns(inside, side, None, gap=18)
            scene.art(tile.picture, picture.center, side)
        elif tile.picture:
            picture, inside = columns(inside, 64, None, gap=18)
            if isinstance(tile.picture, str):
                scene.icon(tile.picture, picture.center, 56, YELLOW)
            else:
                self.face(tile.picture, picture.center, 68)
                inside, cross = columns(inside, None, 36, gap=8)
                scene.icon("cross", cross.center, 36, RED)
        if tile.about:
            inside, about = rows(at_most(inside, height=self.tile_size[1] - 22), 46, None)
            scene.text(tile.about, about, 27, MUTED, bold=False, align=-1)
        if tile.value:
            inside, value = columns(
                inside, None, min(inside.width / 2, scene.width_of(tile.value, 32)), gap=10
            )
            scene.text(tile.value, value, 32, YELLOW if tile.changed else TEXT, align=1)
        if tile.changed:
            mark = around((box.left + 130, box.top - 1), 220, 28)
            self.pill(self.say("rule.changed"), mark, 21, YELLOW, GROUND)
        scene.text(tile.label, inside, 34, YELLOW if tile.chosen else TEXT, align=-1)
