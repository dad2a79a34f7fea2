"""What lies over any screen while the car is parked: small print, reactions, questions and messages."""

import math

from pygame import Surface

from parkplay_engine.for_host import MAX_TARGET

from ...protocol.commands import AnswerClaim
from ...protocol.views import PlayerView, TableView, asked_for
from ..controls import Open
from ..layout import Box, Point, around, at_most, beside, between, clamp, columns, rows, spring
from ..paint import GROUND, MUTED, RAISED, TEXT, YELLOW, sprites
from ..timeline import LAST_ROUND_CALL, Cue
from . import joining
from .base import BUTTON_HEIGHT, Button, Page


def draw(page: Page) -> None:
    if not (page.controls.pages or page.headline):
        _note(page)
        _last_round_call(page)
        if page.view["table"]:
            _corner(page)
    _greetings(page)
    if page.layout.stand:
        joining.stand(page, page.layout.stand)
    page.signal_label()
    _hand_over(page)
    _claim(page)
    if message := page.controls.message:
        _banner(page, page.say(message, volume=page.controls.speaker.volume), TEXT)
    page.focus_ring(page.controls.focus)


def _corner(page: Page) -> None:
    page.menu_button()
    if (invite := page.layout.invite) and page.takes_presses:
        page.button(Button("code", page.say("button.invite"), Open("code")), invite)
    elif invite:  # a latecomer has nothing to press, so they are told the code
        page.scene.text(page.say("watch.code", code=page.room["code"]), invite, 32, MUTED, align=1)


def _note(page: Page) -> None:
    notices, waiting, table = page.status.notices, page.waiting_here, page.view["table"]
    if notices:
        page.scene.text(page.say(f"notice.{notices[0]}"), page.scene.note, 30, YELLOW)
    elif table and table["last_round"] and not table["outcome"]:
        page.scene.text(page.say("length.last"), page.scene.note, 34, YELLOW)
    elif waiting:
        words = page.say(
            "note.waiting", name=page.name(waiting[0]), count=len(waiting), others=len(waiting) - 1
        )
        page.scene.text(words, page.scene.note, 30, MUTED)
    elif table and page.view["phase"] != "match_over":
        page.scene.text(_progress(page, table), page.scene.note, 30, MUTED, bold=False)


def _progress(page: Page, table: TableView) -> str:
    number, target = table["round"], page.room["rules"]["target"]
    if not target:
        return page.goal(0)
    to_the_goal = page.say("note.round", number=number, goal=page.goal(target))
    if table["seconds_left"] is None:
        return to_the_goal
    left = page.say("length.left", count=math.ceil(table["seconds_left"] / 60))
    if target == MAX_TARGET or page.layout.round:  # which has no room for both
        return page.say("note.timed", number=number, left=left)
    return f"{to_the_goal} · {left}"


def _last_round_call(page: Page) -> None:
    progress = (page.now - page.timeline.last_round_at) / LAST_ROUND_CALL
    if progress < 1:
        words = sprites.stamp(page.say("length.last"), page.scene.px(76), YELLOW, GROUND)
        _pop(page, words, page.layout.stage.center, progress)


def _greetings(page: Page) -> None:
    """Reactions appear beside the player's face or, for someone who isn't shown, by the note."""
    scene = page.scene
    for cue in page.running:
        face, progress = scene.faces.get(cue.event.get("player", -1)), cue.progress(page.now)
        if cue.event["kind"] == "react":
            _reaction(page, cue, face)
        elif face and cue in page.animated:
            ripple = sprites.ring(scene.px(face.width), YELLOW)
            scene.put(ripple, face.center, alpha=1 - progress, zoom=1 + progress * 0.7)


def _reaction(page: Page, cue: Cue, face: Box | None) -> None:
    """A thrown one flies from face to face, and the animal that it hits answers."""
    scene, now = page.scene, page.now
    victim = page.player(cue.event.get("at"))
    start = face.center if face else scene.note.center
    if victim and victim["id"] in scene.faces:
        face = scene.faces[victim["id"]]
    else:
        victim = None
    width = max(100, min(190, face.width * 1.1)) if face else 110
    picture = sprites.art(f"reaction/{cue.event['reaction']}", scene.px(width))
    place = _inside(page, beside(face.center, 0.78, -0.4, (face.width + width) / 2), width) if face else start
    if (share := cue.build_up(now)) < 1:
        arc = beside(between(start, place, share), 0, -90 * math.sin(math.pi * share))
        scene.put(picture, arc, zoom=0.5 + 0.5 * share, turn=360 * share)
    elif victim and face:
        scene.put(picture, place, alpha=clamp((1 - cue.recovery(now)) * 6))
        _answer(page, victim, face, cue.recovery(now))
    else:
        _pop(page, picture, place, cue.recovery(now))


def _answer(page: Page, player: PlayerView, face: Box, progress: float) -> None:
    voice = page.say("voice.bot" if player["bot"] else f"voice.{player['avatar']}")
    bubble = sprites.stamp(voice, page.scene.px(44), TEXT, GROUND)
    place = _inside(page, beside(face.midbottom, 0, 22), bubble.width / page.layout.scale)
    _pop(page, bubble, place, progress)


def _inside(page: Page, center: Point, width: float) -> Point:
    """Moved towards the middle until something so wide is on the screen."""
    places = (between(center, (0, 0), step / 40) for step in range(40))
    return next((place for place in places if page.layout.holds(around(place, width, 100))), center)


def _pop(page: Page, surface: Surface, center: Point, progress: float) -> None:
    """Something that springs up, stays and fades."""
    zoom = spring(page.timeline.motion(progress * 5))
    page.scene.put(surface, center, alpha=clamp((1 - progress) * 6), zoom=zoom)


def _claim(page: Page) -> None:
    """Asks whether a new phone may have a player's seat."""
    if not (page.room["claims"] and page.takes_presses):
        return
    player, *_ = players = asked_for(page.room, page.room["claims"][0])
    box = rows(at_most(page.layout.stage, 820), None, 260)[1]
    page.scene.panel(box, RAISED, 36, YELLOW)
    page.scene.target(box, None)
    question, buttons = rows(box.inflate(-56, -44), None, BUTTON_HEIGHT, gap=12)
    face, words = columns(question, 96, None, gap=20)
    page.face(player, face.center, 96)
    page.scene.text(page.say("ask.claim", name=page.names(players), count=len(players)), words, 38, align=-1)
    page.buttons(
        buttons,
        Button("cross", page.say("button.deny"), AnswerClaim(player=player["id"], approve=False)),
        Button("check", page.say("button.approve"), AnswerClaim(player=player["id"], approve=True)),
    )


def _hand_over(page: Page) -> None:
    kinds = {event["player"]: event["kind"] for event in page.timeline.hand_overs(page.now)}
    moved = (
        page.say(f"event.{kinds[one['id']]}", name=page.name(one))
        for one in page.everyone
        if one["id"] in kinds
    )
    if words := " ".join(moved):
        _banner(page, words, YELLOW)


def _banner(page: Page, words: str, color: str) -> None:
    box = at_most(page.scene.banner, page.scene.width_of(words, 36) + 70)
    page.scene.panel(box, color, 34)
    page.scene.text(words, box.inflate(-60, -12), 36, GROUND)
