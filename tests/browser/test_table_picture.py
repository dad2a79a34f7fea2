"""The browser's picture against the window's, for the same views at the same moments."""

import base64
import io
import json

import pytest
from PIL import Image, ImageChops, ImageFilter

from parkplay_host.display.frame_maker import DIM_AFTER
from parkplay_host.display.room_link import Status
from tests.display.scenes import (
    URL,
    WIFI,
    Bench,
    RemoteBench,
    as_image,
    finished,
    game,
    lobby,
    locked,
    player,
    playing,
)
from tests.support.browser import stop_clock

pytestmark = pytest.mark.asyncio(loop_scope="session")

# In place of the head unit's socket: it answers the page's checks, and brings what `deliver` is given.
SOCKET = """window.WebSocket = class {
    static OPEN = 1;
    readyState = 1;
    constructor() {
        window.socket = this;
        queueMicrotask(() => this.onopen());
    }
    close() {}
    send(text) {
        const { asked, received } = JSON.parse(text);
        if (received) this.onreceipt();
        else this.onmessage({ data: JSON.stringify({ type: "checked", asked }) });
    }
    deliver(messages) {
        for (const message of messages) {
            const bytes = () => Uint8Array.from(atob(message), (byte) => byte.charCodeAt(0)).buffer;
            this.onmessage({ data: message[0] === "{" ? message : bytes() });
        }
        return new Promise((done) => (this.onreceipt = done));
    }
}"""


async def painted(page, messages):
    """The page's canvas after these messages. The last is a frame, and its receipt says when it is ready."""
    *earlier, last = [
        base64.b64encode(each).decode() if isinstance(each, bytes) else each for each in messages
    ]
    texts = [with_receipt(text, None) if text[0] == "{" else text for text in earlier]
    await page.evaluate("(texts) => socket.deliver(texts)", [*texts, with_receipt(last, 1)])
    await page.clock.run_for(20)  # to the next animation frame
    address = await page.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


def with_receipt(frame, receipt):
    return json.dumps(json.loads(frame) | {"receipt": receipt})


def story():
    """Each screen and each kind of motion: a view, and the seconds after it at which to compare."""
    names = [player(0, name="Zoë 🎉"), player(1, name="نورة"), player(2, away=True), player(3, bot="hard")]
    room = {"players": names}
    yield lobby(**room), [0]
    yield playing(4, {"kind": "deal", "seat": 3, "card": "R7"}, room=room), [0.5, 1.3, 3]
    wild = [
        {"kind": "play", "seat": 1, "card": "W4", "color": "green"},
        {"kind": "penalty", "seat": 2, "cards": 4},
    ]
    yield playing(4, *wild, first=2, top="W4", color="green", room=room), [0.05, 0.45, 0.8, 3]
    turn = [{"kind": "reverse", "seat": 3}, {"kind": "react", "player": 0, "reaction": "wow"}]
    yield playing(4, *turn, first=4, top="W4", color="green", direction=-1, room=room), [0.1, 3]
    two_sided = room | game("day_and_night")
    yield playing(4, first=5, next_back="WX", room=two_sided), [3]
    flip = {"kind": "flip", "seat": 0, "card": "B+5", "color": "blue"}
    yield playing(4, flip, first=6, top="B+5", color="blue", side="night", room=two_sided), [0.5, 3]
    yield finished(first=7, winners=[0], room=room), [1.1, 3]
    yield playing(first=7, room=room) | {"paused": "asked"}, [0, DIM_AFTER + 10]  # drifted and dimmed
    yield playing(10, first=7, room={"kiosk": True}), [3]
    yield locked(playing()), [0]


def worst_difference(one, other):
    """Of 255, after a slight blur: the two painters smooth the edges of a turned picture differently."""
    blurred = [image.convert("RGB").filter(ImageFilter.BoxBlur(6)) for image in (one, other)]
    return max(most for _, most in ImageChops.difference(*blurred).getextrema())


@pytest.mark.parametrize(
    ("size", "settings"), [((1001, 600), {}), ((540, 960), {"wifi": WIFI, "language": "de"})]
)
async def test_both_painters_make_the_same_picture(car, handsets, size, settings):
    page = await handsets.open(car.url + "/table", script=SOCKET, prepare=stop_clock)
    window, remote = Bench("{}x{}".format(*size), **settings), RemoteBench(size, **settings)
    window.status = Status(URL, watch_only=True)
    last, compared = None, 0
    for view, moments in story():
        window.show(view)
        messages, began = remote.show(view), window.now
        for moment in moments:
            messages += remote.show(after=began + moment - window.now)
            window.show(after=began + moment - window.now)
            theirs = await painted(page, messages)
            ours, messages = as_image(window.panel), []
            in_motion = any(sprite.zoom != 1 or sprite.turn for sprite in window.dashboard.scene.sprites)
            assert theirs.size == size
            if in_motion:
                assert worst_difference(ours, theirs) < 60, (view["events"], moment)
            else:
                plain = ImageChops.difference(ours, theirs.convert("RGB"))
                assert max(most for _, most in plain.getextrema()) <= 6, (view["events"], moment)
            assert last is None or worst_difference(ours, last) > 150  # so a frame too early would fail
            last, compared = ours, compared + in_motion
    assert compared >= 4
