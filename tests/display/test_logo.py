import io
import os
import struct
import zlib

import pytest
from PIL import Image

from parkplay_host.cli import doctor
from parkplay_host.common.errors import BadInput
from parkplay_host.display.paint import cache
from parkplay_host.display.paint.logo import check_logo, logo
from parkplay_host.settings import Demo, Settings
from tests.support.command import head_unit

RED, CLEAR = (255, 0, 0, 255), (0, 0, 0, 0)
NEARLY_RED = pytest.approx(RED, abs=6)  # scaling rounds down


def svg(body='<rect width="15" height="10" fill="red"/>'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">{body}</svg>'.encode()


def picture(kind, mode="RGBA", size=(300, 100), **options):
    """Red on the left, and clear on the right."""
    image = Image.new("RGBA", size, CLEAR)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    file = io.BytesIO()
    image.convert(mode).save(file, kind, **options)
    return file.getvalue()


def claiming_size(png, width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


PNG, JPEG = picture("PNG"), picture("JPEG", "RGB")
GOOD = {
    "png": PNG,
    "palette": picture("PNG", "P"),
    "large": picture("PNG", size=(2400, 800)),
    "jpeg": JPEG,
    "progressive": picture("JPEG", "RGB", progressive=True),
    "svg": svg(),
    "svg from Windows": b'\xef\xbb\xbf<?xml version="1.0"?>\r\n' + svg(),
}
BAD = {
    "empty": (b"", "isn't a PNG, JPEG or SVG"),
    "gif": (picture("GIF"), "isn't a PNG, JPEG or SVG"),
    "header only": (PNG[:18], "damaged"),
    "half a png": (PNG[: len(PNG) // 2], "damaged"),
    "jpeg header only": (JPEG[:30], "damaged"),
    "jpeg without its end": (JPEG[:-50], "damaged"),
    "for print": (picture("JPEG", "CMYK"), "export it in RGB"),
    "huge color profile": (picture("PNG", icc_profile=bytes(2**21)), "without metadata"),
    "half an svg": (svg()[:-10], "damaged"),
    "wide png": (claiming_size(PNG, 60_000, 50_000), "60000x50000 pixels"),
    "wide jpeg": (picture("JPEG", "RGB", (4097, 8)), "4097x8 pixels; scale it to at most 4096"),
    "heavy": (PNG + bytes(8 * 2**20), "larger than 8 MB"),
    "heavy svg": (svg(" " * 2**20), "larger than 1 MB"),
    "lettered svg": (svg("<text>Cars</text>"), "<text> can't be drawn"),
    "blank svg": (svg(""), "comes out blank"),
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "logo.png"


@pytest.fixture
def settings(file):
    return Settings(demo=Demo(logo=file))


@pytest.mark.parametrize("name", GOOD)
def test_a_logo_keeps_its_proportions_colors_and_transparency(file, settings, name):
    file.write_bytes(GOOD[name])
    assert logo(settings, 900, 40).size == (120, 40)
    fitted = logo(settings, 600, 600)
    assert fitted.size == (600, 200) and fitted is logo(settings, 600, 600)
    assert tuple(fitted.get_at((100, 100))) == NEARLY_RED
    assert fitted.get_at((500, 100)).a == (255 if GOOD[name].startswith(JPEG[:2]) else 0)
    assert logo(settings, 0, 0).size == (1, 1)


def test_no_logo_is_set():
    assert logo(Settings(), 100, 100) is None


@pytest.mark.parametrize("name", BAD)
def test_a_bad_file_is_named_with_the_cause_and_is_never_drawn(file, settings, name):
    content, cause = BAD[name]
    file.write_bytes(content)
    with pytest.raises(BadInput) as refusal:
        check_logo(file)
    assert str(refusal.value).startswith(f"{file}: ") and cause in str(refusal.value)
    assert logo(settings, 100, 100) is None


def test_a_pipe_is_not_waited_for(file):
    os.mkfifo(file)
    with pytest.raises(BadInput, match="name a file"):
        check_logo(file)


@pytest.mark.parametrize("name", ["png", "svg"])
def test_a_checked_logo_outlasts_its_file(file, settings, name):
    file.write_bytes(GOOD[name])
    check_logo(file)
    file.unlink()
    cache.store.clear()
    assert tuple(logo(settings, 90, 90).get_at((10, 10))) == NEARLY_RED


@pytest.mark.slow
def test_a_missing_logo_stops_a_kiosk_and_fails_the_doctor_but_play_goes_on(file, settings, tmp_path):
    (config := tmp_path / "settings.toml").write_text('[demo]\nlogo = "logo.png"')
    cause = f"{file}: No such file or directory"
    with (
        head_unit(tmp_path / "demo", "--config", config, command="demo") as kiosk,
        head_unit(tmp_path / "play", "--config", config) as game,
    ):
        assert (kiosk.wait(), kiosk.stderr, kiosk.out) == (2, f"parkplay: {cause}\n", [])
        assert game.url
    findings = doctor.examine(settings.model_copy(update={"headless": True}))
    assert next(finding for finding in findings if finding[0] == "logo") == ("logo", False, cause)
