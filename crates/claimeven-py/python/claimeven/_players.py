"""Opponents."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable
from typing import Any, SupportsIndex, TypeAlias, cast

from . import _native
from ._position import Position, PositionLike
from ._progress import watching
from ._solver import Solver, solver_for
from ._tasks import finish

Function: TypeAlias = Callable[[Position], Any]
PlayerLike: TypeAlias = str | SupportsIndex | Function
"""A name as for the `match` command, such as `"perfect"`, `"alpha-beta:depth=6"` or `"ugi:./my-engine"`; a level from 1 to
10; a `Player`; or any function from a position to a move."""


def name_or_function(player: PlayerLike) -> str | Function:
    """A level becomes its name."""
    if isinstance(player, str) or callable(player):
        return player
    if isinstance(player, SupportsIndex):
        return f"level:{operator.index(player)}"
    raise TypeError(f"a player is a name such as 'level:6', a level or a function, not {type(player).__name__}")


class Player:
    """An opponent for one game. Call it with a position for its move, or None if it resigns.

    `strategy` is any `PlayerLike`. The same `seed` gives the same moves, unless `time`, in seconds a move, cuts a search
    short. A pickled copy goes on as the original would, so give each worker's copy a seed of its own with `new_game`.

    >>> Player(3)("414141")
    '4'
    """

    def __init__(
        self,
        strategy: PlayerLike = "perfect",
        game: str | Solver = "connect4",
        *,
        seed: SupportsIndex = 0,
        time: float | None = None,
    ) -> None:
        self._strategy, self._solver, self._time = name_or_function(strategy), solver_for(game), time
        self._seed, self._turns, self._unproven_moves = operator.index(seed) % 2**64, 0, 0
        self._seat()

    def _seat(self) -> None:
        name = self._strategy
        self._chooser = (
            _native.Agent(self._solver._engine, name, self._seed, self._turns) if isinstance(name, str) else name
        )

    def __call__(self, position: PositionLike) -> str | None:
        position = Position(position, self._solver.game)
        if not isinstance(self._chooser, _native.Agent):
            chosen = self._chooser(position)
            return None if chosen is None else position.play(chosen).history[-1]
        task = self._chooser.choose(position._inner, self._time)
        move, unproven = json.loads(
            finish(task, progress=watching(self._time) if self._strategy == "perfect" else None)
        )
        self._turns, self._unproven_moves = self._turns + 1, self._unproven_moves + unproven
        return cast(str | None, move)

    def new_game(self, seed: SupportsIndex) -> None:
        """From now on it plays as a new player with this `seed` would. A `ugi:` engine is told that a game begins."""
        self._seed, self._turns = operator.index(seed) % 2**64, 0
        if isinstance(self._chooser, _native.Agent | Player):
            self._chooser.new_game(self._seed)

    @property
    def unproven_moves(self) -> int:
        """How many of its moves a perfect player or level 10 chose by an estimate, for want of time to prove them."""
        return self._chooser.unproven_moves if isinstance(self._chooser, Player) else self._unproven_moves

    def __repr__(self) -> str:
        return f"Player({self._strategy!r}, game={self._solver.game!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_chooser"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._seat()


class Players:
    """One strategy for whatever game comes up. It never resigns, since other tools have no such move."""

    def __init__(self, strategy: PlayerLike, seed: SupportsIndex, time: float | None) -> None:
        self._settings = name_or_function(strategy), seed, time
        self._players: dict[str, Player] = {}

    def move(self, position: Position) -> str:
        if position.game not in self._players:
            strategy, seed, time = self._settings
            self._players[position.game] = Player(strategy, position.game, seed=seed, time=time)
        return self._players[position.game](position) or position.legal_moves[0]
