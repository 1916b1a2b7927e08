"""The workers of a Dask cluster, as the driver sees them."""

from __future__ import annotations

import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, final

import distributed

from .. import _native
from .._errors import Error
from ._roster import LOOK_EVERY, Roster
from ._worker import Setup, stop, work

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
    """Unique to this sending, so that it can be stopped."""


@final
class Pool:
    """Sends tasks to the workers on a `Roster`, and collects what they find.

    Each task is pinned to one worker, and the pool reports it lost when that worker goes. Dask's own way of moving it,
    `allow_other_workers`, leaves it waiting for ever if no other worker is there at that moment.

    Functions go to a worker by name only. One that is sent by value, such as a lambda, travels as bytecode, and that
    crashes a worker with another version of Python.
    """

    def __init__(self, client: Any, setup: Setup, wait: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._client, self._setup = client, setup
        self._roster = Roster(client, setup.game, wait, clock)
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
        self._roster.look()
        busy = Counter(task.worker for task in self._tasks.values())
        room = [
            (place / threads, worker)
            for worker, threads in self._roster.threads.items()
            for place in range(busy[worker], threads * tasks_per_thread)
        ]
        return [worker for _, worker in sorted(room)]

    def expected_threads(self) -> int:
        """How many threads there will be once every worker has answered its greeting."""
        self._roster.look()
        return self._roster.registered_threads

    @property
    def running(self) -> int:
        """The number of tasks that are out."""
        return len(self._tasks)

    def submit(self, name: str, jobs: str, worker: str) -> Task:
        """Sends a list of jobs, as JSON, to `worker`."""
        task = Task(name, worker, uuid.uuid4().hex)
        arguments = _native.VERSION, self._setup, self._roster.threads[worker], task.ticket, jobs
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
        self._roster.look()
        if not self._tasks:
            time.sleep(LOOK_EVERY / 4)
            return []
        with suppress(distributed.TimeoutError, distributed.CancelledError):
            distributed.wait(list(self._tasks), timeout=LOOK_EVERY, return_when="FIRST_COMPLETED")
        ended: list[tuple[Task, str | None]] = []
        for future, task in list(self._tasks.items()):
            # A result stays on its worker until it is fetched, and the worker may die first.
            with suppress(distributed.TimeoutError):
                if future.done() or task.worker not in self._roster.threads:
                    ended.append((task, self._findings(future, task)))
                    del self._tasks[future]
        return ended

    def _findings(self, future: Any, task: Task) -> str | None:
        if task.worker in self._roster.threads:
            try:
                return str(future.result(timeout=_FETCH_WITHIN))
            except (distributed.CancelledError, distributed.KilledWorker):
                pass
            except (Error, distributed.TimeoutError):
                raise
            except Exception as cause:
                raise Error(f"a job failed on worker {task.worker}: {cause!r}") from cause
        future.cancel()
        self._losses[task.name] += 1
        if self._losses[task.name] > _MOST_LOSSES:
            raise Error("one worker after another died on the same job: see their logs, and try a smaller --memory")
        return None
