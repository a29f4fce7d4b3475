"""Plays whole games in real apps by following the hints of `watch`, and counts wrong hints."""

import argparse
import tempfile
import time
from functools import partial
from pathlib import Path

from freecell_engine.core.deals import deal
from freecell_vision.sources.pictures import encode_picture
from tests.support.apps import WINDOW, start_aisleriot, start_kpat, start_penguins
from tests.support.desktop import Desktop
from tests.support.player import Player
from tests.support.watcher import Watcher

FIRST_DEAL = 101
SETUPS = {
    "KPat, Oxygen Air": start_kpat,
    "Aisleriot, Bonded": start_aisleriot,
    "Ace of Penguins": None,
    "KPat, Standard at 150%": partial(start_kpat, deck="standard", scale=1.5),
    "KPat, Dondorf": partial(start_kpat, deck="dondorf"),
}


def play(number: int, name: str) -> tuple[bool, int, int]:
    """Whether the game was won, the hints followed and the wrong ones among them."""
    start = SETUPS[name]
    board = deal(FIRST_DEAL + number) if start else None
    with (
        tempfile.TemporaryDirectory() as home,
        Desktop(home, size=(1600, 1000), compositor=number % 2 == 0) as desktop,
    ):
        app = start(desktop, board) if start else start_penguins(desktop, seed=number)
        scale = {"QT_SCALE_FACTOR": "1.5" if "150%" in name else "1"}
        player = Player(app, Watcher(desktop, env=scale), board)
        try:
            if is_disturbed(number):
                player.look_at_layout()
                player.cover_and_uncover()
                if not player.blunder_and_undo():
                    print("no move could lose this game")
                else:
                    player.move_window(WINDOW.moved(25, 90))
            won = bool(player.win())
        except (TimeoutError, AssertionError) as error:
            picture = Path(tempfile.gettempdir(), f"watch-game-{number + 1}.png")
            picture.write_bytes(encode_picture(desktop.screenshot()))
            print(f"{error!s:.500}\nThe screen is saved as {picture}")
            won = False
        for hint in player.wrong:
            print("wrong:", hint["move"], hint["board"], sep="\n")
        return won, player.hints, len(player.wrong)


def is_disturbed(number: int) -> bool:
    """These games have a blunder, the advised undos, a window move and a covering dialog."""
    return number % 4 == 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="the docs quote 10")
    parser.add_argument("--skip", type=int, default=0, help="leave out this many first games")
    options = parser.parse_args()
    results = []
    for number in range(options.skip, options.games):
        name, began = list(SETUPS)[number % len(SETUPS)], time.monotonic()
        won, hints, wrong = play(number, name)
        results.append((won, hints, wrong))
        print(
            f"{number + 1:2} {name:24}{'disturbed' * is_disturbed(number):10}"
            f"{'won' if won else 'NOT WON':8}{hints:3} hints, {wrong} wrong, "
            f"{time.monotonic() - began:.0f} s",
            flush=True,
        )
    wins, hints, wrong = map(sum, zip(*results, strict=True))
    print(f"{wins} of {len(results)} games won; {wrong} of {hints} hints wrong")


if __name__ == "__main__":
    main()
