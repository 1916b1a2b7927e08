"""Which workers of a Dask cluster may be given jobs."""

import pkgutil
import sys
import threading
from collections.abc import Callable
from concurrent import futures
from dataclasses import dataclass
from typing import Any, final

from .. import _native
from .._errors import Error
from ._worker import fingerprint

LOOK_EVERY = 1.0
_ANSWER_WITHIN = 10.0
"""How long a new worker may be silent before the user is told. It has this long even if `wait` is shorter."""


@dataclass
class _Greeting:
    """The question to a new worker what build it has."""

    since: float
    refusal: "futures.Future[str | None]"
    """Why the worker cannot be used, or None if it can. An exception if it could not be reached."""
    was_reported: bool = False


@final
class Roster:
    """The workers that have the driver's build. They may come and go, but not all be away for over `wait` seconds.

    A worker may register with the scheduler and yet take no calls, as behind a firewall. Dask then tries for half a
    minute, so each new worker is greeted on a thread of its own.
    """

    def __init__(self, client: Any, game: str, wait: float, clock: Callable[[], float]) -> None:
        self._client, self._game, self._wait, self._clock = client, game, wait, clock
        self._fingerprint = fingerprint(game)
        self.threads: dict[str, int] = {}
        """The threads of each worker that is admitted, by its address."""
        self.registered_threads = 0
        """Those of all workers, whether or not they have been admitted yet."""
        self._refused: dict[str, str] = {}
        self._greetings: dict[str, _Greeting] = {}
        self._looked = float("-inf")
        self._empty_since: float | None = None

    def look(self) -> None:
        """Catches up with the workers that have come and gone, unless it has just done so."""
        if self._clock() - self._looked < LOOK_EVERY:
            return
        if self._client.status != "running":
            raise Error("the scheduler has gone")
        present: dict[str, int] = self._client.nthreads()
        self.registered_threads = sum(present.values())
        self.threads = {worker: threads for worker, threads in self.threads.items() if worker in present}
        self._greetings = {worker: greeting for worker, greeting in self._greetings.items() if worker in present}
        new = present.keys() - self.threads.keys() - self._refused.keys() - self._greetings.keys()
        for worker in new:
            self._greetings[worker] = _Greeting(self._clock(), self._greet(worker))
        if new and not self.threads:
            # There is nothing else to do, and most workers answer at once.
            futures.wait([self._greetings[worker].refusal for worker in new], timeout=LOOK_EVERY)
        for worker in list(self._greetings):
            self._follow_up(worker, present[worker])
        if present and all(worker in self._refused for worker in present):
            raise Error(f"every worker was refused: {self._refused[next(iter(present))]}")
        self._looked = self._clock()
        self._check_absence()

    def _greet(self, worker: str) -> "futures.Future[str | None]":
        refusal: futures.Future[str | None] = futures.Future()

        def ask() -> None:
            try:
                refusal.set_result(self._refusal(worker))
            except Exception as cause:  # noqa: BLE001 - the future keeps it.
                refusal.set_exception(cause)

        # An executor's threads would keep the program from ending.
        threading.Thread(target=ask, daemon=True).start()
        return refusal

    def _refusal(self, worker: str) -> str | None:
        """Why `worker` cannot be used, if it cannot. Raises `OSError` if it cannot be reached."""

        def call(function: Callable[[str], object], argument: str) -> object:
            answer = self._client.run(function, argument, workers=[worker], on_error="return")[worker]
            if isinstance(answer, OSError):
                raise answer
            return answer

        # The function is the standard library's, so even a worker without claimeven can say what it lacks.
        version = call(pkgutil.resolve_name, "claimeven:__version__")
        if version != _native.VERSION:
            has = f"claimeven {version}" if isinstance(version, str) else f"no claimeven that works ({version})"
            return f"worker {worker} has {has}, and the driver {_native.VERSION}"
        found = call(fingerprint, self._game)
        if found != self._fingerprint:
            return (
                f"worker {worker} has another build of claimeven {version}, whose tables may differ (its fingerprint: "
                f"{found}; the driver's: {self._fingerprint}): install the same build everywhere"
            )
        return None

    def _follow_up(self, worker: str, threads: int) -> None:
        """Admits or refuses a worker that has answered. One that could not be reached is asked again."""
        greeting = self._greetings[worker]
        if greeting.refusal.done() and greeting.refusal.exception() is not None:
            greeting.refusal = self._greet(worker)
        elif greeting.refusal.done():
            del self._greetings[worker]
            if refusal := greeting.refusal.result():
                self._refused[worker] = refusal
                _note(f"refused: {refusal}")
            else:
                self.threads[worker] = threads
            return
        if not greeting.was_reported and self._clock() - greeting.since >= _ANSWER_WITHIN:
            greeting.was_reported = True
            _note(f"worker {worker} has registered but takes no calls: check its --host, and any firewall")

    def _check_absence(self) -> None:
        """Fails once there has been no worker for too long."""
        if self.threads:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = self._looked
            if not self._greetings:
                _note(f"waiting up to {self._wait:g} s for a worker")
        elif self._greetings:
            if self._looked - self._empty_since >= max(self._wait, _ANSWER_WITHIN):
                raise Error(f"no worker has answered: the scheduler cannot call {', '.join(self._greetings)}")
        elif self._looked - self._empty_since >= self._wait:
            raise Error(f"there has been no worker for {self._wait:g} s: start one, or allow more time with --wait")


def _note(message: str) -> None:
    print(f"note: {message}", file=sys.stderr)
