"""Which paths get the page, and with what status."""

import json
import re

import aiohttp
import pytest

from parkplay_host.art import all_art
from parkplay_host.common.catalog import messages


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


async def test_the_page_has_no_card_and_few_texts_and_joining_brings_the_rest(car):
    async with aiohttp.ClientSession(car.url.rpartition("/")[0]) as http:
        page = await (await http.get("/", headers={"Accept-Language": "it,de-CH;q=0.9"})).text()
        art = await (await http.get("/static/art/seated.json")).json()
        texts = await (await http.get("/static/texts/seated/de.json")).json()
    start = json.loads(re.search('id="start">(.*?)</script>', page)[1])
    assert set(start["art"]) == {"animals", "avatar/bot", "logo"} and art == all_art()
    assert start["texts"] | texts == messages("de", "game") | messages("de", "phone")
    assert len(start["texts"]) < len(texts)
