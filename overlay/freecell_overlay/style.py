"""Colours and the small signs that the windows share.

Amber and sky blue stay apart under every common kind of colour blindness, and no meaning rests
on colour alone. Each mark has a dark casing, so that it reads on light tables too.
"""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QIcon, QPainter, QPalette, QPen, QPixmap, QPolygonF

from freecell_overlay.model import PANEL_RGB, Tone

INK = QColor(14, 18, 27)
PANEL = QColor(*PANEL_RGB)
RAISED = QColor(45, 54, 72)
TEXT = QColor(244, 246, 250)
QUIET_TEXT = QColor(176, 186, 204)
SOURCE = QColor(255, 194, 41)
TARGET = QColor(72, 202, 255)
DOUBT = QColor(224, 166, 255)
TONE_COLOURS = {
    Tone.GOOD: QColor(74, 222, 160),
    Tone.CAREFUL: SOURCE,
    Tone.BAD: QColor(255, 122, 102),
    Tone.UNSURE: DOUBT,
    Tone.WAITING: QUIET_TEXT,
}

# Strokes in a square from -1 to 1, so that no sign depends on the fonts installed.
_SIGNS: dict[Tone, list[list[tuple[float, float]]]] = {
    Tone.GOOD: [[(-0.45, 0.03), (-0.13, 0.35), (0.45, -0.3)]],
    Tone.CAREFUL: [[(0, -0.5), (0, 0.1)], [(0, 0.49), (0, 0.5)]],
    Tone.BAD: [[(-0.35, -0.35), (0.35, 0.35)], [(-0.35, 0.35), (0.35, -0.35)]],
    Tone.UNSURE: [
        [(-0.3, -0.3), (-0.15, -0.5), (0.15, -0.5), (0.3, -0.28), (0, 0), (0, 0.1)],
        [(0, 0.49), (0, 0.5)],
    ],
    Tone.WAITING: [[(x, 0), (x, 0.01)] for x in (-0.45, 0, 0.45)],
}


def round_pen(brush: QColor | QBrush, width: float) -> QPen:
    """A solid pen with round ends and corners."""
    return QPen(
        brush, width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )


def sized_font(pixels: float, bold: bool = False) -> QFont:
    """The system's font at a size in pixels."""
    font = QFont()
    font.setPixelSize(round(pixels))
    font.setBold(bold)
    return font


def paint_sign(painter: QPainter, square: QRectF, tone: Tone) -> None:
    """Paint a disc in the tone's colour that bears its sign."""
    radius = square.width() / 2
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(TONE_COLOURS[tone])
    painter.drawEllipse(square)
    painter.setPen(round_pen(INK, radius * 0.26))
    for stroke in _SIGNS[tone]:
        painter.drawPolyline(QPolygonF([square.center() + QPointF(*p) * radius for p in stroke]))


@cache
def sign_icon(tone: Tone) -> QIcon:
    """A tone's sign as an icon."""
    pixmap = QPixmap(96, 96)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_sign(painter, QRectF(2, 2, 92, 92), tone)
    return QIcon(pixmap)


def panel_palette() -> QPalette:
    """The colours of the side window and the control bar."""
    palette = QPalette(RAISED, PANEL)
    palette.setColor(QPalette.ColorRole.Base, RAISED)
    return palette
