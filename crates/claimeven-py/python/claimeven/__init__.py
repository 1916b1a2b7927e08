"""A perfect oracle for Connect Four on any board, PopOut, 3D Connect Four, Kalah and Nim.

>>> import claimeven
>>> claimeven.solve("4151").score
18
>>> claimeven.best_move("-", game="nim")
'1:2'

Moves are strings, as the command line writes them, and columns count from 1. The modules `claimeven.kaggle`,
`claimeven.pettingzoo` and `claimeven.openspiel` speak those tools' observations and actions instead, and
`claimeven.gymnasium` has an environment.
"""

from ._arrays import ILLEGAL, UNPROVEN, Targets
from ._counting import Count, count_positions
from ._errors import ContradictionError, Error, FileError, OptionsError, PositionError, RulesError, Stopped
from ._grading import Failure, Grade, Rates, grade
from ._matches import Game, MatchResult, Rating, Standing, match
from ._native import VERSION as _VERSION
from ._players import Player, PlayerLike
from ._position import Position, PositionLike
from ._practice import Lesson, Puzzle, Reminder, Repertoire, course, puzzles, repertoire
from ._proofs import Book, BookEntry, Theorem, Verification, certify, check_certificate
from ._records import Sentence
from ._results import Analysis, Chances, MoveValue, Solution, Value
from ._reviews import Judgement, Mistake, Rationale, Review, Summary
from ._sampling import Samples, sample, sample_batches
from ._search import SearchResult, Tree, TreeNode, search
from ._solver import Solver, analyze, best_move, label, reasons, review, solve, summary, why

__version__: str = _VERSION

__all__ = [
    "ILLEGAL",
    "UNPROVEN",
    "Analysis",
    "Book",
    "BookEntry",
    "Chances",
    "ContradictionError",
    "Count",
    "Error",
    "Failure",
    "FileError",
    "Game",
    "Grade",
    "Judgement",
    "Lesson",
    "MatchResult",
    "Mistake",
    "MoveValue",
    "OptionsError",
    "Player",
    "PlayerLike",
    "Position",
    "PositionError",
    "PositionLike",
    "Puzzle",
    "Rates",
    "Rating",
    "Rationale",
    "Reminder",
    "Repertoire",
    "Review",
    "RulesError",
    "Samples",
    "SearchResult",
    "Sentence",
    "Solution",
    "Solver",
    "Standing",
    "Stopped",
    "Summary",
    "Targets",
    "Theorem",
    "Tree",
    "TreeNode",
    "Value",
    "Verification",
    "analyze",
    "best_move",
    "certify",
    "check_certificate",
    "count_positions",
    "course",
    "grade",
    "label",
    "match",
    "puzzles",
    "reasons",
    "repertoire",
    "review",
    "sample",
    "sample_batches",
    "search",
    "solve",
    "summary",
    "why",
]
