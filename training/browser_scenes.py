"""Renders labelled scenes of the browser table in Chromium, and loads them again.

python -m training.browser_scenes FOLDER --first-seed N --count N [--air] [--cells N...]
"""

import argparse
import base64
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Browser, Route, sync_playwright

from freecell_engine.core.board import Board, Move
from freecell_engine.core.cards import DECK, KING, Card, cards_home, rank_of
from freecell_engine.core.deals import deal_in_rows
from freecell_engine.core.variant import FREECELL, Variant
from freecell_engine.text.notation import format_board
from freecell_vision.frame import Pixels
from freecell_vision.sources.pictures import load_picture

TABLE_FOLDER = Path(__file__).parents[1] / "browser_table"
TABLE_URL = "http://table.localhost/index.html"
"""Answered from TABLE_FOLDER by Playwright's routing, so no server runs."""

LONGEST_COLUMN = 14
"""What always fits on the table: see browser_table/layout.js."""

PlaceKind = Literal["column", "cell", "foundation"]


class Box(NamedTuple):
    """An upright rectangle in the picture's pixels, which need not be whole."""

    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        """The x halfway across."""
        return self.x + self.width / 2


class TrueCard(NamedTuple):
    """A card in sight, on the place `kind` `number` or lifted from it.

    `rect` is the whole card's before its `tilt`, in degrees clockwise about its middle.
    `visible_height` is what the next card of its pile leaves. `obscured` is set where a card in the
    air lies over that part.
    """

    card: Card
    kind: PlaceKind
    number: int
    rect: Box
    visible_height: float
    suit_shows: bool
    obscured: bool
    in_air: bool
    tilt: float


class TruePlace(NamedTuple):
    """A place, counted from the left or the top.

    `suit` is the one printed on it. Unless it is `drawn`, it is bare felt when empty.
    """

    kind: PlaceKind
    number: int
    rect: Box
    suit: str | None
    drawn: bool


@dataclass(frozen=True)
class BrowserScene:
    """A picture and its truth. `look` is all that the seed chose, as browser_table/look/ has it."""

    path: Path
    seed: int
    board: Board
    cards: tuple[TrueCard, ...]
    places: tuple[TruePlace, ...]
    look: dict[str, Any]

    def picture(self) -> Pixels:
        """The pixels, read from the file at each call."""
        return load_picture(self.path)

    def pile(self, place: TruePlace) -> list[TrueCard]:
        """The cards in sight that lie on a place, deepest first."""
        lying = (card for card in self.cards if not card.in_air)
        return [card for card in lying if (card.kind, card.number) == (place.kind, place.number)]


def load_scenes(folder: Path) -> list[BrowserScene]:
    """The scenes in a folder, by seed."""
    return sorted(map(load_scene, folder.glob("*.json")), key=lambda scene: scene.seed)


def load_scene(path: Path) -> BrowserScene:
    """The scene whose truth is in this JSON file."""
    truth = json.loads(path.read_bytes())
    columns, cells, home = (truth["board"][key] for key in ("columns", "cells", "foundations"))
    return BrowserScene(
        path.with_suffix(".png"),
        truth["seed"],
        Board(tuple(map(tuple, columns)), tuple(cells), tuple(home), Variant(cells=len(cells))),
        tuple(TrueCard(**card | {"rect": Box(*card["rect"])}) for card in truth["cards"]),
        tuple(TruePlace(**place | {"rect": Box(*place["rect"])}) for place in truth["places"]),
        truth["look"],
    )


def draw_position(dice: Random, cells: int = FREECELL.cells) -> Board:
    """A fresh, mid-game or late position. No numbered deal is behind it, so only pixels tell it.

    It is played from a shuffled deck. As random play seldom gets far, later stages then have their
    low cards taken out and sent home, and are played on.
    """
    cards = dice.sample(DECK, len(DECK))
    board = Board(
        deal_in_rows(cards, FREECELL.columns), (None,) * cells, variant=Variant(cells=cells)
    )
    stage = dice.choices(["fresh", "early", "middle", "late"], [2, 3, 3, 2])[0]
    if stage == "fresh":
        return board
    if stage != "early":
        level = dice.randint(1, 4) if stage == "middle" else dice.randint(5, 10)
        home = tuple(min(KING, max(0, level + dice.randint(-2, 2))) for _ in range(4))
        gone = cards_home(home)
        columns = tuple(tuple(c for c in column if c not in gone) for column in board.columns)
        board = replace(board, columns=columns, foundations=home)
    for _ in range(dice.randint(3, 30)):
        moves = [move for move in board.legal_moves() if _keeps_in_bounds(board, move)]
        if moves:
            board = board.play(dice.choices(moves, [_appeal(board, m) for m in moves])[0])
    return board


def _keeps_in_bounds(board: Board, move: Move) -> bool:
    """Whether the columns still fit the table after a move, and the game is not nearly won."""
    if move.target.kind == "foundation":
        return sum(map(len, board.columns)) > FREECELL.columns
    return len(board.pile(move.target)) + len(move.cards) <= LONGEST_COLUMN


def _appeal(board: Board, move: Move) -> float:
    """How much likelier a player is to make a move: building runs, and sparing empty places."""
    if move.target.kind == "foundation":
        return 4 if rank_of(move.cards[0]) <= 2 else 0.7
    if board.pile(move.target):
        return 6
    return 0.2 if move.source.kind == "column" else 0.02


def draw_air(dice: Random, board: Board) -> dict[str, object]:
    """The query options that hold a free card in the air, just lifted or well on its way."""
    free = [pile[-1] for place in board.variant.places if (pile := board.pile(place))]
    card = dice.choice(free)
    column = next((at for at, cards in enumerate(board.columns) if card in cards), None)
    if column is None or dice.random() < 0.4:
        dx, dy = dice.choice([-1, 1]) * dice.uniform(0.1, 0.5), dice.uniform(-0.2, 0.5)
    else:
        dx, dy = dice.uniform(0, FREECELL.columns - 1) - column, dice.uniform(-0.5, 0.8)
    tilt = dice.choice([0, dice.uniform(-12, 12)])
    zoom = dice.choice([1, dice.uniform(1.04, 1.2)])
    return {"air": card, "dx": dx, "dy": dy, "tilt": tilt, "zoom": zoom}


class TablePage:
    """The table in a tab of its own, which shows one seed after another without loading again."""

    def __init__(self, browser: Browser) -> None:
        self.page = browser.new_page(no_viewport=True)
        self.page.route("**/*", serve_table)
        self.page.goto(TABLE_URL)
        # Playwright fixes the device scale for a whole context, and each seed has its own.
        self._devtools = self.page.context.new_cdp_session(self.page)

    def show(self, seed: int, board: Board | None = None, **options: object) -> None:
        """Shows a seed's look on the screen that it is made for. `options` join the query."""
        screen = self.page.evaluate("seed => freecell.screen(seed)", seed)
        metrics = {"deviceScaleFactor": screen["scale"], "mobile": False}
        size = {"width": screen["width"], "height": screen["height"]}
        self._devtools.send("Emulation.setDeviceMetricsOverride", size | metrics)
        if board:
            options |= {"board": format_board(board), "cells": len(board.cells)}
        self.page.evaluate("query => freecell.show(query)", urlencode({"seed": seed, **options}))

    def state(self) -> dict[str, Any]:
        """The page's true state, in CSS pixels."""
        # One string crosses to Python far quicker than a tree of values.
        return dict(json.loads(self.page.evaluate("JSON.stringify(freecell.state())")))

    def screenshot(self) -> bytes:
        """The viewport as a PNG file."""
        shot = self._devtools.send("Page.captureScreenshot", {"optimizeForSpeed": True})
        return base64.b64decode(shot["data"])


def serve_table(route: Route) -> None:
    """Answer a request from the files of the table, or refuse it."""
    path = TABLE_FOLDER / urlsplit(route.request.url).path.lstrip("/")
    if path.is_file():
        route.fulfill(path=path)
    else:
        route.abort()


def render_scene(
    table: TablePage,
    folder: Path,
    seed: int,
    cells: Sequence[int] = (FREECELL.cells,),
    air: bool = False,
) -> Path:
    """The path of a new scene's truth, written after its picture and its board text.

    Successive seeds take their number of cells from `cells` in turn.
    """
    dice = Random(seed)
    board = draw_position(dice, cells[seed % len(cells)])
    table.show(seed, board, **(draw_air(dice, board) if air else {}))
    path = folder / f"{seed}.json"
    path.with_suffix(".png").write_bytes(table.screenshot())
    path.with_suffix(".txt").write_text(format_board(board), encoding="utf-8")
    path.write_text(json.dumps({"seed": seed, **_in_pixels(table.state())}), encoding="utf-8")
    return path


def _in_pixels(state: dict[str, Any]) -> dict[str, Any]:
    """The page's state with its lengths in the picture's pixels, and its keys as Python's."""
    scale = state["look"]["screen"]["scale"]

    def box(rect: dict[str, float]) -> Box:
        return Box(*(round(rect[side] * scale, 2) for side in Box._fields))

    cards = [
        TrueCard(
            card["card"],
            card["kind"],
            card["number"],
            box(card["rect"]),
            round(card["visibleHeight"] * scale, 2),
            card["suitShows"],
            card["obscured"],
            card["inAir"],
            card["tilt"],
        )._asdict()
        for card in state["cards"]
    ]
    places = [place | {"rect": box(place["rect"])} for place in state["places"]]
    return state | {"cards": cards, "places": places}


def main() -> None:
    """Renders the scenes that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first-seed", type=int, required=True)
    parser.add_argument("--count", type=int, required=True)
    parser.add_argument("--air", action="store_true", help="hold one card in the air")
    parser.add_argument(
        "--cells", type=int, nargs="+", choices=range(9), default=[FREECELL.cells], help="in turn"
    )
    args = parser.parse_args()
    chromium = shutil.which("chromium")
    if chromium is None:
        parser.error("chromium is not installed")
    args.folder.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright:
        table = TablePage(playwright.chromium.launch(executable_path=chromium))
        for seed in range(args.first_seed, args.first_seed + args.count):
            render_scene(table, args.folder, seed, args.cells, args.air)


if __name__ == "__main__":
    main()
