"""Kaggle's ConnectX: `env.run([claimeven.kaggle.agent, "random"])`. Actions count from 0."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, SupportsIndex

from ._players import PlayerLike, Players
from ._position import Position

__all__ = ["agent", "make_agent", "observation", "position"]


class _Observation(dict[str, Any]):
    """Kaggle's agents read the fields of an observation both as keys and as attributes."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def position(observation: Mapping[str, Any], configuration: Mapping[str, Any] | None = None) -> Position:
    """The position that either agent's observation shows. The configuration gives `columns`, `rows` and `inarow`.

    The `mark` names the observer. Whose turn it is follows from the board.
    """
    size = {"columns": 7, "rows": 6, "inarow": 4, **(configuration or {})}
    return Position(observation, "connect4:{columns}x{rows},connect={inarow}".format_map(size))


def observation(position: Position) -> dict[str, Any]:
    """The observation of the side to move, to pass to an agent that was written for Kaggle."""
    board = position.to_array()
    return _Observation(board=board.ravel().tolist(), mark=1 + int((board > 0).sum()) % 2)


def make_agent(
    strategy: PlayerLike = "perfect", *, seed: SupportsIndex = 0, time: float | None = 1.5
) -> Callable[[Mapping[str, Any], Mapping[str, Any]], int]:
    """An agent that plays as `claimeven.Player` does. The default time keeps within ConnectX's 2 seconds."""
    return partial(_act, Players(strategy, seed, time))


def _act(players: Players, observation: Mapping[str, Any], configuration: Mapping[str, Any]) -> int:
    return int(players.move(position(observation, configuration))) - 1


agent = make_agent()
"""Plays perfectly wherever the time allows, which on the standard board is everywhere."""
