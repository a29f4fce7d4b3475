"""The side window: the verdict, the hint, the board as read and the controls."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction, QCloseEvent, QColor
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from freecell_engine.coach.settings import Settings
from freecell_overlay import style
from freecell_overlay.model import AUTOPLAYS, LEVELS, RUN_LIMITS, TITLE, HintView
from freecell_overlay.panel.board_list import BoardList

_WIDTH = 320
_ANY_WIDTH = 16_777_215
"""Qt's QWIDGETSIZE_MAX, which PySide does not export."""
_PLACE_EVENTS = (QEvent.Type.Move, QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide)

Value = TypeVar("Value")


class _Choice(QComboBox, Generic[Value]):
    def __init__(self, labels: Mapping[Value, str], chosen: Value) -> None:
        super().__init__()
        self._values = list(labels)
        self.addItems(list(labels.values()))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.choose(chosen)

    def choose(self, value: Value) -> None:
        """Show a value, and tell nobody."""
        with QSignalBlocker(self):
            self.setCurrentIndex(self._values.index(value))

    def value(self) -> Value:
        return self._values[self.currentIndex()]


class SideWindow(QWidget):
    """An ordinary window that shows a `HintView`. `placed` says that it moved, showed or hid."""

    settings_changed = Signal(object)
    placed = Signal()
    closed = Signal()

    def __init__(self, settings: Settings, action_rows: Sequence[Sequence[QAction]]) -> None:
        super().__init__()
        self.setWindowTitle(TITLE)
        # The game must keep the keyboard, or its undo key would stop working.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setPalette(style.panel_palette())
        self.setFixedWidth(_WIDTH)
        self._row = QHBoxLayout(self)
        self.board_list = BoardList()
        self._sign = QLabel()
        self._headline = _text(18, style.TEXT, lines=1, bold=True)
        self._explanation = _text(13, style.TEXT, lines=5)
        self._footer = _text(12, style.QUIET_TEXT, lines=3)
        self._level = _Choice(LEVELS, settings.level)
        self._run_limit = _Choice(_or_learnt(RUN_LIMITS), settings.run_limit)
        self._autoplay = _Choice(_or_learnt(AUTOPLAYS), settings.autoplay)
        self._lay_out(action_rows)

    def present(self, view: HintView) -> None:
        self._sign.setPixmap(style.sign_icon(view.tone).pixmap(26))
        self._headline.setText(view.headline)
        self._explanation.setText(view.explanation)
        self._explanation.setToolTip(view.explanation)
        self._footer.setText(view.footer)
        self.board_list.present(view)

    def show_settings(self, settings: Settings) -> None:
        self._level.choose(settings.level)
        self._run_limit.choose(settings.run_limit)
        self._autoplay.choose(settings.autoplay)

    def take_in(self, picture: QWidget) -> None:
        """Show a picture at the left of the contents. It grows with the window."""
        size = picture.sizeHint()
        picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._row.insertWidget(0, picture, 1)
        self._row.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        self.setMaximumWidth(_ANY_WIDTH)
        self.resize(size.width() + _WIDTH, max(size.height(), self.sizeHint().height()))
        self.show()

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        if event.type() in _PLACE_EVENTS:
            self.placed.emit()
        return handled

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def _lay_out(self, action_rows: Sequence[Sequence[QAction]]) -> None:
        heading = QHBoxLayout()
        heading.addWidget(self._sign)
        heading.addWidget(self._headline, 1)
        form = QFormLayout()
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        choices: dict[str, QComboBox] = {
            "&Hints": self._level,
            "&Cards at once": self._run_limit,
            "&Autoplay": self._autoplay,
        }
        for label, choice in choices.items():
            form.addRow(label, choice)
            choice.currentIndexChanged.connect(self._announce_settings)
        contents = QWidget()
        contents.setFixedWidth(_WIDTH)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(0)
        self._row.addWidget(contents, alignment=Qt.AlignmentFlag.AlignTop)
        column = QVBoxLayout(contents)
        column.setContentsMargins(14, 14, 14, 14)
        column.addLayout(heading)
        for widget in (self._explanation, self.board_list, self._footer):
            column.addWidget(widget)
        column.addLayout(form)
        for actions in action_rows:
            column.addLayout(_buttons(actions))

    def _announce_settings(self) -> None:
        chosen = Settings(self._level.value(), self._run_limit.value(), self._autoplay.value())
        self.settings_changed.emit(chosen)


def _or_learnt(labels: Mapping[Value, str]) -> dict[Value | None, str]:
    return dict([(None, "Learn from the app"), *labels.items()])


def _text(pixels: int, colour: QColor, lines: int, bold: bool = False) -> QLabel:
    """A label with room for `lines`, so that the window keeps its size from move to move."""
    label = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
    label.setFont(style.sized_font(pixels, bold))
    label.setStyleSheet(f"color: {colour.name()}")
    label.setAlignment(Qt.AlignmentFlag.AlignTop)
    label.setMinimumHeight(lines * label.fontMetrics().lineSpacing())
    return label


def _buttons(actions: Sequence[QAction]) -> QHBoxLayout:
    row = QHBoxLayout()
    for action in actions:
        button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextOnly)
        button.setDefaultAction(action)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setMinimumHeight(28)
        row.addWidget(button, 1)
    return row
