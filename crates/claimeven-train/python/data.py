"""Reads the examples that `self_play.rs` writes, and turns them into the network's inputs as `lattice.rs` does."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

CELL_KINDS = 96
PATTERNS = 2500
CONTEXTS = 4
ROWS = CELL_KINDS + 4 * PATTERNS
STATES = np.repeat(np.array([0, 1, 2, 2, 2, 2, 2, 2, 2, 3, 4, 4], np.int16), 8)
DIGITS = np.arange(PATTERNS)[:, None] // 5 ** np.arange(4) % 5
IS_LIVE = ~((DIGITS == 0).any(1) & (DIGITS == 1).any(1))


class Bags(NamedTuple):
    """Lists of indices, one after another."""

    members: Tensor
    starts: Tensor


def bags(owners: np.ndarray, members: np.ndarray, count: int) -> Bags:
    """The `members` of each of so many owners."""
    sizes = np.bincount(owners, minlength=count)
    # NumPy sorts numbers of up to 16 bits by radix.
    order = np.argsort(owners.astype(np.min_scalar_type(count)), kind="stable")
    return Bags(torch.from_numpy(members.take(order)), torch.from_numpy(sizes.cumsum() - sizes))


class Batch(NamedTuple):
    """Positions of one board. Without pops, only their empty cells are listed."""

    stacks: int
    contexts: Tensor
    rows_of_cells: Bags
    """The rows of weights that are added to each cell. After the network's own rows comes each position's context."""
    cells_of_rows: Bags
    level_sizes: list[int]
    """How many cells there are on each level, from the top."""
    open: Tensor
    """The stacks that have room, emptiest first, each as `position * stacks + stack`."""
    labels: Tensor
    """The chance of a win, that of a loss, and whether they are proven."""
    shares: Tensor
    """Each move's share of the policy, or -1."""


class Examples:
    """The records of some files, which must all be for the same board."""

    def __init__(self, files: list[Path]) -> None:
        parts = [file.read_bytes().split(b"\n", 1) for file in files]
        board = json.loads(parts[0][0])
        self.stacks: int = board["stacks"]
        self.levels: int = board["levels"]
        self.has_pops: bool = board["pops"]
        self.lines = np.array([cells for cells, _ in board["lines"]])
        self.rises = np.array([1250 * rises for _, rises in board["lines"]], np.int16)
        # For each cell: the lines through it and its place in each, filled up with places of -1.
        found = [np.argwhere(self.lines == cell) for cell in range(self.stacks * self.levels)]
        most = max(len(each) for each in found)
        padded = np.stack([np.pad(each, ((0, most - len(each)), (0, 0)), constant_values=-1) for each in found])
        self.lines_through, self.places = padded[..., 0].clip(0), padded[..., 1].astype(np.int16)
        fields = [("cells", "u1", self.stacks * self.levels), ("contexts", "u1", CONTEXTS), ("labels", "<f4", 3)]
        layout = np.dtype([*fields, ("shares", "<f4", self.stacks * (1 + self.has_pops))])
        self.records = np.concatenate([np.frombuffer(body, layout) for _, body in parts])
        # The last of the newest examples are not learned from.
        self.held_out = min(len(parts[-1][1]) // layout.itemsize // 20, 4000)

    def batch(self, chosen: np.ndarray) -> Batch:
        records = self.records[chosen]
        kinds = records["cells"]
        states = STATES.take(kinds)

        room = ((states >= 2) | self.has_pops).reshape(-1, self.levels).sum(1)
        emptiest = np.argsort(-room, kind="stable")
        level_sizes = [size for depth in range(self.levels) if (size := int((room > depth).sum()))]
        empty = np.concatenate(
            [(emptiest[:size] + 1) * self.levels - 1 - depth for depth, size in enumerate(level_sizes)]
        )

        by_cell, parities = states.T.copy(), kinds.T % 2 * (not self.has_pops)
        patterns = sum(by_cell[self.lines[:, place]] * 5**place for place in range(4))
        patterns = (patterns + 625 * parities[self.lines[:, 0]].astype(np.int16) + self.rises[:, None]).T.copy()
        # Each listed cell reads the lines through it.
        position, cell = np.divmod(empty, kinds.shape[1])
        through = patterns.take(self.lines_through[cell] + (position * len(self.lines))[:, None])
        places = self.places[cell]
        live = np.flatnonzero((IS_LIVE.take(through) | self.has_pops) & (places >= 0))
        own = np.arange(len(empty))
        cells = np.concatenate([own, own, live // places.shape[1]])
        rows = np.concatenate([kinds.take(empty), ROWS + position, (CELL_KINDS + 4 * through + places).take(live)])
        return Batch(
            stacks=self.stacks,
            contexts=torch.from_numpy(records["contexts"].astype(np.int64)),
            rows_of_cells=bags(cells, rows, len(empty)),
            cells_of_rows=bags(rows, cells, ROWS + len(records)),
            level_sizes=level_sizes,
            open=torch.from_numpy(emptiest[: level_sizes[0]]),
            labels=torch.from_numpy(records["labels"].copy()),
            shares=torch.from_numpy(records["shares"].copy()),
        )
