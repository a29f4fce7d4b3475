"""What a program without a console needs: a shortcut, and a box for its messages."""

import shutil
import sys
from pathlib import Path

from freecell_overlay.model import TITLE
from freecell_overlay.platforms.startup import start_application


def show_message(text: str) -> None:
    """Show `text` until the player closes it. Raises DisplayError if no window can open."""
    if sys.platform == "win32":
        # The message may be that Qt does not load.
        from freecell_overlay.platforms import win32

        win32.show_message(TITLE, text)
    else:
        start_application()
        from PySide6.QtCore import Qt
        from PySide6.QtWidgets import QMessageBox

        box = QMessageBox(QMessageBox.Icon.Information, TITLE, text)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.exec()


def make_windows_shortcuts(program: Path) -> list[Path]:
    """Put a shortcut on the desktop and one in the Start menu. Raises OSError."""
    from PySide6.QtCore import QFile, QStandardPaths

    # Windows is asked where these are, as OneDrive often moves the desktop.
    places = QStandardPaths.StandardLocation
    folders = places.DesktopLocation, places.ApplicationsLocation
    on_desktop, in_menu = (
        Path(QStandardPaths.writableLocation(f), f"{TITLE}.lnk") for f in folders
    )
    # The installer's has an icon, which Qt cannot give.
    if Path(QFile.symLinkTarget(str(in_menu))) != program:
        in_menu.unlink(missing_ok=True)
        if not (target := QFile(str(program))).link(str(in_menu)):
            raise OSError(f"{in_menu}: {target.errorString()}")
    shutil.copyfile(in_menu, on_desktop)
    return [on_desktop, in_menu]
