#!/usr/bin/env bash
# Builds the last commit and runs its tests on the lowest versions that pyproject.toml allows.
#
#   scripts/test-lowest.sh [PYTEST OPTIONS]
set -euo pipefail
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
git clone --quiet "$(dirname "$0")/.." "$work"
cd "$work"
unset VIRTUAL_ENV
export UV_RESOLUTION=lowest-direct
# The build runs among them too, and so on the lowest Numba, Zig and Hatchling.
uv sync --quiet --no-install-project
uv pip install --quiet 'editables>=0.3'
uv sync --quiet --inexact --no-build-isolation-package freecell-lens
uv tree --depth 1
uv run --no-sync pytest "$@"
