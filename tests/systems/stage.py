"""Small Qt programs, such as a stand-in game, that print what happens to them.

Arguments: game | overlay clear|masked X Y WIDTH HEIGHT | exclusion honest|false | copy PICTURE|URI
| front CLASS full|small
"""

import sys

from freecell_overlay.platforms.startup import start_application

TABLE_RGB, MARK_RGB = (0, 120, 60), (255, 0, 255)
TITLE = "Stand-in game"


def say(*words):
    print(*words, flush=True)


def open_game():
    from PySide6.QtWidgets import QWidget

    class Game(QWidget):
        def mousePressEvent(self, event):
            say("press")

        def mouseReleaseEvent(self, event):
            say("release")

        def keyPressEvent(self, event):
            if event.text().isalpha():
                say("key", event.text())

    game = Game(windowTitle=TITLE, styleSheet=f"background: rgb{TABLE_RGB}")
    game.setGeometry(100, 100, 500, 400)
    game.show()
    return game


def open_overlay(look, *rect):
    from PySide6.QtGui import QColor

    from freecell_overlay.platforms.hotkey import HIDE_KEY, GlobalKey
    from freecell_overlay.platforms.screens import screen_at
    from freecell_overlay.platforms.window import CAPTURED, Patches

    rect = tuple(map(int, rect))
    surface = CAPTURED._replace(alpha=look == "clear")
    overlay = Patches(screen_at(*rect[:2]), [rect], QColor(*MARK_RGB), surface)
    key = GlobalKey(HIDE_KEY)
    key.pressed.connect(lambda: say("hide"))
    say("listening" if key.active else "no key")
    return overlay, key


def try_exclusion(answer):
    """Wine refuses to exclude a window, so we stand in for a Windows that agrees.

    An honest one can do it only for a window without alpha; a false one never does.
    """
    from PySide6.QtWidgets import QWidget

    from freecell_overlay.platforms import surface, win32

    def exclude(handle):
        widget = QWidget.find(handle)
        if answer == "honest" and not widget.translucent:
            widget.move(5000, 5000)
        return True

    win32.exclude_from_capture = exclude
    surface.best_surface.cache_clear()
    say(surface.best_surface())
    sys.exit()


def come_to_front(kind, size):
    """Opens a window of a class of Windows', and says what hindrances are then seen."""
    import ctypes
    from ctypes import wintypes

    from freecell_overlay.platforms import hindrances
    from freecell_overlay.platforms.window import run_events

    user32, popup, visible = ctypes.windll.user32, 0x80000000, 0x10000000
    name = ctypes.create_unicode_buffer(kind)
    procedure = ctypes.cast(user32.DefWindowProcW, ctypes.c_void_p).value
    user32.RegisterClassW((ctypes.c_size_t * 9)(0, procedure, *[0] * 6, ctypes.addressof(name)))
    sides = [user32.GetSystemMetrics(side) if size == "full" else 300 for side in (0, 1)]
    style = wintypes.DWORD(popup | visible)
    user32.SetForegroundWindow(
        user32.CreateWindowExW(0, name, name, style, 0, 0, *sides, *[None] * 4)
    )
    run_events(1000)
    say(hindrances.store_app_fills_screen(), hindrances.hdr_is_on())
    sys.exit()


def copy(what):
    from PySide6.QtCore import QMimeData, QUrl
    from PySide6.QtGui import QGuiApplication, QImage

    data = QMimeData()
    if what.startswith("file:"):
        data.setUrls([QUrl(what)])
    else:
        data.setImageData(QImage(what))
    QGuiApplication.clipboard().setMimeData(data)
    say("copied")


if __name__ == "__main__":
    application = start_application()
    roles = {
        "game": open_game,
        "overlay": open_overlay,
        "exclusion": try_exclusion,
        "copy": copy,
        "front": come_to_front,
    }
    kept = roles[sys.argv[1]](*sys.argv[2:])
    application.exec()
