"""A stand-in game or a bare overlay, as a program that prints what happens to it.

python -m tests.systems.stage game | overlay X Y WIDTH HEIGHT
"""

import sys

from overlay.platforms.startup import start_application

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


def open_overlay(*rect):
    from PySide6.QtGui import QColor

    from overlay.platforms.hotkey import HideKey
    from overlay.platforms.screens import screen_at
    from overlay.platforms.window import Patches, best_surface

    rect = tuple(map(int, rect))
    overlay = Patches(screen_at(*rect[:2]), [rect], QColor(*MARK_RGB), best_surface())
    key = HideKey()
    key.pressed.connect(lambda: say("hide"))
    say("listening" if key.active else "no key")
    return overlay, key


if __name__ == "__main__":
    application = start_application()
    kept = {"game": open_game, "overlay": open_overlay}[sys.argv[1]](*sys.argv[2:])
    application.exec()
