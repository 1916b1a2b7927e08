"""Trains a line network from nothing: `python train.py connect4`. `docs/inside/networks.md` has the method.

Each round plays games with the network of the round before, and then learns from the latest rounds' games. Every step
leaves a file in the work folder, so the same command goes on from wherever it was stopped.
"""

import argparse
import os
import subprocess
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from data import Batch, Examples
from model import Network, Reading
from torch.nn import functional

ROOT = Path(__file__).resolve().parents[3]
# A step takes this many positions from each of so many boards.
BATCH, BOARDS_A_STEP = 256, 3
# How many rounds' examples are learned from.
MEMORY = 4
POLICY_WEIGHT = 0.25


class Round(NamedTuple):
    games: int
    """For each share of a board."""
    depth: int
    proof_nodes: int
    steps: int
    rate: float


class Recipe(NamedTuple):
    boards: dict[str, int]
    """Each board's share of the games."""
    rounds: list[Round]


GRIDS = {"8x7": 4, "8x8": 4, "9x7": 4, "7x6": 2, "10x10": 1, "9x6": 1, "7x9": 1, "11x5": 1}
RECIPES = {
    "connect4": Recipe(
        {f"connect4:{size}": share for size, share in GRIDS.items()},
        [
            Round(400, 2, 2000, 1000, 0.01),
            Round(500, 2, 3000, 1500, 0.008),
            Round(1200, 2, 4000, 3000, 0.008),
            Round(1200, 2, 4000, 4000, 0.006),
            Round(1000, 3, 10_000, 5000, 0.005),
            Round(1500, 2, 10_000, 12_000, 0.005),
            Round(900, 4, 20_000, 10_000, 0.004),
        ],
    ),
    "popout": Recipe(
        {"popout:7x6": 6, "popout:8x7": 1, "popout:9x7": 1, "popout:6x5": 1},
        [
            Round(1000, 3, 2000, 1000, 0.01),
            Round(1500, 2, 3000, 2000, 0.008),
            Round(2500, 2, 5000, 4000, 0.007),
            Round(2500, 3, 10_000, 8000, 0.005),
            Round(2500, 4, 30_000, 12_000, 0.004),
        ],
    ),
    "score4": Recipe(
        {"score4": 1},
        [
            Round(6000, 2, 2000, 800, 0.01),
            Round(10_000, 2, 2000, 1500, 0.008),
            Round(20_000, 2, 3000, 3000, 0.007),
            Round(25_000, 2, 5000, 8000, 0.006),
        ],
    ),
}


def play(tool: Path, file: Path, flags: list[str], seed: int) -> None:
    if not file.exists():
        part, own_seed = file.with_suffix(".part"), zlib.crc32(f"{seed} {file.name}".encode())
        subprocess.run([tool, "examples", part, "--seed", str(own_seed), *flags], check=True)
        part.rename(file)


def losses(reading: Reading, batch: Batch) -> torch.Tensor:
    """The cross-entropy of the chances and that of the policy, each summed over a batch."""
    win, loss, _ = batch.labels.unbind(1)
    won, lost = reading.advantage - reading.draw_margin, -reading.advantage - reading.draw_margin
    drawn = (1 - won.sigmoid() - lost.sigmoid()).clamp(min=1e-4)
    value = win * functional.logsigmoid(won) + loss * functional.logsigmoid(lost) + (1 - win - loss) * drawn.log()
    policy = reading.policy.masked_fill(batch.shares < 0, -1e4).log_softmax(1) * batch.shares.clamp(min=0)
    return -torch.stack([value.sum(), policy.sum()])


def fit(network: Network, plan: Round, boards: list[Examples], random: np.random.Generator) -> None:
    """AdamW, with a short warm-up and a rate that falls to nothing."""
    own = [network.line_rows]
    shared = [weights for weights in network.parameters() if weights is not network.line_rows]
    groups = [{"params": shared, "weight_decay": 0.01}, {"params": own, "weight_decay": 0.1, "lr": plan.rate / 3}]
    optimiser = torch.optim.AdamW(groups, plan.rate, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min(step / 50, 1 - step / plan.steps))
    seen = np.array([len(examples.records) - examples.held_out for examples in boards])
    for _ in range(plan.steps):
        rows, total = network.rows(), torch.zeros(2)
        for board in random.choice(len(boards), BOARDS_A_STEP, p=seen / seen.sum()):
            batch = boards[board].batch(random.integers(seen[board], size=BATCH))
            total = total + losses(network(batch, rows), batch)
        optimiser.zero_grad()
        (total[0] + POLICY_WEIGHT * total[1]).backward()
        optimiser.step()
        schedule.step()

    with torch.no_grad():
        batches = [examples.batch(np.arange(-examples.held_out, 0)) for examples in boards]
        total = torch.stack([losses(network(batch, network.rows()), batch) for batch in batches]).sum(0)
        value, policy = (total / sum(examples.held_out for examples in boards)).tolist()
        print(f"  {seen.sum()} examples; held-out loss {value:.4f} for chances, {policy:.4f} for policy", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=RECIPES)
    parser.add_argument("--work", type=Path, default=ROOT / "target/training", help="for examples and checkpoints")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="it does not change the result")
    parser.add_argument("--tool", type=Path, help="claimeven-train, if it is built already")
    args = parser.parse_args()
    recipe, work = RECIPES[args.network], args.work / f"{args.network}-{args.seed}"
    work.mkdir(parents=True, exist_ok=True)
    if not args.tool:
        build = "cargo build --release --package claimeven-train"
        subprocess.run(build.split(), cwd=ROOT, check=True)
    tool = args.tool or ROOT / "target/release/claimeven-train"

    def file(number: int, board: str) -> Path:
        return Path(work, f"{number}-{board.replace(':', '-')}.examples")

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(args.seed)
    network = Network(has_pops=args.network == "popout")
    for number, plan in enumerate(recipe.rounds, 1):
        checkpoint = work / f"{number}.pt"
        if checkpoint.exists():
            network.load_state_dict(torch.load(checkpoint))
            continue
        print(f"round {number} of {len(recipe.rounds)}", flush=True)
        (work / "latest.nn").write_bytes(network.encode())
        effort = [f"--depth={plan.depth}", f"--proof-nodes={plan.proof_nodes}"]
        effort += [f"--weights={work / 'latest.nn'}"] if number > 1 else []
        with ThreadPoolExecutor(args.jobs) as pool:
            jobs = []
            for board, share in recipe.boards.items():
                flags = [f"--game={board}", f"--games={share * plan.games}", *effort]
                jobs.append(pool.submit(play, tool, file(number, board), flags, args.seed))
        for job in jobs:
            job.result()

        recent = range(1, number + 1)[-MEMORY:]
        boards = [Examples([file(earlier, board) for earlier in recent]) for board in recipe.boards]
        fit(network, plan, boards, np.random.default_rng([args.seed, number]))
        torch.save(network.state_dict(), checkpoint.with_suffix(".part"))
        checkpoint.with_suffix(".part").rename(checkpoint)
    (ROOT / f"crates/claimeven/weights/{args.network}.nn").write_bytes(network.encode())


if __name__ == "__main__":
    main()
