"""All the windows of live hints, behind one object that other threads may call."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QUrl, Signal
from PySide6.QtGui import QAction, QActionGroup, QDesktopServices, QPixmap
from PySide6.QtWidgets import QApplication, QInputDialog, QLabel, QMenu, QWidget

from freecell_engine.coach.settings import Level, Settings
from freecell_overlay.hints.display import HintDisplay
from freecell_overlay.hints.pointer import PointerFollower
from freecell_overlay.model import LEVELS, TITLE, HintView, Listener
from freecell_overlay.panel.control_bar import ControlBar
from freecell_overlay.panel.placement import Placement
from freecell_overlay.panel.side_window import SideWindow
from freecell_overlay.platforms.environment import allows_overlay
from freecell_overlay.platforms.hotkey import HIDE_KEY, HINT_KEY, GlobalKey
from freecell_overlay.platforms.screens import frame_px
from freecell_overlay.tray import Tray
from freecell_vision.geometry import Rect

_CAMERA_PICTURE_PX = 800, 450


class LiveWindows(QObject):
    """The hint layer, the side window, the control bar and the tray icon, from now until `close`.

    The UI thread owns it. `present`, `call` and `open_file` suit any thread.
    """

    _requested = Signal(object)

    def __init__(
        self, application: QApplication, view: HintView, settings: Settings, listener: Listener
    ) -> None:
        super().__init__()
        self._listener = listener
        self._is_open = True
        self._picture: QLabel | None = None
        self._hints = HintDisplay(application, view, listener)
        self._pointer = PointerFollower(listener.pointer_moved)
        self._settings = settings
        self._hide_key, self._hint_key = GlobalKey(HIDE_KEY), GlobalKey(HINT_KEY)
        self._hide = self._keyed("Hide", HIDE_KEY, self._hide_key)
        self._hide.setCheckable(True)
        self._hide.setEnabled(allows_overlay())
        self._hide.toggled.connect(self._hints.set_hidden)
        hint = self._keyed("Hint now", HINT_KEY, self._hint_key)
        hint.triggered.connect(self._hint_now)
        self._pause = self._action("Pause", lambda: listener.pause(not self._is_paused))
        self._review = self._action("Review this game", listener.review)
        self._deal = self._action("Deal number…", self._ask_for_deal)
        app, leave = (
            self._action("Open the app", listener.open_app),
            self._action("Quit", listener.quit),
        )
        rows = [[hint, self._deal, app], [self._hide, self._pause], [self._review, leave]]
        self.side_window = SideWindow(settings, rows)
        self.side_window.settings_changed.connect(self._change_settings)
        self.side_window.board_list.corrected.connect(listener.correct)
        self.side_window.placed.connect(lambda: listener.side_window_moved(_box(self.side_window)))
        self.side_window.closed.connect(listener.quit)
        show = self._action("Show the window", self._bring_forward)
        others = [self._hide, self._deal, self._review, app, leave]
        self._tray = Tray(self.side_window, show, [hint, self._pause, *others])
        application.setWindowIcon(self._tray.icon())
        self._levels = {level: self._level_action(level) for level in LEVELS}
        self._menu = self._make_menu([show, *others])
        self.control_bar = ControlBar([hint, self._pause], self._menu)
        self.control_bar.placed.connect(lambda: listener.control_bar_moved(_box(self.control_bar)))
        self._show_controls(view)
        self.control_bar.setVisible(allows_overlay())
        self._placement = Placement(self.side_window)
        self._placement.open()
        self._requested.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def present(self, view: HintView, shown: Callable[[], None]) -> None:
        """Show a view, and call `shown` on the UI thread once it is on screen."""
        self._requested.emit(lambda: self._show(view, shown))

    def turn_to_camera(self) -> None:
        """From now on the game is not on the screen, and the side window shows its picture."""
        self._picture = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        (blank := QPixmap(*_CAMERA_PICTURE_PX)).fill(Qt.GlobalColor.black)
        self._picture.setPixmap(blank)
        self.side_window.take_in(self._picture)
        self._hide.setEnabled(False)
        self._hints.set_hidden(True)
        self.control_bar.hide()

    def show_picture(self, jpeg: bytes) -> None:
        """Show a camera's picture. It suits any thread."""

        def show() -> None:
            if self._picture:
                (pixmap := QPixmap()).loadFromData(jpeg)
                fitted = (
                    pixmap.scaled(
                        self._picture.size(),
                        Qt.AspectRatioMode.KeepAspectRatio,
                        Qt.TransformationMode.SmoothTransformation,
                    )
                    if jpeg
                    else pixmap
                )
                self._picture.setPixmap(fitted)

        self._requested.emit(show)

    def call(self, act: Callable[[], object]) -> None:
        """Have something done on the UI thread."""
        self._requested.emit(act)

    def open_file(self, path: Path) -> None:
        """Open a file in the program that the desktop has for it."""
        self._requested.emit(lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(path)))

    def close(self) -> None:
        """Take every window off the screen and give the keys back, for good."""
        self._is_open = False
        self._hide_key.close()
        self._hint_key.close()
        self.control_bar.hide()
        self._tray.hide()
        self._pointer.stop()
        self._hints.drop_layer()
        self._placement.close()

    def _call(self, request: Callable[[], object]) -> None:
        if self._is_open:
            request()

    def _action(self, label: str, act: Callable[[], object]) -> QAction:
        action = QAction(label, self)
        action.triggered.connect(lambda: act())
        return action

    def _keyed(self, label: str, name: str, key: GlobalKey) -> QAction:
        action = QAction(f"{label} ({name})" if key.active else label, self, iconText=label)
        action.setToolTip(action.text())
        key.pressed.connect(action.trigger)
        return action

    def _level_action(self, level: Level) -> QAction:
        action = self._action(LEVELS[level], partial(self._choose_level, level))
        action.setCheckable(True)
        return action

    def _make_menu(self, actions: list[QAction]) -> QMenu:
        menu, group = QMenu(), QActionGroup(self)
        for action in self._levels.values():
            menu.addAction(group.addAction(action))
        menu.addSeparator()
        menu.addActions(actions)
        return menu

    def _choose_level(self, level: Level) -> None:
        self._change_settings(replace(self._settings, level=level))

    def _change_settings(self, settings: Settings) -> None:
        self._show_settings(settings)
        self._listener.change_settings(settings)

    def _show_settings(self, settings: Settings) -> None:
        self._settings = settings
        self.side_window.show_settings(settings)
        self._levels[settings.level].setChecked(True)

    def _hint_now(self) -> None:
        self._hide.setChecked(False)
        self._listener.hint_now()

    def _ask_for_deal(self) -> None:
        text, _ = QInputDialog.getText(self.side_window, TITLE, "The number of this deal:")
        if digits := "".join(filter(str.isdecimal, text[:40])):
            self._listener.name_deal(int(digits))

    def _bring_forward(self) -> None:
        self.side_window.showNormal()
        self.side_window.raise_()
        self.side_window.activateWindow()

    def _show(self, view: HintView, shown: Callable[[], None]) -> None:
        self._hints.present(view, shown)
        self._show_controls(view)
        if view.table and view.board and not self._picture:
            self._placement.keep_off(view.table, view.card_width_px)

    def _show_controls(self, view: HintView) -> None:
        self._is_paused = view.is_paused
        self._pause.setText("Resume" if view.is_paused else "Pause")
        self._review.setEnabled(view.can_review)
        self._deal.setEnabled(bool(view.doubts))
        self._show_settings(view.settings or self._settings)
        for part in (self.side_window, self.control_bar, self._tray, self._pointer):
            part.present(view)


def _box(window: QWidget) -> Rect | None:
    return frame_px(window) if window.isVisible() and not window.isMinimized() else None
