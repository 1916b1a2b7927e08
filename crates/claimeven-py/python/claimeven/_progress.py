"""How far a long call has come."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TypeAlias

Progress: TypeAlias = bool | Callable[[int, int], object]
"""True for a line on standard error, or a function that is called with the number done and the total."""

_LONG_WAIT = 2.0
"""The seconds after which a call that has no time limit is pointed out."""


@contextmanager
def reporting(progress: Progress, total: int, things: str) -> Iterator[Callable[[int], object]]:
    """A function to call with the number that are done."""
    if callable(progress):
        yield lambda done: progress(done, total)
    elif progress:

        def show(done: int) -> None:
            print(f"\r{done:,} of {total:,} {things}", end="", file=sys.stderr, flush=True)

        try:
            show(0)
            yield show
        finally:
            print(file=sys.stderr)
    else:
        yield lambda done: None


def watching(limit: float | None) -> Callable[[int], None] | None:
    """A function to call while a search runs. If it has no time `limit` and runs long, a person is told so, once."""
    if limit is not None:
        return None
    began = time.monotonic()

    def look(_done: int) -> None:
        if time.monotonic() - began >= _LONG_WAIT:
            _point_out_time()

    return look


@cache
def _point_out_time() -> None:
    """Runs once. It tells only someone at a terminal or in a notebook, since a program's output is its own."""
    if "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty()):
        print("\nclaimeven: a search with no time limit may never end: set one, as in time=10", file=sys.stderr)
