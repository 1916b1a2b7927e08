"""OpenSpiel's `connect_four`, `mancala` and `nim`: `state.apply_action(claimeven.openspiel.agent(state))`."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, SupportsIndex

import numpy as np

from ._errors import PositionError, RulesError
from ._players import PlayerLike, Players
from ._position import Position

__all__ = ["action", "agent", "game", "make_agent", "make_bot", "move", "position"]


def game(spiel: Any) -> str:
    """Our name for a `pyspiel.Game`, with its size and options."""
    name, settings = spiel.get_type().short_name, spiel.get_parameters()
    if name == "connect_four":
        return "connect4:{columns}x{rows},connect={x_in_row}".format_map(
            {"columns": 7, "rows": 6, "x_in_row": 4, **settings}
        )
    if name == "mancala":
        return "kalah:6x4"
    if name == "nim":
        return f"nim:{settings['pile_sizes'].replace(';', '-')},last={'loses' if settings['is_misere'] else 'wins'}"
    raise RulesError(f"unknown game '{name}': choose connect_four, mancala or nim")


def move(spiel: Any, action: SupportsIndex) -> str:
    """Our name for an action of a `pyspiel.Game`."""
    name, action = game(spiel), operator.index(action)
    if name.startswith("nim"):
        taken, heap = divmod(action, name.count("-") + 1)
        return f"{heap + 1}:{taken + 1}"
    return str(action % 7 if name.startswith("kalah") else action + 1)


def action(state: Any, name: str) -> int:
    """The action of a `pyspiel.State` that one of our moves stands for."""
    played = position(state).play(name).history[-1]
    return next(int(action) for action in state.legal_actions() if move(state.get_game(), action) == played)


def position(state: Any) -> Position:
    """The position of a `pyspiel.State`, with its history. A `connect_four` state may have been set up from a board."""
    spiel = state.get_game()
    start = Position("-", game(spiel))
    if spiel.get_type().short_name == "connect_four":
        start = _first_board(state, start)
    return start.play(*(move(spiel, action) for action in state.history()))


def _first_board(state: Any, empty: Position) -> Position:
    """The position that the history of a `connect_four` state starts from."""
    board = np.array([[".xo".index(cell) for cell in row] for row in str(state).split()])
    crosses, noughts = np.count_nonzero(board == 1), np.count_nonzero(board == 2)
    # Without OpenSpiel's strict validation, `o` may have begun. It is then our first player.
    began = int(noughts > crosses) if state.is_terminal() else (state.current_player() + crosses + noughts) % 2
    if (noughts - crosses if began else crosses - noughts) not in (0, 1):
        raise PositionError(f"no game has {crosses} discs of x and {noughts} of o with this side to move")
    for column in state.history():
        board[np.flatnonzero(board[:, column])[0], column] = 0
    if not board.any():
        return empty
    return Position({"board": -board % 3 if began else board}, empty.game)


def make_agent(
    strategy: PlayerLike = "perfect", *, seed: SupportsIndex = 0, time: float | None = None
) -> Callable[[Any], int]:
    """A function from a state to an action that plays as `claimeven.Player` does."""
    return partial(_act, Players(strategy, seed, time))


def _act(players: Players, state: Any) -> int:
    return action(state, players.move(position(state)))


def make_bot(strategy: PlayerLike = "perfect", *, seed: SupportsIndex = 0, time: float | None = None) -> Any:
    """The same as a `pyspiel.Bot`, for OpenSpiel's own tournaments."""
    import pyspiel

    act = make_agent(strategy, seed=seed, time=time)

    class Bot(pyspiel.Bot):  # type: ignore[misc]
        def step(self, state: Any) -> int:
            return act(state)

        def restart_at(self, state: Any) -> None:
            """It keeps nothing from one move to the next."""

    return Bot()


agent = make_agent()
"""Plays perfectly."""
