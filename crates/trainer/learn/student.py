"""A network in training, with all that is needed to go on."""

import copy
import io
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

import torch
import weights
from batches import Batch
from model import Estimate, Model
from muon import Muon
from torch import Tensor
from torch.optim.swa_utils import get_ema_multi_avg_fn

Losses = Callable[[Estimate, Batch], dict[str, Tensor]]

DECAY = 0.1
# The weights that are exported are an average over about 70 steps, which takes out their jitter.
AVERAGING = get_ema_multi_avg_fn(0.985)
# A larger gap between the logits of the integers and of the floats means that they are not twins.
MOST_DRIFT = 0.8


class Student:
    def __init__(self, model: Model) -> None:
        self.model, self.average = model, copy.deepcopy(model)
        self._start_optimisers()

    def _start_optimisers(self) -> None:
        layers = self.model.layers()
        rest = [self.model.embeddings, self.model.heads, *(layer.bias for layer in layers)]
        self.optimisers = [
            Muon([layer.weight for layer in layers], DECAY),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), eps=4e-5, weight_decay=DECAY, fused=True),
        ]

    def deepen(self, depth: int) -> None:
        if depth > len(self.model.blocks):
            self.model.deepen(depth)
            self.average.blocks.extend(copy.deepcopy(self.model.blocks[len(self.average.blocks) :]))
            self._start_optimisers()

    def study(
        self, batches: Iterator[Batch], per_step: int, rates: Iterable[float], losses: Losses
    ) -> dict[str, float]:
        """Takes a step at each rate, and returns the mean losses."""
        sums: Counter[str] = Counter()
        for rate in rates:
            self.model.zero_grad()
            # Small batches stay in the processor's cache.
            for batch in islice(batches, per_step):
                found = losses(self.model(batch), batch)
                (torch.stack(list(found.values())).sum() / per_step).backward()
                sums.update({"batches": 1} | {name: loss.item() for name, loss in found.items()})
            for optimiser in self.optimisers:
                optimiser.param_groups[0]["lr"] = rate
                optimiser.step()
            self.model.clamp()
            AVERAGING(list(self.average.parameters()), list(self.model.parameters()), None)
        count = sums.pop("batches", 1)
        return {name: total / count for name, total in sums.items()}

    @torch.no_grad()
    def examine(self, batches: Iterable[Batch], losses: Losses) -> dict[str, float]:
        """The losses of the exported weights, and their drift from the batches' integer guesses."""
        sums: Counter[str] = Counter()
        for batch in batches:
            estimate = self.average(batch)
            found = losses(estimate, batch)
            found["drift"] = (estimate.value - batch.integer_values).abs().mean()
            gaps = (estimate.winning - batch.integer_scores)[batch.is_open == 1]
            found["move drift"] = gaps.abs().mean()
            sums.update({"batches": 1} | {name: loss.item() for name, loss in found.items()})
        count = sums.pop("batches")
        if max(sums["drift"], sums["move drift"]) / count > MOST_DRIFT:
            raise ValueError("the exported network does not agree with the one that was trained")
        return {name: total / count for name, total in sums.items()}

    def export(self) -> bytes:
        return weights.to_bytes(self.average)

    def save(self) -> bytes:
        parts, buffer = [self.model, self.average, *self.optimisers], io.BytesIO()
        torch.save([len(self.model.blocks), *(part.state_dict() for part in parts)], buffer)
        return buffer.getvalue()

    @staticmethod
    def load(data: bytes) -> "Student":
        depth, *states = torch.load(io.BytesIO(data))
        student = Student(Model(depth))
        parts = [student.model, student.average, *student.optimisers]
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
        return student
