"""Muon (Jordan and others). PyTorch's own works in bfloat16, which most processors emulate."""

from collections import defaultdict
from collections.abc import Iterable

import torch
from torch import Tensor


class Muon(torch.optim.Optimizer):
    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        super().__init__(matrices, {"lr": 0.0, "weight_decay": weight_decay})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        (group,) = self.param_groups
        by_shape = defaultdict(list)
        for matrix in group["params"]:
            by_shape[matrix.shape].append(matrix)
            momentum = self.state[matrix].setdefault("momentum", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 0.1)
        for matrices in by_shape.values():
            momenta = torch.stack([self.state[matrix]["momentum"] for matrix in matrices])
            for matrix, update in zip(matrices, _orthogonalised(momenta), strict=True):
                matrix.sub_(update + group["weight_decay"] * matrix, alpha=group["lr"])


def _orthogonalised(matrices: Tensor) -> Tensor:
    """Evens out the singular values of wide matrices, and gives them the size of an Adam step."""
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = matrices @ matrices.mT
        matrices = 3.4445 * matrices + (2.0315 * gram @ gram - 4.775 * gram) @ matrices
    return 0.2 * matrices.shape[2] ** 0.5 * matrices
