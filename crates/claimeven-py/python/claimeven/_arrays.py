"""Boards in the arrays that other tools' users hold, and the training targets that scores give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._errors import OptionsError, PositionError
from ._position import Position, cells

ILLEGAL = -1000
"""The score that `label` and `sample` give a move that cannot be played."""
UNPROVEN = -999
"""The score that `label` gives a move whose proof took longer than its `time`."""

_KAGGLE_FIELDS = {"board", "mark", "step", "remainingOverageTime"}
# At most this many boards are tried in search of one that shows how a tensor is laid out.
_MOST_WITNESSES = 200


@dataclass(frozen=True, kw_only=True)
class Targets:
    """What to train on, with a row for each position and a column for each move. All is for the side to move."""

    value: NDArray[np.int8]
    """The outcome of perfect play: 1 for a win, 0 for a draw and -1 for a loss."""
    policy: NDArray[np.float32]
    """Even shares for the moves with the best score. A finished game has only zeros."""
    outcome_policy: NDArray[np.float32]
    """Even shares for the moves that keep the outcome, however slowly."""
    scores: NDArray[np.int16]
    """Each move's score, or `ILLEGAL` or `UNPROVEN`. A game without scores has those of the outcomes: 1, 0 and -1."""
    legal: NDArray[np.bool_]
    """Whether each move can be played."""
    proven: NDArray[np.bool_]
    """Whether every move was proven in time. If not, the value and the policies are all 0, and mean nothing."""
    moves: tuple[str, ...]
    """The move that each column stands for."""


def targets_of(labels: NDArray[np.int16], moves: tuple[str, ...]) -> dict[str, Any]:
    """The fields of `Targets`, from rows that have the score of each of the `moves`, and then the value."""
    scores, proven = labels[:, :-1].copy(), (labels != UNPROVEN).all(axis=1)
    legal, best = scores != ILLEGAL, scores.max(axis=1, keepdims=True)

    def shares(is_chosen: NDArray[np.bool_]) -> NDArray[np.float32]:
        chosen = is_chosen & legal & proven[:, np.newaxis]
        return np.asarray(chosen / np.maximum(chosen.sum(axis=1, keepdims=True), 1), dtype=np.float32)

    policies = {"policy": shares(scores == best), "outcome_policy": shares(np.sign(scores) == np.sign(best))}
    value = np.where(proven, labels[:, -1], 0).astype(np.int8)
    return {"value": value, "scores": scores, "legal": legal, "proven": proven, "moves": moves, **policies}


def are_positions(boards: Any) -> bool:
    """Whether a list holds only text and `Position`s, which are labelled as they are, with their history."""
    is_list = isinstance(boards, list | tuple) or (isinstance(boards, np.ndarray) and boards.dtype.kind in "UO")
    return is_list and len(boards) > 0 and all(isinstance(item, str | Position) for item in boards)


def from_sides(own: NDArray[Any], other: NDArray[Any]) -> NDArray[np.int8]:
    """Boards from a plane for each side. The side with more discs began, and with as many each, `own` did."""
    planes = np.stack((own, other))
    discs = planes == 1
    if np.count_nonzero(planes) != np.count_nonzero(discs):
        raise PositionError("a plane must hold only 0 and 1")
    both = discs[0] & discs[1]
    if np.count_nonzero(both) > 0:
        raise PositionError(f"both planes have a disc at {tuple(np.argwhere(both)[0].tolist())}")
    counts = discs.sum(axis=(-2, -1), keepdims=True)
    second = np.where(counts[0] >= counts[1], discs[1], discs[0])
    boards: NDArray[np.int8] = np.add(discs[0] | discs[1], second, dtype=np.int8)
    return boards


def stacked(boards: Any) -> NDArray[Any]:
    """One array from an array, or from a list of boards, of observations or of `Position`s."""

    def board(item: Any) -> Any:
        if isinstance(item, Mapping):
            if "observation" in item and "board" not in item:
                # PettingZoo gives no actions to the agent who waits, and has that agent's discs first all the same.
                is_waiting = "action_mask" in item and not np.any(item["action_mask"])
                return np.flip(item["observation"], -1) if is_waiting else board(item["observation"])
            if "board" not in item:
                raise PositionError("an observation needs a 'board', as Kaggle's has, or an 'observation'")
            # Any field but Kaggle's may say whose turn it is.
            return board(item["board"] if item.keys() <= _KAGGLE_FIELDS else Position(item))
        return Position(item).to_array() if isinstance(item, str | Position) else item

    try:
        return np.asarray([board(item) for item in boards] if isinstance(boards, list | tuple) else boards)
    except ValueError as error:
        raise (error if isinstance(error, PositionError) else PositionError("the rows differ in length")) from None


def size_of(array: NDArray[Any]) -> tuple[int, int] | None:
    """The rows and columns that the shape of many boards shows. A flat board shows none."""
    match array.shape[1:]:
        case (3, rows, columns) if columns != 2 or (array.sum(axis=1) == 1).all():
            return rows, columns
        case (rows, columns) | (rows, columns, 2):
            return rows, columns
    return None


def is_reachable(board: NDArray[np.int8]) -> bool:
    """Whether some order of moves gives a board on which 1 began."""
    try:
        Position(board).write("moves")
    except PositionError:
        return False
    return True


def _is_egocentric(planes: NDArray[Any]) -> bool:
    """Whether OpenSpiel's planes are ordered by observer, and not by player.

    That matters only on boards where both sides have as many discs. Such a board settles the question if a game can
    reach it under one reading and not under the other.
    """
    counts = planes[:, :2].sum(axis=(2, 3))
    level = planes[(counts[:, 0] == counts[:, 1]) & (counts[:, 0] > 0)]
    for board in level[:: 1 + len(level) // _MOST_WITNESSES]:
        plain, egocentric = (is_reachable(from_sides(board[own], board[1 - own])) for own in (0, 1))
        if plain != egocentric:
            return egocentric
    if len(level) > 0:
        raise OptionsError(
            "these tensors do not show whose turn it is: pass egocentric=True if they are from egocentric_obs_tensor, "
            "or from a release of OpenSpiel without that parameter, and otherwise egocentric=False"
        )
    return False


def grids(array: NDArray[Any], rows: int, columns: int, egocentric: bool | None) -> NDArray[np.uint8]:
    """Boards of any tool as (n, rows, columns), top row first, with 1 for the first player and 2 for the second."""
    shape, area = array.shape[1:], rows * columns
    if shape == (rows, columns, 2):
        array = from_sides(array[..., 0], array[..., 1])
    elif shape in ((3, rows, columns), (3 * area,)):
        # OpenSpiel has the bottom row first. Its egocentric tensor has the observer's discs in plane 1.
        planes = array.reshape(-1, 3, rows, columns)[:, :, ::-1]
        if not (planes.sum(axis=1) == 1).all():
            raise PositionError(
                "each cell must be in exactly one of OpenSpiel's three planes, the last for empty cells"
            )
        egocentric = _is_egocentric(planes) if egocentric is None else egocentric
        array = from_sides(planes[:, int(egocentric)], planes[:, int(not egocentric)])
    elif array.shape != (0,) and shape not in ((rows, columns), (area,)):
        shapes = f"(n, {rows}, {columns}), (n, {area}), (n, {rows}, {columns}, 2), (n, 3, {rows}, {columns}) or (n, {3 * area})"
        raise PositionError(f"boards of {columns} columns and {rows} rows need the shape {shapes}, not {array.shape}")
    return cells(array).reshape(-1, rows, columns)
