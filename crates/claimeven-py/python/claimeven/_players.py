"""Opponents."""

import json
import operator
from typing import SupportsIndex, cast

from . import _native
from ._position import Position, PositionLike
from ._progress import watching
from ._solver import Solver, shared
from ._tasks import finish


class Player:
    """An opponent for one game. Call it with a position for its move, or None if it resigns.

    `strategy` is as for the `match` command: `"perfect"`, `"random"`, `"level:7"` or `"alpha-beta:depth=6"`. A number is
    a level from 1 to 10. The same `seed` gives the same moves, unless `time`, in seconds a move, cuts a search short.

    >>> Player(3)("414141")
    '4'
    """

    def __init__(
        self,
        strategy: str | SupportsIndex = "perfect",
        game: str | Solver = "connect4",
        *,
        seed: SupportsIndex = 0,
        time: float | None = None,
    ) -> None:
        solver = game if isinstance(game, Solver) else shared(Position("-", game).game)
        self._game, self._time, self._unproven_moves = solver.game, time, 0
        self._strategy = strategy if isinstance(strategy, str) else f"level:{operator.index(strategy)}"
        self._agent = _native.Agent(solver._engine, self._strategy, operator.index(seed) % 2**64)

    def __call__(self, position: PositionLike) -> str | None:
        task = self._agent.choose(Position(position, self._game)._inner, self._time)
        move, self._unproven_moves = json.loads(
            finish(task, progress=watching(self._time) if self._strategy == "perfect" else None)
        )
        return cast(str | None, move)

    @property
    def unproven_moves(self) -> int:
        """How many of its moves a perfect player or level 10 chose by an estimate, for want of time to prove them."""
        return self._unproven_moves

    def __repr__(self) -> str:
        return f"Player({self._strategy!r}, game={self._game!r})"


class Players:
    """One strategy for whatever game comes up. It never resigns, since other tools have no such move."""

    def __init__(self, strategy: str | SupportsIndex, seed: SupportsIndex, time: float | None) -> None:
        self._settings = strategy, seed, time
        self._players: dict[str, Player] = {}

    def move(self, position: Position) -> str:
        if position.game not in self._players:
            strategy, seed, time = self._settings
            self._players[position.game] = Player(strategy, position.game, seed=seed, time=time)
        return self._players[position.game](position) or position.legal_moves[0]
