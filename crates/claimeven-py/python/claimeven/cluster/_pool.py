"""The workers of a Dask cluster, as the driver sees them."""

from __future__ import annotations

import pkgutil
import sys
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, final

import distributed

from .. import _native
from .._errors import Error
from ._worker import Setup, stop, work

_LOOPBACK = "127.0.0.1"
_LOOK_EVERY = 1.0
_FETCH_WITHIN = 5.0
_STOP_WITHIN = 2.0
_MOST_LOSSES = 3
"""How often the same task may be lost before it is blamed for its workers' deaths."""


@dataclass(frozen=True)
class Task:
    """A list of jobs that a worker has."""

    name: str
    """The same whenever the same work is sent again."""
    worker: str
    ticket: str
    """Of this sending alone."""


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


@final
class Pool:
    """The workers that have the driver's version. They may come and go, but not all be away for over `wait` seconds.

    Each task is pinned to one worker, and the pool reports it lost when that worker goes. Dask's own way of moving it,
    `allow_other_workers`, leaves it waiting for ever if no other worker is there at that moment.

    Functions go to a worker by name only. One that is sent by value, such as a lambda, travels as bytecode, and that
    crashes a worker with another version of Python.
    """

    def __init__(self, client: Any, setup: Setup, wait: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._client, self._setup, self._wait, self._clock = client, setup, wait, clock
        self._threads: dict[str, int] = {}
        self._refused: dict[str, str] = {}
        self._looked = float("-inf")
        self._empty_since: float | None = None
        self._tasks: dict[Any, Task] = {}
        self._losses: Counter[str] = Counter()

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *_: object) -> None:
        """Stops the tasks that are still out, as after Ctrl-C or an error. The workers may outlive the driver."""
        if self._tasks:
            self._stopping(list(self._tasks.values())).join(_STOP_WITHIN)

    def free(self, tasks_per_thread: int = 1) -> list[str]:
        """Each worker's address, once for every further task that it has room for, the least busy first."""
        self._look()
        busy = Counter(task.worker for task in self._tasks.values())
        room = [
            (place / threads, worker)
            for worker, threads in self._threads.items()
            for place in range(busy[worker], threads * tasks_per_thread)
        ]
        return [worker for _, worker in sorted(room)]

    def _look(self) -> None:
        """Catches up with the workers that have come and gone, unless it has just done so."""
        if self._clock() - self._looked < _LOOK_EVERY:
            return
        if self._client.status != "running":
            raise Error("the scheduler has gone")
        present: dict[str, int] = self._client.nthreads()
        self._threads = {worker: threads for worker, threads in self._threads.items() if worker in present}
        new = {worker: present[worker] for worker in present.keys() - self._threads.keys() - self._refused.keys()}
        if new:
            self._admit(new)
        if present and all(worker in self._refused for worker in present):
            raise Error(f"every worker was refused: {self._refused[next(iter(present))]}")
        self._looked = self._clock()
        if self._threads:
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = self._looked
            print(f"note: waiting up to {self._wait:g} s for a worker", file=sys.stderr)
        elif self._looked - self._empty_since >= self._wait:
            raise Error(f"there has been no worker for {self._wait:g} s: start one, or allow more time with --wait")

    def _admit(self, new: dict[str, int]) -> None:
        """Takes on or refuses each new worker. One that cannot be reached is asked again at the next look."""
        # The function is the standard library's, so even a worker without claimeven can say what it lacks.
        versions = self._client.run(pkgutil.resolve_name, "claimeven:__version__", workers=list(new), on_error="return")
        for worker, threads in new.items():
            version = versions.get(worker)
            if version == _native.VERSION:
                self._threads[worker] = threads
            elif isinstance(version, str | ImportError):
                has = f"claimeven {version}" if isinstance(version, str) else "no claimeven"
                self._refused[worker] = f"worker {worker} has {has}, and the driver {_native.VERSION}"
                print(f"note: refused: {self._refused[worker]}", file=sys.stderr)

    @property
    def running(self) -> int:
        """The number of tasks that are out."""
        return len(self._tasks)

    def submit(self, name: str, jobs: str, worker: str) -> Task:
        """Sends a list of jobs, as JSON, to `worker`."""
        task = Task(name, worker, uuid.uuid4().hex)
        arguments = _native.VERSION, self._setup, self._threads[worker], task.ticket, jobs
        self._tasks[self._client.submit(work, *arguments, workers=[worker], pure=False)] = task
        return task

    def stop(self, tasks: list[Task]) -> None:
        """Asks for `tasks` to end early. They are then `finished` as usual, with what they have found."""
        if tasks:
            self._stopping(tasks)

    def _stopping(self, tasks: list[Task]) -> threading.Thread:
        """Dask cannot cancel a task that is running, so this calls on its worker. That may hang if the worker has just
        died, and so is left to a thread."""

        def call() -> None:
            with suppress(OSError, RuntimeError, distributed.CancelledError):
                workers = list({task.worker for task in tasks})
                self._client.run(stop, [task.ticket for task in tasks], workers=workers, on_error="ignore")

        thread = threading.Thread(target=call, daemon=True)
        thread.start()
        return thread

    def finished(self) -> list[tuple[Task, str | None]]:
        """The tasks that have ended, after waiting a moment for the first. Each has its findings, or None if it was
        lost and should be sent again."""
        self._look()
        if not self._tasks:
            time.sleep(_LOOK_EVERY / 4)
            return []
        with suppress(distributed.TimeoutError, distributed.CancelledError):
            distributed.wait(list(self._tasks), timeout=_LOOK_EVERY, return_when="FIRST_COMPLETED")
        ended: list[tuple[Task, str | None]] = []
        for future, task in list(self._tasks.items()):
            # A result stays on its worker until it is fetched, and the worker may die first.
            with suppress(distributed.TimeoutError):
                if future.done() or task.worker not in self._threads:
                    ended.append((task, self._findings(future, task)))
                    del self._tasks[future]
        return ended

    def _findings(self, future: Any, task: Task) -> str | None:
        if task.worker in self._threads:
            with suppress(distributed.CancelledError, distributed.KilledWorker):
                return str(future.result(timeout=_FETCH_WITHIN))
        future.cancel()
        self._losses[task.name] += 1
        if self._losses[task.name] > _MOST_LOSSES:
            raise Error("one worker after another died on the same job: see their logs, and try a smaller --memory")
        return None
