"""Waits for the native work, which runs on a thread of its own."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

from . import _native


def finish(
    task: _native.Task, answer: Callable[[Any], str] | None = None, progress: Callable[[int], object] | None = None
) -> Any:
    """The result of `task`. Its questions go to `answer`, and the count of the items that it has done to `progress`.

    Both are called on this thread. Any exception, such as Ctrl-C's, stops the work and then goes on to the caller.
    """
    try:
        while True:
            question, result = task.poll()
            for notice in _native.take_notices():
                warnings.warn(notice, stacklevel=3)
            if result is not None:
                return result
            if question is not None and answer is not None:
                task.answer(answer(question))
            if progress is not None:
                progress(task.done())
    except BaseException:
        # The work may have a checkpoint to save. A second Ctrl-C ends this wait too.
        while not task.stop():
            pass
        raise


def questions(task: _native.Task) -> Iterator[Any]:
    """Yields each message that `task` sends. The task pauses until the next is asked for, and stops if none is."""
    result = None
    while result is None:
        question, result = task.poll()
        if question is not None:
            yield question
            task.answer("")
