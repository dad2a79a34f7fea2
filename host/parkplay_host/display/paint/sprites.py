"""Pictures at a size in pixels. SDL smooths the edges of SVG only, so shapes are drawn through that."""

import io
import math

import pygame
from pygame import Surface

from ...art import all_art, cards, cars, fairground, posters, prize_art
from ...art.cards import Look
from ...art.characters import Character, Mood, portrait
from ...art.icons import icon_picture
from ...art.shapes import ORANGE, fill, line, soft, star, svg, turned
from ...common.qr import qr_modules
from . import EDGE, GROUND, TEXT, YELLOW, lettering
from .cache import kept

_RIMS: dict[Look | None, str] = {"ruthless": ORANGE, "night": "#a99cff"}  # small dark backs would be lost


@kept
def art(name: str, width: int) -> Surface:
    return _raster(all_art()[name], width, width)


@kept
def face(character: Character, mood: Mood, width: int) -> Surface:
    return _raster(portrait(character, mood), width, width)


@kept
def prize(name: str, width: int) -> Surface:
    return _raster(prize_art()[name], width, width)


@kept
def racer(character: Character, mood: Mood, width: int, wears: tuple[str, ...] = ()) -> Surface:
    return _raster(
        cars.racer(character, mood, wears),
        width,
        width * cars.RACER_SHAPE[1] // cars.RACER_SHAPE[0],
    )


@kept
def car(color: str | None, length: int, lights: bool = True) -> Surface:
    """The car itself is in the middle of the picture."""
    if not lights:
        return _raster(cars.small_car(color), length, length)
    return _raster(cars.car_with_lights(color), *(side * length // 100 for side in cars.BEAM_SHAPE))


@kept
def towed(character: Character, width: int) -> Surface:
    return _raster(cars.towed(character), width, width * cars.TOW_SHAPE[1] // cars.TOW_SHAPE[0])


def prop(name: str, sky: fairground.Sky, place: int, width: int) -> Surface:
    """Not kept, since it becomes part of a backdrop."""
    return _raster(fairground.prop(name, sky, place), width, width)


@kept
def icon(name: str, width: int, color: str) -> Surface:
    return _raster(icon_picture(name, color), width, width)


@kept
def card(name: str, width: int, tilt: int = 0, look: Look | None = None, rim: str | None = None) -> Surface:
    """A face or the "back", lying on the table: turned clockwise by `tilt` degrees, with a shadow."""
    cos, sin = abs(math.cos(math.radians(tilt))), abs(math.sin(math.radians(tilt)))
    across, down = 112 * cos + 162 * sin, 112 * sin + 162 * cos
    layers = [f"card/{name}"]
    if look:
        layers = [f"back/{look}"] if name == "back" else [*layers, f"trim/{look}"]
    face = "".join(all_art()[layer].partition(">")[2].removesuffix("</svg>") for layer in layers)
    if rim := rim or (_RIMS.get(look) if name == "back" else None):
        face += (
            f'<rect x="1" y="1" width="98" height="148" rx="11" fill="none" stroke="{rim}" stroke-width="6"/>'
        )
    shadow = '<rect x="-3" y="-1" width="106" height="156" rx="13" opacity=".35"/>'
    place = f"translate({across / 2} {down / 2}) rotate({tilt}) translate(-50 -75)"
    picture = _sheet(across, down, f'<g transform="{place}">{shadow}{face}</g>')
    return _raster(picture, round(across * width / 100), round(down * width / 100))


@kept
def fan(count: int, width: int, look: Look | None) -> Surface:
    """A hand seen from behind, about as wide as two of its cards."""
    surface = Surface((round(width * 2.5), width * 2), pygame.SRCALPHA)
    for place in range(count):
        tilt = round((place - (count - 1) / 2) * min(14, 48 / count))
        back = _small_back(width, tilt, look)
        sway = pygame.Vector2(0, -width).rotate(tilt)
        surface.blit(back, back.get_rect(center=sway + pygame.Vector2(1.25 * width, 1.97 * width)))
    return surface


@kept
def _small_back(width: int, tilt: int, look: Look | None) -> Surface:
    """A Flip needs some thirty at once, and turning one large picture is far quicker than drawing each."""
    return pygame.transform.rotozoom(card("back", 2 * width, 0, look), -tilt, 0.5)


@kept
def poster(game: str, width: int, height: int) -> Surface:
    return _raster(posters.poster(game, width, height), width, height)


@kept
def narrowed(surface: Surface, share: float) -> Surface:
    """Cards that are being turned over."""
    return pygame.transform.smoothscale(surface, (math.ceil(surface.width * share), surface.height))


@kept
def twilight(width: int, height: int, left: fairground.Sky) -> Surface:
    """Where day meets night. Its middle is opaque."""
    colors = ["#7a55d600", "#b455c490", "#ff8a6bff", "#ffb85cff", "#ffd98a90", "#fff1d600"]
    strip = Surface((len(colors), 1), pygame.SRCALPHA)
    for x, color in enumerate(colors[::-1] if left == "day" else colors):
        strip.set_at((x, 0), color)
    return pygame.transform.scale(pygame.transform.smoothscale(strip, (width, 1)), (width, height))


@kept
def panel(width: int, height: int, radius: int, color: str, edge: str | None = None) -> Surface:
    """A raised surface, lit from above."""
    top = "#{:02x}{:02x}{:02x}".format(*pygame.Color(color) + pygame.Color(13, 16, 27))
    stroke = max(1.5, min(width, height, 200) / 60)
    return _raster(
        _sheet(
            width,
            height,
            f'<linearGradient id="a" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{height}">'
            f'<stop offset="0" stop-color="{top}"/><stop offset="1" stop-color="{color}"/></linearGradient>'
            f'<rect x="{stroke}" y="{stroke}" width="{width - 2 * stroke}" height="{height - 2 * stroke}" '
            f'rx="{min(radius, min(width, height) / 2 - stroke)}" fill="url(#a)" stroke="{edge or top}" '
            f'stroke-width="{stroke}"/>',
        ),
        width,
        height,
    )


@kept
def outline(width: int, height: int, stroke: int, radius: int, color: str) -> Surface:
    box = f'x="{stroke / 2}" y="{stroke / 2}" width="{width - stroke}" height="{height - stroke}"'
    mark = f'<rect {box} rx="{radius}" fill="none" stroke="{color}" stroke-width="{stroke}"/>'
    return _raster(_sheet(width, height, mark), width, height)


@kept
def ring(width: int, color: str, share: float = 1) -> Surface:
    """Clockwise from the top, for `share` of the way round."""
    angle = math.tau * min(share, 0.999)
    arc = f"M0-46A46 46 0 {int(share > 0.5)} 1 {46 * math.sin(angle):.2f} {-46 * math.cos(angle):.2f}"
    return _raster(svg(line(arc, color, 6)), width, width)


@kept
def halo(width: int, color: str) -> Surface:
    small = Surface((64, 64), pygame.SRCALPHA)
    small.fill((*pygame.Color(color)[:3], 0))
    for radius in range(31, 0, -1):
        strength = min(255, round(420 * (1 - radius / 32) ** 2))
        pygame.draw.circle(small, (*pygame.Color(color)[:3], strength), (32, 32), radius)
    return pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), (width, width))


@kept
def stamp(text: str, size: int, color: str, ink: str) -> Surface:
    """Words that are shouted across the table."""
    words = lettering.line(text, size, True, ink)
    sticker = _burst(round(words.width * 1.3 + size * 0.7), round(size * 2.1), color).copy()
    place = words.get_rect(center=sticker.get_rect().center)
    if ink != GROUND:
        sticker.blit(lettering.line(text, size, True, GROUND), place.move(0, size // 16))
    sticker.blit(words, place)
    return pygame.transform.rotozoom(sticker, 6, 1)


@kept
def _burst(width: int, height: int, color: str) -> Surface:
    """The jagged shape behind a shouted word."""
    jagged = star(14, 46, 37)
    shape = soft(jagged, GROUND, 7) + soft(jagged, TEXT, 4) + soft(jagged, color, 0.5)
    stretch = f"translate({width / 2} {height / 2}) scale({width / 100} {height / 100})"
    return _raster(
        _sheet(width, height, f'<g stroke-linejoin="round" transform="{stretch}">{shape}</g>'), width, height
    )


@kept
def color_sign(color: str, width: int) -> Surface:
    """Outlined, since the ground behind it has the same color."""
    return _raster(cards.suit_sign(color), width, width)


@kept
def lane(width: int, height: int, finish: int) -> Surface:
    """A stretch of road, with a chequered line `finish` wide at its end."""
    dashes = "".join(f"M{x} {height * 0.9}h{finish}" for x in range(finish, width - 3 * finish, 2 * finish))
    down = max(1, round(2 * height / finish))
    wide, tall = finish / 2, height / down
    squares = "".join(
        f"M{width - finish + row % 2 * wide} {row * tall}h{wide}v{tall}h{-wide}z" for row in range(down)
    )
    road = f'<rect width="{width}" height="{height}" rx="{finish / 3}" fill="{GROUND}" opacity=".6"/>'
    return _raster(
        _sheet(width, height, road + line(dashes, EDGE, height / 24) + fill(squares, TEXT)), width, height
    )


@kept
def rays(width: int) -> Surface:
    """Behind a winner. Drawn small and enlarged, which softens it and is quicker."""
    fade = (
        '<radialGradient id="a" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="50">'
        f'<stop offset=".3" stop-color="{YELLOW}" stop-opacity=".38"/>'
        f'<stop offset="1" stop-color="{YELLOW}" stop-opacity="0"/></radialGradient>'
    )
    beams = (turned(angle, fill("M0 0-6-50H6Z", "url(#a)")) for angle in range(0, 360, 30))
    return pygame.transform.smoothscale(_raster(svg(fade, *beams), width // 3, width // 3), (width, width))


@kept
def chevron(width: int, color: str, heading: int) -> Surface:
    """`heading` is in degrees clockwise from the right."""
    return _raster(svg(turned(heading, line("M-14-30 16 0-14 30", color, 16))), width, width)


@kept
def qr_code(text: str, side: int) -> Surface:
    """Dark on light, with a whole number of pixels to a module."""
    modules = qr_modules(text)
    step = max(1, side // len(modules))
    side = max(side, len(modules))
    edge = (side - step * len(modules)) // 2
    surface = Surface((side, side), pygame.SRCALPHA)
    surface.fill((255, 255, 255, 0))
    for x in (2 * step, side - 2 * step - 1):
        for y in (2 * step, side - 2 * step - 1):
            pygame.draw.aacircle(surface, "white", (x, y), 2 * step)
    surface.fill("white", (2 * step, 0, side - 4 * step, side))
    surface.fill("white", (0, 2 * step, side, side - 4 * step))
    for y, row in enumerate(modules):
        for x in (x for x, dark in enumerate(row) if dark):
            surface.fill("black", (edge + x * step, edge + y * step, step, step))
    return surface


def _sheet(width: float, height: float, body: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{body}</svg>'


def _raster(picture: str, width: int, height: int) -> Surface:
    loaded = pygame.image.load_sized_svg(io.BytesIO(picture.encode()), (max(1, width), max(1, height)))
    # In the screen's own byte order, blits take SDL's fast path.
    return loaded.convert(Surface((1, 1), pygame.SRCALPHA))
