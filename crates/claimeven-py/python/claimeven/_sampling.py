"""Distinct, labelled, seeded positions, as arrays."""

import json
import operator
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import Targets, targets_of
from ._errors import OptionsError
from ._position import Position, whole_number
from ._progress import Progress, reporting, watching
from ._solver import Solver, solver_for
from ._tasks import finish

_OUTCOMES = ("win", "draw", "loss")


@dataclass(frozen=True, kw_only=True)
class Samples(Targets):
    """Positions with their `Targets`."""

    boards: NDArray[np.int16]
    """Each as `Position.to_array` gives it."""
    to_move: NDArray[np.int8]
    """1 for the first player and 2 for the second."""
    plies: NDArray[np.int16]
    """The moves played."""
    positions: NDArray[np.str_]
    """Those moves as text."""
    keys: NDArray[np.str_]
    """Each `Position.key`. No two are equal."""

    def __len__(self) -> int:
        return len(self.keys)


def _samples(texts: list[list[str]], numbers: bytes, start: Position) -> Samples:
    """Each row of `numbers` has the plies, the side to move, the labels and the board."""
    rows, moves = np.frombuffer(numbers, dtype=np.int16).reshape(len(texts), -1), start.all_moves
    plies, to_move, labels, boards = np.split(rows, [1, 2, 3 + len(moves)], axis=1)
    positions, keys = zip(*texts, strict=True)
    return Samples(
        **targets_of(labels, moves),
        boards=boards.reshape(-1, *start.to_array().shape).copy(),
        to_move=to_move.ravel().astype(np.int8),
        plies=plies.ravel().copy(),
        positions=np.array(positions),
        keys=np.array(keys),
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
    move_matters: bool = False,
    weak: bool = False,
    seed: SupportsIndex = 0,
    time: float | None = None,
) -> Iterator[Samples]:
    """The positions of `sample`, up to 256 at a time, as soon as they are labelled."""
    solver = solver_for(game)
    ends = [whole_number(end) for end in (plies if isinstance(plies, tuple | list) else (plies, plies))]
    match ends:
        case [int(least), int(most)] if 0 <= least <= most < 2**32:
            pass
        case _:
            raise OptionsError(f"plies must be a number or the least and the most, as in (8, 20), not {plies!r}")
    wanted, shares = operator.index(count), None if outcomes is None else _shares(outcomes)
    if not 1 <= wanted <= 2**40:
        raise OptionsError("the count must be at least 1")
    lengths = (least, most, even_plies)
    sampler = _native.Sampler(wanted, lengths, play, shares, weak, move_matters, operator.index(seed) % 2**64)

    def batches() -> Iterator[Samples]:
        goes_on, missing = True, wanted
        while goes_on:
            text, numbers = finish(sampler.draw(solver._engine, time), progress=watching(time))
            goes_on, missing, texts = json.loads(text)
            if texts:
                yield _samples(texts, numbers, Position("-", solver.game))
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
    of outcomes for the side to move, as in `{"win": 2, "loss": 1}` or `["win", "draw", "loss"]`. `move_matters`
    passes over positions whose moves all have the same score, or with `weak` the same outcome. A position that is not
    proven within `time` is passed over too. If there are too few such positions, that is an error.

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
