"""The page must not grow unnoticed. These limits are just above its weight; bench_page.py has the goals."""

import pytest

from tests.benchmarks.bench_page import kilobytes, two_visits, visit
from tests.support.browser import new_phone

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_the_first_load_is_small_and_the_second_only_revalidates(car, browser):
    first, second = await two_visits(browser, car.url, "de")
    assert 20 < kilobytes(first) <= 43
    assert {status for status, _ in second} == {304}


async def test_joining_loads_little_more(car, browser):
    async with await new_phone(browser, locale="de") as phone:
        assert 20 < kilobytes(await visit(phone, car.url, join=True)) <= 93
