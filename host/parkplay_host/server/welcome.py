"""Answering the check by which a phone decides whether the hotspot is worth using.

A phone that joins a Wi-Fi network fetches a known address over HTTP, and shows any unexpected answer in a
small sign-in window. Apple's and Windows' checks first lead to a welcome page there and, once the visitor has
confirmed, get the answer that they expect. Android's passes at once. Its second check, over HTTPS, can't, so
it asks whether to stay on this Wi-Fi; but after a sign-in page it wouldn't ask, and would use mobile data.

The installed hotspot sends every name to this server: see install/hotspot_dns.py.
"""

import html
from collections.abc import Callable
from importlib.resources import files
from string import Template
from urllib.parse import quote, urljoin

from aiohttp import web
from aiohttp.typedefs import Handler

from ..art import all_art
from ..common.catalog import Language, say
from . import limits, page

_APPLE = "<HTML><HEAD><TITLE>Success</TITLE></HEAD><BODY>Success</BODY></HTML>"
# By path, since makers of phones have hosts of their own. All others, such as Android's, expect status 204.
_EXPECTED = {
    "/hotspot-detect.html": _APPLE,
    "/library/test/success.html": _APPLE,
    "/connecttest.txt": "Microsoft Connect Test",
    "/ncsi.txt": "Microsoft NCSI",
}
_ANDROIDS = ("/generate_204", "/gen_204")
_GAME = web.RequestKey("game", str)
_HEADERS = {"Cache-Control": "no-store"}  # these stand in for other sites' pages, so none may be kept
_POLICY = (
    "default-src 'none'; style-src 'self'; font-src 'self'; img-src data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class Welcome:
    """`join_url` gives the address in the QR code, or None while the game can't be joined."""

    def __init__(self, join_url: Callable[[], str | None], language: Callable[[], Language]) -> None:
        self._join_url, self._language = join_url, language
        self._confirmed: set[str | None] = set()  # phones' addresses
        self._template = Template((files("parkplay_assets") / "welcome.html").read_text("utf-8"))

    def app(self) -> web.Application:
        app = web.Application(middlewares=[self._only_while_parked], client_max_size=limits.MESSAGE_BYTES)
        page.add_files(app)
        app.router.add_get("/welcome", self._show)
        app.router.add_post("/welcome", self._confirm)
        app.router.add_get("/play", self._lead_to_game)
        app.router.add_get("/{path:.*}", self._answer_check)
        return app

    @web.middleware
    async def _only_while_parked(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """On the road no window may pop up, and phones should stay on mobile data, as for their maps.

        Android takes no answer for no internet, not for a sign-in page, and checks again by itself.
        """
        if not (url := self._join_url()):
            if request.transport:
                request.transport.abort()  # an error page would open the sign-in window too
            return web.Response(status=503)
        request[_GAME] = urljoin(url, "/")  # without the room code
        return await handler(request)

    async def _answer_check(self, request: web.Request) -> web.Response:
        text = _EXPECTED.get(request.path)
        if text and request.remote in self._confirmed:
            kind = "text/html" if text == _APPLE else "text/plain"
            return web.Response(text=text, content_type=kind, headers=_HEADERS)
        if text or (
            "text/html" in request.headers.get("Accept", "") and not request.path.startswith(_ANDROIDS)
        ):
            return _redirect(f"http://{_own_address(request)}/welcome")
        return web.Response(status=204, headers=_HEADERS)

    async def _confirm(self, request: web.Request) -> web.Response:
        self._confirmed.add(request.remote)
        return _redirect("/welcome", status=303)

    async def _lead_to_game(self, request: web.Request) -> web.Response:
        """A seat taken in a sign-in window would be lost with it. Apple's has no Safari in its name."""
        agent = request.headers.get("User-Agent", "")
        is_browser = ("Safari/" in agent or "Firefox/" in agent) and not _is_androids_window(request)
        return _redirect(request[_GAME] if is_browser else "/welcome")

    async def _show(self, request: web.Request) -> web.Response:
        language = page.preferred_language(request.headers.get("Accept-Language", "")) or self._language()
        confirmed, android = request.remote in self._confirmed, _is_androids_window(request)
        stage = "ready" if confirmed else "hello"
        words = {
            "title": say(language, f"welcome.{stage}"),
            "about": say(language, "welcome.about"),
            "first": say(language, "welcome.android" if android else f"welcome.{stage}.first"),
            "scan": say(language, "welcome.scan"),
            "type": say(language, "welcome.type"),
            "confirm": say(language, "welcome.confirm"),
            "open": say(language, "welcome.open"),
            "address": request[_GAME].removeprefix("http://").removesuffix("/"),
            "language": language,
            "logo": f"data:image/svg+xml,{quote(all_art()['logo'])}",
            "confirm_hidden": "hidden" * (confirmed or android),
            # Apple's window hands links to Safari once its check has passed. Android's opens them itself.
            "open_hidden": "hidden" * (not confirmed or android),
        }
        return web.Response(
            text=self._template.substitute({key: html.escape(text) for key, text in words.items()}),
            content_type="text/html",
            headers=_HEADERS | {"Content-Security-Policy": _POLICY},
        )


def _is_androids_window(request: web.Request) -> bool:
    return "; wv)" in request.headers.get("User-Agent", "")


def _own_address(request: web.Request) -> str:
    host, port = request.get_extra_info("sockname", ("", 80))[:2]
    return f"{host}:{port}".removesuffix(":80")


def _redirect(location: str, status: int = 302) -> web.Response:
    return web.Response(status=status, headers=_HEADERS | {"Location": location})
