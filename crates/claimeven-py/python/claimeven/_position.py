"""Positions."""

from __future__ import annotations

import json
import math
import operator
from collections.abc import Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._errors import OptionsError, PositionError

Side: TypeAlias = Literal["first", "second"]


class Position:
    """A legal position with its rules and history. It is immutable, hashable and picklable.

    `source` is text in any form that the command line reads, a list of moves, a mapping such as Kaggle's
    observation, or a Connect Four board as rows from the top, with 0 for empty, 1 for the first player and 2 or -1 for
    the second. `game` is as for `--game`; by default it is the one that `source` names, or else Connect Four, of the
    size of the rows if those are given. With `game`, it can also be any array that `to_array` gives. Those of Kalah and
    PopOut do not show whose turn it is, and need `to_move`.

    >>> Position("4151").play(3).legal_moves
    ('1', '2', '3', '4', '5', '6', '7')
    """

    __slots__ = ("_inner",)
    _inner: _native.Position

    def __init__(
        self,
        source: PositionLike = "-",
        game: str | None = None,
        *,
        zero_based: bool = False,
        to_move: Side | SupportsIndex | None = None,
    ) -> None:
        if to_move is None and isinstance(source, str):
            self._inner = _native.Position(game or None, source, zero_based)
        elif to_move is not None or _is_other_board(source, game):
            self._inner = _of_board(source, game, to_move)
        elif isinstance(source, np.ndarray) and (plain := _plain_board(source, game)) is not None:
            self._inner = plain
        elif isinstance(source, Position):
            wanted = source.game if game in (None, source.game) else _native.Position(game, "-", False).game()
            if wanted != source.game:
                raise PositionError(f"the position is from {source.game}, not {wanted}")
            self._inner = source._inner
        elif (move := _lone_move(source)) is not None:
            # Written as text, a single move of two digits would be read as two moves.
            self._inner = _native.Position(game or "connect4", "-", False).play(str(move + int(zero_based)))
        else:
            text, own_game = _spell(source)
            self._inner = _native.Position(game or own_game, text, zero_based)

    @classmethod
    def _of(cls, inner: _native.Position) -> Position:
        position = cls.__new__(cls)
        position._inner = inner
        return position

    @property
    def game(self) -> str:
        """The rules in full, as in `connect4:7x6`."""
        return self._inner.game()

    @property
    def history(self) -> tuple[str, ...]:
        """The moves played so far."""
        return tuple(self._inner.history())

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """The moves that can be played. A finished game has none."""
        return tuple(self._inner.legal_moves())

    @property
    def all_moves(self) -> tuple[str, ...]:
        """Every move that a game of these rules may have, in the order of the columns of `label` and `sample`."""
        return tuple(self._inner.all_moves())

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self._inner.status()[0]

    @property
    def to_move(self) -> Side | None:
        """Whose turn it is, unless the game is over."""
        is_over, side = self._inner.status()
        return None if is_over else cast(Side, side)

    @property
    def mover_mark(self) -> str | None:
        """How the side to move was marked on the board that was read, where who began was assumed or was not red."""
        return self._inner.mover_mark()

    @property
    def winner(self) -> Side | None:
        """Who has won, if anybody has."""
        is_over, side = self._inner.status()
        return cast(Side | None, side) if is_over else None

    @property
    def layout(self) -> dict[str, Any]:
        """What is on the board: `columns` or `pegs` from the bottom, `pits` and `stores`, or `heaps`."""
        return cast(dict[str, Any], json.loads(self._inner.layout()))

    @property
    def key(self) -> str:
        """Text that is equal for transpositions and mirror images, and for nothing else. It reads back as a position."""
        return self._inner.write("key")

    def to_array(self) -> NDArray[np.int8 | np.int16]:
        """The board as numbers. Cells have 0 for empty, and 1 and 2 for the players.

        Connect Four and PopOut: (rows, columns), top row first. 3D: (16 pegs, 4 levels), from a1, b1 and the bottom.
        Kalah: (2 players, their pits and then the store). Nim: (heaps).
        """
        shape, numbers = self._inner.cells()
        board = np.frombuffer(numbers, dtype=np.int16).reshape(shape)
        return board.astype(np.int16 if _has_counts(self.game) else np.int8)

    def play(self, *moves: str | SupportsIndex) -> Position:
        """The position after `moves`."""
        inner = self._inner
        for move in moves:
            number = whole_number(move)
            inner = inner.play(str(move if number is None else number))
        return self._of(inner)

    def undo(self, moves: SupportsIndex = 1) -> Position:
        """The position before the last `moves`."""
        moves = operator.index(moves)
        if not 0 <= moves <= len(self.history):
            raise PositionError(f"cannot take back {moves} of {len(self.history)} moves")
        return self._of(self._inner.truncated(len(self.history) - moves))

    def write(self, form: str) -> str:
        """The position as `moves`, `letters`, `cells`, `link`, `grid`, `fen`, `kaggle`, `uci`, `key` or `svg`."""
        return self._inner.write(form)

    def diagram(self) -> str:
        """The board as lines of text. `X` is the first player."""
        return self._inner.diagram()

    def __str__(self) -> str:
        return self._inner.text()

    def __repr__(self) -> str:
        return f"Position({str(self)!r}, game={self.game!r})"

    def _repr_svg_(self) -> str:
        return self.write("svg")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self.game, str(self)) == (other.game, str(other))

    def __hash__(self) -> int:
        return hash((self.game, str(self)))

    def __reduce__(self) -> tuple[type[Position], tuple[str, str]]:
        return Position, (str(self), self.game)


PositionLike: TypeAlias = Position | str | SupportsIndex | Mapping[str, Any] | Sequence[Any] | NDArray[Any]
"""Anything that `Position` takes."""


def whole_number(value: Any) -> int | None:
    """`value` if it is an integer of Python, NumPy or any other library, or a float with no fraction."""
    if isinstance(value, float | np.floating):
        return int(value) if float(value).is_integer() else None
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def side_number(side: object) -> int:
    """1 for the first player, and 2 for the second."""
    number = {"first": 1, "second": 2}.get(side) if isinstance(side, str) else whole_number(side)
    if number not in (1, 2):
        raise OptionsError(f"a side is 'first' or 'second', or 1 or 2, not {side!r}")
    return number


def _has_counts(game: str) -> bool:
    """Whether the boards of a game, given in full, hold numbers of seeds or matches."""
    return game.startswith(("kalah", "nim"))


def board_rows(boards: Any, start: Position, to_move: Any) -> NDArray[np.int16]:
    """A row for each of many arrays of the game that begins at `start`: its cells, and then the side to move or else 0."""
    shape, array = start.to_array().shape, _array(boards)
    size = math.prod(shape)
    if array.shape != (0,) and array.shape[1:] not in (shape, (size,)):
        raise PositionError(f"a board of {start.game} has the shape {shape}, not {array.shape[1:]}")
    if to_move is None and start.game.startswith(("kalah", "popout")):
        raise PositionError(f"a board of {start.game} does not show whose turn it is: pass to_move")
    if np.ndim(to_move) > 0 and np.shape(to_move) != (len(array),):
        raise OptionsError(f"to_move needs one side, or one for each of the {len(array)} boards")
    rows = np.zeros((len(array), size + 1), dtype=np.int16)
    rows[:, :-1] = (_counts(array) if _has_counts(start.game) else cells(array)).reshape(-1, size)
    if to_move is not None:
        rows[:, -1] = [side_number(side) for side in np.ravel(to_move).tolist()]
    return rows


def _is_other_board(source: object, game: str | None) -> bool:
    """Whether it is what `to_array` gives in a game other than Connect Four. A flat list is always one of moves."""
    is_array = isinstance(source, np.ndarray)
    if game is None or not (is_array or (isinstance(source, list | tuple) and source and isinstance(source[0], list))):
        return False
    rules = _native.Position(game, "-", False).game()
    if rules.startswith("connect4"):
        return False
    board = _array(source)
    return board.dtype.kind in "iuf" and board.ndim == (1 if rules.startswith("nim") else 2)


def _of_board(board: Any, game: str | None, to_move: object) -> _native.Position:
    if isinstance(board, str | Mapping | Position):
        raise OptionsError("to_move is for a board that is an array")
    start = Position("-", game) if game else Position(np.zeros_like(_array(board)))
    *numbers, mover = board_rows([board], start, to_move)[0]
    return _native.Position.of_cells(start.game, np.array(numbers).tobytes(), int(mover))


def _plain_board(array: NDArray[Any], game: str | None) -> _native.Position | None:
    """The position of a Connect Four board that holds only 0, 1 and 2. That needs none of the guesses that text does."""
    if array.ndim != 2 or array.dtype.kind not in "iu":
        return None
    return _native.Position.of_rows(game or f"connect4:{array.shape[1]}x{array.shape[0]}", array.tolist())


def _lone_move(source: object) -> int | None:
    """The number in a list of one move."""
    is_list = isinstance(source, list | tuple) or (isinstance(source, np.ndarray) and source.ndim == 1)
    moves = cast(Sequence[object], source)
    return whole_number(moves[0]) if is_list and len(moves) == 1 else None


def _array(boards: Any) -> NDArray[Any]:
    try:
        return np.asarray(boards)
    except ValueError:
        raise PositionError("the rows differ in length") from None


def _counts(array: NDArray[Any]) -> NDArray[Any]:
    """An array that holds only numbers of seeds or matches."""
    if array.dtype.kind not in "iuf" or not ((array >= 0) & (array < 2**15) & (array == np.floor(array))).all():
        raise PositionError("seeds and matches are counted in whole numbers, from 0 to 32767")
    return array


def cells(boards: Any) -> NDArray[np.uint8]:
    """`boards` with 0 for empty, 1 for the first player and 2 for the second."""
    array = _array(boards)
    allowed = np.isin(array, (-1, 0, 1, 2))
    if not allowed.all():
        place = tuple(int(index) for index in np.argwhere(~allowed)[0])
        raise PositionError(f"the cell at {place} is {array[place]}: write 0 for empty, 1, and 2 or -1 for the players")
    return np.where(array == -1, 2, array).astype(np.uint8)


def _spell(source: object) -> tuple[str, str | None]:
    """The text of a position, and the game that its shape suggests."""
    if isinstance(source, int | np.integer) or (isinstance(source, np.ndarray) and source.ndim == 0):
        return str(source), None
    if isinstance(source, Mapping):
        return _json({str(name): value for name, value in source.items()}), None
    if isinstance(source, bytes) or not isinstance(source, Sequence | np.ndarray):
        raise TypeError(f"a position is text, a list of moves or a board, not {type(source).__name__}")
    rows = source.tolist() if isinstance(source, np.ndarray) else source
    if len(rows) == 0 or not isinstance(rows[0], list | tuple | np.ndarray):
        return ",".join(str(move if (number := whole_number(move)) is None else number) for move in rows), None
    if np.ndim(rows[0]) != 1:
        raise PositionError(f"a board has rows and columns, not {1 + np.ndim(rows[0])} dimensions")
    return _json({"board": rows}), f"connect4:{len(rows[0])}x{len(rows)}"


def _json(fields: dict[str, Any]) -> str:
    """Arrays become lists, and anything else that JSON lacks becomes its text."""
    return json.dumps(fields, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value))
