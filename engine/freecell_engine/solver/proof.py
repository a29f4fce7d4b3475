"""Raises the lower bound, a move at a time, until it meets the shortest win."""

from collections.abc import Iterator

from freecell_engine.core.variant import Build
from freecell_engine.solver import config, strategy
from freecell_engine.solver.backend import Workspace, kept_workspace
from freecell_engine.solver.kernels.memory_layout import EXHAUSTED, LONGEST_LINE, WON
from freecell_engine.solver.progress import Progress


def proof_slices(progress: Progress, memory_bytes: int) -> Iterator[None]:
    """Run exact passes, yielding after each slice of work. Any win that they find is shortest."""
    tuned, rules = config.PROOFS, progress.rules
    bounds = {task: progress.cards_short(task) for task in progress.tasks}
    positions = dict.fromkeys(bounds, 0)
    known = progress.lower_bound
    # The passes take no card back. A line that does is longer than the board's own bound, by that
    # move and, in a win, by the card's second way home.
    takes_back = rules.take_back and progress.board.variant.build is Build.COLOURS
    ceiling, large = LONGEST_LINE, None
    while not progress.is_settled:
        task = min(bounds, key=bounds.__getitem__)
        expected = positions[task] * tuned.growth
        if expected * tuned.bytes_per_position > config.WORKSPACES.kept_bytes and not large:
            large = Workspace(memory_bytes)
        workspace, status = large or kept_workspace("proof"), None
        search_pass = strategy.exact(task, expected)
        for status in progress.slices(workspace, search_pass, to_beat=bounds[task] + 1):  # noqa: B007
            yield
        if status != EXHAUSTED:
            progress.is_exhausted = status == WON and progress.line is not None
            return
        first_bound = progress.cards_short(task) + workspace.first_bound
        if takes_back:
            ceiling = min(ceiling, first_bound + 1 + rules.goal.is_win)
        bound = max(bounds[task] + 1, first_bound, known)
        # Passes that an earlier search ran are skipped, but would have grown.
        skipped = bound - max(bounds[task] + 1, first_bound)
        positions[task] = max(workspace.distinct_positions, 1) * tuned.growth ** min(skipped, 12)
        bounds[task] = bound
        progress.lower_bound = max(known, min(*bounds.values(), ceiling))
        progress.is_exhausted = progress.line is not None and min(bounds.values()) >= len(
            progress.line
        )
