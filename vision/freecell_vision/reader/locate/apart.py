"""Columns whose cards lie apart, one below another, so that each is found as a pile of its own."""

from statistics import median

from freecell_vision.reader import config
from freecell_vision.reader.locate.card_edges import Edge, SplitPile
from freecell_vision.reader.locate.piles import PileDetection, step_apart


def columns_apart(detections: list[PileDetection]) -> list[SplitPile]:
    """A pile for each chain of cards that follow each other at the table's step, if it has one."""
    if (step := step_apart(detections)) is None:
        return []
    chains: list[list[PileDetection]] = []
    for d in sorted(detections, key=lambda d: d.y):
        if chain := next((chain for chain in chains if _follows(chain[-1], d, step)), None):
            chain += [d] * (d.p_card > config.GRID.least_p_card)
        elif d.p_card > 0.5:
            chains.append([d])
    return [_column(chain, step) for chain in chains if chain[1:]]


def _follows(upper: PileDetection, lower: PileDetection, step: float) -> bool:
    """Whether one card lies whole steps below another. The finder may have missed some between."""
    tuned, steps = config.APART, round((lower.y - upper.y) / step)
    is_in_line = abs(lower.x - upper.x) < config.PILES.same_row * upper.width
    is_in_step = abs(lower.y - upper.y - steps * step) < tuned.slack * upper.width
    return is_in_line and is_in_step and 0 < steps <= tuned.most_missed + 1


def _column(chain: list[PileDetection], step: float) -> SplitPile:
    first, last = chain[0], chain[-1]
    steps = round((last.y - first.y) / step)
    tops = (first.y + (last.y - first.y) * at / steps for at in range(steps + 1))
    edges = [Edge(top, config.APART.edge_log_odds) for top in tops]
    x, width = median(d.x for d in chain), median(d.width for d in chain)
    return SplitPile(first, x, width, edges, min(median(d.height for d in chain), step))
