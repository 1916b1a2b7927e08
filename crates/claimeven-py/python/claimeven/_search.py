"""The laboratory's algorithms."""

import json
from collections.abc import Mapping

from . import _native
from ._errors import OptionsError
from ._position import Position, PositionLike
from ._results import SearchResult


def search(
    position: PositionLike = "-",
    game: str | None = None,
    *,
    algorithm: str = "alpha-beta",
    depth: int | None = None,
    eval: str | None = None,
    weights: Mapping[str, int] | None = None,
    table: bool | None = None,
    ordering: bool | None = None,
    deepening: bool | None = None,
    guess: int | None = None,
    simulations: int | None = None,
    tree: int | None = None,
    seed: int = 0,
    time: float | None = None,
) -> SearchResult:
    """Runs one textbook algorithm, as the `search` command does.

    `algorithm` is `minimax`, `alpha-beta`, `pvs`, `mtdf`, `negacstar`, `zero-window`, `mcts` or `proof-number`. Without
    `depth` it searches to the end. `eval` names the heuristic, and `weights` changes its weights. `table`, `ordering`
    and `deepening` switch those aids on or off. `tree` records up to that many nodes of the searched tree.
    """
    counts = {"depth": depth, "simulations": simulations, "tree": tree, "seed": seed}
    for name, count in counts.items():
        if count is not None and count < 0:
            raise OptionsError(f"{name} cannot be negative")
    switches = {"table": table, "ordering": ordering, "deepening": deepening}
    settings = {"algorithm": algorithm, "heuristic": eval, "weights": dict(weights or {}), "guess": guess}
    record = json.loads(_native.search(Position(position, game)._inner, {**settings, **counts, **switches}, time))
    return SearchResult(
        best=record.get("best"),
        value=record.get("value"),
        line=tuple(record.get("line", ())),
        nodes=record.get("nodes", 0),
        seconds=record.get("seconds", 0.0),
        details=record,
    )
