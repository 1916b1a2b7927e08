"""The workers of a Dask cluster, as the driver sees them."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import distributed

from .. import _native
from .._errors import Error
from ._worker import Setup, VersionError, work

_LOOPBACK = "127.0.0.1"
_LOOK_EVERY = 1.0


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Any]:
    """A client of `scheduler`, or of a new local cluster. Every address is explicit: Dask's own face the world."""
    if scheduler is not None:
        try:
            client = distributed.Client(scheduler)
        except (OSError, ValueError, TypeError, RuntimeError) as cause:
            raise Error(f"cannot reach the scheduler {scheduler}: {cause}") from None
        with client:
            yield client
        return
    cluster = distributed.LocalCluster(
        host=_LOOPBACK,
        scheduler_port=0,
        dashboard_address=f"{_LOOPBACK}:0",
        worker_dashboard_address=f"{_LOOPBACK}:0",
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=0,
        silence_logs=50,
    )
    with cluster, distributed.Client(cluster) as client:
        yield client


class Pool:
    """The workers that have the driver's version. They may come and go."""

    def __init__(self, client: Any, setup: Setup) -> None:
        self._client, self._setup = client, setup
        self._threads: dict[str, int] = {}
        self._refused: dict[str, str] = {}
        self._looked = float("-inf")
        self._is_waiting = False

    def seats(self) -> list[tuple[str, int]]:
        """Each worker's address, with the number of each of its threads."""
        if time.monotonic() - self._looked >= _LOOK_EVERY:
            self._look()
        return [(worker, seat) for worker, threads in self._threads.items() for seat in range(threads)]

    def _look(self) -> None:
        if self._client.status != "running":
            raise Error("the scheduler has gone")
        present: dict[str, int] = self._client.nthreads()
        new = [worker for worker in present if worker not in self._threads and worker not in self._refused]
        # A lambda travels whole, so even a worker without claimeven can say what it lacks.
        ask = partial(self._client.run, lambda: __import__("claimeven").__version__, on_error="return")
        versions = ask(workers=new) if new else {}
        for worker in new:
            version = versions.get(worker)
            if version == _native.VERSION:
                self._threads[worker] = present[worker]
            elif isinstance(version, str | ImportError):
                has = f"claimeven {version}" if isinstance(version, str) else "no claimeven"
                self._refused[worker] = f"worker {worker} has {has}, and the driver {_native.VERSION}"
                print(f"note: refused: {self._refused[worker]}", file=sys.stderr)
        self._threads = {worker: threads for worker, threads in self._threads.items() if worker in present}
        if present and all(worker in self._refused for worker in present):
            raise Error(f"every worker was refused: {self._refused[next(iter(present))]}")
        if not present and not self._is_waiting:
            print("note: waiting for a worker", file=sys.stderr)
        self._looked, self._is_waiting = time.monotonic(), not present

    def submit(self, jobs: str, worker: str | None = None) -> Any:
        """Sends jobs to `worker`, or to any. If it dies, Dask runs them on another."""
        workers = [worker] if worker else list(self._threads)
        threads = min(self._threads[name] for name in workers)
        arguments = _native.VERSION, self._setup, threads, jobs
        return self._client.submit(work, *arguments, workers=workers, allow_other_workers=True, pure=False)

    def is_astray(self, future: Any) -> bool:
        """Whether a task was lost, or failed because Dask moved it to a refused worker. It should be sent again."""
        if future.status != "error":
            return bool(future.status == "cancelled")
        cause = future.exception()
        return isinstance(cause, VersionError | distributed.KilledWorker) or (
            bool(self._refused) and not isinstance(cause, Error)
        )

    @staticmethod
    def finished(futures: Iterable[Any]) -> list[Any]:
        """Those that are done, after waiting a moment for the first."""
        futures = list(futures)
        if not futures:
            time.sleep(_LOOK_EVERY / 4)
            return []
        with suppress(distributed.TimeoutError, distributed.CancelledError):
            distributed.wait(futures, timeout=_LOOK_EVERY, return_when="FIRST_COMPLETED")
        return [future for future in futures if future.done()]
