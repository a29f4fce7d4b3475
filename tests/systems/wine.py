"""A Wine prefix of our own, on a private desktop."""

import contextlib

from tests.support.desktop import Desktop
from tests.systems.scene import Program, split_into_monitors

SLOW_S = 1800
# No Mono, browser or crash dialog; and Microsoft's C library, as numpy crashes on Wine's.
OVERRIDES = "mscoree=;mshtml=;winedbg.exe=d;winemenubuilder.exe=d;ucrtbase=n,b"


def run(desktop, *command, status=0):
    program = Program(desktop, *command)
    assert program.finish(SLOW_S) == status, str(program)
    return program


def set_registry(desktop, key, name, kind, value):
    run(desktop, "wine", "reg", "add", key, "/v", name, "/t", kind, "/d", value, "/f")


def restart_wine(desktop):
    """Ends the Wine of our own prefix, which reads the monitors and scaling when it starts."""
    desktop.run("wineserver", "--kill", check=False)
    desktop.run("wineserver", "--wait", check=False)


@contextlib.contextmanager
def wine_desktop(prefix, home, dots_an_inch=96, monitors=(), **options):
    with Desktop(home, compositor=True, **options) as desktop:
        desktop.env |= {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": OVERRIDES,
            "LANG": "C.UTF-8",
            "CI": "",
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": "",
        }
        try:
            split_into_monitors(desktop, *monitors)
            screen = r"HKCU\Control Panel\Desktop"
            set_registry(desktop, screen, "LogPixels", "REG_DWORD", dots_an_inch)
            run(desktop, "wine", "winecfg", "-v", "win10")
            restart_wine(desktop)
            yield desktop
        finally:
            restart_wine(desktop)
