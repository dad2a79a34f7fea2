"""Runs each bench_*.py in a process of its own, so that none inherits another's threads or memory."""

import json
import os
import traceback
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

import click

from .figure import Figure

NAMES = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py"))


def row(figure):
    verdict = {True: "holds", False: "MISSED", None: ""}[figure.holds]
    bound = (
        ""
        if figure.holds is None
        else f"≥ {figure.at_least:g}"
        if figure.at_most is None
        else f"≤ {figure.at_most:g}"
    )
    value = f"{figure.value:,.{2 if figure.value < 100 else 0}f} {figure.unit}"
    return f"{figure.what:72} {value:>17} {bound:>8} {verdict:6} {figure.detail}"


def figures_of(name):
    """One that crashes counts as missed, and the others still run."""
    try:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            return process.submit(import_module(f"tests.benchmarks.bench_{name}").measure).result()
    except Exception as error:
        traceback.print_exc()
        return [Figure(f"Crashes of the benchmark {name}", 1, "crashes", at_most=0, detail=repr(error))]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON list instead of a table.")
def main(names, as_json):
    """Run the named benchmarks, or all. Exits 1 if a figure misses its bound."""
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    figures = []
    for name in names or NAMES:
        measured = figures_of(name)
        figures += measured
        if not as_json:
            click.echo("\n".join(map(row, measured)))
    if as_json:
        click.echo(json.dumps([figure._asdict() | {"holds": figure.holds} for figure in figures], indent=1))
    raise SystemExit(any(figure.holds is False for figure in figures))


if __name__ == "__main__":
    main(prog_name="scripts/bench")
