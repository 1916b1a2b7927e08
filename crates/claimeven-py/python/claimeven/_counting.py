"""Counts every position of a game."""

import json
from dataclasses import dataclass
from typing import SupportsIndex

from . import _native
from ._solver import Memory, size_text
from ._tasks import finish


@dataclass(frozen=True, kw_only=True)
class Count:
    """The positions of a whole game. Finished ones count, and so does each of two mirror images."""

    total: int
    by_ply: tuple[int, ...]
    """Those after 0, 1, 2... moves."""
    won_by_ply: tuple[int, ...]
    """Those of each ply in which the last move made a line."""
    first_wins: int
    second_wins: int
    draws: int
    """The full boards with no line."""


def count_positions(
    game: str = "connect4",
    *,
    threads: SupportsIndex | None = None,
    memory: Memory = None,
    time: float | None = None,
) -> Count:
    """The exact number of positions of Connect Four on any board, as `perft --distinct` gives it.

    `memory` defaults to 4 GiB. A board that needs more raises `OptionsError`, and running out of `time` raises `Stopped`.
    """
    record = json.loads(finish(_native.count_positions(game, threads, size_text(memory), time)))
    for name in ("by_ply", "won_by_ply"):
        record[name] = tuple(record[name])
    return Count(**record)
