import re
from pathlib import Path

import pytest

from tests.benchmarks.bench_page import BUDGET_KB, kilobytes, two_visits

pytestmark = pytest.mark.asyncio(loop_scope="session")

PAGE = Path(__file__).parents[2] / "controller_web"
LIBRARIES = ("vendor/htm-preact.js", "vendor/socket.io.js")
DECLARED = [
    name
    for path in PAGE.rglob("*.js")
    if path.parent.name not in ("vendor", "table")
    for name in re.findall(
        r"^(?:export )?(?:async )?(?:const|let|function|class) (\w+)", path.read_text("utf-8"), re.M
    )
]


async def test_the_first_load_fits_the_budget_and_the_second_only_revalidates(car, browser):
    first, second = await two_visits(browser, car.url, "de")
    assert 20 < kilobytes(first) <= BUDGET_KB
    assert {status for status, _ in second} == {304}


async def test_the_modules_come_as_two_scripts_and_hide_none_of_the_browsers_own_names(zoe):
    page, asked = zoe, "performance.getEntriesByType('resource').map(({ name }) => name.split('/static/')[1])"
    scripts = {name for name in await page.evaluate(asked) if name and name.endswith(".js")}
    assert scripts == {"main.js", "seated.js", *LIBRARIES} and "openLink" in DECLARED
    assert await page.evaluate("(names) => names.filter((name) => name in window)", DECLARED) == []
