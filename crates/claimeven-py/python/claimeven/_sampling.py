"""Distinct, labelled, seeded positions, as arrays."""

import json
import operator
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import ILLEGAL, Targets, targets_of
from ._errors import OptionsError
from ._position import Position, whole_number
from ._progress import Progress, reporting, watching
from ._solver import Solver, shared
from ._tasks import finish

_OUTCOMES = ("win", "draw", "loss")


@dataclass(frozen=True, kw_only=True)
class Samples(Targets):
    """Positions with their `Targets`. In a game without scores, a move's score is that of its outcome: 1, 0 or -1."""

    boards: NDArray[np.int16]
    """Connect Four and PopOut: (n, rows, columns), top row first, with 1 for the first player and 2 for the second. 3D:
    (n, 16 pegs, 4 levels). Kalah: (n, 2 players, pits and then the store). Nim: (n, heaps)."""
    to_move: NDArray[np.int8]
    """1 for the first player and 2 for the second."""
    plies: NDArray[np.int16]
    """The moves played."""
    positions: NDArray[np.str_]
    """Those moves as text."""
    keys: NDArray[np.str_]
    """Each `Position.key`. No two are equal."""
    moves: tuple[str, ...]
    """The move that each column of the policies and the scores stands for."""

    def __len__(self) -> int:
        return len(self.keys)


def _board(position: Position) -> NDArray[Any]:
    layout = position.layout
    if "pegs" in layout:
        return np.array([[(None, "first", "second").index(cell) for cell in peg] for peg in layout["pegs"]])
    if "pits" in layout:
        return np.column_stack([layout["pits"], layout["stores"]])
    return np.array(layout["heaps"]) if "heaps" in layout else position.to_array()


def _samples(rows: list[Any], game: str) -> Samples:
    positions = [Position(text, game) for text, _, _ in rows]
    moves = tuple(Position("-", game)._inner.all_moves())
    scores = [[known.get(move, ILLEGAL) for move in moves] for known in (dict(scored) for _, _, scored in rows)]
    return Samples(
        **targets_of(np.array(scores, dtype=np.int16)),
        boards=np.array([_board(position) for position in positions], dtype=np.int16),
        to_move=np.array([1 if position.to_move == "first" else 2 for position in positions], dtype=np.int8),
        plies=np.array([len(position.history) for position in positions], dtype=np.int16),
        positions=np.array([text for text, _, _ in rows]),
        keys=np.array([key for _, key, _ in rows]),
        moves=moves,
    )


def _shares(outcomes: Mapping[str, SupportsIndex] | Iterable[str]) -> list[int]:
    names = [outcomes] if isinstance(outcomes, str) else outcomes
    shares = (
        {name: operator.index(it) for name, it in names.items()}
        if isinstance(names, Mapping)
        else dict.fromkeys(names, 1)
    )
    if not all(name in _OUTCOMES and 0 <= share < 2**32 for name, share in shares.items()):
        raise OptionsError(f"the outcomes are win, draw and loss, each with a share from 0 up, not {shares}")
    return [shares.get(name, 0) for name in _OUTCOMES]


def sample_batches(
    count: SupportsIndex,
    game: str | Solver = "connect4",
    *,
    plies: SupportsIndex | tuple[SupportsIndex, SupportsIndex] = (8, 20),
    play: str = "random",
    even_plies: bool = False,
    outcomes: Mapping[str, SupportsIndex] | Iterable[str] | None = None,
    weak: bool = False,
    seed: SupportsIndex = 0,
    time: float | None = None,
) -> Iterator[Samples]:
    """The positions of `sample`, up to 256 at a time, as soon as they are labelled."""
    solver = game if isinstance(game, Solver) else shared(Position("-", game).game)
    ends = [whole_number(end) for end in (plies if isinstance(plies, tuple | list) else (plies, plies))]
    match ends:
        case [int(least), int(most)] if 0 <= least <= most < 2**32:
            pass
        case _:
            raise OptionsError(f"plies must be a number or the least and the most, as in (8, 20), not {plies!r}")
    wanted, shares = operator.index(count), None if outcomes is None else _shares(outcomes)
    if not 1 <= wanted <= 2**40:
        raise OptionsError("the count must be at least 1")
    sampler = _native.Sampler(wanted, (least, most, even_plies), play, shares, weak, operator.index(seed) % 2**64)

    def batches() -> Iterator[Samples]:
        goes_on, missing = True, wanted
        while goes_on:
            goes_on, missing, rows = json.loads(finish(sampler.draw(solver._engine, time), progress=watching(time)))
            if rows:
                yield _samples(rows, solver.game)
        if missing:
            raise OptionsError(
                f"found only {wanted - missing} of the {wanted} positions at these plies and with these outcomes"
            )

    return batches()


def sample(
    count: SupportsIndex, game: str | Solver = "connect4", *, progress: Progress = False, **settings: Any
) -> Samples:
    """`count` positions that differ even as mirror images, with every move's score, as the `sample` command draws them.

    The settings are those of `sample_batches`. `plies` is the number of moves played, or the least and the most. `play` is
    `random`, `careful` or `well-played`. `even_plies` gives every ply an equal part of the count. `outcomes` gives the shares
    of outcomes for the side to move, as in `{"win": 2, "loss": 1}` or `["win", "draw", "loss"]`. A position that is not
    proven within `time` is passed over. If there are too few such positions, that is an error.

    >>> drawn = sample(6, plies=(20, 24), outcomes=["win", "draw", "loss"])
    >>> drawn.boards.shape, sorted(drawn.value.tolist())
    ((6, 6, 7), [-1, -1, 0, 0, 1, 1])
    """
    batches, done = [], 0
    with reporting(progress, operator.index(count), "positions") as report:
        for batch in sample_batches(count, game, **settings):
            batches.append(batch)
            report(done := done + len(batch))
    names = [entry.name for entry in fields(Samples) if entry.name != "moves"]
    return Samples(
        **{name: np.concatenate([getattr(it, name) for it in batches]) for name in names}, moves=batches[0].moves
    )
