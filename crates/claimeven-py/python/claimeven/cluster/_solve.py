"""Hands out the jobs of a proof until it is done."""

import json
import time
from collections.abc import Callable

from .. import _native
from ._pool import Pool, Task

_SHOW_EVERY = 0.5
_LAST_WAIT = 2.0


class _Driver:
    def __init__(self, proof: _native.Proof, pool: Pool) -> None:
        self._proof, self._pool = proof, pool
        self._jobs: dict[Task, _native.Job] = {}
        self._stopped: set[Task] = set()
        self._last: dict[str, _native.Job] = {}
        self._freed: set[str] = set()

    def hand_out(self) -> None:
        """Puts a job on each thread that has one worth doing."""
        # The worker that has just split a job holds its work, so it chooses first.
        for worker in sorted(self._pool.free(), key=lambda worker: worker not in self._freed):
            job = self._proof.next_job(self._last.get(worker))
            if job is None:
                break
            self._jobs[self._pool.submit(job.question(), f"[{job.json()}]", worker)] = self._last[worker] = job
        self._freed.clear()

    def stop_unless(self, is_needed: Callable[[_native.Job], bool]) -> None:
        needless = [task for task, job in self._jobs.items() if task not in self._stopped and not is_needed(job)]
        self._pool.stop(needless)
        self._stopped.update(needless)

    def collect(self) -> None:
        """Waits a moment for jobs to end, and records them."""
        for task, findings in self._pool.finished():
            job = self._jobs.pop(task)
            self._stopped.discard(task)
            if findings is None:
                self._proof.release(job)
            else:
                self._proof.record(job, findings[1:-1])
                self._freed.add(task.worker)


def run(proof: _native.Proof, pool: Pool, seconds: float | None, show: Callable[[str], None] | None) -> None:
    """Works on `proof` until it is done or the time is up, and then stops the jobs that are still out."""
    driver, earlier_nodes = _Driver(proof, pool), json.loads(proof.tally())["nodes"]
    start = shown = time.monotonic()
    while not proof.is_done() and (seconds is None or time.monotonic() - start < seconds):
        driver.hand_out()
        driver.stop_unless(proof.is_needed)
        if not proof.is_done():
            driver.collect()
        if show and time.monotonic() - shown >= _SHOW_EVERY:
            shown, tally, (lower, upper) = time.monotonic(), json.loads(proof.tally()), proof.bounds()
            rate = (tally["nodes"] - earlier_nodes) / (shown - start) / 1e6
            jobs = f"{tally['proven']:,} jobs proven and {tally['open']:,} open"
            show(f"score {lower} to {upper}, {jobs}, {pool.running} running, {rate:.1f}M nodes/s")
    driver.stop_unless(lambda _: False)
    # Their nodes count too, but are not worth a long wait.
    deadline = time.monotonic() + _LAST_WAIT
    while pool.running and time.monotonic() < deadline:
        driver.collect()
