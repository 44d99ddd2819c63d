"""The network in floating point. It mirrors the pass in `crates/evaluation`."""

from typing import Any, NamedTuple

import torch
from batches import TAPS, Bags, Batch
from torch import Tensor, nn
from torch.nn import functional

CHANNELS = 32
EMBEDDINGS = 1793
GROUP_KINDS = 4
HEADS = 5

# The integers that stand for 1.0. Only the product of the first and the last is fixed by the file.
ACTIVATION_SCALE = 32
WEIGHT_SCALE = 128
EMBEDDING_SCALE = 4 * ACTIVATION_SCALE
HEAD_SCALE = 512
CEILING = 127 / ACTIVATION_SCALE


class Estimate(NamedTuple):
    """Two scores for each cell, three numbers for each position, and the strain of the pass."""

    winning: Tensor
    stubborn: Tensor
    value: Tensor
    size_if_won: Tensor
    size_if_lost: Tensor
    strain: Tensor


def activate(rows: Tensor) -> Tensor:
    return functional.hardtanh(rows, 0.0, CEILING)


def strain(rows: Tensor) -> Tensor:
    """How far some sums stray from the range in which a channel still carries something.

    Unchecked, the last blocks drift until their channels are all dead or at the ceiling.
    """
    return functional.mse_loss(rows, rows.detach().clamp(-3, 3))


def maximum(rows: Tensor, bags: Bags) -> Tensor:
    """The largest value of each channel in each bag."""
    # The gradient of `embedding_bag` itself goes channel by channel, and is slow.
    *_, places = torch.embedding_bag(rows.detach(), bags.rows, bags.starts, mode=2)
    return rows.gather(0, places)


class Taps(torch.autograd.Function):
    """The rows that each cell reads, side by side. The gradient is gathered, not scattered."""

    @staticmethod
    def forward(context: Any, rows: Tensor, batch: Batch) -> Tensor:
        context.readers = batch.readers
        return rows.index_select(0, batch.taps).view(-1, TAPS * CHANNELS)

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        bags, slopes = context.readers, slopes.reshape(-1, CHANNELS)
        return functional.embedding_bag(bags.rows, slopes, bags.starts, mode="sum"), None


class Block(nn.Module):
    """One round of messages. A new one changes nothing until it has learned to."""

    def __init__(self) -> None:
        super().__init__()
        self.groups = nn.ModuleList(nn.Linear(CHANNELS, CHANNELS) for _ in range(GROUP_KINDS))
        self.board = nn.Linear(CHANNELS, CHANNELS)
        self.cells = nn.Linear(TAPS * CHANNELS, CHANNELS)
        for weights in [*self.board.parameters(), *self.cells.parameters()]:
            nn.init.zeros_(weights)

    def forward(self, cells: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
        by_kind = maximum(cells, batch.groups).split(batch.kinds)
        groups = torch.cat([layer(rows) for layer, rows in zip(self.groups, by_kind, strict=True)])
        board = self.board(maximum(cells, batch.boards))
        board = board.clamp(-128 / ACTIVATION_SCALE, CEILING) + self.cells.bias
        taps = Taps.apply(torch.cat([cells, activate(groups)]), batch)
        start = cells + board.index_select(0, batch.owners)
        sums = torch.addmm(start, taps, self.cells.weight.T)
        return activate(sums), strain(sums) + strain(groups)


class Model(nn.Module):
    def __init__(self, depth: int) -> None:
        super().__init__()
        self.embeddings = nn.Parameter(torch.empty(EMBEDDINGS, CHANNELS).uniform_(-0.15, 0.15))
        self.blocks = nn.ModuleList(Block() for _ in range(depth))
        self.summary = nn.Linear(3 * CHANNELS, CHANNELS)
        self.heads = nn.Parameter(torch.empty(HEADS, CHANNELS).uniform_(-0.5, 0.5))

    def deepen(self, depth: int) -> None:
        self.blocks.extend(Block() for _ in range(len(self.blocks), depth))

    def cut_to(self, depth: int) -> "Model":
        """A model with the embeddings and the first blocks of this one, and new heads."""
        model = Model(0)
        model.embeddings, model.blocks = self.embeddings, self.blocks[:depth]
        return model

    def layers(self) -> list[nn.Linear]:
        """In the order of the weights file."""
        return [module for module in self.modules() if isinstance(module, nn.Linear)]

    @torch.no_grad()
    def clamp(self) -> None:
        """Holds the weights to what their integers can express."""
        self.embeddings.clamp_(-127 / EMBEDDING_SCALE, 127 / EMBEDDING_SCALE)
        for layer in self.layers():
            layer.weight.clamp_(-127 / WEIGHT_SCALE, 127 / WEIGHT_SCALE)

    def forward(self, batch: Batch) -> Estimate:
        cells = activate(functional.embedding_bag(batch.features, self.embeddings, mode="sum"))
        strains = torch.zeros(())
        for block in self.blocks:
            cells, more = block(cells, batch)
            strains = strains + more
        pools = [maximum(cells, batch.boards)]
        for weights in [torch.ones_like(batch.is_open)[:, None], batch.is_open[:, None]]:
            pools.append(batch.totals(cells * weights) / batch.totals(weights))
        summary = self.summary(torch.cat(pools, 1))
        scores, numbers = self.heads[:2] @ cells.T, self.heads[2:] @ activate(summary).T
        return Estimate(*scores, *numbers, strains + strain(summary))
