"""Progress on standard error, for a person at a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from ..stats.resampling.rows import Progress, unwatched


@contextmanager
def progress(doing: str) -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    shown = ""

    def show(done: float) -> None:
        nonlocal shown
        if (line := f"{doing}: {done:.0%}") != shown:
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    try:
        yield show
    finally:
        print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
