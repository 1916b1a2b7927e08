"""What the solvers return. The fields are those of the command line's JSON."""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any, Literal, TypeAlias, TypeVar, cast

from ._notebook import Html, beside, element, table
from ._position import Position

Json: TypeAlias = dict[str, Any]
Outcome: TypeAlias = Literal["win", "draw", "loss", "unknown"]


@dataclass(frozen=True, kw_only=True)
class Chances:
    """How likely each outcome of perfect play is. They add up to 1."""

    win: float
    draw: float
    loss: float


@dataclass(frozen=True, kw_only=True)
class Value:
    """What is known for the side that moves. Only `chances`, `leaning` and `estimate` are guesses."""

    proven: bool
    """False if a time limit stopped the search, and in a finished game."""
    outcome: Outcome | None
    """None in a finished game: see `Position.winner`."""
    score: int | None = None
    """In Connect Four and Kalah, when proven."""
    plies: int | None = None
    """The moves by both sides to the end of a won or lost game."""
    within: int | None = None
    """In PopOut, in place of `plies`: the winner needs no more than this."""
    bounds: tuple[int, int] | None = None
    """The least and the most that the score can be, when not proven."""
    estimate: float | None = None
    """A guess, when not proven: in Kalah the margin, and elsewhere mostly the chance of a win less that of a loss."""
    chances: Chances | None = None
    """How likely each outcome is, when not proven."""
    leaning: Literal["win", "draw", "loss"] | None = None
    """Which way the chances lean, when the outcome is unknown. `draw` means that the sides stand about equal."""

    def in_words(self) -> str:
        """Such as `wins in 7 plies`."""
        if self.outcome is None:
            return "ends the game"
        if self.outcome == "unknown":
            return "is unproven" + (f", and leans to a {self.leaning}" if self.leaning else "")
        verb = {"win": "wins", "draw": "draws", "loss": "loses"}[self.outcome]
        if length := self.plies or self.within:
            return f"{verb} {'in' if self.plies else 'within'} {length} {'ply' if length == 1 else 'plies'}"
        return verb


@dataclass(frozen=True, kw_only=True)
class MoveValue(Value):
    """The value of one move, for the player who makes it."""

    move: str


@dataclass(frozen=True, kw_only=True)
class Solution(Value):
    """The value of a position."""

    position: Position
    book: bool = False
    """Whether a book had a part in what is proven about the position or its moves."""
    reason: tuple[str, ...] = ()
    """In Nim, lines of text that say why."""
    nodes: int = 0
    seconds: float = 0.0

    def _repr_html_(self) -> Html:
        return beside(Html(self.position.write("svg")), self._verdict())

    def _verdict(self) -> Html:
        if self.position.is_over:
            winner = self.position.winner
            return element("p", f"The {winner} player has won." if winner else "The game is drawn.")
        score = None if self.score is None else f" The score is {self.score}."
        mover = self.position.to_move
        if self.outcome == "unknown":
            return element("p", f"For the {mover} player, who is to move, it {self.in_words()}.")
        return element("p", f"The {mover} player, who is to move, {self.in_words()}.", score)


@dataclass(frozen=True, kw_only=True)
class Analysis(Solution):
    """The value of a position and of every move in it."""

    best: str | None
    """None in a finished game."""
    line: tuple[str, ...]
    """Perfect play from here."""
    turn: tuple[str, ...] = ()
    """The start of `line` up to where the turn passes. It has several moves where one earns another."""
    moves: dict[str, MoveValue]
    """By move, from left to right. With `best` it holds the best move alone, once the value is proven."""

    def _verdict(self) -> Html:
        rows = (
            (element("b", it.move) if it.move == self.best else it.move, it.in_words(), it.score)
            for it in self.moves.values()
        )
        line = element("p", f"Expected line: {' '.join(self.line)}") if self.line else None
        return element(
            "div", super()._verdict(), table(("Move", "Result", "Score"), rows) if self.moves else None, line
        )


_Result = TypeVar("_Result")


def filled(kind: type[_Result], record: Json, **more: Any) -> _Result:
    """A dataclass from the fields of `record` and `more`. Its `x_interval` is the record's `x_low` and `x_high`."""
    ends = (name.removesuffix("_low") for name in record if name.endswith("_low"))
    known = {**record, **{f"{name}_interval": (record[f"{name}_low"], record[f"{name}_high"]) for name in ends}, **more}
    return kind(**{entry.name: known[entry.name] for entry in fields(cast(Any, kind))})


def _value(record: Json) -> Json:
    """The fields of a `Value` that differ from their defaults."""
    plain = ("score", "plies", "within", "estimate", "leaning")
    values: Json = {name: record[name] for name in plain if name in record}
    values["proven"], values["outcome"] = record.get("proven", False), record.get("outcome")
    if bounds := record.get("bounds"):
        values["bounds"] = bounds["lower"], bounds["upper"]
    if chances := record.get("chances"):
        values["chances"] = Chances(**chances)
    return values


def value_of(record: Json) -> Value:
    return Value(**_value(record))


def _solution(record: Json, position: Position) -> Json:
    values = _value(record)
    values["position"], values["reason"] = position, tuple(record.get("reason", ()))
    values["nodes"], values["seconds"] = record.get("nodes", 0), record.get("seconds", 0.0)
    values["book"] = record.get("book", False)
    return values


def solution(record: Json, position: Position) -> Solution:
    return Solution(**_solution(record, position))


def analysis(record: Json, position: Position) -> Analysis:
    moves = {entry["move"]: MoveValue(move=entry["move"], **_value(entry)) for entry in record["moves"]}
    line, turn = tuple(record["line"]), tuple(record.get("turn", record["line"][:1]))
    return Analysis(**_solution(record, position), best=record["best"], line=line, turn=turn, moves=moves)
