"""The kit for students and bot authors: their own functions, samples, labels and matches."""

import random

import claimeven
import claimeven.kaggle
import numpy as np
import pyspiel
import pytest
from claimeven import Position
from pettingzoo.classic import connect_four_v3

CELLS = np.array([[3, 4, 5, 7, 5, 4, 3], [4, 6, 8, 10, 8, 6, 4], [5, 8, 11, 13, 11, 8, 5]])


def cells(position):
    board, table = position.to_array(), np.vstack([CELLS, CELLS[::-1]])
    value = table[board == 1].sum() - table[board == 2].sum()
    return value if position.to_move == "first" else -value


@pytest.mark.parametrize("algorithm", ["minimax", "alpha-beta", "pvs", "mtdf", "negacstar"])
def test_a_function_searches_as_the_same_built_in_heuristic_does(algorithm):
    own, built_in = (
        claimeven.search("4453", algorithm=algorithm, depth=3, eval=it, tree=50) for it in (cells, "cells")
    )
    assert (own.value, own.line, own.nodes) == (built_in.value, built_in.line, built_in.nodes)
    assert own.details["tree"] == built_in.details["tree"]


def test_a_bad_heuristic_is_named():
    for value, message in [
        (None, "not None"),
        (0.5, "multiply fractions"),
        (float("nan"), "not nan"),
        ("3", "not '3'"),
    ]:
        with pytest.raises(claimeven.OptionsError, match=message):
            claimeven.search(depth=2, eval=lambda position, value=value: value)
    with pytest.raises(ZeroDivisionError):
        claimeven.search(depth=30, eval=lambda position: 1 // 0)
    with pytest.raises(claimeven.OptionsError, match="mcts does not use a heuristic"):
        claimeven.search(algorithm="mcts", simulations=5, eval=cells)
    with pytest.raises(TypeError, match="not int"):
        claimeven.search(depth=2, eval=3)
    assert claimeven.search(depth=2, eval=lambda position: float("inf")).value == 900_000_000


def test_aids_are_switched_by_name():
    full, without = (
        claimeven.search(game="connect4:5x4", deepening=False, aids={"follow-up": on}) for on in (True, False)
    )
    assert full.value == without.value == 0 and full.nodes < without.nodes


def test_functions_play_matches_and_round_robins():
    def searcher(position):
        return claimeven.search(position, depth=2, eval="cells").best

    own, built_in = (claimeven.match(player, "level:3", games=10) for player in (searcher, "alpha-beta:2"))
    assert [game.position for game in own.games] == [game.position for game in built_in.games]
    assert own.standings[0].player == "searcher" and own.score == own.standings[0].score

    seen, counts = [], []
    players = (lambda position: 9, lambda position: None, claimeven.Player(6), "random")
    result = claimeven.match(
        *players, games=4, zero_based=True, on_game=seen.append, progress=lambda *it: counts.append(it)
    )
    assert list(result.games) == seen and counts[-1] == (24, 24) and len(result.standings) == 6
    assert {game.ending for game in seen} == {"forfeited", "resigned", "played"}
    assert max(result.ratings, key=lambda rating: rating.elo).player.startswith("Player('level:6'")


def test_an_exception_stops_a_match_and_keeps_the_finished_games():
    seen = []

    def fragile(position):
        return position.legal_moves[10 * (len(seen) >= 4)]

    with pytest.raises(IndexError):
        claimeven.match(fragile, "random", on_game=seen.append)
    assert len(seen) == 4
    for players, settings in [(["random"], {}), (["random", "levle:3"], {}), (["1", "2"], {"games": 0})]:
        with pytest.raises(claimeven.OptionsError):
            claimeven.match(*players, **settings)


def test_a_sample_is_what_label_gives_for_its_boards():
    drawn = claimeven.sample(300, plies=(20, 29), even_plies=True, outcomes={"win": 2, "loss": 1}, play="careful")
    assert np.bincount(drawn.plies)[20:].tolist() == [30] * 10 and drawn.value.sum() == 100
    assert len(set(drawn.keys)) == len(drawn) == 300
    assert drawn.keys.tolist() == [Position(board[:, ::-1]).key for board in drawn.boards]
    labelled = claimeven.label(drawn.boards, targets=True)
    for name in ("scores", "value", "policy", "outcome_policy", "legal"):
        assert np.array_equal(getattr(drawn, name), getattr(labelled, name))
    assert np.allclose(drawn.policy.sum(axis=1), 1) and (drawn.outcome_policy[drawn.policy > 0] > 0).all()
    with pytest.raises(claimeven.OptionsError, match="found only 5 of the 9"):
        claimeven.sample(9, plies=(0, 1))


@pytest.mark.parametrize(
    ("game", "plies", "shape"),
    [("popout:4x3,connect=3", 3, (3, 4)), ("score4", 50, (16, 4)), ("kalah:4x2", 3, (2, 5)), ("nim", 2, (3,))],
)
def test_every_game_has_samples(game, plies, shape):
    drawn = claimeven.sample(4, game, plies=plies)
    assert drawn.boards.shape == (4, *shape) and drawn.policy.shape == (4, len(drawn.moves))
    outcomes = [claimeven.solve(str(position), game).outcome for position in drawn.positions]
    assert outcomes == [("draw", "win", "loss")[value] for value in drawn.value]


def test_label_takes_each_tools_own_observations():
    chance, zoo, positions, held = random.Random(1), connect_four_v3.env(), [Position()], {}
    spiels = [
        pyspiel.load_game("connect_four", {"egocentric_obs_tensor": it}).new_initial_state() for it in (False, True)
    ]
    zoo.reset()
    while not positions[-1].is_over:
        held.setdefault("kaggle", []).append(claimeven.kaggle.observation(positions[-1]))
        held.setdefault("zoo", []).append(zoo.last()[0])
        for name, state in zip(("spiel", "egocentric"), spiels, strict=True):
            held.setdefault(name, []).append(state.observation_tensor())
        move = chance.choice(positions[-1].legal_moves)
        for play in (zoo.step, *(state.apply_action for state in spiels)):
            play(int(move) - 1)
        positions.append(positions[-1].play(move))
    truth = claimeven.label(positions[:-1])
    assert truth[0].tolist() == [-2, -1, 0, 1, 0, -1, -2]
    planes = [np.array([it["observation"] for it in held["zoo"]]), np.reshape(held["spiel"], (-1, 3, 6, 7))]
    for boards in (held["kaggle"], held["zoo"], planes[0]):
        assert np.array_equal(claimeven.label(boards), truth)
    for boards in (held["spiel"], planes[1]):
        assert np.array_equal(claimeven.label(boards, egocentric=False), truth)
    assert np.array_equal(claimeven.label(held["egocentric"], egocentric=True), truth)
    # Two discs in one column show who began, and so how all the tensors are laid out.
    for name, spiel in zip(("spiel", "egocentric"), spiels, strict=True):
        state = spiel.get_game().new_initial_state()
        state.apply_action(3)
        state.apply_action(3)
        assert np.array_equal(claimeven.label([*held[name], state.observation_tensor()])[:-1], truth)
    # After two moves in different columns, either side may have begun.
    state = spiels[1].get_game().new_initial_state()
    state.apply_action(3)
    state.apply_action(0)
    with pytest.raises(claimeven.OptionsError, match="egocentric=True"):
        claimeven.label([state.observation_tensor()])
    assert np.array_equal(
        claimeven.label([state.observation_tensor()], egocentric=True), claimeven.label([Position("41")])
    )
    with pytest.raises(claimeven.PositionError, match="exactly one of OpenSpiel's three planes"):
        claimeven.label(np.zeros((1, 126)))

    full = Position("1 2 1 2 2 1 2 1 3 4 3 4 4 3 4 3", "connect4:4x4")
    ends = [claimeven.label([end], targets=True) for end in (positions[-1], full)]
    assert [(end.value[0], end.policy.sum()) for end in ends] == [(-1, 0), (0, 0)]
