"""The search for a verdict: always expand the position that looks best.

It leaves out no move, so running out of candidates proves a loss.
"""

from engine.kernels import workspace as ws
from engine.kernels.jit import Words, at, kernel
from engine.kernels.line import write_win
from engine.kernels.position import copy, list_moves, play, playable, send_home
from engine.kernels.queue import pop_best, push
from engine.kernels.score import score
from engine.kernels.store import is_full, keep_if_new
from engine.kernels.workspace import ALL_CARDS, HOME


@kernel
def _offer(space: Words, parent: int, move: int, depth: int) -> bool:
    """Queue the position after a move, or return True if it is won."""
    child = at(space, ws.CHILD)
    copy(at(space, parent if parent else ws.START), child)
    play(space, child, move)
    send_home(space, child, 0)
    space[ws.WORK] += 1
    if child[HOME] == ALL_CARDS:
        return True
    total = score(space, child) + space[ws.W_MOVE] * depth
    push(space, at(space, ws.QUEUES), total >> 2, parent, move, child[HOME])
    return False


@kernel
def advance_best_first(space: Words) -> int:
    if not space[ws.WORK] and _offer(space, 0, ws.NO_MOVE, 0):
        return write_win(space, 0, ws.NO_MOVE)
    queue = at(space, ws.QUEUES)
    while space[ws.WORK] < space[ws.WORK_LIMIT]:
        if not queue[ws.COUNT]:
            return ws.EXHAUSTED
        if is_full(space):
            return ws.FULL
        node = pop_best(space, queue)
        if not keep_if_new(space):
            continue
        position = at(space, node)
        for index in range(list_moves(space, position, playable(position))):
            move = space[ws.MOVES + index]
            depth = position[ws.DEPTH] + (move >> ws.TARGET_SHIFT != HOME)
            if _offer(space, node, move, depth):
                return write_win(space, node, move)
    return ws.RUNNING
