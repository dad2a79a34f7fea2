"""Finding Chromium. Run as a script, it prints the path or fails."""

import os
import shutil
import sys
from pathlib import Path


def system_chromium():
    """None leaves Playwright to start the browser that it downloaded."""
    names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
    if chosen := os.environ.get("PARKPLAY_CHROMIUM"):
        names = [chosen]
    return next(filter(None, map(shutil.which, names)), None)


def downloaded_chromium():
    """Not for use inside an event loop, where Playwright's sync API refuses to start."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


if __name__ == "__main__":
    print(system_chromium() or downloaded_chromium() or sys.exit("no Chromium"))
