"""What runs on a worker."""

import signal
import threading
from collections import deque
from dataclasses import dataclass

from .. import _native
from .._errors import Error
from .._tasks import finish


@dataclass(frozen=True)
class Setup:
    """What a worker's solver is made from. Its table stays warm for as long as this stays the same."""

    game: str
    memory: str | None
    no_book: bool


_lock = threading.Lock()
_engines: dict[Setup, _native.Engine] = {}
_running: dict[str, _native.Task] = {}
_stopped: deque[str] = deque(maxlen=1000)
"""The tickets that were stopped lately. A stop can overtake its task."""


def ignore_ctrl_c() -> None:
    """For a local worker, which Ctrl-C reaches together with the driver. The driver then closes it in order."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def fingerprint(game: str) -> int:
    """Only builds that agree on this may share the entries of their tables for `game`."""
    return _native.fingerprint(game)


def work(version: str, setup: Setup, threads: int, ticket: str, jobs: str) -> str:
    """The findings for a list of jobs, both as JSON."""
    if version != _native.VERSION:
        raise Error(f"a worker has claimeven {_native.VERSION}, and the driver {version}")
    with _lock:
        if setup not in _engines:
            _engines.clear()
            _engines[setup] = _native.Engine(setup.game, threads, setup.memory, None, setup.no_book, None)
        task = _running[ticket] = _engines[setup].work(jobs)
    try:
        if ticket in _stopped:
            task.cancel()
        return str(finish(task))
    finally:
        del _running[ticket]


def stop(tickets: list[str]) -> None:
    """Makes the `work` with any of these tickets return what it has."""
    _stopped.extend(tickets)
    for task in filter(None, map(_running.get, tickets)):
        task.cancel()
