"""The user's own functions, as players and as heuristics."""

import json
import math
import sys
from collections.abc import Callable
from typing import Any

from . import _native
from ._errors import OptionsError
from ._players import Function, Player
from ._position import Position, whole_number

_HIGHEST = 900_000_000
"""The limit of a heuristic's value, which keeps it below that of a real win."""


def _call(function: Function, position: Position, request: str) -> object:
    """What the function returns. An exception gets a note that says where it was raised."""
    try:
        return function(position)
    except Exception as error:
        if sys.version_info >= (3, 11):
            error.add_note(f"{request} {position!r}")
        raise


def heuristic(function: Function) -> Callable[[_native.Position], str]:
    """Answers a native search's questions with the values of `function`."""

    def answer(inner: _native.Position) -> str:
        position = Position._of(inner)
        value = _call(function, position, "The heuristic was asked for the value of")
        number = math.copysign(_HIGHEST, value) if isinstance(value, float) and math.isinf(value) else value
        whole = whole_number(number)
        if whole is None:
            remedy = ": multiply fractions by 1000, say, and round them" if hasattr(value, "__float__") else ""
            raise OptionsError(
                f"a heuristic must return a whole number, not {value!r} as it did for {position!r}{remedy}"
            )
        return str(max(-_HIGHEST, min(_HIGHEST, whole)))

    return answer


def _choice(move: Any, zero_based: bool) -> dict[str, str]:
    """The name of a player's move, or why it has none."""
    number = int(move) if isinstance(move, str) and move.isdecimal() else whole_number(move)
    if number is not None:
        return {"Ok": str(number + 1 if zero_based else number)}
    if zero_based:
        return {"Err": f"{move!r} is not a number, which zero_based needs"}
    return {"Ok": str(move)}


def player(function: Function, zero_based: bool, *, may_resign: bool) -> Callable[[_native.Position], str]:
    """Answers a native referee's questions with the moves of `function`. A `Player` always counts from 1."""
    own = function if isinstance(function, Player) else None
    earlier = own.unproven_moves if own else 0

    def answer(inner: _native.Position) -> str:
        move = _call(function, Position._of(inner), "The player was asked for a move in")
        choice = {"Ok": None} if move is None and may_resign else _choice(move, zero_based and own is None)
        return json.dumps({"choice": choice, "unproven_moves": own.unproven_moves - earlier if own else 0})

    return answer
