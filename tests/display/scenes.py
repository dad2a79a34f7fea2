"""Views of every screen, and a dashboard that draws them on a fake clock."""

import json
from concurrent.futures import Future
from itertools import cycle, islice
from threading import Event

import pygame
import zxingcpp
from PIL import Image

from parkplay_engine import DECK, Rules, points
from parkplay_host.display.dashboard import Dashboard
from parkplay_host.display.paint import sprites
from parkplay_host.display.panel import Panel
from parkplay_host.display.remote.drawing import RemoteTable
from parkplay_host.display.remote.process import Order
from parkplay_host.display.room_link import Status
from parkplay_host.display.setup.guide import Guide, Situation
from parkplay_host.display.setup.screen import SetupScreen
from parkplay_host.room.lengths import lengths
from parkplay_host.settings import Screen, Settings
from tests.support.phones import NAMES
from tests.support.waiting import wait_for

SHAPES = ["round:1080", "1920x720", "1920x1080", "800x480", "720x1280"]
URL = "http://192.168.4.1:8080/KWXTB"
WIFI = {"name": "Our car", "password": "semi;colon-2024"}


def player(number, **details):
    plain = {"id": number, "name": NAMES[number], "avatar": number, "bot": None, "team": None}
    return plain | {"away": False, "covered": False, "leaving": False, "little": False, "wears": []} | details


def lobby(seats=4, **room):
    plain = {"code": "KWXTB", "players": [player(seat) for seat in range(seats)], "waiting": [], "host": 0}
    plain |= {"claims": [], "closed": False, "rules": Rules().options(), "preset": "standard", "timer": 0}
    plain |= {"kiosk": False, "nicknames": False, "next_deal": [], "target_chosen": False}
    plain |= {"newcomer_host": False, "controls": "screen", "moves_lost": False}
    plain |= {"minutes": 0, "most_seats": 10, "pace": "normal", "tally": [], "reactions": True}
    plain |= {
        "returning": [],
        "trip": {"stop": 1, "winners": [], "played_here": False, "champions": []},
    } | room
    plain["lengths"] = lengths(Rules(**plain["rules"]), plain["minutes"], max(2, seats), 4)
    view = {"phase": "lobby", "lock": None, "car_off": False, "signal": "sim", "simulated": True}
    view |= {"paused": None, "turn": 3}
    return view | {"room": plain, "table": None, "events": []}


def playing(seats=4, *events, first=1, room=None, **table):
    plain = {
        "round": 2,
        "counts": [5, 7, 1, 12, 3, 6, 2, 9, 4, 24][:seats],
        "scores": [120, 64, 310, 0, 87, 15, 230, 0, 42, 499][:seats],
        "top": "R7",
        "color": "red",
        "turn": 1,
        "direction": 1,
        "draw_pile": 48,
        "penalty": 0,
        "facing": None,
        "out": [],
        "little": [],
        "side": "day",
        "next_back": None,
        "called": [2] if seats > 2 else [],
        "exposed": None,
        "run": False,
        "time_left": None,
        "seconds_left": None,
        "last_round": False,
        "outcome": None,
    } | table
    events = events or [{"kind": "play", "seat": 0, "card": plain["top"], "color": plain["color"]}]
    numbered = [{"n": n, **event} for n, event in enumerate(events, first)]
    return lobby(seats, **room or {}) | {"phase": "playing", "table": plain, "events": numbered}


def finished(seats=4, winners=(), awards=(), **details):
    hands = [
        list(DECK[seat * 7 :: 9][:count])
        for seat, count in enumerate([0, 2, 1, 12, 3, 6, 2, 5, 4, 3][:seats])
    ]
    worth = [sum(map(points, hand)) for hand in hands]
    outcome = {"winner": 0, "gains": [sum(worth)] + [0] * (seats - 1), "match_winners": list(winners)}
    outcome |= {"team": [0], "hands": hands, "points": worth, "last_card": details.get("top", "R7")}
    deeds = islice(cycle(awards or ["plays"]), seats * bool(winners))
    outcome["awards"] = [{"deed": deed, "seat": seat, "count": 12} for seat, deed in enumerate(deeds)]
    details.setdefault("scores", [120 + sum(worth), 64, 310, 0, 87, 15, 230, 0, 42, 499][:seats])
    ranks = [(seat not in winners, -score) for seat, score in enumerate(details["scores"])]
    outcome |= {"places": [1 + sorted(ranks).index(rank) for rank in ranks if winners], "broken_off": False}
    view = playing(seats, {"kind": "out", "seat": 0}, outcome=outcome, turn=None, **details)
    return view | {"phase": "match_over" if winners else "round_over"}


def cup(people=4, stop=5, **trip):
    """For a room in which a trip is under way."""
    awards = {"bluffs_found": 12, "skipped": 3, "calls": 2, "plays": 1}
    tally = [
        {
            "player": id,
            "name": NAMES[id],
            "avatar": id,
            "points": 51 - 4 * id,
            "gained": 3,
            "wins": 12,
            "awards": awards,
        }
        for id in range(people)
    ]
    winners = [0, None, 1, 0, 2, 3, 1, 0][: stop - 1]
    return {
        "tally": tally,
        "trip": {"stop": stop, "winners": winners, "played_here": False, "champions": []} | trip,
    }


def game(preset):
    """For a room that plays it."""
    return {"rules": Rules.preset(preset).options(), "preset": preset}


def bots_alone(first=1):
    """A kiosk with no visitor."""
    return playing(
        first=first, room={"kiosk": True, "players": [player(seat, bot="easy") for seat in range(4)]}
    )


def locked(view, lock="gear"):
    return view | {"phase": "locked", "lock": lock, "paused": None, "table": None, "events": []}


def codes_in(surface):
    pixels = pygame.image.tobytes(surface, "RGB")
    image = zxingcpp.ImageView(pixels, *surface.get_size(), zxingcpp.ImageFormat.RGB)
    return sorted(code.text for code in zxingcpp.read_barcodes(image, zxingcpp.BarcodeFormat.QRCode))


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def as_image(surface):
    return Image.frombytes("RGB", surface.get_size(), pixels(surface))


def place_in(scene, label):
    return pygame.Rect(next(sprite for sprite in reversed(scene.sprites) if sprite.text == label).rect).center


class Bench:
    """A dashboard on a plain surface. It is its own `RoomLink`, and notes what is asked of that."""

    def __init__(self, shape="1920x1080", **settings):
        screen = Screen.parse(shape)
        self.panel = pygame.Surface(screen[:2], depth=32)
        self.now, self.status, self.view = 1000.0, Status(URL, can_shift=True), None
        self.settings = Settings(screen=screen, **settings)
        self.dashboard = Dashboard(self.panel, self.settings, self.now)
        self.people_noticed = 0
        self.sent, self.asked, self.reply, self.changed = [], [], {"ok": True}, Event()

    def show(self, view=None, after=0):
        self.now += after
        self.view = view or self.view
        return self.dashboard.draw(self.view, self.status, self.now)

    def settle(self, view=None):
        self.show(view)
        self.show(after=7 if self.view["table"] and self.view["table"]["outcome"] else 3)
        return self.dashboard.scene

    @property
    def words(self):
        return " ".join(sprite.text for sprite in self.dashboard.scene.sprites if sprite.text)

    def post(self, type, **details):
        self.dashboard.handle(pygame.Event(type, details), self, self.now)

    def key(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=key, mod=mod)
        self.show()

    def place_of(self, label):
        return place_in(self.dashboard.scene, label)

    def places_of_card(self, name, look=None):
        """Wherever it lies upright, at any size. Its picture has a margin for the shadow."""
        return [
            pygame.Rect(sprite.rect)
            for sprite in self.dashboard.scene.sprites
            if 1.4 < sprite.surface.height / sprite.surface.width < 1.5
            and pixels(sprite.surface)
            == pixels(sprites.card(name, round(sprite.surface.width / 1.12), 0, look))
        ]

    def click(self, label, after=0.5):
        self.show(after=after)
        self.post(pygame.MOUSEBUTTONDOWN, button=1, pos=self.place_of(label), touch=False)
        self.show()

    def send(self, command):
        self.sent.append(command)
        reply = Future()
        reply.set_result(self.reply)
        return reply

    def look(self):
        return self.view

    def notice_person(self):
        self.people_noticed += 1

    def quit(self):
        self.asked.append("quit")

    def reset(self):
        self.asked.append("reset")

    def leave_for_setup(self):
        self.asked.append("setup")

    def shift(self, parked):
        self.asked.append("park" if parked else "drive")


class SetupBench:
    """Setup's screen on a plain surface and a fake clock. `steps` begins the steps, on a real thread."""

    def __init__(self, steps, shape="800x480", language="en", reduced_motion=False, **situation):
        screen = Screen.parse(shape)
        self.panel, self.now, self.told = pygame.Surface(screen[:2], depth=32), 1000.0, []
        self.guide = Guide(steps, language, Situation(**situation), lambda: self.now)
        panel = Panel(self.panel, Settings(screen=screen))
        self.screen = SetupScreen(panel, self.guide, self.told.append, self.now, reduced_motion)

    def __enter__(self):
        self.guide.start()
        return self

    def __exit__(self, *error):
        self.guide.stop()
        self.guide.outcome.result(20)

    @property
    def words(self):
        self.screen.draw(self.now)
        self.screen.shown()
        return " ".join(sprite.text for sprite in self.screen.panel.scene.sprites if sprite.text)

    def sees(self, text):
        wait_for(lambda: text in self.words, 40)

    def place_of(self, label):
        self.sees(label)
        return place_in(self.screen.panel.scene, label)

    def click(self, label):
        place = self.place_of(label)
        self.now += 0.6
        self.post(pygame.MOUSEBUTTONDOWN, button=1, pos=place, touch=False)

    def key(self, key, mod=0):
        self.post(pygame.KEYDOWN, key=key, mod=mod)

    def post(self, type, **details):
        self.screen.handle(pygame.Event(type, details), self.now)


class RemoteBench:
    """A browser's table on a fake clock, with what the browser would make of its messages."""

    def __init__(self, size=(800, 480), confirms=True, **settings):
        self.size, self.settings, self._confirms = size, Settings(**settings), confirms
        self.now, self.view, self._table = 1000.0, None, None
        self.received, self._clearings = 0, -1
        self.clear()

    def clear(self):
        self._clearings += 1
        self.look, self.sprites, self.sounds = {}, [], []

    def show(self, view=None, after=0, view_age=0):
        """The messages for the browser."""
        self.now += after
        self.view = view or self.view
        order = Order(
            self.settings, self.view, view_age, Status(URL), self.size, self._clearings, self.received
        )
        self._table = self._table or RemoteTable(order, self.now)
        self._table.take(order, self.now)
        painting = self._table.paint(self.now)
        if painting is None:
            return []
        frame, before = json.loads(painting.messages[-1]), self.sprites
        self.look |= frame["look"]
        self.sounds += frame["sounds"]
        runs = [before[entry[0] : sum(entry)] if len(entry) == 2 else [entry] for entry in frame["sprites"]]
        self.sprites = [sprite for run in runs for sprite in run]
        self.received = (self._confirms and frame["receipt"]) or self.received
        return painting.messages
