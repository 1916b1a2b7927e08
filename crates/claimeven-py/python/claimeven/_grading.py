"""Marks a player against perfect play."""

import json
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import SupportsIndex, cast

from . import _callbacks, _native
from ._errors import FileError, OptionsError
from ._position import Position, PositionLike, whole_number
from ._results import filled
from ._solver import Path, Solver, shared
from ._tasks import finish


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
    """The positions in which it gave no legal move."""
    unproven: int
    """Those left out because not every move could be proven."""
    unproven_moves: int = 0
    """The positions in which a perfect `Player` ran out of time, and chose by an estimate."""
    indifferent: int = 0
    """Those left out because every move is as good as any other."""
    random_perfect: float | None = None
    """What a random mover would expect in the marked positions."""
    random_good: float | None = None
    critical: int = 0
    """The marked positions in which some move changes the outcome. The next three are over those alone."""
    critical_good: float | None = None
    critical_good_interval: tuple[float, float] = (0.0, 1.0)
    critical_random_good: float | None = None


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

    def save_failures(self, path: Path, *, force: bool = False) -> None:
        """Writes the failed positions in a form that `claimeven analyze --input` reads.

        Without `force`, it raises `FileError` rather than replace any other kind of file, or a longer list.
        """
        lines = [
            f"{failure.position}  # played {failure.move}, best {' '.join(failure.best)}\n" for failure in self.failures
        ]
        try:
            _native.save_failures(path, lines, force)
        except FileError as error:
            error.args = (str(error).replace("with --force", "with force=True"),)
            raise


def grade(
    player: Callable[[Position], object],
    game: str | Solver = "connect4",
    *,
    positions: SupportsIndex | Iterable[PositionLike] = 300,
    zero_based: bool = False,
    seed: SupportsIndex = 0,
) -> Grade:
    """Marks any function from a position to a move, as the `grade` command does.

    `positions` is a number of seeded ones, a third in each phase, or your own. With `zero_based`, the function returns
    columns or pits that count from 0. An illegal move counts against it, and the run goes on. An exception stops the
    run and reaches the caller.
    """
    if not callable(player):
        raise TypeError(f"the player must be a function from a position to a move, not {type(player).__name__}")
    solver = game if isinstance(game, Solver) else shared(Position("-", game).game)
    if isinstance(positions, str):
        raise TypeError("the positions must be a number or a list: put a single position in a list")
    count, own = whole_number(positions), None
    if count is None:
        count, own = 0, [Position(position, solver.game)._inner for position in cast(Iterable[PositionLike], positions)]
    elif count < 1:
        raise OptionsError("there must be at least 1 position")

    answer = _callbacks.player(player, zero_based, may_resign=False)
    task = _native.grade(solver._engine, count, own, operator.index(seed) % 2**64)
    marks, attempts = json.loads(finish(task, lambda turn: answer(turn[1])))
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
    return Grade(
        **{phase: filled(Rates, marks[phase]) for phase in ("opening", "middle", "end", "all")}, failures=failures
    )
