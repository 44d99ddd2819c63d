"""Reads what `hexproof-train batches` writes."""

import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import IO

import numpy as np
import torch
from torch import Tensor

TAPS = 7


@dataclass
class Bags:
    """Lists of rows, one after another."""

    rows: Tensor
    starts: Tensor

    @staticmethod
    def of(rows: Tensor, sizes: Tensor) -> "Bags":
        return Bags(rows, sizes.cumsum(0) - sizes)

    @staticmethod
    def inverse(rows: np.ndarray, count: int) -> "Bags":
        """For each number below `count`, the places in `rows` that hold it."""
        # NumPy sorts 16-bit numbers by their digits, in linear time.
        keys = rows.astype(np.uint16) if count <= 1 << 16 else rows
        places, sizes = np.argsort(keys, kind="stable"), np.bincount(rows, minlength=count)
        return Bags.of(torch.from_numpy(places), torch.from_numpy(sizes))


class Batch:
    """Some positions as one graph, whose rows are all of their cells and then their groups."""

    def __init__(self, stream: IO[bytes]) -> None:
        features, taps, liberties, sizes, kinds, cells = (
            _array(stream, "<u4").astype(np.int64) for _ in range(6)
        )
        moves, labels = (torch.tensor(_array(stream, "<f4")).view(-1, 3) for _ in range(2))
        self.features = torch.from_numpy(features).view(len(moves), -1)
        self.taps = torch.from_numpy(taps)
        self.readers = Bags.inverse(taps, len(moves) + len(sizes))
        self.groups = Bags.of(torch.from_numpy(liberties), torch.from_numpy(sizes))
        self.kinds: list[int] = kinds.tolist()
        self.boards = Bags.of(torch.arange(len(moves)), torch.from_numpy(cells))
        self.owners = torch.repeat_interleave(torch.from_numpy(cells))
        self.is_open, self.shares, self.integer_scores = moves.unbind(1)
        self.chances, self.proof_sizes, self.integer_values = labels.unbind(1)

    def totals(self, per_cell: Tensor) -> Tensor:
        """The sum over each position's cells."""
        zeros = per_cell.new_zeros((len(self.chances), *per_cell.shape[1:]))
        return zeros.index_add(0, self.owners, per_cell)


def _array(stream: IO[bytes], kind: str) -> np.ndarray:
    head = stream.read(4)
    length = int.from_bytes(head, "little")
    body = stream.read(4 * length)
    if len(head) + len(body) < 4 + 4 * length:
        raise ChildProcessError("hexproof-train stopped before its last batch")
    return np.frombuffer(body, kind)


def draw(command: Sequence[str], count: int) -> Iterator[Batch]:
    """So many batches from a `hexproof-train batches` command."""
    with subprocess.Popen([*command, f"--count={count}"], stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        for _ in range(count):
            yield Batch(process.stdout)
