"""What `play` and `demo` share."""

import gc
import os
from pathlib import Path
from typing import Any


def run_head_unit(config: Path | None, flags: dict[str, Any], *, demo: bool) -> None:
    # Imports make many objects and no garbage, so the collector is kept from searching them, now and later.
    gc.disable()
    from ..settings import load_settings

    settings = load_settings(config, flags)  # first, so that a mistake in them needn't wait for the rest

    # Importing aiohttp reads every certificate of the system, which is slow. A head unit uses no TLS.
    os.environ["SSL_CERT_FILE"] = os.devnull
    from ..unit.launch import launch

    if not settings.headless:
        from ..display import window  # noqa: F401
    gc.freeze()
    gc.enable()
    launch(settings, demo=demo)
