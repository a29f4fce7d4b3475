import tracemalloc
from types import SimpleNamespace

import numpy as np

from freecell_engine.core.variant import FREECELL
from freecell_vision.reader.decode.assignment import assign


def foundations_found(cards_home):
    """The foundations' top cards, as `assign` names them, when the lowest cards are home."""
    cards = [*range(cards_home, 52), *range(cards_home - 4, cards_home)]
    in_columns = [SimpleNamespace(pile=at % FREECELL.columns, in_column=True) for at in cards[:-4]]
    homes = [SimpleNamespace(pile=FREECELL.columns + 1, in_column=False, half=1)] * 4
    costs = 20 * (1 - np.eye(52, dtype=np.float32)[cards])
    best = assign(in_columns + homes, costs, np.full(len(cards), 20, np.float32), margin=1)[0]
    return list(best.homes.values())


def test_reading_every_stage_of_a_game_leaves_little_in_memory():
    foundations_found(4)  # NumPy imports parts of itself on first use.
    tracemalloc.start()
    try:
        for cards_home in range(4, 53):
            assert foundations_found(cards_home) == list(range(cards_home - 4, cards_home))
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert kept < 2**20
