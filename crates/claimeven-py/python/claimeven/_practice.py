"""What there is to practise: puzzles, an opening to remember, and the course."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable
from typing import SupportsIndex

from . import _native
from ._errors import OptionsError
from ._notebook import Html, beside, element, percent, table
from ._position import Position, PositionLike, Side, side_number
from ._records import Record, Sentence
from ._results import Outcome
from ._solver import Played, Solver, answer, solver_for


class Puzzle(Record):
    """A position in which one move alone keeps the outcome. Only one that is made of a mistake may have others."""

    position: Position
    to_move: Side
    outcome: Outcome
    solution: tuple[str, ...]
    """Perfect play by both sides."""
    also: tuple[str, ...]
    """Other first moves that achieve as much."""
    played: str | None
    """The mistake that it is made of."""
    themes: tuple[str, ...]
    difficulty: int
    """The lowest level that solves it."""

    def _repr_html_(self) -> Html:
        task = element("p", f"The {self.to_move} player is to move and {self.outcome}.")
        solution = element("details", element("summary", "Solution"), " ".join(self.solution))
        return beside(Html(self.position.write("svg")), element("div", task, solution))


class Reminder(Record):
    """A position to remember. It stands for its mirror image too."""

    position: Position
    move: str
    number: int
    """Which of the side's moves it is."""
    outcome: Outcome
    chance: float
    """How likely a game is to get here."""
    rule: str | None
    """The idea that wins from here on, if a person can see it."""


class Gap(Record):
    """A position at which a repertoire ends early."""

    position: Position
    lost: bool
    """If not, it is too hard to prove any move."""


class Repertoire(Record):
    """A move for each position that one side can meet in its first moves."""

    side: Side
    moves: int
    entries: tuple[Reminder, ...]
    gaps: tuple[Gap, ...]

    def _repr_html_(self) -> Html:
        rows = ((it.position, it.move, percent(it.chance), it.rule) for it in self.entries)
        return table(("After", "Play", "In games", "Rule"), rows)


class Exercise(Record):
    """A position that the side to move wins."""

    position: Position
    hint: Sentence


class Lesson(Record):
    """An idea, and positions to win with it."""

    name: str
    title: Sentence
    text: Sentence
    exercises: tuple[Exercise, ...]


def puzzles(
    count: SupportsIndex | None = None,
    game: str | Solver = "connect4",
    *,
    games: Iterable[Played] | None = None,
    side: Side | None = None,
    theme: str | None = None,
    difficulty: tuple[SupportsIndex, SupportsIndex] = (1, 10),
    seed: SupportsIndex = 0,
    time: float | None = None,
) -> list[Puzzle]:
    """Makes up to `count` puzzles, 10 by default, as the `puzzles` command does. `time` limits the whole run.

    With `games` and `side`, which are as for `summary`, it makes one of each mistake, and `time` limits each search.
    """
    solver = solver_for(game)
    most = operator.index(count) if count is not None else 10 if games is None else 2**32
    if most < 1:
        raise OptionsError("the count must be at least 1")
    levels = [min(max(operator.index(level), 0), 255) for level in difficulty]
    played = None if games is None else solver._games(games, side)
    task = _native.puzzles(solver._engine, most, played, theme, levels, operator.index(seed) % 2**64, time)
    return [Puzzle(fields) for fields in answer(task, time)]


def repertoire(
    side: Side = "first",
    moves: SupportsIndex = 5,
    game: str | Solver = "connect4",
    *,
    start: PositionLike = "-",
    time: float | None = None,
) -> Repertoire:
    """What `side` has to remember for its next `moves` from `start`. Running out of `time` raises `Stopped`."""
    solver, length = solver_for(game), min(max(operator.index(moves), 0), 255)
    task = _native.repertoire(solver._engine, Position(start, solver.game)._inner, side_number(side), length, time)
    return Repertoire(answer(task, time), solver.game)


def course() -> list[Lesson]:
    """The lessons of the Learn page."""
    return [Lesson(fields) for fields in json.loads(_native.course())]
