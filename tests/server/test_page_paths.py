"""Which paths get the page, and with what status."""

import aiohttp
import pytest

from parkplay_host.art import all_art


async def test_only_what_can_be_a_code_is_found_but_a_mistyped_one_still_gets_the_page(car):
    address, _, code = car.url.rpartition("/")
    async with aiohttp.ClientSession(address) as http:

        async def get(path, **headers):
            reply = await http.get(path, headers=headers)
            return reply.status, await reply.read()

        (_, page), (_, table) = await get(f"/{code}"), await get(f"/{code}/table")
        for path in ("/", f"/{code.lower()}/", "/AAAAA"):
            assert await get(path) == (200, page), path
        for path in (f"/{code[:4]}", f"/{code}X", "/AB0DE", "/metrics"):
            assert await get(path) == (404, page), path
        assert await get("/AAAAA/table") == (200, table)
        assert await get("/AAAA/table") == (404, table)
        for path in ("/favicon.ico", f"/{code}/other", "/static/missing.js"):
            status, body = await get(path)
            assert status == 404 and b"<html" not in body, path

        tag = (await http.get("/")).headers["ETag"]
        assert await get("/AAAA", **{"If-None-Match": tag}) == (404, page)


@pytest.mark.parametrize(
    "name", ["link.js", "play/hand.js", "styles/base.css", "types.d.ts", "table/index.html"]
)
async def test_the_sources_of_the_bundles_are_not_served(car, name):
    async with aiohttp.ClientSession(car.url.rpartition("/")[0]) as http:
        assert (await http.get(f"/static/{name}")).status == 404


async def test_the_art_comes_in_two_parts_and_the_first_has_no_card(car):
    async with aiohttp.ClientSession(car.url.rpartition("/")[0]) as http:
        join, seated = [
            await (await http.get(f"/static/art/{part}.json")).json() for part in ("join", "seated")
        ]
    assert {name.partition("/")[0] for name in join} == {"avatar", "logo"}
    assert join | seated == all_art() and not join.keys() & seated.keys()
