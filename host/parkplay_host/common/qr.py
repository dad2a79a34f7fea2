"""QR codes as rows of modules, for the table, the terminal and the phones to draw."""

from functools import lru_cache

import qrcode

QUIET_ZONE = 4  # modules of light border that scanners need


@lru_cache(maxsize=8)
def qr_modules(text: str) -> tuple[tuple[bool, ...], ...]:
    """True is dark. The light border is included."""
    code = qrcode.QRCode(error_correction=qrcode.ERROR_CORRECT_M, border=QUIET_ZONE)
    code.add_data(text)
    return tuple(tuple(row) for row in code.get_matrix())


def qr_for_terminal(text: str, *, colored: bool) -> str:
    """Two rows to a line. With no colors to set, the background is taken to be dark."""
    rows = qr_modules(text)
    rows += ((False,) * len(rows),) * (len(rows) % 2)
    start, end = ("\x1b[97;40m", "\x1b[0m") if colored else ("", "")
    return "\n".join(
        start + "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(*pair, strict=True)) + end
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )


def wifi_code(name: str, password: str) -> str:
    """What a phone's camera takes as an offer to join a network."""
    escapes = str.maketrans({special: "\\" + special for special in '\\;,":'})
    if not password:
        return f"WIFI:T:nopass;S:{name.translate(escapes)};;"
    return f"WIFI:T:WPA;S:{name.translate(escapes)};P:{password.translate(escapes)};;"
