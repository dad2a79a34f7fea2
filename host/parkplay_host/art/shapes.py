"""The few SVG elements that all pictures are made of. The origin is the middle of the picture."""

import math

PAINT = {"red": "#f0483e", "yellow": "#ffc531", "green": "#22b573", "blue": "#3585ff"}
INK, WHITE = "#141a2b", "#fff"
GOLD, ORANGE, PINK, CREAM, WATER = PAINT["yellow"], "#ff8a2b", "#ff8fa8", "#fff1d6", "#55a0ff"


def svg(*parts: str, width: int = 100, height: int = 100) -> str:
    """A browser that forces dark colors repaints any picture that doesn't say that it is dark already."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" style="color-scheme:dark">'
        f'<g stroke-linecap="round" stroke-linejoin="round" '
        f'transform="translate({width // 2} {height // 2})">'
        f"{''.join(parts)}</g></svg>"
    )


def fill(outline: str, color: str) -> str:
    return f'<path d="{outline}" fill="{color}"/>'


def line(course: str, color: str = INK, width: float = 3) -> str:
    return f'<path d="{course}" fill="none" stroke="{color}" stroke-width="{width}"/>'


def soft(outline: str, color: str, rounding: float = 6) -> str:
    """A filled shape with rounded corners."""
    return f'<path d="{outline}" fill="{color}" stroke="{color}" stroke-width="{rounding}"/>'


def dot(x: float, y: float, radius: float, color: str = INK) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{color}"/>'


def oval(x: float, y: float, across: float, down: float, color: str = INK) -> str:
    return f'<ellipse cx="{x}" cy="{y}" rx="{across}" ry="{down}" fill="{color}"/>'


def placed(x: float, y: float, scale: float, *parts: str) -> str:
    return f'<g transform="translate({x} {y}) scale({scale})">{"".join(parts)}</g>'


def turned(degrees: float, *parts: str) -> str:
    return f'<g transform="rotate({degrees})">{"".join(parts)}</g>'


def mirrored(*parts: str) -> str:
    half = "".join(parts)
    return f'{half}<g transform="scale(-1 1)">{half}</g>'


def faint(opacity: float, *parts: str) -> str:
    return f'<g opacity="{opacity}">{"".join(parts)}</g>'


def star(points: int, outer: float, inner: float) -> str:
    """An outline, with a point straight up."""
    corners = ((math.pi * corner / points, inner if corner % 2 else outer) for corner in range(2 * points))
    return (
        "M" + " ".join(f"{far * math.sin(way):.1f} {-far * math.cos(way):.1f}" for way, far in corners) + "Z"
    )
