"""The papers' losses in PyTorch."""

import torch
from torch import Tensor
from torch.nn.functional import normalize


def margin_loss(logits: Tensor, labels: Tensor, term: dict) -> Tensor:
    energies = -term["temperature"] * torch.logsumexp(logits / term["temperature"], 1)
    inside = labels >= 0
    return (term["margin"] + energies[inside, None] - energies[~inside]).relu().mean()


def contrastive_loss(views: Tensor, labels: Tensor, term: dict) -> Tensor:
    """Every row has a positive: its other view."""
    units = normalize(views.float())
    itself = torch.eye(len(units), dtype=torch.bool, device=units.device)
    shares = (units @ units.T / term["temperature"]).masked_fill(itself, -1e4).log_softmax(1)
    positive = (labels[:, None] == labels) & ~itself
    return -((shares * positive).sum(1) / positive.sum(1)).mean()
