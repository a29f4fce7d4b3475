#!/usr/bin/env bash
# Installs the built wheel into a Windows Python under Wine, and tests it there.
#
#   scripts/test-wine.sh FOLDER [PYTEST OPTIONS]
#
# FOLDER keeps the Windows Python between runs (3 GB). Needs uv, micromamba, the Debian packages
# in .ci/run, and wine and wine64.
set -euo pipefail
mkdir -p "${1:?name a folder for the Windows Python}"
folder=$(realpath "$1")
shift
cd "$(dirname "$0")/.."

[ -e "$folder/python/python.exe" ] ||
    micromamba create --yes --quiet --prefix "$folder/python" --platform win-64 \
        --channel conda-forge python=3.11
packages=$folder/python/Lib/site-packages
# Wine 8 lacks the icuuc.dll that later Qt needs, and the bcryptprimitives.dll that Rust code needs.
older=('PySide6-Essentials==6.9.3' 'hypothesis<6.140')
uv pip install --quiet --target "$packages" --python-platform x86_64-pc-windows-msvc \
    --python-version 3.11 --requirements pyproject.toml --group dev pip "${older[@]}"
cp tests/systems/wine_sitecustomize.py "$packages/sitecustomize.py"
FREECELL_LENS_TARGET=windows-x64 uv build --quiet --wheel --clear --out-dir "$folder/wheel"

WINE_FOLDER=$folder CI=true ${PYTEST:-uv run pytest} -n0 tests/systems/check_wine.py "$@"
