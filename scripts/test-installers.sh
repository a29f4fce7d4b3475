#!/usr/bin/env bash
# Installs, uses, upgrades and removes the Windows installer under Wine, and the .deb in a clean
# Debian root.
#
#   uv run python -m shipping windows-x64 linux-x64
#   scripts/test-installers.sh dist [PYTEST OPTIONS]
#
# Needs root, micromamba, the Debian packages in .ci/run, and wine, wine64 and debootstrap.
set -euo pipefail
folder=$(realpath "${1:?name the folder that holds the installer and the package}")
shift
cd "$(dirname "$0")/.."
INSTALLERS=$folder CI=true ${PYTEST:-uv run pytest} -n0 -rP tests/systems/check_installers.py "$@"
