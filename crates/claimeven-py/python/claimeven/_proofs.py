"""Certificates and books: what has been proven, in files."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, SupportsIndex

from . import _native
from ._errors import OptionsError, in_python_terms
from ._position import Position, PositionLike, Side, side_number
from ._records import Record
from ._solver import Memory, Path, answer, size_text
from ._tasks import finish, questions


class Theorem(Record):
    """What a certificate has proven. It prints as a claim in words, with the board."""

    text: str
    lower: int | None
    """The least that the side to move scores, if that is claimed."""
    upper: int | None
    checked: int
    """The positions that the proof spells out."""

    def __str__(self) -> str:
        return self.text


def certify(
    position: PositionLike,
    path: Path,
    game: str | None = None,
    *,
    weak: bool = False,
    force: bool = False,
    memory: Memory = None,
    time: float | None = None,
) -> Theorem:
    """Solves a position, and writes a certificate of its value once the checker has accepted that.

    Without `force` it replaces no other file than a certificate of the same position. `time` is for the solve, and again
    for the proof.
    """
    inner = Position(position, game)._inner
    with in_python_terms():
        return Theorem(answer(_native.certify(inner, path, weak, force, size_text(memory), time), time))


def check_certificate(path: Path, *, memory: Memory = None) -> Theorem:
    """Checks a whole certificate, with no solver. One that is not a proof raises `ContradictionError`."""
    return Theorem(json.loads(finish(_native.check_certificate(path, size_text(memory)))))


class Verification(Record):
    """How much of a book was checked, as by `book verify`. A sound book has no `faults`."""

    entries: int
    checked: int
    checked_fully: int
    leaves: int
    resolved: int
    unchecked: int
    fault_count: int
    faults: tuple[str, ...]


@dataclass(frozen=True)
class BookEntry:
    """What a book holds of one position, for the side to move."""

    position: Position
    lower: int | None
    """The least that it scores, if that is known."""
    upper: int | None
    within: int | None
    """In a game without scores: a number of plies within which the winner wins."""
    move: str | None
    """The move of a strategy."""


class Book:
    """The book in a file. Iterate over it for its entries. `Solver(book=path)` plays from it."""

    game: str
    proven: bool
    """Whether this solver found everything in it."""
    by_ply: list[int]
    """Its positions by the moves played, or in Kalah by the seeds in the stores."""
    strategy_moves: int

    def __init__(self, path: Path) -> None:
        self._open(_native.Book(path), (Book, (path,)))

    def _open(self, inner: _native.Book, recipe: tuple[Any, ...]) -> None:
        self._inner, self._recipe = inner, recipe
        self.game, self.proven, self.by_ply, self.strategy_moves = inner.facts()

    @classmethod
    def built_in(cls, game: str = "connect4") -> Book:
        """The book that every solver of `game` uses unasked."""
        inner, book = _native.Book.built_in(game), cls.__new__(cls)
        if inner is None:
            raise OptionsError(f"there is no built-in book for {game}")
        book._open(inner, (cls.built_in, (game,)))
        return book

    @classmethod
    def build(
        cls,
        path: Path,
        game: str = "connect4",
        *,
        plies: int | None = None,
        strategy: bool = False,
        winner: Side | None = None,
        keep_above: int | None = None,
        expand_above: int | None = None,
        checkpoint: Path | None = None,
        force: bool = False,
        threads: SupportsIndex | None = None,
        memory: Memory = None,
        time: float | None = None,
    ) -> Book:
        """Builds a book as `book build` does. After Ctrl-C, or `Stopped` for want of `time`, the same call resumes."""
        if winner is not None:
            side_number(winner)
        counts = {"plies": plies, "keep_above": keep_above, "expand_above": expand_above}
        if any(count is not None and count < 0 for count in counts.values()):
            raise OptionsError("plies, keep_above and expand_above cannot be negative")
        files = {"output": path, "checkpoint": checkpoint, "force": force, "trust": False}
        settings = {"game": game, "strategy": strategy, "winner": winner, "memory": size_text(memory)}
        with in_python_terms():
            finish(_native.build_book({**settings, **counts, **files}, threads, time))
        return cls(path)

    def verify(self, sample: int | None = 100, *, seed: SupportsIndex = 0, memory: Memory = None) -> Verification:
        """Checks its entries against each other, and solves a `sample` of them afresh, or with None all its leaves."""
        task = self._inner.verify(sample, operator.index(seed) % 2**64, size_text(memory))
        return Verification(json.loads(finish(task)))

    def __iter__(self) -> Iterator[BookEntry]:
        for some in questions(self._inner.entries()):
            yield from (BookEntry(Position(text, self.game), *facts) for text, *facts in json.loads(some))

    def __len__(self) -> int:
        return sum(self.by_ply)

    def __repr__(self) -> str:
        return f"<Book of {len(self):,} positions of {self.game}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe
