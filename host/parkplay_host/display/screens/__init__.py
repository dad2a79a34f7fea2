"""A module for each screen, or large part of one. Drawing fills a scene, and changes nothing else."""

from ..paint.scene import Scene
from . import lobby, lock, menus, overlays, pause, playing, scores, trip
from .base import Page

__all__ = ["Page", "compose"]


def compose(page: Page) -> Scene:
    """Draws the screen that the page's view calls for."""
    view, table = page.view, page.view["table"]
    if view["lock"]:
        lock.draw(page)
        return page.scene
    if page.controls.pages:
        menus.draw(page)
    elif page.act == "crowning":
        trip.crowning(page)
    elif table is None:
        lobby.draw(page)
    elif view["paused"]:
        pause.draw(page)
    elif table["outcome"] and page.now >= page.timeline.results_at:
        scores.draw(page, table, table["outcome"])
    else:
        playing.draw(page)
    overlays.draw(page)
    return page.scene
