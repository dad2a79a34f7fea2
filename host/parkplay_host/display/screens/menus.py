"""What can be done from the head unit."""

from typing import get_args

from ...protocol.choices import BotLevel, Pace
from ...protocol.commands import AddBot, CloseRoom, Pause, Resume, SetPace
from ..actions import Mute, Open, Volume
from ..paint.lettering import legible
from .tiles import Menu, Tile, choice_after


class MainMenu(Menu):
    title = "menu.title"

    def tiles(self) -> list[Tile]:
        say, speaker = self.say, self.context.controls.speaker
        door = Tile(say("menu.close"), CloseRoom(), "open")
        if self.room["closed"]:
            door = Tile(say("menu.open"), CloseRoom(closed=False), "closed")
        sound = Tile(say("menu.mute"), Mute(), "sound", about=say("sound.volume", volume=speaker.volume))
        if speaker.muted:
            sound = Tile(say("menu.unmute"), Mute(), "muted", about=say("sound.muted"))
        pace = self.room["pace"]
        other_pace = SetPace(pace=choice_after(pace, get_args(Pace)))
        extras = [Tile(say("pace.title"), other_pace, "pace", about=say(f"pace.{pace}"))]
        if self.room["tally"]:
            extras.append(Tile(say("tally.title"), Open("tally"), "crown"))
        always = [
            Tile(say("menu.code"), Open("code"), "code"),
            Tile(say("menu.players"), Open("players"), "players"),
            Tile(say("menu.rules"), Open("rules"), "rules"),
            Tile(say("menu.quieter"), Volume(-10), "minus"),
            Tile(say("menu.louder"), Volume(10), "plus"),
            sound,
        ]
        if self.view["phase"] not in ("playing", "round_over"):
            return [door, *always, *extras]
        pause = Tile(say("menu.pause"), Pause(), "pause")
        if self.view["paused"] not in (None, "empty"):
            pause = Tile(say("button.resume"), Resume(), "play")
        return [pause, *always, door, Tile(say("menu.end_match"), Open("end_match"), "flag"), *extras]


class PlayersMenu(Menu):
    title = "menu.players"
    steady = 13

    def tiles(self) -> list[Tile]:
        tiles = [
            Tile(self.say("button.add_bot"), AddBot(level=level), "plus", about=self.say(f"level.{level}"))
            for level in get_args(BotLevel)
        ]
        for player in self.everyone:
            about = self.standing(player) or (self.say(f"level.{player['bot']}") if player["bot"] else "")
            if player in self.waiting_here:
                about = self.say("player.waiting")
            tiles.append(Tile(self.name(player), Open("remove", player["id"]), player, about=about))
        return tiles


class TallyMenu(Menu):
    title = "tally.title"

    def tiles(self) -> list[Tile]:
        names = (
            Tile(legible(won["name"]) or "?", None, f"avatar/{won['avatar']}", str(won["wins"]))
            for won in self.room["tally"]
        )
        return [*names, Tile(self.say("tally.clear"), Open("clear_tally"), "cross")]
