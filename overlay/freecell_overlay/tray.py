"""The tray icon, which shows the verdict and offers the side window's buttons."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSystemTrayIcon, QWidget

from freecell_overlay import style
from freecell_overlay.model import TITLE, HintView, Tone


class Tray(QSystemTrayIcon):
    """The icon, shown where the desktop has a tray. A click triggers `show`."""

    def __init__(self, window: QWidget, show: QAction, actions: Sequence[QAction]) -> None:
        super().__init__(style.sign_icon(Tone.GOOD))
        self._show = show
        menu = QMenu(window)
        menu.addActions([show, *actions])
        self.setContextMenu(menu)
        self.activated.connect(self._clicked)
        self.setVisible(self.isSystemTrayAvailable())

    def present(self, view: HintView) -> None:
        if self.isVisible():
            self.setIcon(style.sign_icon(view.tone))
            self.setToolTip(f"{TITLE}: {view.headline}")

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            self._show.trigger()
