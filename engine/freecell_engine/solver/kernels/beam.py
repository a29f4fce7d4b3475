"""The search for a short win: layer by layer, keeping the WIDTH positions that look best.

Every win sends each card of the GOAL home once, so only the other moves count, and each layer is
one more of those. Positions that cannot beat BOUND are left out.
"""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.choices import for_each_choice
from freecell_engine.solver.kernels.evaluate import score
from freecell_engine.solver.kernels.jit import Words, at, kernel
from freecell_engine.solver.kernels.lower_bound import moves_needed
from freecell_engine.solver.kernels.memory_layout import COUNT, HOME
from freecell_engine.solver.kernels.movegen import list_moves, playable
from freecell_engine.solver.kernels.queue import clear_queue, drop_worst, pop_best, push
from freecell_engine.solver.kernels.traceback import write_win
from freecell_engine.solver.kernels.transpositions import is_full, keep_if_new, seen_lately


@kernel
def _layer_queue(space: Words, layer: int) -> Words:
    return at(space, layout.QUEUES + (layer & 1) * layout.QUEUE_WORDS)


@kernel
def _offer(space: Words, child: Words, parent: int, move: int) -> None:
    """Queue a child for the next layer, dropping the worst if that layer is full."""
    space[layout.WORK] += 1
    if seen_lately(space, child):
        return
    layer = space[layout.LAYER] + 1
    spare = space[layout.BOUND] - layer
    needed = moves_needed(space, child, spare)
    if needed >= spare:
        return
    queue = _layer_queue(space, layer)
    total = score(space, child) + space[layout.BOUND_COST] * needed
    crowded = queue[COUNT] >= space[layout.WIDTH]
    if (not crowded or total < queue[layout.WORST]) and not is_full(space):
        push(space, queue, total, parent, move, child[HOME])
        if crowded:
            drop_worst(space, queue)


_offer_each_choice = for_each_choice(_offer)


@kernel
def advance_beam(space: Words) -> int:
    """Run the beam until WORK_LIMIT, and return the status."""
    if not space[layout.WORK]:
        space[layout.LAYER] = -1
        if _offer_each_choice(space, 0, layout.NO_MOVE, 0):
            return write_win(space, 0, layout.NO_MOVE)
    while space[layout.WORK] < space[layout.WORK_LIMIT]:
        queue = _layer_queue(space, space[layout.LAYER])
        if is_full(space):
            return layout.FULL
        if not queue[COUNT]:
            clear_queue(queue)
            space[layout.LAYER] += 1
            queue = _layer_queue(space, space[layout.LAYER])
            if not queue[COUNT]:
                return layout.EXHAUSTED
        node = pop_best(space, queue)
        if not keep_if_new(space):
            continue
        position = at(space, node)
        held = playable(space, position)
        for index in range(list_moves(space, position, held & ~space[layout.GOAL])):
            move = space[layout.MOVES + index]
            if _offer_each_choice(space, node, move, held):
                return write_win(space, node, move)
    return layout.RUNNING
