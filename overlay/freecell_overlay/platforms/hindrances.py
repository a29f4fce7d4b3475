"""Two settings of Windows that spoil live hints with no error. Elsewhere both are False."""

import sys

if sys.platform == "win32":
    from freecell_overlay.platforms.win32_display import hdr_is_on, store_app_fills_screen
else:

    def hdr_is_on() -> bool:
        """Whether a monitor is in HDR, where captures can be overexposed."""
        return False

    def store_app_fills_screen() -> bool:
        """Whether the window in front is a full-screen Store app, which covers even the overlay."""
        return False


__all__ = ["hdr_is_on", "store_app_fills_screen"]
