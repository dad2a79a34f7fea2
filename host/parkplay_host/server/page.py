"""Serving the phone's page and the browser table's: a fixed set of files, held compressed in memory.

They are the bundles in controller_web/dist/, and the art, texts and sounds that those fetch.
"""

import asyncio
import base64
import gzip
import hashlib
import html
import json
import re
import threading
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import NamedTuple, get_args

from aiohttp import web

from ..art import all_art, art_to_join, prize_art
from ..common.catalog import LANGUAGES, Domain, Language, Messages, messages

TABLE_PATH = "/{code:[A-Za-z0-9]{1,16}}/{table:(?i:table)}"

_DIST = files("parkplay_controller") / "dist"
_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
    "wav": "audio/wav",
    "woff2": "font/woff2",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'sha256-{style}'; font-src 'self'; "
    "img-src 'self' data:; connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_CODE = re.compile(r"([A-Za-z]{5})?")
# The keys of all that a phone may say before it has a place.
_TEXTS_TO_JOIN = re.compile(
    r"(animal|claim|code|join|link|lock|refusal|signal)\..*|cancel|close|menu\.language|sheet\.menu"
    r"|told\.(claimed|ok|removed|seen_off)"
)
_INLAY = re.compile(rb"<!-- The head unit puts .*? -->")
_KEY = re.compile(r"\{([\w.]+)\}")
_packing = threading.Lock()


class File(NamedTuple):
    plain: bytes
    packed: bytes
    tag: str


def add_files(app: web.Application) -> None:
    app.router.add_get("/static/{name:.+}", _serve_file)


def add_routes(app: web.Application, language: Callable[[], Language]) -> None:
    """`language` gives the table's, for a browser table that prefers none of ours. A phone has the last
    word on its own.
    """
    add_files(app)
    # Any code gets the pages. It is judged when they connect, where guesses are counted.
    app.router.add_get("/{code:[A-Za-z0-9]{0,16}}{slash:/?}", partial(_serve_page, "phone", lambda: "en"))
    app.router.add_get(TABLE_PATH + "{slash:/?}", partial(_serve_page, "table", language))


@cache
def version() -> str:
    """It changes with anything that the pages load. Releases may share a number, so that wouldn't do."""
    assets = files("parkplay_assets")
    digest = hashlib.sha256(_json(all_art() | art_to_join() | prize_art()))
    for folder in (_DIST, assets / "locales", assets / "sounds"):
        for _, read in sorted(_walk(folder, "")):
            digest.update(read())
    return digest.hexdigest()[:16]


def is_outdated(page_version: object) -> bool:
    """A scripted phone names no version."""
    return page_version is not None and page_version != version()


def preferred_language(accepted: str) -> Language | None:
    """The first of ours in a list such as "it,de-CH;q=0.9". Browsers put the most wanted first."""
    tags = (re.split("[-;]", tag)[0].strip().lower() for tag in accepted.split(","))
    return next((known for tag in tags for known in LANGUAGES if known == tag), None)


async def _serve_file(request: web.Request) -> web.Response:
    return await _serve(request.match_info["name"], request)


async def _serve_page(page: str, fallback: Callable[[], Language], request: web.Request) -> web.Response:
    """A path that can't be a room code gets a 404, but with the page, where the code can be typed again."""
    language = preferred_language(request.headers.get("Accept-Language", "")) or fallback()
    status = 200 if _CODE.fullmatch(request.match_info["code"]) else 404
    response = await _serve(f"{page}/{language}.html", request, status)
    response.headers["Vary"] += ", Accept-Language"
    return response


async def _serve(name: str, request: web.Request, status: int = 200) -> web.Response:
    if name not in _sources():
        raise web.HTTPNotFound
    file = await asyncio.to_thread(_load, name)
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding", "ETag": f'W/"{file.tag}"'}
    headers["Server"] = "Parkplay"  # shorter than aiohttp's own, which comes with every file
    if name.endswith(".html"):  # the files that a page loads need no policy of their own
        # Safari before 15.4 doesn't count ws: as 'self'.
        socket = f" ws://{request.host}" if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", request.host) else ""
        style = base64.b64encode(hashlib.sha256(_style()).digest()).decode()
        headers |= {
            "Content-Security-Policy": _POLICY.format(socket=socket, style=style),
            "Referrer-Policy": "no-referrer",
        }
    if status == 200 and any(tag.value == file.tag for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    headers |= {"Content-Type": _TYPES[name.rpartition(".")[2]], "X-Content-Type-Options": "nosniff"}
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(file.packed) < len(file.plain):
        return web.Response(status=status, body=file.packed, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(status=status, body=file.plain, headers=headers)


def _load(name: str) -> File:
    with _packing:  # or ten phones that come at once would each have the same file made
        return _packed(name)


@cache
def _packed(name: str) -> File:
    plain = _sources()[name]()
    return File(plain, gzip.compress(plain, mtime=0), hashlib.sha256(plain).hexdigest()[:16])


@cache
def _sources() -> dict[str, Callable[[], bytes]]:
    """A request picks from these names; it never builds a path."""
    sources = dict(_walk(_DIST, ""))
    sources["art/seated.json"] = lambda: _json(all_art())
    sources |= {f"art/{name}.svg": picture.encode for name, picture in prize_art().items()}
    sounds = dict(_walk(files("parkplay_assets") / "sounds", "sounds/"))
    sources |= sounds | {"sounds.json": lambda: _json([PurePosixPath(name).stem for name in sounds])}
    phone, table = sources.pop("index.html"), sources.pop("table/index.html")
    for language in LANGUAGES:
        sources[f"texts/join/{language}.json"] = partial(_texts_file, language, to_join=True)
        sources[f"texts/seated/{language}.json"] = partial(_texts_file, language, to_join=False)
        sources[f"phone/{language}.html"] = partial(_phone_page, phone, language)
        sources[f"table/{language}.html"] = partial(_translated, table, language)
    return sources


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Callable[[], bytes]]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in (*_TYPES, "po"):
            yield prefix + entry.name, entry.read_bytes


def _texts(language: Language, *, to_join: bool) -> Messages:
    texts = messages(language, "game") | messages(language, "phone")
    return {key: text for key, text in texts.items() if bool(_TEXTS_TO_JOIN.fullmatch(key)) == to_join}


def _texts_file(language: Language, *, to_join: bool) -> bytes:
    return _json(_texts(language, to_join=to_join))


@cache
def _style() -> bytes:
    return (_DIST / "styles" / "page.css").read_bytes()


def _phone_page(page: Callable[[], bytes], language: Language) -> bytes:
    """It has all that the join screen needs but the script, since each further file costs a round trip."""
    start = {"language": language, "texts": _texts(language, to_join=True), "art": art_to_join()}
    data = _json(start).replace(b"</", b"<\\/")
    inlay = b'<style>%s</style><script type="application/json" id="start">%s</script>' % (_style(), data)
    return _INLAY.sub(lambda _: inlay, page().replace(b"{version}", version().encode()))


def _translated(page: Callable[[], bytes], language: Language) -> bytes:
    """Puts a text in place of each {key}."""
    texts = {"language": language, "version": version()} | {
        key: text for domain in get_args(Domain) for key, text in messages(language, domain).items()
    }
    return _KEY.sub(lambda found: html.escape(str(texts[found[1]])), page().decode()).encode()


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
