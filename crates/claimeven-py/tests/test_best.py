"""The best move without the others, and what is said where there is no proof."""

import claimeven
import pytest


def test_best_proves_one_move_with_its_turn_and_line():
    found = claimeven.analyze("3 5 2 4 6 4 / 3 5 2 4 6 4", "kalah,sowing=avalanche", best=True)
    assert (found.score, list(found.moves), len(found.turn), len(found.line)) == (42, ["5"], 22, 37)
    assert claimeven.Solver().analyze("4151", best=True, weak=True).best in ("3", "6")


def test_the_leaning_and_the_estimate_come_from_the_chances():
    found = claimeven.analyze("75754558", "connect4:10x10", time=0.2)
    for value in found.moves.values():
        if value.outcome == "unknown" and abs(value.estimate) < 1:
            assert value.estimate == pytest.approx(value.chances.win - value.chances.loss)
            assert value.leaning == ("draw" if abs(value.estimate) < 0.2 else "win" if value.estimate > 0 else "loss")
    assert any(value.leaning for value in found.moves.values())


def test_the_top_level_counts_its_guesses():
    player = claimeven.Player(10, "connect4:10x10", time=0.01)
    assert player("-") and player.unproven_moves == 1


@pytest.mark.parametrize(
    "settings",
    [{"simulations": 5}, {"guess": 1}, {"algorithm": "mcts", "table": True}, {"algorithm": "mcts", "eval": "cells"}],
)
def test_a_setting_that_the_algorithm_would_ignore_is_refused(settings):
    with pytest.raises(claimeven.OptionsError, match=r"is a setting of mcts|does not use the setting"):
        claimeven.search(depth=2, **settings)


def test_progress_shows_before_the_first_item_is_done(capsys):
    claimeven.sample(2, "nim", plies=2, progress=True)
    assert capsys.readouterr().err.startswith("\r0 of 2 positions")
