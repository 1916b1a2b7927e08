"""The laboratory's algorithms."""

import json
import operator
from collections.abc import Callable, Mapping
from typing import SupportsIndex

from . import _callbacks, _native
from ._errors import OptionsError
from ._position import Position, PositionLike
from ._progress import watching
from ._results import SearchResult
from ._tasks import finish


def search(
    position: PositionLike = "-",
    game: str | None = None,
    *,
    algorithm: str = "alpha-beta",
    depth: SupportsIndex | None = None,
    eval: str | Callable[[Position], object] | None = None,
    weights: Mapping[str, SupportsIndex] | None = None,
    table: bool | None = None,
    ordering: bool | None = None,
    aids: Mapping[str, bool] | None = None,
    deepening: bool | None = None,
    guess: SupportsIndex | None = None,
    simulations: SupportsIndex | None = None,
    tree: SupportsIndex | None = None,
    seed: SupportsIndex = 0,
    memory: SupportsIndex | str | None = None,
    time: float | None = None,
) -> SearchResult:
    """Runs one textbook algorithm, as the `search` command does.

    `algorithm` is `minimax`, `alpha-beta`, `pvs`, `mtdf`, `negacstar`, `zero-window`, `mcts` or `proof-number`. Without
    `depth` it searches to the end. `table`, `ordering` and `deepening` are switches, and `aids` has the others by name,
    as in `{"symmetry": False}`. `tree` records up to that many nodes of the searched tree. A setting that the algorithm
    would ignore is refused.

    `eval` names the heuristic, and `weights` changes its weights. Or `eval` is your own: a function from an unfinished
    `Position` to a whole number, which is higher the better things stand for the side to move. An exception in it stops
    the search and reaches the caller.

    >>> search("4453", depth=2, eval=lambda position: len(position.legal_moves)).value
    7
    """
    if not (eval is None or isinstance(eval, str) or callable(eval)):
        raise TypeError(f"eval must be the name of a heuristic or a function, not {type(eval).__name__}")
    if callable(eval) and weights:
        raise OptionsError("weights are for the built-in heuristics: a function keeps its own")
    name, answer = (None, _callbacks.heuristic(eval)) if callable(eval) else (eval, None)
    counts = {"depth": depth, "simulations": simulations, "tree": tree, "seed": seed}
    for key, count in counts.items():
        if count is not None and operator.index(count) < 0:
            raise OptionsError(f"{key} cannot be negative")
    given = {"table": table, "ordering": ordering, "deepening": deepening}
    switches: dict[str, object] = {key: bool(is_on) for key, is_on in given.items() if is_on is not None}
    switches["aids"] = {aid: bool(is_on) for aid, is_on in (aids or {}).items()}
    settings = {"algorithm": algorithm, "heuristic": name, "weights": dict(weights or {}), "guess": guess}
    # NumPy's integers become Python's.
    text = json.dumps({**settings, **counts, **switches}, default=operator.index)
    size = None if memory is None else str(memory)
    task = _native.search(Position(position, game)._inner, text, answer is not None, size, time)
    record = json.loads(finish(task, answer, watching(time) if depth is None else None))
    return SearchResult(
        best=record.get("best"),
        value=record.get("value"),
        line=tuple(record.get("line", ())),
        nodes=record.get("nodes", 0),
        seconds=record.get("seconds", 0.0),
        details=record,
    )
