"""WebKit and Firefox as Debian packages them, which Playwright can't drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette protocol, since Debian
has no geckodriver. Each gives two functions: one takes a WebDriver path and its arguments, and one takes a
picture.
"""

import base64
import io
import json
import os
import shutil
import signal
import socket
import subprocess
import urllib.request
from contextlib import ExitStack, contextmanager, suppress

import pygame

from .desktop import virtual_desktop
from .waiting import TIMEOUT, wait_for

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("WebKitWebDriver") and shutil.which("Xvfb")

FIREFOX_PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "ui.prefersReducedMotion": 1}
# Marionette's names for WebDriver's paths.
COMMANDS = {
    "url": "Navigate",
    "refresh": "Refresh",
    "execute/sync": "ExecuteScript",
    "actions": "PerformActions",
}


def insecure(url):
    """Still 127.0.0.1, but spelled so that no browser counts it as a secure origin."""
    return url.replace("127.0.0.1", "[::ffff:7f00:1]")


@contextmanager
def firefox(folder):
    lines = (
        f"user_pref({json.dumps(key)}, {json.dumps(value)});" for key, value in FIREFOX_PREFERENCES.items()
    )
    (folder / "user.js").write_text("\n".join(lines))
    port_file = folder / "MarionetteActivePort"
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _started(command, folder, MOZ_HEADLESS_WIDTH="500", MOZ_HEADLESS_HEIGHT="900"):
        port = int(wait_for(lambda: port_file.exists() and port_file.read_text(), 3 * TIMEOUT))
        with (
            socket.create_connection(("127.0.0.1", port), 3 * TIMEOUT) as link,
            link.makefile("rb") as replies,
        ):

            def receive():
                return json.loads(replies.read(int(b"".join(iter(lambda: replies.read(1), b":")))))

            def send(name, arguments):
                message = json.dumps([0, 1, f"WebDriver:{name}", arguments]).encode()
                link.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result.get("value")

            receive()
            send("NewSession", {})
            yield (
                lambda path, **arguments: send(COMMANDS[path], arguments),
                lambda: pygame.image.load(io.BytesIO(base64.b64decode(send("TakeScreenshot", {})))),
            )


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(path, arguments):
        body = None if path == "status" else json.dumps(arguments).encode()
        with direct.open(f"http://127.0.0.1:{port}/{path}", body, 3 * TIMEOUT) as reply:
            return json.load(reply)["value"]

    def is_listening():
        with suppress(OSError):
            return send("status", {})

    with ExitStack() as stack:
        desktop = stack.enter_context(virtual_desktop((1024, 768)))
        command = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        stack.enter_context(
            _started(command, folder, DISPLAY=desktop.name, WEBKIT_DISABLE_COMPOSITING_MODE="1")
        )
        wait_for(is_listening)
        session = send("session", {"capabilities": {}})["sessionId"]
        yield lambda path, **arguments: send(f"session/{session}/{path}", arguments), desktop.picture


@contextmanager
def _started(command, folder, **environment):
    """With all the processes that it starts, and its files kept in the folder."""
    environment = os.environ | {"HOME": str(folder)} | environment
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, start_new_session=True, **quiet) as process:
        try:
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)
