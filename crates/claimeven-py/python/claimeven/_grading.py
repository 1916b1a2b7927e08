"""Marks a player against perfect play."""

import json
import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import SupportsIndex, cast

from . import _callbacks, _native
from ._errors import OptionsError, in_python_terms
from ._notebook import Html, percent, table
from ._players import PlayerLike, name_or_function
from ._position import Position, PositionLike, whole_number
from ._results import filled
from ._solver import Path, Solver, solver_for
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
        with in_python_terms():
            _native.save_failures(path, lines, force)

    def _repr_html_(self) -> Html:
        phases = {"Opening": self.opening, "Middle": self.middle, "End": self.end, "All": self.all}
        rows = (
            (name, it.positions, percent(it.perfect, it.perfect_interval), percent(it.good, it.good_interval))
            + (percent(it.random_perfect), percent(it.random_good))
            for name, it in phases.items()
        )
        return table(("Phase", "Positions", "Perfect", "Good", "Random: perfect", "Random: good"), rows)


def grade(
    player: PlayerLike,
    game: str | Solver = "connect4",
    *,
    positions: SupportsIndex | Iterable[PositionLike] = 300,
    zero_based: bool = False,
    seed: SupportsIndex = 0,
    time: float | None = None,
) -> Grade:
    """Marks any player, as the `grade` command does.

    `positions` is a number of seeded ones, a third in each phase, or your own. With `zero_based`, a function returns
    columns or pits that count from 0. An illegal move counts against it, and the run goes on. An exception stops the
    run and reaches the caller. `time` limits each move of a player that is named.
    """
    player = name_or_function(player)
    solver = solver_for(game)
    if isinstance(positions, str):
        raise TypeError("the positions must be a number or a list: put a single position in a list")
    count, own = whole_number(positions), None
    if count is None:
        count, own = 0, [Position(position, solver.game)._inner for position in cast(Iterable[PositionLike], positions)]
    elif count < 1:
        raise OptionsError("there must be at least 1 position")

    if isinstance(player, str):
        found = finish(_native.grade(solver._engine, player, count, own, operator.index(seed) % 2**64, time))
    else:
        answer = _callbacks.player(player, zero_based, may_resign=False)
        task = _native.grade(solver._engine, None, count, own, operator.index(seed) % 2**64, None)
        found = finish(task, lambda turn: answer(turn[1]))
    marks, attempts = json.loads(found)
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
