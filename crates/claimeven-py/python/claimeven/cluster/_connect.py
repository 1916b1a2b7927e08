"""Reaches a Dask scheduler, or starts a cluster on this machine."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import dask
import distributed

from .._errors import Error
from ._worker import ignore_ctrl_c

_LOOPBACK = "127.0.0.1"
_NO_WEB_PAGES: dict[str, list[str]] = {
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}
"""Dask always opens a port for HTTP, which its TLS does not guard. This leaves nothing to fetch there."""


@contextmanager
def connect(scheduler: str | None, workers: int) -> Iterator[Any]:
    """A client of `scheduler`, or of a new local cluster of so many `workers`."""
    with ExitStack() as stack:
        try:
            if scheduler is None:
                stack.enter_context(dask.config.set(_NO_WEB_PAGES))
                client = stack.enter_context(distributed.Client(stack.enter_context(_local_cluster(workers))))
                client.run(ignore_ctrl_c, on_error="ignore")
            else:
                client = stack.enter_context(distributed.Client(scheduler))
        except Exception as cause:  # Dask passes on whatever went wrong in a worker.
            what = "start the local cluster" if scheduler is None else f"reach the scheduler {scheduler}"
            raise Error(f"cannot {what}: {_first_cause(cause)}") from cause
        yield client


def _local_cluster(workers: int) -> Any:
    """Whoever can connect to a cluster can run code on it, and other users of this machine can reach its loopback. So
    every connection must show a key that is made for this run. Every address is explicit: Dask's own face the world."""
    return distributed.LocalCluster(
        host=_LOOPBACK,
        security=distributed.Security.temporary(),
        scheduler_port=0,
        dashboard_address=f"{_LOOPBACK}:0",
        scheduler_kwargs={"dashboard": False},
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=0,
        silence_logs=50,
    )


def _first_cause(error: BaseException) -> str:
    """The message of `error`, and that of the exception at the bottom of its chain."""
    first = error
    while first.__cause__ is not None:
        first = first.__cause__
    return str(error) if str(first) in str(error) else f"{str(error).rstrip('.')}: {first}"
