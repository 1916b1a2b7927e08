"""The laboratory's algorithms."""

from __future__ import annotations

import json
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, SupportsIndex, TypeAlias

from . import _callbacks, _native
from ._errors import OptionsError
from ._notebook import Html, element, table
from ._position import Position, PositionLike, Side
from ._progress import watching
from ._records import Record
from ._solver import Memory, size_text
from ._tasks import finish

Bound: TypeAlias = Literal["exact", "lower", "upper"]


class TreeNode(Record):
    """One visit to a position. Its window and its value are for the side to move."""

    parent: int | None
    """Its parent's place among the nodes. Each pass has a root of its own."""
    move: str | None
    ply: int
    to_move: Side
    alpha: int | None
    """None if it was infinite, and `beta` likewise."""
    beta: int | None
    value: int | None
    bound: Bound
    reason: Literal["over", "horizon", "table", "rule", "cut_off"] | None
    """Why it did not search all its moves."""
    pruned: int
    """How many moves a cut-off saved."""
    visits: int | None
    """In MCTS."""
    proof_numbers: tuple[int, ...]
    """In proof-number search."""


class Tree(Record):
    """The nodes that a search visited, in the order of their visits."""

    nodes: tuple[TreeNode, ...]
    truncated: bool
    """Whether nodes were left out, the deepest first."""
    svg: str | None
    """A picture, if there are at most 2,000 nodes."""

    def _repr_svg_(self) -> str | None:
        return self.svg


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    """What a textbook algorithm found."""

    best: str | None
    value: int | None
    """The exact score if it searched to the end, and otherwise on the heuristic's scale."""
    line: tuple[str, ...]
    nodes: int
    seconds: float
    tree: Tree | None = field(repr=False)
    """If it was asked for."""
    details: dict[str, Any] = field(repr=False)
    """All of the `search` command's JSON: each move's value, the counters and the tree."""

    def _repr_html_(self) -> Html:
        facts = table(("Best", "Value", "Line", "Nodes"), [(self.best, self.value, " ".join(self.line), self.nodes)])
        picture = Html(self.tree.svg) if self.tree and self.tree.svg else None
        return element("div", facts, element("div", picture, style="overflow:auto"))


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
    memory: Memory = None,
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
    task = _native.search(Position(position, game)._inner, text, answer is not None, size_text(memory), time)
    record, picture = json.loads(finish(task, answer, watching(time) if depth is None else None))
    return SearchResult(
        best=record.get("best"),
        value=record.get("value"),
        line=tuple(record.get("line", ())),
        nodes=record.get("nodes", 0),
        seconds=record.get("seconds", 0.0),
        tree=Tree({**record["tree"], "svg": picture}) if record.get("tree") else None,
        details=record,
    )
