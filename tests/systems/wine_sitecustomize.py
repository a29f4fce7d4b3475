"""Runs at each start of the Windows Python: Qt aborts on asking Wine 8 for the desktop's theme."""

import sys


def _on_import(event, arguments):
    # The first of our own modules that needs Qt; commands without windows stay as they are.
    if event == "import" and arguments[0] == "PySide6.QtWidgets":
        from PySide6.QtGui import QGuiApplication

        QGuiApplication.setDesktopSettingsAware(False)


sys.addaudithook(_on_import)
