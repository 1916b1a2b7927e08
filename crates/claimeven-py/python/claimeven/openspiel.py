"""OpenSpiel's `connect_four`, `mancala` and `nim`: `state.apply_action(claimeven.openspiel.agent(state))`."""

from collections.abc import Callable
from typing import Any

from ._errors import RulesError
from ._players import Players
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


def move(spiel: Any, action: int) -> str:
    """Our name for an action of a `pyspiel.Game`."""
    name = game(spiel)
    if name.startswith("nim"):
        taken, heap = divmod(action, name.count("-") + 1)
        return f"{heap + 1}:{taken + 1}"
    return str(action % 7 if name.startswith("kalah") else action + 1)


def action(state: Any, name: str) -> int:
    """The action of a `pyspiel.State` that one of our moves stands for."""
    played = position(state).play(name).history[-1]
    return next(int(action) for action in state.legal_actions() if move(state.get_game(), action) == played)


def position(state: Any) -> Position:
    """The position of a `pyspiel.State`, from its history."""
    spiel = state.get_game()
    return Position("-", game(spiel)).play(*(move(spiel, action) for action in state.history()))


def make_agent(strategy: str | int = "perfect", *, seed: int = 0, time: float | None = None) -> Callable[[Any], int]:
    """A function from a state to an action that plays as `claimeven.Player` does."""
    players = Players(strategy, seed, time)
    return lambda state: action(state, players.move(position(state)))


def make_bot(strategy: str | int = "perfect", *, seed: int = 0, time: float | None = None) -> Any:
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
