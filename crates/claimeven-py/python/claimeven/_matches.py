"""Matches and round robins."""

import json
import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import SupportsIndex

from . import _callbacks, _native
from ._errors import OptionsError
from ._notebook import Html, beside, percent, table
from ._players import PlayerLike, name_or_function
from ._position import Position, PositionLike, Side
from ._progress import Progress, reporting, watching
from ._results import Outcome, filled
from ._solver import Solver, solver_for
from ._tasks import finish


@dataclass(frozen=True, kw_only=True)
class Game:
    """One game of a match. The side and the outcome are those of `player`."""

    player: str
    opponent: str
    position: Position
    """The whole game, its opening included."""
    side: Side
    outcome: Outcome
    ending: str
    """`played`, `resigned`, `forfeited` or `too_long`."""
    reason: str | None
    """Why a player forfeited."""


@dataclass(frozen=True, kw_only=True)
class Standing:
    """How `player` did against `opponent`. The intervals are at 95%."""

    player: str
    opponent: str
    games: int
    distinct_games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    opponent_forfeits: int
    score: float
    score_interval: tuple[float, float]
    elo: float | None
    """None where it would be infinite, here and in the interval."""
    elo_interval: tuple[float | None, float | None]
    unproven_moves: int
    opponent_unproven_moves: int


@dataclass(frozen=True, kw_only=True)
class Rating:
    """One player's rating, fitted to all the games together. The mean of all the ratings is 0."""

    player: str
    games: int
    score: float
    elo: float
    elo_interval: tuple[float, float]


@dataclass(frozen=True, kw_only=True)
class MatchResult:
    """What `match` found."""

    standings: tuple[Standing, ...]
    """One for every two players."""
    ratings: tuple[Rating, ...]
    """In the order of the players."""
    games: tuple[Game, ...] = field(repr=False)

    @property
    def score(self) -> float:
        """The first player's share of the points, from 0 to 1."""
        return self.ratings[0].score

    def _repr_html_(self) -> Html:
        ratings = (
            (it.player, f"{it.elo:+.0f} ({it.elo_interval[0]:+.0f} to {it.elo_interval[1]:+.0f})")
            for it in sorted(self.ratings, key=lambda it: -it.elo)
        )
        standings = (
            (it.player, it.opponent, it.wins, it.draws, it.losses, percent(it.score, it.score_interval))
            for it in self.standings
        )
        titles = ("Player", "Opponent", "Won", "Drawn", "Lost", "Score")
        return beside(table(("Player", "Elo"), ratings), table(titles, standings))


def _count(name: str, number: SupportsIndex, least: int, most: int) -> int:
    if not least <= operator.index(number) <= most:
        raise OptionsError(f"{name} must be from {least} to {most}")
    return operator.index(number)


def match(
    *players: PlayerLike,
    game: str | Solver = "connect4",
    games: SupportsIndex = 100,
    opening_plies: SupportsIndex | None = None,
    openings: Iterable[PositionLike] | None = None,
    zero_based: bool = False,
    seed: SupportsIndex = 0,
    time: float | None = None,
    progress: Progress = False,
    on_game: Callable[[Game], object] | None = None,
) -> MatchResult:
    """Plays every two of the `players` against each other for `games` games, as the `match` command does.

    Each is any `PlayerLike`. A function resigns by returning None,
    and forfeits a game by an illegal move. With `zero_based` it returns columns or pits that count from 0. An exception in
    it stops the match and reaches the caller, as Ctrl-C does; `on_game` has been given every game up to then. `time`
    limits each move of the players that are named.

    >>> match("level:6", lambda position: position.legal_moves[0], games=10).score
    1.0
    """
    if len(players) < 2:
        raise OptionsError("a match needs two or more players")
    entrants = [name_or_function(player) for player in players]
    if isinstance(openings, str):
        raise TypeError("the openings must be a list: put a single position in one")
    solver = solver_for(game)
    starts = [] if openings is None else [Position(opening, solver.game)._inner for opening in openings]
    if openings is not None and (not starts or opening_plies is not None):
        raise OptionsError("give either opening_plies, or a list of one or more openings")
    plies = None if opening_plies is None else _count("opening_plies", opening_plies, 0, 200)
    pairs = (_count("games", games, 1, 2**40) + 1) // 2

    names = [it if isinstance(it, str) else getattr(it, "__name__", repr(it)) for it in entrants]
    answers = {n: _callbacks.player(it, zero_based, may_resign=True) for n, it in enumerate(entrants) if callable(it)}
    played: list[Game] = []
    with reporting(progress, pairs * len(players) * (len(players) - 1), "games") as report:

        def answer(question: str | tuple[int, _native.Position]) -> str:
            if not isinstance(question, str):
                return answers[question[0]](question[1])
            (one, other), record = json.loads(question)
            position = Position(record["position"], solver.game)
            played.append(filled(Game, record, player=names[one], opponent=names[other], position=position))
            if on_game is not None:
                on_game(played[-1])
            report(len(played))
            return ""

        texts = [it if isinstance(it, str) else None for it in entrants]
        task = _native.play_matches(
            solver._engine, texts, 2 * pairs, (plies, starts), operator.index(seed) % 2**64, time
        )
        results, ratings = json.loads(finish(task, answer, watching(time) if "perfect" in entrants else None))
    return MatchResult(
        standings=tuple(filled(Standing, it, player=names[one], opponent=names[other]) for (one, other), it in results),
        ratings=tuple(filled(Rating, rating, player=name) for name, rating in zip(names, ratings, strict=True)),
        games=tuple(played),
    )
