"""PettingZoo's `connect_four_v3`: `env.step(claimeven.pettingzoo.agent(observation))`. Actions count from 0."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._errors import PositionError
from ._players import Players
from ._position import Position

__all__ = ["agent", "boards", "make_agent", "position"]

Observation: TypeAlias = Mapping[str, Any] | NDArray[Any]


def boards(planes: NDArray[Any]) -> NDArray[np.int8]:
    """Observations of the side to move, of shape (..., rows, columns, 2), as boards for `claimeven.label`.

    Plane 0 is the observer's discs, whoever moved first.
    """
    planes = np.asarray(planes)
    if planes.ndim < 3 or planes.shape[-1] != 2:
        raise PositionError(f"an observation has the shape (rows, columns, 2), not {planes.shape}")
    own, other = planes[..., 0] != 0, planes[..., 1] != 0
    is_first = own.sum(axis=(-2, -1), keepdims=True) >= other.sum(axis=(-2, -1), keepdims=True)
    return np.asarray(np.where(is_first, own + 2 * other, other + 2 * own), dtype=np.int8)


def position(observation: Observation) -> Position:
    """The position that either agent's observation shows. Bare planes are taken as those of the side to move."""
    if not isinstance(observation, Mapping):
        return Position(boards(observation))
    board = boards(observation["observation"])
    if np.any(observation["action_mask"]) or np.count_nonzero(board) % 2 == 1:
        return Position(board)
    # With equal counts an observer who has no move is the second player, unless the board is full.
    if board.all():
        with suppress(PositionError):
            return Position(board)
    return Position(-board % 3)


def make_agent(
    strategy: str | int = "perfect", *, seed: int = 0, time: float | None = None
) -> Callable[[Observation], int]:
    """An agent that plays as `claimeven.Player` does."""
    players = Players(strategy, seed, time)
    return lambda observation: int(players.move(position(observation))) - 1


agent = make_agent()
"""Plays perfectly."""
