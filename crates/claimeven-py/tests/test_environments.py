"""Our rules and agents against the real PettingZoo and OpenSpiel."""

import random

import claimeven
import claimeven.kaggle
import claimeven.openspiel
import claimeven.pettingzoo
import numpy as np
import pyspiel
import pytest
from claimeven import Position
from pettingzoo.classic.connect_four import connect_four

RETURNS = {"first": [1, -1], "second": [-1, 1], None: [0, 0]}


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("connect_four", 1000),
        ("connect_four(rows=5,columns=8,x_in_row=3)", 100),
        ("mancala", 1000),
        ("nim", 1000),
        ("nim(pile_sizes=4;2;9,is_misere=False)", 300),
    ],
)
def test_random_games_match_openspiel(name, games):
    spiel, chance = pyspiel.load_game(name), random.Random(1)
    start = Position("-", claimeven.openspiel.game(spiel))
    names = [claimeven.openspiel.move(spiel, action) for action in range(spiel.num_distinct_actions())]
    for _ in range(games):
        state, position = spiel.new_initial_state(), start
        while not state.is_terminal():
            assert sorted(names[action] for action in state.legal_actions()) == sorted(position.legal_moves)
            assert position.to_move == ("first", "second")[state.current_player()]
            action = chance.choice(state.legal_actions())
            state.apply_action(action)
            position = position.play(names[action])
        assert position.is_over and state.returns() == RETURNS[position.winner]
    assert claimeven.openspiel.position(state) == position


def test_openspiel_prints_a_board_that_we_read():
    state = pyspiel.load_game("connect_four").new_initial_state().child(3).child(3).child(4)
    assert Position(str(state)).write("moves") == "445"


@pytest.mark.parametrize(
    ("name", "seat", "strategy"), [("connect_four", 0, "perfect"), ("nim", 1, "perfect"), ("mancala", 1, 7)]
)
def test_our_bot_beats_a_random_one(name, seat, strategy):
    bots = [pyspiel.make_uniform_random_bot(1 - seat, 5)]
    bots.insert(seat, claimeven.openspiel.make_bot(strategy))
    assert pyspiel.evaluate_bots(pyspiel.load_game(name).new_initial_state(), bots, 0)[seat] == 1


def test_random_games_match_pettingzoo():
    env, chance = connect_four.env(), random.Random(2)
    for game in range(1000):
        env.reset()
        position = Position()
        while not env.last(observe=False)[2]:
            legal = np.flatnonzero(env.last()[0]["action_mask"])
            assert tuple(str(action + 1) for action in legal) == position.legal_moves
            action = chance.choice(legal)
            env.step(action)
            position = position.play(action + 1)
            for agent in env.agents if game < 30 and not position.is_over else ():
                assert claimeven.pettingzoo.position(env.observe(agent)).layout == position.layout
        assert position.is_over and [env.rewards[agent] for agent in env.possible_agents] == RETURNS[position.winner]
        assert claimeven.pettingzoo.position(env.last()[0]).layout == position.layout


def test_the_pettingzoo_agent_wins_from_the_start():
    env, other = connect_four.env(), claimeven.pettingzoo.make_agent(6, seed=1)
    env.reset()
    while not env.last()[2]:
        env.step((claimeven.pettingzoo.agent if env.agent_selection == "player_0" else other)(env.last()[0]))
    assert env.rewards["player_0"] == 1


def test_the_kaggle_agent_reads_the_configuration():
    observation = claimeven.kaggle.observation(Position("41414"))
    assert observation["mark"] == 2
    assert claimeven.kaggle.agent({**observation, "step": 5}, {"columns": 7, "rows": 6, "inarow": 4, "timeout": 2}) == 3
    small = claimeven.kaggle.observation(Position("1212", "connect4:5x4,connect=3"))
    assert claimeven.kaggle.agent(small, {"columns": 5, "rows": 4, "inarow": 3}) == 0
