"""Keeping control characters in people's own text from acting on a screen or a terminal."""

import regex

# Controls, surrogates, direction overrides and line separators. Scripts and emoji need the joiners and tags.
_CONTROL = regex.compile(r"[[\p{Cc}\p{Cs}\p{Cf}\p{Zl}\p{Zp}]--[\u200c\u200d\U000e0020-\U000e007f]]", regex.V1)


def without_controls(text: str) -> str:
    """The text on one line. Tabs and line breaks become spaces, and other control characters go."""
    return _CONTROL.sub("", " ".join(text.split()))


def spell_out_controls(text: str) -> str:
    """The text on one line, with each control character written as its escape."""
    return _CONTROL.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
