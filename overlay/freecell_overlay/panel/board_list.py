"""The board as read, one pile to a line of text, so that no reader takes it for a game."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from freecell_engine.core.board import Board
from freecell_engine.core.cards import Card, is_red
from freecell_engine.core.places import Place
from freecell_engine.core.variant import FREECELL
from freecell_engine.text.notation import card_name, card_symbol
from freecell_overlay import style
from freecell_overlay.model import HintView, Tone
from freecell_vision.doubt import Doubt

_LINE_HEIGHT = 22
_LABEL_WIDTH = 44
_CARD_WIDTH = 36
_RED_TEXT = QColor(255, 150, 140)


class BoardList(QWidget):
    """The list of piles. A click on a doubtful card offers the cards that it could be."""

    corrected = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self._view = HintView(Tone.WAITING, "")
        self._choices = QMenu(self)
        self.present(self._view)
        self.setAccessibleName("The board as read")

    def present(self, view: HintView) -> None:
        self._view = view
        self.setFixedHeight(_LINE_HEIGHT * len(_labels(view.board)))
        self.update()

    def card_boxes(self) -> Iterator[tuple[QRectF, Card, Doubt | None]]:
        board = self._view.board
        if board is None:
            return
        doubts = {(doubt.place, doubt.depth): doubt for doubt in self._view.doubts}
        lines = _lines(board)
        width = min(_CARD_WIDTH, (self.width() - _LABEL_WIDTH) / max(map(len, lines)))
        for row, line in enumerate(lines):
            for slot, (card, where) in enumerate(line):
                box = QRectF(_LABEL_WIDTH + slot * width, row * _LINE_HEIGHT, width, _LINE_HEIGHT)
                if card:
                    yield box.adjusted(1, 1, -1, -1), card, doubts.get(where) if where else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(style.sized_font(12))
            painter.setPen(style.QUIET_TEXT)
            for row, label in enumerate(_labels(self._view.board)):
                box = QRectF(0, row * _LINE_HEIGHT, _LABEL_WIDTH, _LINE_HEIGHT)
                painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, label)
            for box, card, doubt in self.card_boxes():
                self._paint_card(painter, box, card, doubtful=doubt is not None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, _, doubt in self.card_boxes():
            if doubt and box.contains(event.position()):
                self._choices.clear()
                for card in doubt.options:
                    action = self._choices.addAction(f"{card_symbol(card)}  {card_name(card)}")
                    action.triggered.connect(partial(self._choose, doubt, card))
                self._choices.popup(self.mapToGlobal(box.bottomLeft().toPoint()))

    def _choose(self, doubt: Doubt, card: Card) -> None:
        self.corrected.emit(doubt, card)

    def _paint_card(self, painter: QPainter, box: QRectF, card: Card, doubtful: bool) -> None:
        marked = doubtful or card in self._view.moving
        if marked:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.DOUBT if doubtful else style.SOURCE)
            painter.drawRoundedRect(box, 5, 5)
        text = card_symbol(card)
        painter.setPen(style.INK if marked else _RED_TEXT if is_red(card) else style.TEXT)
        painter.setFont(style.sized_font(min(13, 0.42 * box.width()), bold=marked))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text[:-1] + "?" if doubtful else text)


def _labels(board: Board | None) -> list[str]:
    columns = board.variant.columns if board else FREECELL.columns
    return ["Home", "Cells", *map(str, range(1, columns + 1))]


def _lines(board: Board) -> list[Sequence[tuple[Card | None, tuple[Place, int] | None]]]:
    """For each label, its cards with their places and depths."""
    variant = board.variant
    return [
        [(card, None) for card in board.foundation_tops],
        [(card, (place, 0)) for card, place in zip(board.cells, variant.cell_places, strict=True)],
        *(
            [(card, (place, depth)) for depth, card in enumerate(board.pile(place))]
            for place in variant.column_places
        ),
    ]
