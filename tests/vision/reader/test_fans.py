import numpy as np

from freecell_vision.reader.paper.cards import CardShape, SeenCard
from freecell_vision.reader.paper.fans import linked


def test_a_pip_that_looks_like_an_index_does_not_join_a_foundation_to_a_column():
    def card(at, log_odds, shows_foot=False):
        return SeenCard(at, 0, np.zeros(52, np.float32), log_odds, shows_foot)

    home, pip, first, last = card(0j, 16, True), card(1.1 + 3.1j, 6), card(6.5j, 17), card(8j, 19)
    assert linked([home, pip, first, last], CardShape(2.7 + 3.9j)) == [[home], [first, last]]
