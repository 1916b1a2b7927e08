"""Marks a player against perfect play."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path as FilePath
from typing import Any

from . import _native
from ._errors import OptionsError
from ._position import Position, PositionLike
from ._solver import Path, Solver, shared


@dataclass(frozen=True, kw_only=True)
class Rates:
    """How often a player's move was perfect, with the best value, and good, with the best outcome."""

    positions: int
    perfect: float | None
    perfect_interval: tuple[float, float]
    """With 95% confidence."""
    good: float | None
    good_interval: tuple[float, float]
    forfeits: int
    """The positions in which it raised an exception or gave no legal move."""
    unproven: int
    """Those left out because not every move could be proven."""


@dataclass(frozen=True, kw_only=True)
class Failure:
    """A position in which the move was not perfect."""

    position: Position
    move: str | None
    best: tuple[str, ...]
    good: bool
    reason: str | None
    """Why there was no legal move."""


@dataclass(frozen=True, kw_only=True)
class Grade:
    """A player's marks, by phase of the game."""

    opening: Rates
    middle: Rates
    end: Rates
    all: Rates
    failures: tuple[Failure, ...] = field(repr=False)

    def save_failures(self, path: Path) -> None:
        """Writes the failed positions in a form that `claimeven analyze --input` reads."""
        lines = (
            f"{failure.position}  # played {failure.move}, best {' '.join(failure.best)}\n" for failure in self.failures
        )
        FilePath(path).write_text("".join(lines), encoding="utf-8")


def _rates(record: dict[str, Any]) -> Rates:
    intervals = {f"{name}_interval": (record[f"{name}_low"], record[f"{name}_high"]) for name in ("perfect", "good")}
    counts = {name: record[name] for name in ("positions", "perfect", "good", "forfeits", "unproven")}
    return Rates(**{**counts, **intervals})


def grade(
    player: Callable[[Position], object],
    game: str | Solver = "connect4",
    *,
    positions: int | Iterable[PositionLike] = 300,
    zero_based: bool = False,
    seed: int = 0,
) -> Grade:
    """Marks any function from a position to a move, as the `grade` command does.

    `positions` is a number of seeded ones, a third in each phase, or your own. With `zero_based`, the function returns
    columns or pits that count from 0. An exception or an illegal move counts against it, and the run goes on.
    """
    if not callable(player):
        raise TypeError(f"the player must be a function from a position to a move, not {type(player).__name__}")
    if isinstance(positions, int) and positions < 1:
        raise OptionsError("there must be at least 1 position")
    solver = game if isinstance(game, Solver) else shared(Position("-", game).game)

    def choose(inner: _native.Position) -> str:
        move: Any = player(Position._of(inner))
        return str(int(move) + 1 if zero_based else move)

    if isinstance(positions, int):
        count, own = positions, None
    else:
        count, own = 0, [Position(position, solver.game)._inner for position in positions]
    marks, attempts = map(json.loads, _native.grade(solver._engine, choose, count, own, seed % 2**64))
    failures = tuple(
        Failure(
            position=Position(attempt["position"], solver.game),
            move=attempt["move"],
            best=tuple(attempt["best"]),
            good=attempt["good"],
            reason=attempt["reason"],
        )
        for attempt in attempts
    )
    return Grade(**{phase: _rates(marks[phase]) for phase in ("opening", "middle", "end", "all")}, failures=failures)
