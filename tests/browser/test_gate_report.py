"""The page that `gate test` and `gate check` write, in a real browser."""

import asyncio
import base64
import io
import json
from xml.etree import ElementTree

import pytest
from axe_playwright_python.async_playwright import Axe
from PIL import Image, ImageStat
from playwright.async_api import expect

from parkplay_host.sources.profiles.profile import built_in_vehicles
from tests.support.can_logs import DRIVE, PARK, STILL, candump
from tests.support.command import run

pytestmark = pytest.mark.asyncio(loop_scope="session")

HOSTILE = '</title></style><img src=x onerror=alert(1)><b>Škoda</b> & "so" \'\x1b[2J\u202e'
AS_SHOWN = '</title></style><img src=x onerror=alert(1)><b>Škoda</b> & "so" \'\\x1b[2J\\u202e'


@pytest.fixture
def vehicle(tmp_path):
    """Its name, its evidence and a gear's name are all markup, and no busy machine trips its timeouts."""
    built_in = built_in_vehicles()["hyundai-ev"]
    lines = [
        line
        for line in built_in.read_text().splitlines()
        if not line.startswith(("name", "evidence", "counter"))
    ]
    text = f"name = {json.dumps(HOSTILE)}\nevidence = {json.dumps(HOSTILE)}\n" + "\n".join(lines)
    (tmp_path / "car.toml").write_text(text.replace("timeout_ms = 200", "timeout_ms = 5000"))
    (tmp_path / "hyundai-ev.dbc").write_text(
        built_in.with_suffix(".dbc").read_text().replace('"D"', '"<b>D"')
    )
    return tmp_path / "car.toml"


@pytest.fixture
def report(browser, tmp_path):
    async def report(*command, status):
        files = ["--html", tmp_path / "report.html", "--junit", tmp_path / "report.xml"]
        result = await asyncio.to_thread(run, "gate", *command, *files)
        assert result.returncode == status, result.stdout + result.stderr
        assert not {"\x1b", "\u202e"} & {*result.stdout, *result.stderr}
        name = ElementTree.parse(tmp_path / "report.xml").find("testsuite/testcase").get("name")
        assert name == HOSTILE.replace("\x1b", "?")

        page, asked = (
            await browser.new_page(viewport={"width": 688, "height": 900}),
            [],
        )  # A4, less its margins
        page.on("request", lambda request: asked.append(request.url))
        await page.goto((tmp_path / "report.html").as_uri())
        await page.emulate_media(media="print")
        assert [url for url in asked if not url.startswith("data:")] == [page.url]
        assert await page.locator("script, link, img[src=x], b").all_inner_texts() == [
            "FAIL" if status else "PASS"
        ]
        await expect(page.get_by_role("heading", level=3)).to_contain_text(AS_SHOWN)
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert (await Axe().run(page)).violations_count == 0
        return page

    return report


async def place(page, selector):
    box = await page.locator(selector).last.bounding_box()
    return box["x"], box["x"] + box["width"]


async def test_a_scenario_has_its_plot_delays_frames_and_pictures(report, vehicle, tmp_path):
    steps = '[{ gear = 5 }, { expect = "locked", within_ms = 20000 }]'
    (tmp_path / "mine.toml").write_text(f"[[scenario]]\nname = {json.dumps(HOSTILE)}\nsteps = {steps}")
    flags = ["--vehicle", vehicle, "--scenarios", tmp_path / "mine.toml", "--deadline", 20000]
    page = await report("test", *flags, status=0)
    await expect(page.get_by_role("heading", level=1)).to_have_text(AS_SHOWN)
    suite = ElementTree.parse(tmp_path / "report.xml").find("testsuite")
    assert suite.get("name").endswith(HOSTILE.replace("\x1b", "?"))
    await expect(page.locator(".frames .objects")).to_contain_text(["00 00 05 00 00 00 00 00gear <b>D"])
    await expect(page.locator(".delays td")).to_contain_text([" s", *[" ms"] * 5, "20000 ms"])
    assert (await place(page, ".plot .open"))[1] == pytest.approx(
        (await place(page, ".plot .locked"))[0], abs=2
    )

    before, after = [
        Image.open(io.BytesIO(base64.b64decode((await image.get_attribute("src")).partition(",")[2])))
        for image in await page.locator("figure img").all()
    ]
    assert ImageStat.Stat(before.convert("L")).median[0] > 15
    assert ImageStat.Stat(after.convert("L")).median[0] == 0 < ImageStat.Stat(after.convert("L")).mean[0]
    assert (
        await page.locator("figure img").evaluate_all("all => all.map(each => each.naturalWidth)")
        == [480] * 2
    )
    await page.close()


async def test_a_difference_is_marked_where_it_is(report, vehicle, tmp_path):
    (tmp_path / "drive.log").write_text(candump((5, PARK, STILL), (5.05, DRIVE, STILL)))
    case = f'name = {json.dumps(HOSTILE)}\nvehicle = "car.toml"\nrecording = "drive.log"\nparked = [[1, 7.5]]'
    (tmp_path / "suite.toml").write_text(f"[[case]]\n{case}")
    page = await report("check", tmp_path / "suite.toml", status=1)
    left, right = await place(page, ".plot .lane")
    marked = [10 * (x - left) / (right - left) for x in await place(page, ".plot .difference")]
    assert marked == pytest.approx([5, 7.5], abs=0.05)
    await expect(page.locator(".result .failure")).to_contain_text("the gear is <b>D, not Park")
    await page.close()
