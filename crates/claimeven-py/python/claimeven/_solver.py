"""The exact solver."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypeAlias, TypedDict, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _native, _results
from ._arrays import Targets
from ._errors import OptionsError, PositionError
from ._position import Position, PositionLike, Side, board_rows, side_number
from ._progress import Progress, reporting, watching
from ._results import Analysis, Solution
from ._reviews import Rationale, Review, Summary
from ._tasks import finish

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | os.PathLike[str]
Memory: TypeAlias = SupportsIndex | str | None
"""Bytes, or text such as `"4GiB"`."""
Played: TypeAlias = PositionLike | tuple[PositionLike, Side]
"""A game, or a game and the side whose moves count in it."""
Scores: TypeAlias = NDArray[np.int16]


class _Labelling(TypedDict, total=False):
    weak: bool
    to_move: Any
    egocentric: bool | None
    time: float | None
    progress: Progress


def size_text(memory: Memory) -> str | None:
    return None if memory is None else str(memory)


def answer(task: _native.Task, time: float | None) -> Any:
    return json.loads(finish(task, progress=watching(time)))


class Solver:
    """Solves the positions of one game, and remembers what it learns. Any number of threads may share it.

    The settings are those of the command line: `threads` defaults to all cores, `memory` is bytes or text such as
    `"4GiB"`, `book` is a file, and `no_book` uses no stored answers. Every `time` is in seconds. When it runs out, the
    answer holds what was proven and an estimate. The GIL is released while it works, and Ctrl-C stops it. A
    pickled copy has the same settings, and has learnt nothing yet.
    """

    def __init__(
        self,
        game: str = "connect4",
        *,
        threads: SupportsIndex | None = None,
        memory: Memory = None,
        book: Path | None = None,
        no_book: bool = False,
        cache: Path | None = None,
    ) -> None:
        # A worker process may have another working folder.
        book, cache = (
            os.path.abspath(path) if path else None for path in (book, cache or os.getenv("CLAIMEVEN_CACHE"))
        )
        self._engine = _native.Engine(game, threads, size_text(memory), book, no_book, cache)
        self._copy = partial(Solver, threads=threads, memory=memory, book=book, no_book=no_book, cache=cache)
        self._is_shared = False

    @property
    def game(self) -> str:
        """The rules in full, as in `connect4:7x6`."""
        return self._engine.game()

    def solve(self, position: PositionLike = "-", *, weak: bool = False, time: float | None = None) -> Solution:
        """The value of a position. With `weak`, only win, draw or loss."""
        return self._solve(Position(position, self.game), weak, time)

    def _solve(self, position: Position, weak: bool, time: float | None) -> Solution:
        # Easy positions are solved on this thread. With a time limit they take the usual way, which enforces it.
        if time is None and (found := self._engine.solve_at_once(position._inner, weak)):
            return _results.solution(json.loads(found), position)
        return _results.solution(answer(self._engine.solve(position._inner, weak, time), time), position)

    def analyze(
        self, position: PositionLike = "-", *, best: bool = False, weak: bool = False, time: float | None = None
    ) -> Analysis:
        """The best move with its whole turn and the expected line, and then the value of every other move.

        With `best` the other moves are left out. If `weak` is set too, the move is any that keeps the outcome.
        """
        position = Position(position, self.game)
        return _results.analysis(answer(self._engine.analyze(position._inner, best, weak, time), time), position)

    def best_move(self, position: PositionLike = "-", *, time: float | None = None) -> str | None:
        """The best move, the most central among equals, or None in a finished game. It stops once one is proven best."""
        inner = Position(position, self.game)._inner
        return cast(str | None, answer(self._engine.best_move(inner, time), time))

    def review(self, game: PositionLike, *, time: float | None = None) -> Review:
        """Every move of a game judged, with a reason at each turning point. `time` is the average for a move."""
        return Review(answer(_native.review(self._engine, Position(game, self.game)._inner, time), time))

    def why(self, position: PositionLike = "-", *, time: float | None = None) -> Rationale | None:
        """Why a position is won, by whichever side. There is none in a drawn or finished game, or if `time` runs out."""
        found = answer(_native.why(self._engine, Position(position, self.game)._inner, time), time)
        return None if found is None else Rationale(found, self.game)

    def summary(self, games: Iterable[Played], *, side: Side | None = None, time: float | None = 2) -> Summary:
        """One report on many games, of which the earliest comes first. `time` limits each search.

        Only the moves of `side` count, if it is given. A pair such as `("4453", "second")` has a side of its own.
        """
        return Summary(answer(_native.summary(self._engine, self._games(games, side), time), time))

    def _games(self, games: Iterable[Played], side: Side | None) -> list[tuple[_native.Position, int]]:
        if isinstance(games, str | Position):
            raise TypeError("the games must be a list: put a single game in one")

        def read(played: Any) -> tuple[_native.Position, int]:
            has_side = isinstance(played, tuple) and len(played) == 2 and played[1] in ("first", "second")
            moves, own = played if has_side else (played, side)
            return Position(moves, self.game)._inner, 0 if own is None else side_number(own)

        return [read(played) for played in games]

    @overload
    def label(self, boards: Any, *, targets: Literal[False] = ..., **settings: Unpack[_Labelling]) -> Scores: ...
    @overload
    def label(self, boards: Any, *, targets: Literal[True], **settings: Unpack[_Labelling]) -> Targets: ...
    def label(
        self,
        boards: Any,
        *,
        targets: bool = False,
        weak: bool = False,
        to_move: Any = None,
        egocentric: bool | None = None,
        time: float | None = None,
        progress: Progress = False,
    ) -> Scores | Targets:
        """The score of every move of many positions, found on all threads.

        `boards` is a list of text and `Position`s, or of what `Position.to_array` gives, or one array of those. Boards of
        Kalah and PopOut need `to_move`: one side, or 1 or 2 for each. Connect Four also takes these, and lists of the
        observations that they come in:

        - (n, rows * columns), as Kaggle has them: top row first, with 0 for empty, 1 for the first player and 2 or -1
          for the second.
        - (n, rows, columns, 2): PettingZoo's observations of the side to move.
        - (n, 3, rows, columns) or (n, 3 * rows * columns): OpenSpiel's observation tensors. `egocentric` says whether they
          are those of the side to move under `egocentric_obs_tensor`, or from a release without that parameter. It
          has to be given if the boards do not show it.

        The result has a column for each of `Position.all_moves`. It holds `ILLEGAL` for a move that cannot be played, and
        `UNPROVEN` where the `time` for a position ran out. With `targets` it is `Targets`, which adds values and policies.
        `progress` is True for a line on standard error, or is called with (done, n).
        """
        start, boards = Position("-", self.game), _listed(boards)
        if _arrays.are_positions(boards):
            if to_move is not None:
                raise OptionsError("to_move is for boards that are arrays")
            positions = [self._numbered(index, board) for index, board in enumerate(boards)]
            count, task = len(positions), _native.label_positions(self._engine, positions, weak, time)
        else:
            if self.game.startswith("connect4"):
                rows, columns = start.to_array().shape
                boards = _arrays.grids(_arrays.stacked(boards), rows, columns, egocentric)
            table = board_rows(boards, start, to_move)
            count, task = len(table), _native.label_boards(self._engine, table.tobytes(), table.shape[1], weak, time)
        with reporting(progress, count, "boards") as report:
            found = finish(task, progress=report)
            report(count)
        labels = np.frombuffer(found, dtype=np.int16).reshape(count, len(start.all_moves) + 1)
        return Targets(**_arrays.targets_of(labels, start.all_moves)) if targets else labels[:, :-1].copy()

    def _numbered(self, index: int, board: PositionLike) -> _native.Position:
        """The position of one of many boards. An error says which."""
        try:
            return Position(board, self.game)._inner
        except PositionError as error:
            error.args = (f"board {index}: {error}",)
            raise

    def __reduce__(self) -> tuple[Any, ...]:
        return shared if self._is_shared else self._copy, (self.game,)

    def __repr__(self) -> str:
        return f"Solver({self.game!r})"


@lru_cache(maxsize=4)
def shared(game: str) -> Solver:
    """The solver that the module's own functions use for a game given in full."""
    solver = Solver(game)
    solver._is_shared = True
    return solver


def solver_for(game: str | Solver) -> Solver:
    return game if isinstance(game, Solver) else shared(Position("-", game).game)


def _listed(boards: Any) -> Any:
    """`boards` as an array or a list."""
    if isinstance(boards, str | Position):
        raise TypeError("the boards must be a list: put a single position in one")
    if hasattr(boards, "__array__"):
        return np.asarray(boards)
    return list(boards) if isinstance(boards, Iterable) else boards


def solve(
    position: PositionLike = "-", game: str | None = None, *, weak: bool = False, time: float | None = None
) -> Solution:
    """`Solver.solve` on a solver with the default settings."""
    position = Position(position, game)
    return shared(position.game)._solve(position, weak, time)


def analyze(
    position: PositionLike = "-",
    game: str | None = None,
    *,
    best: bool = False,
    weak: bool = False,
    time: float | None = None,
) -> Analysis:
    """`Solver.analyze` on a solver with the default settings."""
    position = Position(position, game)
    return shared(position.game).analyze(position, best=best, weak=weak, time=time)


def best_move(position: PositionLike = "-", game: str | None = None, *, time: float | None = None) -> str | None:
    """`Solver.best_move` on a solver with the default settings."""
    position = Position(position, game)
    return shared(position.game).best_move(position, time=time)


def review(position: PositionLike, game: str | None = None, *, time: float | None = None) -> Review:
    """`Solver.review` on a solver with the default settings."""
    position = Position(position, game)
    return shared(position.game).review(position, time=time)


def why(position: PositionLike = "-", game: str | None = None, *, time: float | None = None) -> Rationale | None:
    """`Solver.why` on a solver with the default settings."""
    position = Position(position, game)
    return shared(position.game).why(position, time=time)


def reasons(position: PositionLike = "-", game: str | None = None) -> dict[str, Any]:
    """What shows without a search: threats, the forced line and follow-up proofs, with sentences under `text`."""
    return cast(dict[str, Any], json.loads(_native.reasons(Position(position, game)._inner)))


def summary(
    games: Iterable[Played], game: str = "connect4", *, side: Side | None = None, time: float | None = 2
) -> Summary:
    """`Solver.summary` on a solver with the default settings."""
    return solver_for(game).summary(games, side=side, time=time)


@overload
def label(
    boards: Any, game: str | None = ..., *, targets: Literal[False] = ..., **settings: Unpack[_Labelling]
) -> Scores: ...
@overload
def label(
    boards: Any, game: str | None = ..., *, targets: Literal[True], **settings: Unpack[_Labelling]
) -> Targets: ...
def label(boards: Any, game: str | None = None, **settings: Any) -> Scores | Targets:
    """`Solver.label` on a solver with the default settings.

    By default the game is that of the first position, or else Connect Four of the size that the boards' shape shows.
    """
    boards = _listed(boards)
    if game is None and _arrays.are_positions(boards):
        game = Position(boards[0]).game
    elif game is None:
        boards = _arrays.stacked(boards)
        size = _arrays.size_of(boards)
        game = "connect4:{1}x{0}".format(*size) if size else "connect4"
    return cast(Scores | Targets, solver_for(game).label(boards, **settings))
