"""PettingZoo's `connect_four_v3`: `env.step(claimeven.pettingzoo.agent(observation))`. Actions count from 0."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import from_sides, is_reachable
from ._errors import Error, OptionsError, PositionError
from ._players import PlayerLike, Players
from ._position import Position

__all__ = ["agent", "boards", "make_agent", "position"]

Observation: TypeAlias = Mapping[str, Any] | NDArray[Any]

_AGENTS = ("player_0", "player_1")


def boards(planes: NDArray[Any]) -> NDArray[np.int8]:
    """Observations of the side to move, of shape (..., rows, columns, 2), as boards with 1 for the first player.

    Plane 0 is the observer's discs, whoever moved first.
    """
    planes = np.asarray(planes)
    if planes.ndim < 3 or planes.shape[-1] != 2:
        raise PositionError(f"an observation has the shape (rows, columns, 2), not {planes.shape}")
    return from_sides(planes[..., 0], planes[..., 1])


def position(observation: Observation, agent: str | None = None) -> Position:
    """The position that either agent's observation shows. `agent` is the observer: `player_0` or `player_1`.

    An observation does not name its observer. Without `agent`, that is told from the discs and the action mask, and
    bare planes are taken as those of the side to move. Only a game that nobody has won can leave it open: after a draw
    or an illegal move, give `agent`.
    """
    if agent is not None and agent not in _AGENTS:
        raise OptionsError(f"unknown agent '{agent}': choose player_0 or player_1")
    board = boards(observation["observation"] if isinstance(observation, Mapping) else observation)
    if np.count_nonzero(board) % 2 == 1:
        return Position(board)
    # With equal counts, `board` takes the observer for the first player.
    if agent is not None:
        return Position(board if agent == _AGENTS[0] else _recoloured(board))
    is_waiting = isinstance(observation, Mapping) and not np.count_nonzero(observation["action_mask"])
    likely = _recoloured(board) if is_waiting and not board.all() else board
    # Once a game is over, each agent is selected once more, so the mask no longer tells whose turn it would be.
    return _if_possible(likely) or _if_possible(_recoloured(likely)) or Position(likely)


def _recoloured(board: NDArray[np.int8]) -> NDArray[np.int8]:
    return -board % 3


def _if_possible(board: NDArray[np.int8]) -> Position | None:
    """The position of a board with equal counts, if a game can have led to it."""
    try:
        found = Position(board)
    except Error:
        return None
    return found if not found.is_over or is_reachable(board) else None


def make_agent(
    strategy: PlayerLike = "perfect", *, seed: SupportsIndex = 0, time: float | None = None
) -> Callable[[Observation], int]:
    """An agent that plays as `claimeven.Player` does."""
    return partial(_act, Players(strategy, seed, time))


def _act(players: Players, observation: Observation) -> int:
    return int(players.move(position(observation))) - 1


agent = make_agent()
"""Plays perfectly."""
