"""What the coach says: of a position, of a game, and of many games."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from ._notebook import Html, beside, element, graph, percent, table
from ._position import Position, Side
from ._records import Record, Sentence
from ._results import Outcome, Value

Phase: TypeAlias = Literal["opening", "middle", "end"]
Cell: TypeAlias = tuple[int, int]


class Rationale(Record):
    """Why one side wins. It prints as a few sentences."""

    winner: Side
    kind: str
    """A stable name for the idea, such as `double_threat` or `odd_threat`."""
    line: tuple[str, ...]
    """The moves that lead to `position`. The winner's are proven to keep the win."""
    position: Position
    """Where the reason can be seen."""
    finish: tuple[str, ...]
    """The moves from there that `text` speaks of."""
    cells: tuple[Cell, ...]
    """Those that decide it: a column, peg or side from 0, and a row, level or pit."""
    reasons: dict[str, Any]
    """What `reasons` says of `position`."""
    text: Sentence

    def svg(self) -> str:
        """A picture of `position`, with rings on the cells that decide it."""
        return self.position._inner.svg([(tuple(cell), sign) for cell, sign in self["marks"]])

    def __str__(self) -> str:
        return str(self.text)

    def _repr_html_(self) -> Html:
        after = element("p", f"After {' '.join(self.line)}:") if self.line else None
        return beside(Html(self.svg()), element("div", after, element("p", self.text)))


class Line(Record):
    """Moves by both sides."""

    moves: tuple[str, ...]
    proven: bool
    """Whether they are perfect play, and not a guess."""


class Point(Record):
    """A point of a game's graph."""

    advantage: float
    """From -1 to 1, for the first player. A proven win is 0.5 or more."""
    proven: bool


class Judgement(Record):
    """What one move was worth, for the player who made it. The last five fields are for turning points."""

    number: int
    player: Side
    move: str
    verdict: Literal["best", "slower", "outcome_changing"]
    proven: bool
    value: Value
    best: str
    best_value: Value
    before: Point
    after: Point
    better: Line | None
    refutation: Line | None
    why: Rationale | None
    """Why the opponent wins after the move, or else why the best move would have won."""
    why_better: Rationale | None
    """If both hold: why the best move would have won."""
    difference: Sentence | None
    """What the best move does that this one does not."""

    def _repr_html_(self) -> Html:
        title = element("b", f"Move {self.number}, by the {self.player} player: {self.move} {self.value.in_words()}.")
        better = None if self.verdict == "best" else f" {self.best} {self.best_value.in_words()}. "
        return element("div", element("p", title, better, self.difference), self.why and self.why._repr_html_())


class Decision(Record):
    """The result that a game is proven to have from some move on."""

    winner: Side | None
    cause: Literal["mistake", "start", "unknown"]


class Review(Record):
    """A game with every move judged."""

    position: Position
    complete: bool
    decided_at: int | None
    """The number of the first move from which the result is proven and never changes again."""
    decision: Decision | None
    estimated: tuple[tuple[int, int], ...]
    """The first and the last move of each stretch in which the verdicts rest on estimates."""
    turning_points: tuple[int, ...]
    """The numbers of the moves that changed the outcome."""
    moves: tuple[Judgement, ...]
    graph: tuple[Point, ...]

    def _repr_html_(self) -> Html:
        turning = [(place, it) for place, it in enumerate(self.moves, 1) if it.verdict == "outcome_changing"]
        title = "The first player's advantage, move by move"
        course = graph([point.advantage for point in self.graph], (place for place, _ in turning), title)
        top = beside(Html(self.position.write("svg")), element("div", element("p", title), course))
        return element("div", top, *(judged._repr_html_() for _, judged in turning))


class Mistake(Record):
    """A move that is proven to have changed the outcome."""

    position: Position
    """Before the move."""
    to_move: Side
    phase: Phase
    played: str
    better: str
    outcome: Outcome
    """What the better move keeps."""
    left: Outcome
    """What the move played leaves."""
    kind: str | None
    """The idea of the win that it allowed, or else of the win that it missed."""


class Habit(Mistake):
    """The latest mistake in a position that went wrong more than once."""

    times: int
    reached: int
    tried: tuple[str, ...]


class Weakness(Record):
    """The mistakes that have one idea in common."""

    kind: str
    title: Sentence
    allowed: int
    missed: int


class Stage(Record):
    """The moves in won or drawn positions in one third of the games, and how many kept that result."""

    phase: Phase
    moves: int
    kept: int


class Period(Record):
    """The moves in won or drawn positions in some consecutive games, and how many kept that result."""

    games: tuple[int, int]
    moves: int
    kept: int


class Summary(Record):
    """What many games say about a player."""

    games: int
    won: int
    drawn: int
    lost: int
    moves: int
    """Those in positions that were won or drawn."""
    kept: int
    unproven: int
    stages: tuple[Stage, ...]
    trend: tuple[Period, ...]
    direction: Literal["improving", "unclear", "declining"] | None
    repeated: tuple[Habit, ...]
    themes: tuple[Weakness, ...]
    mistakes: tuple[Mistake, ...]

    def _repr_html_(self) -> Html:
        stages = ((it.phase, it.moves, percent(it.kept / it.moves if it.moves else None)) for it in self.stages)
        themes = ((it.title, it.allowed, it.missed) for it in self.themes)
        habits = ((it.position, it.times, " ".join(it.tried), it.better) for it in self.repeated)
        return element(
            "div",
            element("p", f"Games: {self.games}. Won: {self.won}. Drawn: {self.drawn}. Lost: {self.lost}."),
            beside(
                table(("Stage", "Moves", "Kept the result"), stages),
                table(("Theme", "Allowed it", "Missed it"), themes),
                table(("Position", "Times wrong", "Played", "Better"), habits) if self.repeated else None,
            ),
        )
