"""Serving the phone's page and the browser table's: a fixed set of files, held compressed in memory.

They are the bundles in controller_web/dist/, and the art, texts and sounds that those fetch.
"""

import asyncio
import gzip
import hashlib
import html
import json
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath
from typing import NamedTuple, get_args

from aiohttp import web

from ..art import all_art
from ..common.catalog import LANGUAGES, Domain, Language, messages

TABLE_PATH = "/{code:[A-Za-z0-9]{1,16}}/{table:(?i:table)}"

_DIST = files("parkplay_controller") / "dist"
_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "json": "application/json",
    "wav": "audio/wav",
    "woff2": "font/woff2",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' data:; "
    "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_CODE = re.compile(r"([A-Za-z]{5})?")
_ART_TO_JOIN = ("avatar/", "logo")
_KEY = re.compile(r"\{([\w.]+)\}")


class File(NamedTuple):
    plain: bytes
    packed: bytes
    tag: str


def add_files(app: web.Application) -> None:
    app.router.add_get("/static/{name:.+}", _serve_file)


def add_routes(app: web.Application, language: Callable[[], Language]) -> None:
    """`language` gives the table's, for a browser table that prefers none of ours. A phone picks its own."""
    add_files(app)
    # Any code gets the pages. It is judged when they connect, where guesses are counted.
    app.router.add_get("/{code:[A-Za-z0-9]{0,16}}{slash:/?}", partial(_serve_page, "index.html"))
    app.router.add_get(TABLE_PATH + "{slash:/?}", partial(_serve_table, language))


@cache
def version() -> str:
    """It changes with anything that the pages load. Releases may share a number, so that wouldn't do."""
    assets = files("parkplay_assets")
    digest = hashlib.sha256(_json(all_art()))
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


async def _serve_table(language: Callable[[], Language], request: web.Request) -> web.Response:
    preferred = preferred_language(request.headers.get("Accept-Language", ""))
    response = await _serve_page(f"table/{preferred or language()}.html", request)
    response.headers["Vary"] += ", Accept-Language"
    return response


async def _serve_file(request: web.Request) -> web.Response:
    return await _serve(request.match_info["name"], request)


async def _serve_page(name: str, request: web.Request) -> web.Response:
    """A path that can't be a room code gets a 404, but with the page, where the code can be typed again."""
    return await _serve(name, request, 200 if _CODE.fullmatch(request.match_info["code"]) else 404)


async def _serve(name: str, request: web.Request, status: int = 200) -> web.Response:
    if name not in _sources():
        raise web.HTTPNotFound
    file = await asyncio.to_thread(_load, name)
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding", "ETag": f'W/"{file.tag}"'}
    headers["Server"] = "Parkplay"  # shorter than aiohttp's own, which comes with every file
    if name.endswith(".html"):  # the files that a page loads need no policy of their own
        # Safari before 15.4 doesn't count ws: as 'self'.
        socket = f" ws://{request.host}" if re.fullmatch(r"[A-Za-z0-9.-]+(:\d+)?", request.host) else ""
        headers |= {
            "Content-Security-Policy": _POLICY.format(socket=socket),
            "Referrer-Policy": "no-referrer",
        }
    if status == 200 and any(tag.value == file.tag for tag in request.if_none_match or ()):
        return web.Response(status=304, headers=headers)
    headers |= {"Content-Type": _TYPES[name.rpartition(".")[2]], "X-Content-Type-Options": "nosniff"}
    if "gzip" in request.headers.get("Accept-Encoding", "") and len(file.packed) < len(file.plain):
        return web.Response(status=status, body=file.packed, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(status=status, body=file.plain, headers=headers)


@cache
def _load(name: str) -> File:
    plain = _sources()[name]()
    return File(plain, gzip.compress(plain, mtime=0), hashlib.sha256(plain).hexdigest()[:16])


@cache
def _sources() -> dict[str, Callable[[], bytes]]:
    """A request picks from these names; it never builds a path."""
    sources = dict(_walk(_DIST, ""))
    sources |= {"art/join.json": partial(_art, to_join=True), "art/seated.json": partial(_art, to_join=False)}
    sounds = dict(_walk(files("parkplay_assets") / "sounds", "sounds/"))
    sources |= sounds | {"sounds.json": lambda: _json([PurePosixPath(name).stem for name in sounds])}
    phone, table = sources["index.html"], sources.pop("table/index.html")
    sources["index.html"] = lambda: phone().replace(b"{version}", version().encode())
    for language in LANGUAGES:
        sources[f"locales/{language}.json"] = partial(_catalog, language)
        sources[f"table/{language}.html"] = partial(_translated, table, language)
    return sources


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, Callable[[], bytes]]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif entry.name.rpartition(".")[2] in (*_TYPES, "po"):
            yield prefix + entry.name, entry.read_bytes


def _art(*, to_join: bool) -> bytes:
    return _json({name: svg for name, svg in all_art().items() if name.startswith(_ART_TO_JOIN) == to_join})


def _catalog(language: Language) -> bytes:
    return _json(messages(language, "game") | messages(language, "phone"))


def _translated(page: Callable[[], bytes], language: Language) -> bytes:
    """Puts a text in place of each {key}."""
    texts = {"language": language, "version": version()} | {
        key: text for domain in get_args(Domain) for key, text in messages(language, domain).items()
    }
    return _KEY.sub(lambda found: html.escape(str(texts[found[1]])), page().decode()).encode()


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
