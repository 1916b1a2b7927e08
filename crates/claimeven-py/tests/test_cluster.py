"""The cluster's driver, with real scheduler and worker processes on loopback."""

import itertools
import json
import os
import pickle
import random
import signal
import socket
import subprocess
import sys
import threading
import time
import urllib.error
import urllib.request
from unittest.mock import Mock

import claimeven
import distributed
import pytest
import trustme
from claimeven.cluster._connect import connect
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

    def driver(self, *arguments, **options):
        where = ["--scheduler", self.address] if self.processes and "--workers" not in arguments else []
        command = ["-m", "claimeven.cluster", *arguments, *where, "--format", "json"]
        return self.start(*command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)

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


@pytest.mark.parametrize("change", ["n.fingerprint = lambda game: 7", "vars(w).pop('fingerprint', None)"])
def test_a_worker_of_another_build_is_refused(cluster, change):
    cluster.scheduler()
    cluster.worker("--preload", f"import claimeven.cluster._worker as w, claimeven._native as n; {change}")
    driver = cluster.driver("solve", *LONG, "--checkpoint", cluster.journal)
    assert "has another build of claimeven" in driver.communicate(timeout=600)[1]
    assert (driver.returncode, cluster.jobs()) == (1, 0)


def test_a_job_from_another_build_is_refused():
    position, engine = claimeven.Position("-", "connect4:6x4"), claimeven.Solver("connect4:6x4")._engine
    job = json.loads(claimeven._native.Proof(engine, position._inner, False, None, 100).next_job(None).json())
    arguments = claimeven.__version__, Setup(position.game, None, True), 1, "own"
    assert json.loads(work(*arguments, json.dumps([job])))[0]["nodes"] > 0
    job["exchange"]["fingerprint"] ^= 1
    with pytest.raises(claimeven.Error, match="install the same build"):
        work(*arguments, json.dumps([job]))


def test_a_worker_that_takes_no_calls_holds_up_nothing(cluster, monkeypatch):
    # A driver that waited for the silent worker would outlast the limit that ends a test that has hung.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "1h")
    cluster.scheduler()
    with socket.create_server(("127.0.0.1", 0)) as silent, distributed.Client(cluster.address) as client:
        addresses = ["--listen-address", f"tcp://127.0.0.1:{free_port()}"]
        addresses += ["--contact-address", f"tcp://127.0.0.1:{silent.getsockname()[1]}"]
        options = [*LOOPBACK[2:], "--no-nanny", "--local-directory", cluster.folder]
        cluster.start("-m", "distributed.cli.dask_worker", cluster.address, *addresses, *options)
        client.wait_for_workers(1)
        cluster.worker()
        assert cluster.answer(cluster.driver("solve", "--game", "connect4:6x4", "--wait", "300s"))["score"] == -1


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.mark.parametrize("death", ["import os; os._exit(1)", "import sys; raise ValueError('no luck')"])
def test_a_local_worker_that_dies_at_start_up_is_an_error_in_words(cluster, death):
    environment = {"DASK_DISTRIBUTED__WORKER__PRELOAD": repr([death])}
    driver = cluster.driver("solve", *LONG, "--workers", 2, env=environment)
    message = driver.communicate(timeout=600)[1]
    assert message.startswith("error: cannot start the local cluster") and message.count("\n") == 1, message
    assert driver.returncode == 1


def test_a_local_cluster_lets_in_nobody_without_its_key():
    with connect(None, 1) as client:
        [worker] = client.nthreads()
        addresses = [client.scheduler.address, worker, client.cluster.workers[0].address]
        assert all(address.startswith("tls://127.0.0.1:") for address in addresses)
        with pytest.raises(OSError):
            distributed.Client(addresses[0], security=distributed.Security.temporary(), timeout=1)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with pytest.raises(urllib.error.HTTPError, match="404"):
            direct.open(f"http://127.0.0.1:{client.cluster.scheduler.http_server.port}/json/identity.json")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_solve_reports_when_its_whole_process_group_is_stopped(cluster, name):
    number = signal.Signals[name]
    # A test run in the background has Ctrl-C ignored, which the driver would inherit.
    options = {"start_new_session": True, "preexec_fn": lambda: signal.signal(number, signal.SIG_DFL)}
    endless = ["--game", "connect4:9x7", "--job-nodes", 25000, "--checkpoint", cluster.journal]
    driver = cluster.driver("solve", *endless, "--workers", 1, **options)
    cluster.wait_for_jobs(driver, 3)
    os.killpg(driver.pid, number)
    out, err = driver.communicate(timeout=600)
    assert (driver.returncode, json.loads(out)["proven"], "KeyboardInterrupt" in err) == (130, False, False), err


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_book_keeps_what_a_batch_had_found_when_it_is_stopped(cluster):
    cluster.scheduler()
    stuck = cluster.folder / "stuck"
    # The worker does five tasks. It gets to the last ones only once the driver has collected the first.
    hang = f"(open({str(stuck)!r}, 'w'), time.sleep(600))"
    cluster.worker(
        "--preload",
        "import itertools, time, claimeven.cluster._worker as w; from claimeven._tasks import finish; "
        f"count = itertools.count(); w.finish = lambda task: finish(task) if next(count) < 5 else {hang}",
    )
    book = cluster.folder / "book"
    driver = cluster.driver("book", book, "--game", "connect4:5x4", "--plies", 6)
    until(stuck.exists)
    driver.terminate()
    assert "Traceback" not in driver.communicate(timeout=600)[1] and driver.returncode == 130
    info = cluster.start("-m", "claimeven", "book", "info", f"{book}.partial", "-f", "json", stdout=subprocess.PIPE)
    assert cluster.answer(info)["positions"] > 0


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
    assert len(client.sent) == 3 and pickle.loads(pickle.dumps(client.sent)) == client.sent


def test_the_wait_for_a_worker_starts_afresh_when_one_comes():
    client, now = Recorder(), 0
    pool = Pool(client, Setup("nim", None, False), wait=30, clock=lambda: now)
    for seconds, workers in [(0, {}), (29, {}), (1, {"late": 2}), (100, {}), (29, {})]:
        now, client.workers = now + seconds, workers
        assert len(pool.free()) == sum(workers.values())
    now += 1
    with pytest.raises(claimeven.Error, match="no worker for 30 s"):
        pool.free()


def test_the_driver_names_a_worker_that_never_answers(capsys):
    client, now, released = Recorder(), 0, threading.Event()
    client.run = lambda *_, **__: released.wait()
    pool = Pool(client, Setup("nim", None, False), wait=30, clock=lambda: now)
    for now in (0, 29):  # noqa: B007 - the clock reads it.
        assert pool.free() == []
    assert "worker worker has registered but takes no calls" in capsys.readouterr().err
    now = 30
    with pytest.raises(claimeven.Error, match="cannot call worker"):
        pool.free()
    released.set()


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


def test_a_local_cluster_finds_a_strategy(cluster):
    book, game = cluster.folder / "6x4.book", "connect4:6x4"
    cluster.answer(cluster.driver("book", book, "--game", game, "--strategy", "--keep-above", 300, "--workers", 2))
    answer = claimeven.Solver(game, book=book).analyze("1", best=True, weak=True)
    assert (answer.outcome, answer.book, answer.nodes) == ("win", True, 0) and not claimeven.solve("1", game).book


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
