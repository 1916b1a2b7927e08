"""The cluster's driver, with real scheduler and worker processes on loopback."""

import itertools
import json
import os
import pickle
import random
import subprocess
import sys
import time
from unittest.mock import Mock

import claimeven
import distributed
import pytest
import trustme
from claimeven.cluster._pool import Pool
from claimeven.cluster._worker import Setup, stop, work

LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]
LONG = ["--game", "connect4:7x5", "--job-nodes", "25000"]


def until(condition):
    """Waits for something that another process will do. The limit only ends a test that has hung."""
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def open_game(game, plies):
    """Random moves, none of which lets the opponent win at once."""
    chance, position = random.Random(1), claimeven.Position("-", game)
    while len(position.history) < plies:
        children = [position.play(move) for move in position.legal_moves]
        safe = [child for child in children if not any(child.play(move).is_over for move in child.legal_moves)]
        position = chance.choice(safe) if safe else position.undo(6)
    return position


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes, self.journal = folder, [], folder / "journal"

    def start(self, *command, env=None, **streams):
        streams = streams or {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        environment = {**os.environ, "CLAIMEVEN_CACHE": str(self.folder), **(env or {})}
        self.processes.append(
            subprocess.Popen([sys.executable, *map(str, command)], env=environment, text=True, **streams)
        )
        return self.processes[-1]

    def scheduler(self, *extra):
        file = self.folder / "scheduler.json"
        self.start("-m", "distributed.cli.dask_scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", file, *extra)
        until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def worker(self, *extra):
        options = ["--nthreads", 1, "--no-nanny", "--local-directory", self.folder, *extra]
        return self.start("-m", "distributed.cli.dask_worker", self.address, *LOOPBACK, *options)

    def driver(self, *arguments):
        where = ["--scheduler", self.address] if self.processes and "--workers" not in arguments else []
        command = ["-m", "claimeven.cluster", *arguments, *where, "--format", "json"]
        return self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)

    def answer(self, driver):
        out, err = driver.communicate(timeout=600)
        assert driver.returncode == 0, err
        return json.loads(out)

    def jobs(self):
        return self.journal.read_bytes().count(b"\n") - 1 if self.journal.exists() else 0

    def wait_for_jobs(self, driver, more):
        wanted = self.jobs() + more
        until(lambda: self.jobs() >= wanted or driver.poll() is not None)
        assert driver.poll() is None, driver.communicate()


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    yield cluster
    for process in cluster.processes:
        process.kill()
        process.communicate()


def test_workers_come_and_go_and_the_driver_is_killed(cluster):
    cluster.scheduler()
    first = cluster.worker()
    driver = cluster.driver("solve", *LONG, "--checkpoint", cluster.journal)
    cluster.wait_for_jobs(driver, 5)
    first.kill()
    second = cluster.worker()
    cluster.wait_for_jobs(driver, 5)
    cluster.worker()
    cluster.wait_for_jobs(driver, 5)
    driver.kill()
    driver.wait()
    before = cluster.journal.read_bytes()

    driver = cluster.driver("solve", *LONG, "--checkpoint", cluster.journal)
    cluster.wait_for_jobs(driver, 10)
    second.kill()
    answer = cluster.answer(driver)
    assert (answer["proven"], answer["score"]) == (True, claimeven.solve(game="connect4:7x5").score)
    assert cluster.journal.read_bytes().startswith(before)

    for game, position in [("kalah:4x4", "-"), ("score4", str(open_game("score4", 30)))]:
        answer = cluster.answer(cluster.driver("solve", position, "--game", game, "--job-nodes", 10000, "--no-book"))
        alone = claimeven.Solver(game, no_book=True).solve(position)
        assert (answer["outcome"], answer.get("score"), answer.get("plies")) == (
            alone.outcome,
            alone.score,
            alone.plies,
        )


@pytest.mark.parametrize("command", ["solve", "book"])
def test_the_job_of_the_only_worker_goes_to_one_that_comes_after_its_death(cluster, command):
    cluster.scheduler()
    first = cluster.worker("--preload", "import os, claimeven._native as n; n.Engine = lambda *_: os._exit(1)")
    book = [cluster.folder / "book", "--plies", 0, "--keep-above", 0] if command == "book" else []
    driver = cluster.driver(command, *book, "--game", "connect4:6x4", "--wait", "300s")
    first.wait()
    cluster.worker()
    key, value = ("positions", 1) if command == "book" else ("score", -1)
    assert cluster.answer(driver)[key] == value


ENDLESS = json.dumps([{"game": "connect4:9x8", "position": "-", "threshold": 1, "nodes": None}])


def test_a_running_job_is_stopped_and_gives_what_it_has(cluster):
    cluster.scheduler()
    cluster.worker()
    with distributed.Client(cluster.address) as client:
        pool, ended = Pool(client, Setup("connect4:9x8", None, True), wait=300), []
        until(pool.free)
        task = pool.submit("endless", ENDLESS, pool.free()[0])
        assert pool.finished() == []
        pool.stop([task])
        until(lambda: ended.extend(pool.finished()) or ended)
    [finding] = json.loads(ended[0][1])
    assert ended[0][0] == task and finding["bounds"]["lower"] < 1 <= finding["bounds"]["upper"]


def test_a_driver_that_is_interrupted_leaves_no_job_running(cluster):
    cluster.scheduler()
    cluster.worker()
    with distributed.Client(cluster.address) as client:
        with pytest.raises(KeyboardInterrupt), Pool(client, Setup("connect4:9x8", None, True), wait=300) as pool:
            until(pool.free)
            pool.submit("endless", ENDLESS, pool.free()[0])
            raise KeyboardInterrupt
        until(pool.finished)
        assert pool.running == 0


def test_a_stop_may_come_before_its_job():
    stop(["ticket"])
    [finding] = json.loads(work(claimeven.__version__, Setup("connect4:9x8", None, True), 1, "ticket", ENDLESS))
    assert finding["bounds"]["lower"] < finding["bounds"]["upper"]


def test_a_worker_of_another_version_is_refused(cluster):
    cluster.scheduler()
    cluster.worker("--preload", "import claimeven; claimeven.__version__ = '0.0.1'")
    driver = cluster.driver("solve", *LONG)
    assert "has claimeven 0.0.1, and the driver" in driver.communicate(timeout=600)[1] and driver.returncode == 1


@pytest.mark.parametrize("command", ["solve", "book"])
def test_the_driver_gives_up_when_every_worker_has_died(cluster, command):
    cluster.scheduler()
    started = cluster.folder / "started"
    # The worker dies in its first job, when the book's driver has handed out all that there are.
    die = f"import os, claimeven._native as n; n.Engine = lambda *_: (open({str(started)!r}, 'w'), os._exit(1))"
    cluster.worker("--preload", die)
    with distributed.Client(cluster.address) as client:
        client.wait_for_workers(1)
    book = [cluster.folder / "book", "--plies", 0] if command == "book" else []
    driver = cluster.driver(command, *book, "--game", "connect4:7x5", "--wait", "0")
    assert "there has been no worker for 0 s" in driver.communicate(timeout=600)[1]
    assert driver.returncode == 1 and started.exists()


class Recorder:
    """A client of one worker, which keeps what it is asked to send."""

    status = "running"

    def __init__(self):
        self.sent, self.workers, self.is_done = [], {"worker": 1}, False

    def nthreads(self):
        return self.workers

    def run(self, function, *arguments, workers, on_error):
        self.sent.append((function, arguments))
        return {worker: function(*arguments) for worker in workers}

    def submit(self, function, *arguments, **_):
        self.sent.append((function, arguments))
        return Mock(**{"done.return_value": self.is_done, "result.side_effect": distributed.TimeoutError})


def test_no_code_is_sent_by_value():
    client = Recorder()
    pool = Pool(client, Setup("nim", None, False), wait=0)
    pool.submit("name", "[]", pool.free()[0])
    # Unlike Dask's pickler, the standard one can only name functions and classes.
    assert len(client.sent) == 2 and pickle.loads(pickle.dumps(client.sent)) == client.sent


def test_the_wait_for_a_worker_starts_afresh_when_one_comes():
    client, now = Recorder(), 0
    pool = Pool(client, Setup("nim", None, False), wait=30, clock=lambda: now)
    for seconds, workers in [(0, {}), (29, {}), (1, {"late": 2}), (100, {}), (29, {})]:
        now, client.workers = now + seconds, workers
        assert len(pool.free()) == sum(workers.values())
    now += 1
    with pytest.raises(claimeven.Error, match="no worker for 30 s"):
        pool.free()


@pytest.mark.parametrize("is_done", [False, True])
def test_a_job_is_lost_with_its_worker_but_not_for_ever(monkeypatch, is_done):
    monkeypatch.setattr(distributed, "wait", Mock())
    client = Recorder()
    client.is_done = is_done
    pool = Pool(client, Setup("nim", None, False), wait=0, clock=itertools.count().__next__)

    def lose_job():
        [worker] = pool.free()
        pool.submit("name", "[]", worker)
        assert pool.free() == [] and pool.finished() == []
        client.workers = {f"after {worker}": 1}
        return pool.finished()

    for _ in range(3):
        assert [(task.name, findings) for task, findings in lose_job()] == [("name", None)]
    with pytest.raises(claimeven.Error, match="died on the same job"):
        lose_job()


def test_a_local_cluster_builds_a_book(cluster):
    book, game = cluster.folder / "5x5.book", "connect4:5x5"
    built = cluster.answer(
        cluster.driver("book", book, "--game", game, "--plies", 3, "--keep-above", 0, "--workers", 2)
    )
    assert built["positions"] == 1 + 3 + 13 + 49 and not book.with_suffix(".book.partial").exists()
    with_book, without = claimeven.Solver(game, book=book).analyze("33"), claimeven.analyze("33", game)
    assert with_book.moves == without.moves and claimeven.Solver(game, book=book).solve("331").nodes == 0

    deep = book.read_bytes()
    driver = cluster.driver("book", book, "--game", game, "--plies", 1, "--workers", 1)
    assert "replace it with --force" in driver.communicate(timeout=600)[1] and book.read_bytes() == deep


def test_a_journal_for_another_position_is_refused(cluster):
    cluster.journal.write_text("4453\n")
    driver = cluster.driver("solve", *LONG, "--checkpoint", cluster.journal)
    assert "not a claimeven journal" in driver.communicate(timeout=600)[1] and cluster.journal.read_text() == "4453\n"


def test_a_cluster_works_over_tls(cluster, monkeypatch):
    authority, node = trustme.CA(), cluster.folder / "node.pem"
    authority.cert_pem.write_to_path(cluster.folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(node)
    tls = {
        "ca-file": str(cluster.folder / "ca.pem"),
        **{role: {"cert": str(node)} for role in ("scheduler", "worker", "client")},
    }
    settings = cluster.folder / "tls.yaml"
    settings.write_text(json.dumps({"distributed": {"comm": {"require-encryption": True, "tls": tls}}}))
    monkeypatch.setenv("DASK_CONFIG", str(settings))
    cluster.scheduler("--protocol", "tls")
    cluster.worker("--nthreads", 2)
    answer = cluster.answer(cluster.driver("solve", "--game", "connect4:6x4", "--job-nodes", 2000))
    assert cluster.address.startswith("tls://127.0.0.1") and answer["score"] == -1
