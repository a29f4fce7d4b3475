"""Starts KPat, Aisleriot and Ace of Penguins on a Desktop."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from freecell_engine.core.cards import CARD_INDEX, card_of, rank_of, suit_of
from freecell_vision.geometry import Rect
from tests.support.desktop import Desktop, centre, locate, wait_for

WINDOW = Rect(20, 30, 900, 720)
_KPAT_SUITS = "clubs diamonds hearts spades".split()  # noqa: SIM905
_KPAT_RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
# Aisleriot does not keep its rules from the garbage collector, so this one has a name.
_NO_RUNS = """
(define (single-only from cards to) (and (null? (cdr cards)) (button-released from cards to)))
(set-lambda! 'button-released single-only)
"""


@dataclass
class App:
    desktop: Desktop
    process: subprocess.Popen
    window: int
    undo_key: str

    @property
    def rect(self):
        return self.desktop.window_rect(self.window)

    def undo(self):
        self.desktop.press(self.undo_key)

    def close(self):
        self.desktop.stop(self.process)
        wait_for(lambda: self.window not in self.desktop.windows(), "the window to close")


def start_kpat(desktop, board, deck="oxygen-air", autoplay=True, scale=1, window=WINDOW):
    """KPat on any board. `deck` is a folder of /usr/share/carddecks, without "svg-"."""
    locate("kpat")
    folder, game = _own_folder(desktop), board.variant
    (folder / "kpatrc").write_text(
        f"[General Settings]\nCardname=svg-{deck}\nAutodrop={str(autoplay).lower()}\n"
        f"Solver=false\nPlaySounds=false\nFreecellReserves={game.cells}\n"
        f"FreecellStacks={game.columns - 6}\nFreecellSequenceBuiltBy={int(game.build == 'suit')}\n"
        f"FreecellEmptyStackFill={int(game.spaces == 'kings')}\n"
    )
    (folder / "game.kpat").write_text(kpat_game(board))
    env = {"KDE_FORK_SLAVES": "1", "QT_SCALE_FACTOR": str(scale), "XDG_CONFIG_HOME": str(folder)}
    command = "dbus-run-session", "kpat", folder / "game.kpat"
    return _open(desktop, command, env, "KPatience", window, "ctrl+z")


def start_aisleriot(desktop, board, theme="bonded", window=WINDOW, takes_runs=True):
    """Aisleriot on any position. `theme` is a file of /usr/share/aisleriot/cards, less ".svgz"."""
    locate("sol")
    folder = _own_folder(desktop)
    (folder / "gnome-games").mkdir()
    (folder / "gnome-games/aisleriot").write_text(f"[Aisleriot Config]\nTheme=svg:{theme}.svgz\n")
    (folder / "freecell.scm").write_text(_aisleriot_rules(board, takes_runs))
    env = {
        "GSETTINGS_BACKEND": "memory",
        "NO_AT_BRIDGE": "1",
        "GUILE_AUTO_COMPILE": "0",
        "GUILE_LOAD_PATH": str(folder),
        "XDG_CONFIG_HOME": str(folder),
    }
    return _open(desktop, ("sol", "-v", "freecell"), env, "Freecell", window, "ctrl+z")


def start_penguins(desktop, seed=0, window=WINDOW):
    """Ace of Penguins, which deals by the clock: so each `seed` is a time to start it at."""
    clock = f"@2026-01-01 {seed // 60:02}:{seed % 60:02}:00"
    size = "-width", window.width, "-height", window.height
    command = "faketime", "-f", clock, locate("ace-freecell"), *size
    app = _open(desktop, command, {}, "freecell", window, "BackSpace", shows_cards=False)
    desktop.press("space")  # Any key clears the splash.
    _wait_for_cards(app)
    return app


def _own_folder(desktop):
    return Path(tempfile.mkdtemp(dir=desktop.home))


def _open(desktop, command, env, title, rect, undo_key, shows_cards=True):
    known = desktop.windows()
    process = desktop.start(*command, env=env)
    app = App(desktop, process, desktop.wait_for_window(title, known), undo_key)
    desktop.place(app.window, rect)
    desktop.focus(app.window)
    desktop.run("xdotool", "mousemove", centre(rect)[0], rect.bottom)
    if shows_cards:
        _wait_for_cards(app)
    return app


def _wait_for_cards(app):
    """A table is still before its cards are drawn, too, but then it has no sharp edges."""

    def table():
        x, y, width, height = app.rect
        return Rect(x, y + height // 6, width, height // 2)

    def shows_cards():
        green = app.desktop.wait_until_still(table())[:, :, 1].astype(int)
        return (abs(green[:, 1:] - green[:, :-1]) > 60).mean() > 0.003

    wait_for(shows_cards, "the cards")


def _piles(board):
    """Cells, foundations and columns, each a list of piles with the deepest card first."""
    cells = [[card] if card else [] for card in board.cells]
    homes = [
        [card_of(rank, suit) for rank in range(1, top + 1)]
        for suit, top in enumerate(board.foundations)
    ]
    return cells, homes, list(board.columns)


def kpat_game(board):
    def element(card):
        rank, suit = rank_of(card), suit_of(card)
        return (
            f'<card id="{CARD_INDEX[card] << 16 | suit << 8 | rank}" suit="{_KPAT_SUITS[suit]}" '
            f'rank="{_KPAT_RANKS[rank - 1]}" turn="face-up"/>'
        )

    moves = "".join(
        f'<move pile="{name}{number}" position="0">{"".join(map(element, pile))}</move>\n'
        for name, piles in zip(("freecell", "target", "store"), _piles(board), strict=True)
        for number, pile in enumerate(piles)
        if pile
    )
    return (
        '<?xml version="1.0"?>\n<kpat-game game-type="freecell" deal-number="1">\n'
        f'<state current="true">\n{moves}</state>\n</kpat-game>\n'
    )


def _aisleriot_rules(board, takes_runs):
    """Aisleriot's own rules, with a new game that then lays out `board`."""
    compiled = next(Path("/usr/lib").glob("*/aisleriot/guile/*/freecell.go"))
    piles = [pile for group in _piles(board) for pile in group]
    slots = "\n".join(
        f"(set-cards! {slot} (list "
        + " ".join(f"(make-visible (make-card {rank_of(c)} {suit_of(c)}))" for c in reversed(pile))
        + "))"
        for slot, pile in enumerate(piles)
    )
    return (
        f'(load-compiled "{compiled}")\n{"" if takes_runs else _NO_RUNS}'
        f"(define (laid-out) (let ((size (new-game)))\n{slots}\nsize))\n"
        "(set-lambda! 'new-game laid-out)\n"
    )
