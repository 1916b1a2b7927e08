"""Reviews, reasons, reports, puzzles, certificates and books, and how results travel and draw themselves."""

import json
import multiprocessing
import pickle
import shlex
import sys
import typing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import claimeven
import claimeven.kaggle
import pytest
from claimeven import Book, Player, Position, Solver
from claimeven._records import Record

SCHEMAS = json.loads((Path(__file__).parents[2] / "claimeven-web/openapi.json").read_text())["components"]["schemas"]
GAMES = ["3322415", "3344251", ("3322415", "first"), "3322415"]
ENGINE = f"ugi:{shlex.join([sys.executable, '-m', 'claimeven', 'ugi'])}"


def records(kind=Record):
    return [found for child in kind.__subclasses__() for found in (child, *records(child))]


def visit(value):
    """Reads every field, and gives the kinds of record that it has met."""
    if isinstance(value, Record):
        return {type(value)}.union(*(visit(getattr(value, name)) for name in typing.get_type_hints(type(value))))
    return set().union(*map(visit, value)) if isinstance(value, tuple | list) else set()


@pytest.fixture(scope="module")
def results():
    return {
        "solution": claimeven.solve("4151"),
        "unproven": claimeven.analyze(game="connect4:9x7", time=0.01),
        "finished": claimeven.analyze("4141414"),
        "analysis": claimeven.analyze("3 6", game="kalah"),
        "review": claimeven.review("3322415", game="connect4:5x4"),
        "why": claimeven.why("4455"),
        "summary": claimeven.summary(GAMES * 2, "connect4:5x4", side="second"),
        "grade": claimeven.grade("random", positions=6),
        "match": claimeven.match(1, "level:4", games=4),
        "search": claimeven.search("44", depth=2, tree=100),
        "puzzle": claimeven.puzzles(1)[0],
        "repertoire": claimeven.repertoire("second", 1),
    }


def test_typed_fields_are_those_of_the_json(results):
    own = {"Theorem", "Verification"}
    for kind in records():
        if kind.__name__ not in own:
            schema = SCHEMAS[{"Lesson": "Unit"}.get(kind.__name__, kind.__name__)]
            assert set(typing.get_type_hints(kind)) - {"svg"} <= set(schema["properties"]), kind
    met = visit([*results.values(), results["search"].tree, claimeven.course()])
    assert {kind.__name__ for kind in set(records()) - met} == own


def test_a_review_is_typed_and_is_still_its_json(results):
    review = results["review"]
    mistake = review.moves[3]
    assert (review.turning_points, mistake.best, mistake.value.outcome) == ((3, 4), "4", "loss")
    assert (mistake.why.kind, mistake.why.position) == ("double_threat", Position("3322", "connect4:5x4"))
    assert "column 4" in str(mistake.difference) and "Spalte 4" in mistake.difference.de
    assert json.loads(json.dumps(review))["moves"][3]["why"]["position"] == "3322"
    with pytest.raises(AttributeError, match="no field 'verdicts'"):
        _ = review.verdicts


def test_reasons_for_any_position():
    assert claimeven.why(game="connect4:4x4") is None
    assert claimeven.why(game="kalah:4x3").winner == "first"
    assert claimeven.why("4455").svg().count("<circle") == Position("4455").write("svg").count("<circle") + 2
    assert claimeven.reasons("44553")["forced"]["winner"] == "first"


def test_a_report_finds_what_is_repeated_and_leads_to_puzzles():
    report = claimeven.summary(GAMES, "connect4:5x4", side="second")
    assert (report.games, report.won, report.lost) == (4, 1, 3)
    assert [(str(habit.position), habit.times, habit.better) for habit in report.repeated] == [("332", 3, "4")]
    made = claimeven.puzzles(game="connect4:5x4", games=GAMES, side="second")
    assert [(str(puzzle.position), puzzle.played) for puzzle in made] == [("332", "2"), ("33", "2")]


def test_puzzles_repertoires_and_the_course_hold_winning_moves():
    made = claimeven.puzzles(3, theme="double_threat", seed=4)
    assert len(made) == 3 and made == claimeven.puzzles(3, theme="double_threat", seed=4)
    winning = [(puzzle.position, puzzle.solution[0]) for puzzle in made]
    winning += [(entry.position, entry.move) for entry in claimeven.repertoire("first", 3).entries]
    assert all(claimeven.solve(position.play(move), weak=True).outcome == "loss" for position, move in winning)
    assert claimeven.solve(claimeven.course()[0].exercises[0].position).outcome == "win"
    for refused in (lambda: claimeven.puzzles(theme="fork"), lambda: claimeven.repertoire("red")):
        with pytest.raises(claimeven.OptionsError):
            refused()


def test_a_certificate_is_written_checked_and_not_replaced(tmp_path):
    path = tmp_path / "5x4.certificate"
    written = claimeven.certify("-", path, "connect4:5x4")
    assert (written.lower, written.upper) == (0, 0) and written == claimeven.check_certificate(path)
    with pytest.raises(claimeven.FileError, match="force=True"):
        claimeven.certify("1", path, "connect4:5x4")
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(claimeven.ContradictionError, match="not proven"):
        claimeven.check_certificate(path)
    with pytest.raises(claimeven.FileError, match="cannot read"):
        claimeven.check_certificate(tmp_path / "missing")


def test_a_book_is_built_read_checked_and_played_from(tmp_path):
    book = Book.build(tmp_path / "5x5.book", "connect4:5x5", plies=2, keep_above=0)
    assert (book.game, book.by_ply, book.proven) == ("connect4:5x5", [1, 3, 13], True)
    assert [entry.lower for entry in book] == [claimeven.solve(entry.position).score for entry in book]
    assert (book.verify(None).faults, book.verify(5).resolved) == ((), 5)
    assert pickle.loads(pickle.dumps(Solver("connect4:5x5", book=tmp_path / "5x5.book"))).solve().book
    assert pickle.loads(pickle.dumps(Book.built_in("connect4:8x7"))).strategy_moves > 100
    assert next(iter(Book.built_in())).position.game == "connect4:7x6"


def test_results_draw_themselves(results):
    for name, result in results.items():
        assert "".join(ElementTree.fromstring(result._repr_html_()).itertext()).strip(), name
    assert "wins by" not in results["solution"]._repr_html_() and "wins in 3 plies" in results["solution"]._repr_html_()
    assert results["review"]._repr_html_().count("<svg") == 4
    assert "cut off" in "".join(ElementTree.fromstring(results["search"].tree._repr_svg_()).itertext())
    assert "&lt;lambda&gt;" in claimeven.match(lambda position: position.legal_moves[0], 1, games=2)._repr_html_()


def test_results_and_errors_survive_pickling(results):
    for name, result in results.items():
        copy = pickle.loads(pickle.dumps(result))
        assert copy == result and copy._repr_html_() == result._repr_html_(), name
    with pytest.raises(claimeven.PositionError) as raised:
        Position("4444444")
    assert pickle.loads(pickle.dumps(raised.value)).code == "column_full"


def test_a_pickled_player_goes_on_as_the_original_does():
    player = Player("random", seed=5)
    earlier = [player("-") for _ in range(10)]
    copy = pickle.loads(pickle.dumps(player))
    assert [copy("-") for _ in range(10)] == [player("-") for _ in range(10)] != earlier
    copy.new_game(5)
    assert [copy("-") for _ in range(10)] == earlier


def test_players_and_solvers_reach_a_worker_process():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(Player("perfect"), "4151").result() in ("3", "6")
        assert pool.submit(Solver("nim", memory="64MiB").analyze, "<1,4,6>").result().best == "3:1"
        assert pool.submit(claimeven.kaggle.agent, claimeven.kaggle.observation(Position()), {}).result() == 3


@pytest.mark.parametrize("player", [10, "perfect", ENGINE, Player("perfect"), claimeven.best_move])
def test_whatever_names_a_player_does_so_everywhere(player):
    assert Player(player)("414141") == "4"
    assert claimeven.grade(player, positions=["41414", "4151"]).all.perfect == 1
    assert claimeven.match(player, 1, games=2, opening_plies=0).score == 1
    assert claimeven.kaggle.make_agent(player)(claimeven.kaggle.observation(Position("414141")), {}) == 3


def test_an_engine_that_fails_says_how():
    with pytest.raises(claimeven.Error, match="cannot start") as raised:
        Player("ugi:./no-such-engine")
    assert raised.value.code == "cannot_start"
    with pytest.raises(claimeven.Error, match="before its ugiok"):
        Player(f"ugi:{shlex.join([sys.executable, '-c', 'pass'])}")("-")
