"""The line network in floating point. `crates/claimeven/src/solver/network` runs the same layers, and describes them."""

import struct
import zlib
from typing import Any, NamedTuple

import torch
from data import CELL_KINDS, PATTERNS, Bags, Batch
from torch import Tensor, nn
from torch.nn import functional

WIDTH = 32
HALF = WIDTH // 2
CONTEXT_ROWS = 66
# What 1 is in the 8-bit weights.
ONE = 48
VERSION = 1


class Reading(NamedTuple):
    advantage: Tensor
    draw_margin: Tensor
    policy: Tensor


def mirror_images() -> Tensor:
    """For each row of a line, the row that it shares its weights with. A flat line reads the same from either end."""
    pattern = torch.arange(PATTERNS)
    reversed_digits = sum(pattern // 5**place % 5 * 5 ** (3 - place) for place in range(4)) + pattern // 625 * 625
    rows = torch.arange(4 * PATTERNS).view(PATTERNS, 4)
    mirrored = 4 * reversed_digits[:, None] + torch.arange(3, -1, -1)
    return torch.where(pattern[:, None] < 1250, torch.minimum(rows, mirrored), rows).flatten()


def coarse_rows() -> Tensor:
    """For each row of a line, a class that ignores how high the line's other empty cells lie."""
    pattern, place = torch.arange(4 * PATTERNS) // 4, torch.arange(4 * PATTERNS) % 4
    states = torch.stack([pattern // 5**index % 5 for index in range(4)], 1)
    own = states.gather(1, place[:, None])[:, 0]
    parity = (pattern // 625 + pattern // 1250 * place) % 2
    return ((((states == 0).sum(1) * 5 + (states == 1).sum(1)) * 5 + own) * 2 + parity) * 2 + pattern // 1250


class Network(nn.Module):
    def __init__(self, has_pops: bool) -> None:
        super().__init__()
        self.cell_rows = nn.Parameter(0.1 * torch.randn(CELL_KINDS, WIDTH))
        # A line's row is the sum of its own and its class's, so that a rare pattern learns from the common ones.
        self.line_rows = nn.Parameter(torch.zeros(4 * PATTERNS, WIDTH))
        self.class_rows = nn.Parameter(0.1 * torch.randn(500, WIDTH))
        self.contexts = nn.Parameter(torch.zeros(CONTEXT_ROWS, 3, WIDTH))
        self.to_stack = nn.Parameter(0.15 * torch.randn(HALF + WIDTH, WIDTH))
        self.to_board = nn.Parameter(0.1 * torch.randn(2 * WIDTH, WIDTH))
        self.board_to_stack = nn.Parameter(0.1 * torch.randn(WIDTH, WIDTH))
        self.heads = nn.Parameter(0.1 * torch.randn(3, WIDTH))
        self.biases = nn.Parameter(torch.tensor([0.0, 0.3]))
        self.pop_heads = nn.Parameter(0.1 * torch.randn(int(has_pops), WIDTH))
        self.images, self.classes = mirror_images(), coarse_rows()
        with torch.no_grad():
            # At first a cell passes on most of what lies above it.
            self.cell_rows[:, HALF:] += 0.7

    def rows(self) -> Tensor:
        lines = self.line_rows.index_select(0, self.images) + self.class_rows.index_select(0, self.classes)
        return torch.cat([self.cell_rows, lines]).clamp(-127 / ONE, 127 / ONE)

    def board_weights(self) -> Tensor:
        """A sum over the stacks is larger than their maximum, so its weights are learned at a smaller scale."""
        return torch.cat([self.to_board[:WIDTH] / 4, self.to_board[WIDTH:]])

    def forward(self, batch: Batch, rows: Tensor) -> Reading:
        context = functional.embedding_bag(batch.contexts, self.contexts.flatten(1), mode="sum").view(-1, 3, WIDTH)
        cells = SumOfRows.apply(torch.cat([rows, context[:, 0]]), batch).relu_()

        # The cells come level by level from the top, and within a level the emptiest stacks come first.
        fold, playable = cells.new_zeros(batch.level_sizes[0], HALF), []
        for level, next_size in zip(cells.split(batch.level_sizes), [*batch.level_sizes[1:], 0], strict=True):
            values, gates = level.split(HALF, 1)
            fold = torch.addcmul(values, fold, functional.hardtanh(gates))
            fold, ended = fold.split([next_size, len(fold) - next_size])
            playable.append(torch.cat([ended, level[next_size:]], 1))
        stacks = torch.cat(playable[::-1]) @ self.to_stack + context[:, 1].index_select(0, batch.open // batch.stacks)
        stacks = stacks.new_zeros(len(context) * batch.stacks, WIDTH).index_copy(0, batch.open, stacks.relu())
        stacks = stacks.view(-1, batch.stacks, WIDTH)

        board = (torch.cat([stacks.sum(1), stacks.amax(1)], 1) @ self.board_weights() + context[:, 2]).relu()
        move_heads = torch.cat([self.heads[2:], self.pop_heads])
        policy = ((stacks + (board @ self.board_to_stack)[:, None]).relu() @ move_heads.T).mT.flatten(1)
        odds = board @ self.heads[:2].T + self.biases
        return Reading(odds[:, 0], odds[:, 1].abs(), policy)

    @torch.no_grad()
    def encode(self) -> bytes:
        """The weights file, whose format `weights_file.rs` and `network/weights.rs` describe."""
        dense = [self.contexts, self.to_stack, self.board_weights(), self.board_to_stack, self.heads, self.biases]
        floats = torch.cat([*(part.flatten() for part in dense), torch.zeros(WIDTH - 2), self.pop_heads.flatten()])
        body = bytes(12) + (ONE * self.rows()).round().to(torch.int8).numpy().tobytes() + floats.numpy().tobytes()
        return b"claimeven-nn" + struct.pack("<II", VERSION, zlib.crc32(body)) + bytes(body)


class SumOfRows(torch.autograd.Function):
    """Adds up each cell's rows. Its gradient is the same sum the other way round, which is quicker than PyTorch's own."""

    @staticmethod
    def forward(context: Any, table: Tensor, batch: Batch) -> Tensor:
        context.cells_of_rows = batch.cells_of_rows
        return add_up(table, batch.rows_of_cells)

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        return add_up(slopes, context.cells_of_rows), None


def add_up(table: Tensor, bags: Bags) -> Tensor:
    return functional.embedding_bag(bags.members, table.detach(), bags.starts, mode="sum")
