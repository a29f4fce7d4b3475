#!/usr/bin/env bash
# Tests capture, the clipboard and the hints under headless sway and GNOME's compositor.
#
#   scripts/test-wayland.sh [PYTEST OPTIONS]
#
# Needs the Debian packages in .ci/run and these:
#   sway swaybg grim wl-clipboard mutter pipewire wireplumber xdg-desktop-portal-{wlr,gtk,gnome}
#   gstreamer1.0-{tools,pipewire,plugins-base}
set -euo pipefail
cd "$(dirname "$0")/.."
CI=true ${PYTEST:-uv run pytest} -n0 tests/systems/check_wayland.py "$@"
