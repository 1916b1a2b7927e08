"""Arrays, labels, samples and the Gymnasium environment, in every game."""

import pickle
import warnings

import claimeven
import claimeven.gymnasium
import gymnasium
import numpy as np
import pytest
from claimeven import ILLEGAL, UNPROVEN, Position
from gymnasium.utils.env_checker import check_env

GAMES = ["connect4", "connect4:5x4,swap=yes", "popout", "score4", "kalah", "kalah:4x3,sowing=avalanche", "nim"]


@pytest.mark.parametrize(
    "game, plies",
    [("connect4", (14, 24)), ("kalah:4x3", (2, 12)), ("score4", (34, 40)), ("nim", (1, 4)), ("popout:4x4", (4, 10))],
)
def test_boards_text_and_positions_get_the_labels_of_the_sample(game, plies):
    drawn = claimeven.sample(20, game, plies=plies)
    positions = [Position(text, game) for text in drawn.positions]
    assert np.array_equal(drawn.boards, [position.to_array() for position in positions])
    for position, side, scores in zip(positions, drawn.to_move, drawn.scores, strict=True):
        assert Position(position.to_array(), game, to_move=side).layout == position.layout
        outcomes = {move: value.outcome for move, value in claimeven.analyze(position).moves.items()}
        legal = [(move, score) for move, score in zip(drawn.moves, scores, strict=True) if score != ILLEGAL]
        assert {move: ["draw", "win", "loss"][np.sign(score)] for move, score in legal} == outcomes
    for boards, settings in [(drawn.positions, {}), (positions, {}), (drawn.boards, {"to_move": drawn.to_move})]:
        labelled = claimeven.label(boards, game, targets=True, **settings)
        # A bare board has no history, and so no repetitions.
        if not (game.startswith("popout") and settings):
            assert np.array_equal(labelled.scores, drawn.scores) and np.array_equal(labelled.value, drawn.value)
        assert labelled.proven.all() and labelled.moves == drawn.moves


def test_a_label_that_time_cuts_short_says_so():
    labelled = claimeven.label(["-", "4141414"], "connect4:9x7", time=0.01, targets=True)
    assert labelled.scores.tolist() == [[UNPROVEN] * 9, [ILLEGAL] * 9]
    assert (labelled.proven.tolist(), labelled.value.tolist(), labelled.policy.sum()) == ([False, True], [0, -1], 0)


def test_boards_that_are_unclear_are_refused():
    start = Position("-", "kalah").to_array()
    for call, message in [
        (lambda: claimeven.label([start], "kalah"), "whose turn"),
        (lambda: Position(start, "kalah"), "whose turn"),
        (lambda: claimeven.label([start.T], "kalah", to_move=1), r"shape \(2, 7\)"),
        (lambda: claimeven.label([-start], "kalah", to_move=1), "whole numbers"),
        (lambda: claimeven.label([start], "kalah", to_move=[1, 2]), "one for each"),
        (lambda: claimeven.label([start], "kalah", to_move=0), "a side is"),
        (lambda: claimeven.label(["4", "4444444"]), "board 1: .*full"),
        (lambda: claimeven.label(["<9,9,9>"], "nim"), "no column"),
        (lambda: claimeven.label(["4"], time=-1), "seconds"),
    ]:
        with pytest.raises(claimeven.Error, match=message):
            call()


def test_a_sample_can_keep_to_positions_where_the_move_matters():
    def indifferent(**settings):
        drawn = claimeven.sample(200, plies=(30, 38), play="careful", **settings)
        return int(((drawn.policy > 0) == drawn.legal).all(axis=1).sum())

    assert indifferent() > 20 and indifferent(move_matters=True) == indifferent(move_matters=True, weak=True) == 0


@pytest.mark.parametrize("game", GAMES)
def test_the_environment_passes_gymnasiums_checker(game):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make("claimeven/Game-v0", game=game, opponent="level:3", opening_plies=2).unwrapped)


def episode(env, seed, choose):
    (observation, info), steps = env.reset(seed=seed), []
    while not steps or not steps[-1][2]:
        assert observation in env.observation_space
        observation, reward, is_over, is_cut, info = env.step(choose(info))
        steps.append((info["position"], reward, is_over or is_cut))
    return steps


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_repeats_a_game_and_the_reward_is_its_result(game):
    env = gymnasium.make("claimeven/Game-v0", game=game, opponent=2)
    games = [episode(env, seed, lambda info: np.argmax(info["action_mask"])) for seed in (1, 2, 3, 4, 5, 1)]
    assert games[0] == games[-1] and any(other != games[0] for other in games)
    text, reward, _ = games[-1][-1]
    winner = Position(text, game).winner
    assert reward == (0 if winner is None else 1 if winner == env.unwrapped.side else -1)


@pytest.mark.parametrize("game", ["connect4", "kalah:4x3", "nim"])
def test_following_the_exact_values_beats_a_perfect_opponent(game):
    env = gymnasium.make("claimeven/Game-v0", game=game, opponent="perfect", side="first", values=True)
    assert episode(env, 0, lambda info: np.argmax(info["scores"]))[-1][1] == 1


def test_an_observation_is_the_agents_own_and_an_illegal_action_loses():
    env = pickle.loads(pickle.dumps(claimeven.gymnasium.GameEnv()))
    observation, info = env.reset(options={"position": "4444443", "side": "second"})
    assert np.array_equal(claimeven.label([observation]), claimeven.label([info["position"]]))
    assert env.action_masks().tolist() == [True, True, True, False, True, True, True]
    _, reward, is_over, _, info = env.step(3)
    assert (reward, is_over, info["illegal"]) == (-1, True, True)
    observation, _ = claimeven.gymnasium.GameEnv("kalah").reset(options={"position": "1", "side": "second"})
    assert observation.tolist() == [[4, 4, 4, 4, 4, 4, 0], [0, 5, 5, 5, 5, 4, 0]]
