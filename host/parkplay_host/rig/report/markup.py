"""Building HTML and SVG as a tree, so that text from a user's file can only ever be text."""

from collections.abc import Iterable, Sequence
from xml.etree.ElementTree import Element, SubElement

from ...common.safe_text import spell_out_controls


def add(parent: Element, tag: str, text: str = "", look: str = "", **attributes: str | float) -> Element:
    """`look` is its class. An underscore in an attribute's name stands for a hyphen."""
    element = SubElement(parent, tag, {"class": look} if look else {})
    for name, value in attributes.items():
        element.set(
            name.replace("_", "-"), spell_out_controls(value) if isinstance(value, str) else f"{value:.1f}"
        )
    element.text = spell_out_controls(text)
    return element


def add_table(parent: Element, heads: Iterable[str], look: str = "") -> Element:
    """Returns its body."""
    table = add(parent, "table", look=look)
    row = add(add(table, "thead"), "tr")
    for head in heads:
        add(row, "th", head, scope="col")
    return add(table, "tbody")


def add_row(body: Element, cells: Iterable[str], look: str = "") -> Element:
    row = add(body, "tr", look=look)
    for cell in cells:
        add(row, "td", cell)
    return row


def add_list(parent: Element, items: Sequence[str]) -> None:
    bullets = add(parent, "ul")
    for item in items:
        add(bullets, "li", item)


def add_terms(parent: Element, terms: Iterable[tuple[str, str]], look: str = "") -> None:
    listing = add(parent, "dl", look=look)
    for term, meaning in terms:
        add(listing, "dt", term)
        add(listing, "dd", meaning)
