"""A slim bar that stays on top, so that the controls are in reach over a maximised game."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QApplication, QHBoxLayout, QLabel, QMenu, QToolButton, QWidget

from freecell_overlay import style
from freecell_overlay.model import HintView, Tone
from freecell_overlay.platforms import macos
from freecell_overlay.platforms.screens import to_desktop

BAR_HEIGHT = 28
_MESSAGE_WIDTH = 380
_TITLE_BUTTONS_WIDTH = 160
"""A maximised window's own buttons stay clear."""
_PLACE_EVENTS = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)


class ControlBar(QWidget):
    """Buttons, a menu, and any reason why there is no hint. It can be dragged by its sign.

    `placed` says that it moved, showed or hid.
    """

    placed = Signal()

    def __init__(self, buttons: Sequence[QAction], menu: QMenu) -> None:
        flags = Qt.WindowType
        super().__init__(
            None,
            flags.Tool
            | flags.FramelessWindowHint
            | flags.WindowStaysOnTopHint
            | flags.WindowDoesNotAcceptFocus,
        )
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setAttribute(Qt.WidgetAttribute.WA_AlwaysShowToolTips)
        self.setWindowTitle("Hint controls")
        self.setPalette(style.panel_palette())
        self.setFixedHeight(BAR_HEIGHT)
        self._sign, self._message = QLabel(), QLabel(textFormat=Qt.TextFormat.PlainText)
        self._message.setFont(style.sized_font(12))
        self._grip: QPoint | None = None
        self._corner: QPoint | None = None
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 1, 2, 1)
        row.setSpacing(4)
        row.addWidget(self._sign)
        row.addWidget(self._message)
        for action in buttons:
            row.addWidget(button := QToolButton())
            button.setDefaultAction(action)
        mode = QToolButton.ToolButtonPopupMode.InstantPopup
        row.addWidget(more := QToolButton(popupMode=mode))
        more.setText("More  ")
        more.setMenu(menu)
        if QApplication.platformName() == "cocoa":
            macos.float_everywhere(self.winId(), excluded=False)

    def present(self, view: HintView) -> None:
        """Show a view. The banner over the game gives the verdict, where there is one."""
        needs_words = view.table is None or view.tone is Tone.UNSURE
        message = f"{view.headline}. {view.explanation}" if needs_words else ""
        metrics = self._message.fontMetrics()
        self._message.setText(
            metrics.elidedText(message, Qt.TextElideMode.ElideRight, _MESSAGE_WIDTH)
        )
        self._message.setToolTip(message)
        self._message.setVisible(bool(message))
        self._sign.setPixmap(style.sign_icon(view.tone).pixmap(18))
        self.setFixedWidth(self.sizeHint().width())
        corner = self._corner or self._usual_corner(view)
        self.move(corner.x() - self.width(), corner.y())

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in _PLACE_EVENTS:
            self.placed.emit()
        return handled

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.move(event.globalPosition().toPoint() - self._grip)
            self._corner = self.pos() + QPoint(self.width(), 0)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def _usual_corner(self, view: HintView) -> QPoint:
        """Its upper right corner: in a maximised window's title bar, unless cards lie there."""
        table = to_desktop(view.table) if view.table else QRectF()
        own = QApplication.screenAt(table.center().toPoint()) if view.table else None
        area = (own or self.screen()).availableGeometry()
        right = area.right() - _TITLE_BUTTONS_WIDTH
        is_clear = not table.intersects(
            QRectF(right - self.width(), area.top(), self.width(), BAR_HEIGHT)
        )
        return QPoint(right, area.top() if is_clear else area.bottom() - BAR_HEIGHT)
