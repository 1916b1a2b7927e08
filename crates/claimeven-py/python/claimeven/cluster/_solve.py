"""Hands out the jobs of a proof until it is done."""

import json
import time
from collections.abc import Callable
from typing import Any

from .. import _native
from ._pool import Pool

_SHOW_EVERY = 0.5


def run(proof: _native.Proof, pool: Pool, seconds: float | None, show: Callable[[str], None] | None) -> None:
    """Keeps a job on each seat that has one worth doing. Jobs that turn out not to be needed run to their budget."""
    running: dict[Any, tuple[tuple[str, int], str]] = {}
    last: dict[str, str] = {}
    start = shown = time.monotonic()
    earlier_nodes = json.loads(proof.tally())["nodes"]
    freed: list[tuple[str, int]] = []
    while not proof.is_done() and (seconds is None or time.monotonic() - start < seconds):
        busy = {seat for seat, _ in running.values()}
        # The worker that has just split a job holds its work, so it chooses first.
        for seat in sorted((seat for seat in pool.seats() if seat not in busy), key=lambda seat: seat not in freed):
            job = proof.next_job(last.get(seat[0]))
            if job is None:
                break
            running[pool.submit(f"[{job}]", seat[0])] = seat, job
        freed = []
        for future in [] if proof.is_done() else pool.finished(running):
            seat, job = running.pop(future)
            if pool.is_astray(future):
                proof.release(job)
            else:
                proof.record(job, json.dumps(json.loads(future.result())[0]))
                last[seat[0]] = job
                freed.append(seat)
        if show and time.monotonic() - shown >= _SHOW_EVERY:
            shown, tally, (lower, upper) = time.monotonic(), json.loads(proof.tally()), proof.bounds()
            rate = (tally["nodes"] - earlier_nodes) / (shown - start) / 1e6
            jobs = f"{tally['proven']:,} jobs proven and {tally['open']:,} open"
            show(f"score {lower} to {upper}, {jobs}, {len(running)} running, {rate:.1f}M nodes/s")
