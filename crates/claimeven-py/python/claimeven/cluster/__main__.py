"""`python -m claimeven.cluster solve|book`"""

import argparse
import json
import re
import signal
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from .. import _native
from .._errors import Error, OptionsError, RulesError
from .._position import Position
from .._tasks import finish

try:
    from dask.system import CPU_COUNT

    from . import _book, _solve
    from ._connect import connect
    from ._pool import Pool
except ModuleNotFoundError as missing:
    sys.exit(f'error: {missing.name} is missing: pip install "claimeven[cluster]"')
from ._worker import Setup

_INTERRUPTED = 130


def _count(least: int, text: str) -> int:
    if not text.isdecimal() or not least <= int(text) < 2**63:
        raise argparse.ArgumentTypeError(f"write a whole number from {least} up")
    return int(text)


def _seconds(text: str) -> float:
    units = {"": 1, "ms": 0.001, "s": 1, "m": 60, "min": 60, "h": 3600, "d": 86400}
    found = re.fullmatch(r"(\d+\.?\d*) ?([a-z]*)", text.strip())
    if not found or found[2] not in units:
        raise argparse.ArgumentTypeError("write a time with its unit, as in 500ms, 2s or 1h")
    return float(found[1]) * units[found[2]]


def _parser() -> argparse.ArgumentParser:
    shared, positive = argparse.ArgumentParser(add_help=False), partial(_count, 1)
    shared.add_argument("--game", default="connect4", help="the game, its size and options, as in connect4:8x6")
    where = shared.add_mutually_exclusive_group()
    where.add_argument(
        "--scheduler", metavar="ADDRESS", help="a Dask scheduler; without it, a local cluster on loopback"
    )
    where.add_argument("--workers", type=positive, metavar="N", help="the local cluster's workers [default: all cores]")
    shared.add_argument(
        "--wait", type=_seconds, default="30s", metavar="TIME", help="how long to go without any worker [default: 30s]"
    )
    shared.add_argument("--memory", metavar="SIZE", help="for each worker's tables, as in 4GiB [default: 256MiB]")
    shared.add_argument("--checkpoint", metavar="FILE", help="the file to go on from, the same as on one machine")
    shared.add_argument("--format", choices=["text", "json"], default="text")

    parser = argparse.ArgumentParser(
        prog="python -m claimeven.cluster", description="Spreads work over a Dask cluster."
    )
    commands = parser.add_subparsers(required=True, metavar="solve|book")
    solve = commands.add_parser("solve", parents=[shared], help="find the exact value of one position")
    solve.add_argument("position", nargs="?", default="-")
    solve.add_argument("--weak", action="store_true", help="find only win, draw or loss")
    solve.add_argument("--no-book", action="store_true", help="use no opening book and no cached database")
    solve.add_argument(
        "--job-nodes", type=positive, metavar="NODES", help="the most nodes in a job [default: 30000000]"
    )
    solve.add_argument("--time", type=_seconds, help="stop after this long, and print what is proven")
    solve.set_defaults(run=_run_solve)
    book = commands.add_parser("book", parents=[shared], help="build a book of openings, or a strategy")
    book.add_argument("output", metavar="FILE")
    book.add_argument("--plies", type=int, choices=range(56), metavar="N", help="as for `claimeven book build`")
    book.add_argument("--keep-above", type=partial(_count, 0), metavar="NODES")
    kind = book.add_mutually_exclusive_group()
    kind.add_argument("--expand-above", type=partial(_count, 0), metavar="NODES")
    kind.add_argument("--strategy", action="store_true", help="store the moves that keep the better side's result")
    book.add_argument("--winner", choices=["first", "second"], help="with --strategy: the side that is known to win")
    book.add_argument("--driver-memory", metavar="SIZE", help="for the results, which stay here [default: --memory]")
    book.add_argument("--force", action="store_true", help="replace FILE, whatever it holds")
    book.add_argument("--trust", action="store_true", help="count the scores in files before format 3 as proven")
    book.set_defaults(run=_run_book)
    return parser


def _progress() -> Callable[[str], None] | None:
    return (
        (lambda line: print(f"\r\x1b[K{line}\r", end="", file=sys.stderr, flush=True)) if sys.stderr.isatty() else None
    )


def _print(args: argparse.Namespace, record: dict[str, Any], text: str) -> None:
    if show := _progress():
        show("")
    print(json.dumps(record, separators=(",", ":")) if args.format == "json" else text, flush=True)


@contextmanager
def _pool(args: argparse.Namespace, setup: Setup) -> Iterator[Pool]:
    with connect(args.scheduler, args.workers or CPU_COUNT) as client, Pool(client, setup, args.wait) as pool:
        yield pool


def _run_solve(args: argparse.Namespace) -> int:
    position, start, status = Position(args.position, args.game), time.monotonic(), 0
    engine = _native.Engine(position.game, 1, None, None, args.no_book, None)
    proof = _native.Proof(engine, position._inner, args.weak, args.checkpoint, args.job_nodes)
    with ExitStack() as cluster:
        try:
            if not proof.is_done():
                pool = cluster.enter_context(_pool(args, Setup(position.game, args.memory, args.no_book)))
                _solve.run(proof, pool, args.time, _progress())
        except KeyboardInterrupt:
            status = _INTERRUPTED
        # Closing the cluster may take longer than whoever stopped us will wait.
        _print_solution(args, position, proof, time.monotonic() - start)
    return status


def _print_solution(args: argparse.Namespace, position: Position, proof: _native.Proof, seconds: float) -> None:
    record, tally = json.loads(proof.solution()), json.loads(proof.tally())
    record |= {"seconds": round(seconds, 3), "jobs": {**tally, "longest_chain": proof.longest_chain()}}
    if position.is_over:
        verdict = f"The game is over: {f'the {position.winner} player has won' if position.winner else 'it is a draw'}"
    else:
        facts = "".join(f", {name} {record[name]}" for name in ("score", "plies") if name in record)
        bounds = "" if record["proven"] else ", score from {lower} to {upper}".format_map(record["bounds"])
        verdict = f"For the {position.to_move} player, who is to move: {record['outcome']}{facts}{bounds}"
    cost = f"{tally['nodes']:,} nodes in {tally['proven'] + tally['split'] + tally['stopped']:,} jobs"
    _print(args, record, f"{position.diagram()}{verdict}\n{cost}")


def _run_book(args: argparse.Namespace) -> int:
    game = Position("-", args.game).game
    with _pool(args, Setup(game, args.memory, no_book=True)) as pool:
        batch = _book.TRIALS_A_THREAD * max(1, pool.expected_threads()) if args.strategy else _book.BATCH
        settings = {**vars(args), "game": game, "memory": args.driver_memory or args.memory}
        build = _native.build_book_elsewhere(settings, batch)
        positions = int(finish(build, partial(_book.work_on, build, pool, _progress())))
    _print(args, {"game": game, "positions": positions}, f"{args.output}: {positions:,} positions of {game}")
    return 0


def _treat_as_ctrl_c(*names: str) -> None:
    """Only the first of these signals counts, since a request to stop often arrives twice. One that is ignored, as
    under `nohup`, stays so."""
    numbers = [number for number in signal.Signals if number.name in names]
    numbers = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]

    def interrupt(*_: object) -> None:
        for number in numbers:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, interrupt)


def main() -> int:
    args = _parser().parse_args()
    _treat_as_ctrl_c("SIGTERM", "SIGHUP")
    warnings.formatwarning = lambda message, *_, **__: f"note: {message}\n"
    try:
        return int(args.run(args))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (Error, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, RulesError | OptionsError) else 1


if __name__ == "__main__":
    sys.exit(main())
