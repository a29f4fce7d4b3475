"""Each network's losses, and how much each sample's label surprised it.

Surprise is the loss beyond what the network itself expected. An honest doubt about a hidden suit
gives none, so unreadable samples are not fed back more than others.
"""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy, smooth_l1_loss

from freecell_engine.core.cards import KING
from freecell_vision.reader.classify.glyphs import NO_CARD

LABEL_SMOOTHING = 0.002


class Losses(NamedTuple):
    """The terms of a batch's loss, and each sample's surprise."""

    terms: list[Tensor]
    surprises: Tensor


def _worst_surprise(logits: Tensor, target: Tensor, weight: Tensor | float = 1) -> Tensor:
    """For each sample, how far past an even chance its worst output is, from 0 to 1."""
    errors = (logits.detach().sigmoid() - target).abs() * weight
    return 2 * errors.flatten(1).amax(1) - 1


def finder_losses(output: Tensor, target: Tensor) -> Losses:
    """For finding piles, telling fans, and their places and sizes."""
    positives = target[:, :2].sum(1, keepdim=True)
    count = positives.sum() + 1
    found = binary_cross_entropy_with_logits(
        output[:, :2], target[:, :2], target[:, 7:], reduction="sum"
    )
    fans = binary_cross_entropy_with_logits(
        output[:, 2], target[:, 2], target[:, 0], reduction="sum"
    )
    errors = smooth_l1_loss(output[:, 3:], target[:, 3:7], reduction="none", beta=0.03) * positives
    terms = [
        found / count,
        0.3 * fans / count,
        errors[:, :2].sum() / count,
        2 * errors[:, 2:].sum() / count,
    ]
    return Losses(terms, _worst_surprise(output[:, :2], target[:, :2], target[:, 7:]))


def splitter_losses(output: Tensor, target: Tensor) -> Losses:
    """For finding edges, their exact rows, and the card's middle and width."""
    tops = target[:, :1]
    count = tops.sum() + 1
    edges = binary_cross_entropy_with_logits(output[:, :2], target[:, :2], reduction="sum")
    errors = smooth_l1_loss(output[:, 2:], target[:, 2:], reduction="none", beta=0.05) * tops
    terms = [edges / count, 0.5 * errors[:, 0].sum() / count, 0.5 * errors[:, 1:].sum() / count]
    return Losses(terms, _worst_surprise(output[:, :2], target[:, :2]))


def namer_losses(output: Tensor, target: Tensor) -> Losses:
    """For the rank's sign, of which any that the target allows is right, and for the suit."""
    glyphs = output[:, : NO_CARD + 1, 0, 0].log_softmax(1)
    suits = output[:, NO_CARD + 1 :, 0, 0].log_softmax(1)
    glyph = -torch.logsumexp(glyphs + 50 * (target[:, :-5] - 1), dim=1)
    suit = -(suits * target[:, -5:-1]).sum(1)
    expected = sum(-(scores.exp() * scores).sum(1) for scores in (glyphs, suits))
    terms = [
        loss.mean() - LABEL_SMOOTHING * scores.mean()
        for loss, scores in ((glyph, glyphs), (suit, suits))
    ]
    return Losses(terms, (glyph + suit - expected).detach())


def index_finder_losses(output: Tensor, target: Tensor) -> Losses:
    """For finding indexes, and their places, directions and lengths."""
    found, weights = target[:, :1], target[:, -1:]
    count = found.sum() + 1
    seen = binary_cross_entropy_with_logits(output[:, :1], found, weights, reduction="sum")
    errors = smooth_l1_loss(output[:, 1:], target[:, 1:-1], reduction="none", beta=0.05) * found
    parts = 0.5 * errors[:, :2], errors[:, 2:4], 2 * errors[:, 4:]
    terms = [seen / count, *(part.sum() / count for part in parts)]
    return Losses(terms, _worst_surprise(output[:, :1], found, weights))


def index_namer_losses(output: Tensor, target: Tensor) -> Losses:
    """For an index's rank or that it is none, and for its suit and side where they show."""
    ranks, suits, side = output[:, :, 0, 0].split([KING + 1, 4, 1], dim=1)
    options = {"reduction": "none", "ignore_index": -1, "label_smoothing": LABEL_SMOOTHING}
    rank, suit, right = (
        cross_entropy(scores, target[:, at].long(), **options)
        for at, scores in enumerate((ranks, suits, torch.cat([0 * side, side], 1)))
    )
    expected = sum(-(s.softmax(1) * s.log_softmax(1)).sum(1) for s in (ranks, suits))
    return Losses([rank.mean(), suit.mean(), 0.4 * right.mean()], (rank + suit - expected).detach())
