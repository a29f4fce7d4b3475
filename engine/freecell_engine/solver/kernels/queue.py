"""The priority queue of candidates. Most are never expanded, so each is a move from its parent."""

from freecell_engine.solver.kernels import memory_layout as layout
from freecell_engine.solver.kernels.jit import Words, at, kernel
from freecell_engine.solver.kernels.memory_layout import BEST, COUNT, LISTS, SCORE_COUNT, WORST
from freecell_engine.solver.kernels.movegen import copy, length_of, play, send_home, target_of

NEXT, FROM_NODE, BY_MOVE, HOME_AFTER = range(4)
CANDIDATE_WORDS = 4


@kernel
def clear_queue(queue: Words) -> None:
    """Empty a queue."""
    for score in range(queue[BEST], queue[WORST] + 1):
        queue[LISTS + score] = 0
    queue[BEST], queue[WORST] = SCORE_COUNT, 0
    queue[COUNT] = 0


@kernel
def push(space: Words, queue: Words, score: int, parent: int, move: int, home: int) -> None:
    """Queue the candidate that `move` makes from node `parent`, with `home` its cards home."""
    candidate = space[layout.FREE_CANDIDATE]
    if candidate:
        space[layout.FREE_CANDIDATE] = space[candidate + NEXT]
    else:
        candidate = space[layout.CANDIDATES_START] = (
            space[layout.CANDIDATES_START] - CANDIDATE_WORDS
        )
    score = max(0, min(score, SCORE_COUNT - 1))
    space[candidate + NEXT] = queue[LISTS + score]
    space[candidate + FROM_NODE] = parent
    space[candidate + BY_MOVE] = move
    space[candidate + HOME_AFTER] = home
    queue[LISTS + score] = candidate
    queue[BEST], queue[WORST] = min(queue[BEST], score), max(queue[WORST], score)
    queue[COUNT] += 1


@kernel
def _remove(space: Words, queue: Words, score: int) -> int:
    """Take a candidate of this score off the queue. It stays readable until the next push."""
    candidate = queue[LISTS + score]
    queue[LISTS + score] = space[candidate + NEXT]
    queue[COUNT] -= 1
    space[candidate + NEXT] = space[layout.FREE_CANDIDATE]
    space[layout.FREE_CANDIDATE] = candidate
    return candidate


@kernel
def drop_worst(space: Words, queue: Words) -> None:
    """Drop the worst candidate. The queue must hold two or more."""
    _remove(space, queue, queue[WORST])
    while not queue[LISTS + queue[WORST]]:
        queue[WORST] -= 1


@kernel
def depth_after(space: Words, parent: int, move: int) -> int:
    """The moves on the way to a child, those to a foundation left out."""
    is_homeward = target_of(move) == layout.HOME
    return space[parent + layout.DEPTH] + length_of(move) - is_homeward if parent else 0


@kernel
def write_node(space: Words, parent: int, move: int, home: int) -> int:
    """Write a child at NODES_END, without keeping it yet. Parent 0 stands for the board."""
    node = at(space, space[layout.NODES_END])
    copy(at(space, parent if parent else layout.START), node)
    play(space, node, move)
    if node[layout.HOME] != home:
        send_home(space, node, home)
    node[layout.PARENT], node[layout.MOVE] = parent, move
    node[layout.DEPTH] = depth_after(space, parent, move)
    return space[layout.NODES_END]


@kernel
def pop_best(space: Words, queue: Words) -> int:
    """Take the best candidate and write its node. The queue must not be empty."""
    while not queue[LISTS + queue[BEST]]:
        queue[BEST] += 1
    candidate = at(space, _remove(space, queue, queue[BEST]))
    return write_node(space, candidate[FROM_NODE], candidate[BY_MOVE], candidate[HOME_AFTER])
