"""Keys that work while the game has the focus, on Windows and X11."""

import sys
from collections.abc import Callable
from contextlib import ExitStack

from PySide6.QtCore import QByteArray, QObject, QSocketNotifier, Signal
from PySide6.QtGui import QGuiApplication, QWindow

from freecell_overlay.platforms import x11
from freecell_overlay.platforms.environment import on_wayland

HIDE_KEY, HINT_KEY = "Ctrl+Alt+H", "Ctrl+Alt+J"


class GlobalKey(QObject):
    """Ctrl, Alt and a letter. Not `active` where no key is global, or another program has it."""

    pressed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self._held = ExitStack()
        self.supported = QGuiApplication.platformName() in ("windows", "xcb") and not on_wayland()
        self.active = self.supported and _listen(name[-1], self.pressed.emit, self._held)

    def close(self) -> None:
        self.active = False
        self._held.close()


if sys.platform == "win32":
    from freecell_overlay.platforms import win32

    class _KeyWindow(QWindow):
        """A window that is never shown, to which Windows sends the key."""

        def __init__(self, on_press: Callable[[], None]) -> None:
            super().__init__()
            self._on_press = on_press

        def nativeEvent(
            self, kind: QByteArray | bytes | bytearray | memoryview, message: int
        ) -> tuple[bool, int]:
            if pressed := win32.is_hotkey(int(message)):
                self._on_press()
            return pressed, 0

    def _listen(letter: str, on_press: Callable[[], None], held: ExitStack) -> bool:
        listener = _KeyWindow(on_press)
        held.callback(listener.destroy)
        held.callback(win32.unregister_hotkey, listener.winId())
        return win32.register_hotkey(listener.winId(), ord(letter), win32.CONTROL | win32.ALT)

else:

    def _listen(letter: str, on_press: Callable[[], None], held: ExitStack) -> bool:
        server = x11.Connection()
        held.callback(server.close)

        def receive() -> None:
            for _ in range(server.count_presses()):
                on_press()

        notifier = QSocketNotifier(server.fileno(), QSocketNotifier.Type.Read)
        notifier.activated.connect(receive)
        held.callback(notifier.setEnabled, False)
        return server.grab_key(ord(letter.lower()), x11.CONTROL | x11.ALT)
