"""Any game against an opponent, for Gymnasium: `gymnasium.make("claimeven/Game-v0", game="kalah", opponent="level:3")`."""

from typing import Any, Literal, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._errors import OptionsError
from ._players import Player, PlayerLike
from ._position import Position, Side, side_number
from ._solver import Solver, solver_for

__all__ = ["GameEnv"]

Observation: TypeAlias = NDArray[np.int16]
Info: TypeAlias = dict[str, Any]

_SIDES: tuple[Side, Side] = ("first", "second")
_LONGEST_EPISODE = 500
"""Only PopOut, and Nim with large heaps, can go on for so long."""


class GameEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The agent plays one side, and each step includes the opponent's answer.

    Action `n` is the move `moves[n]`. The reward is 1, 0 or -1 at the end of the game. An illegal action loses at once.
    An observation is for the agent's side. Connect Four, PopOut and 3D have the shape of `Position.to_array` and then two
    planes, the agent's first. Kalah has the agent's pits and store, and then the opponent's. Nim has its heaps.

    `info` has `action_mask`, `position` and `side`. With `values` it has `scores` too: what `label` gives for each action.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str | Solver = "connect4",
        opponent: PlayerLike = "random",
        *,
        side: Side | Literal["random"] = "random",
        opening_plies: int = 0,
        values: bool = False,
        time: float | None = None,
        render_mode: str | None = None,
    ) -> None:
        """Each game begins with `opening_plies` random moves. `time` limits each of the opponent's moves, and each `scores`."""
        if side != "random":
            side_number(side)
        if render_mode not in (None, "ansi"):
            raise OptionsError(f"the only render_mode is 'ansi', not {render_mode!r}")
        self._solver = solver_for(game)
        self._opponent = Player(opponent, self._solver, time=time)
        self._choice_of_side, self._opening_plies, self._has_values, self._time = side, opening_plies, values, time
        self.render_mode = render_mode
        self.position = self._start = Position("-", self._solver.game)
        """The game so far."""
        self.side: Side = "first"
        """The agent's side in this game."""
        self.moves = self._start.all_moves
        """The move that each action stands for."""
        self._has_stacks = self._start.layout["kind"] in ("grid", "cube")
        self._has_pits = self._start.layout["kind"] == "pits"
        self._has_resigned = False
        start = self._observation()
        self.observation_space = spaces.Box(0, 1 if self._has_stacks else int(start.sum()), start.shape, np.int16)
        self.action_space = spaces.Discrete(len(self.moves))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Starts a game. `options` may give a `position` to start from, in place of a random opening, and the agent's `side`."""
        super().reset(seed=seed)
        options = options or {}
        side = options.get("side", self._choice_of_side)
        self.side = _SIDES[self.np_random.integers(2) if side == "random" else side_number(side) - 1]
        self._opponent.new_game(self.np_random.integers(2**63))
        self.position = Position(options["position"], self._solver.game) if "position" in options else self._opening()
        self._has_resigned = False
        self._let_opponent_move()
        return self._observation(), self._info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Plays the agent's move, and then the opponent's until it is the agent's turn again."""
        if not 0 <= int(action) < len(self.moves):
            raise OptionsError(f"the actions are 0 to {len(self.moves) - 1}, not {action}")
        # The opponent can end a short game before the agent's first move.
        if not self._is_over():
            if self.moves[action] not in self.position.legal_moves:
                return self._observation(), -1.0, True, False, {**self._info(), "illegal": True}
            self.position = self.position.play(self.moves[action])
            self._let_opponent_move()
        winner = self.side if self._has_resigned else self.position.winner
        reward = 0.0 if winner is None else 1.0 if winner == self.side else -1.0
        return self._observation(), reward, self._is_over(), False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal, under the name that Stable-Baselines3's MaskablePPO looks for."""
        legal = set(self.position.legal_moves)
        return np.array([move in legal for move in self.moves])

    def render(self) -> Any:
        """The board as text, if `render_mode` is `ansi`."""
        return self.position.diagram() if self.render_mode else None

    def _opening(self) -> Position:
        """Random moves, as long as they leave the game open."""
        position = self._start
        for _ in range(self._opening_plies):
            following = [after for after in map(position.play, position.legal_moves) if not after.is_over]
            if following:
                position = following[self.np_random.integers(len(following))]
        return position

    def _is_over(self) -> bool:
        return self._has_resigned or self.position.is_over

    def _let_opponent_move(self) -> None:
        while not self._is_over() and self.position.to_move != self.side:
            move = self._opponent(self.position)
            self._has_resigned = move is None
            self.position = self.position if move is None else self.position.play(move)

    def _observation(self) -> Observation:
        board, own = self.position.to_array(), side_number(self.side)
        if self._has_stacks:
            return np.stack((board == own, board == 3 - own), axis=-1).astype(np.int16)
        return (board[::-1] if self._has_pits and own == 2 else board).astype(np.int16)

    def _info(self) -> Info:
        info: Info = {
            "action_mask": self.action_masks().astype(np.int8),
            "position": str(self.position),
            "side": self.side,
        }
        if self._has_values:
            info["scores"] = self._solver.label([self.position], time=self._time)[0]
        return info


gymnasium.register("claimeven/Game-v0", entry_point="claimeven.gymnasium:GameEnv", max_episode_steps=_LONGEST_EPISODE)
