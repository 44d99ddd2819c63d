"""What each network is trained to say."""

import torch
from batches import Batch
from model import Estimate
from torch import Tensor
from torch.nn import functional

STRAIN_WEIGHT = 0.01


def _surprise(scores: Tensor, batch: Batch) -> Tensor:
    """For each position, how far the softmax over its open moves is from the label's shares."""
    scores = scores.masked_fill(batch.is_open == 0, -1e4)
    tops = torch.full_like(batch.chances, -1e4)
    tops.scatter_reduce_(0, batch.owners, scores.detach(), "amax")
    scores = (scores - tops[batch.owners]).clamp(min=-60)
    logs = scores - batch.totals(scores.exp()).log().index_select(0, batch.owners)
    return batch.totals(torch.xlogy(batch.shares, batch.shares) - batch.shares * logs)


def _value(estimate: Estimate, batch: Batch) -> Tensor:
    return functional.binary_cross_entropy_with_logits(estimate.value, batch.chances)


def for_player(estimate: Estimate, batch: Batch) -> dict[str, Tensor]:
    """The improved policy of a game or the solver's winning move, and the chance to win."""
    has_best_move = (batch.proof_sizes == 0) | (batch.chances == 1)
    moves = _surprise(estimate.winning, batch) * has_best_move
    value = 2 * _value(estimate, batch)
    return {"moves": moves.mean(), "value": value, "strain": STRAIN_WEIGHT * estimate.strain}


def for_solver(estimate: Estimate, batch: Batch) -> dict[str, Tensor]:
    """Each move's share of the proof, the winner, and the size of the proof."""
    is_won = batch.chances == 1
    scores = torch.where(is_won[batch.owners], estimate.winning, estimate.stubborn)
    moves = _surprise(scores, batch) * torch.where(is_won, 1.0, 0.6)
    size = torch.where(is_won, estimate.size_if_won, estimate.size_if_lost)
    miss = functional.mse_loss(size, batch.proof_sizes.clamp(min=1).log())
    losses = {"moves": moves.mean(), "value": _value(estimate, batch), "size": 0.15 * miss}
    return losses | {"strain": STRAIN_WEIGHT * estimate.strain}
