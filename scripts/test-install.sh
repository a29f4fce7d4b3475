#!/usr/bin/env bash
# Installs the last commit as a player would, from a wheel and from a git URL, and runs it
# outside the checkout. With no display, `demo` needs the bundled picture, networks and solver.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# A player's own modules must not stand in for ours.
for name in engine vision overlay; do echo "raise SystemExit('$name.py was imported')" >$name.py; done
unset DISPLAY WAYLAND_DISPLAY PYTHONPATH
export UV_TOOL_DIR=$work/tools UV_TOOL_BIN_DIR=$work/bin FREECELL_LENS_HOME=$work/home

git clone --quiet "$project" source
uv build --quiet --out-dir dist source
rm -rf source
for package in dist/*.whl "git+file://$project"; do
    echo "Installing $package"
    uv tool install --quiet "$package"
    test -x bin/freecell-lens-gui
    test -x bin/freecell-lens-app
    bin/freecell-lens demo --json | grep '"verdict": "winnable"' >/dev/null
    bin/freecell-lens review "$project/fixtures/games/kpat-blunder.json" --out review.html >/dev/null
    test -s review.html
    tools/freecell-lens/bin/python - "$project/fixtures" <<'END'
import sys

import freecell_lens as lens

fixtures = sys.argv[1]
assert lens.solve(deal=1, first=True).verdict == "winnable"
assert lens.read(f"{fixtures}/pictures/kpat-end.png").status == "ok"
assert len(lens.analyze(f"{fixtures}/pictures/kpat-end.png").solution.moves) == 13
assert lens.review(f"{fixtures}/clips/kpat.mp4").games[0].steps
END
    tools/freecell-lens/bin/python - <<'END'
import json
import subprocess
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

with subprocess.Popen(["bin/freecell-lens", "app", "--no-browser", "--json"], stdout=-1) as app:
    try:
        url = json.loads(app.stdout.readline())["url"]
        browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        assert b"main.js" in browser.open(url).read()
        assert b"BoardView" in browser.open(url.partition("?")[0] + "viewer.js").read()
    finally:
        app.terminate()
END
    rm review.html
    uv tool uninstall --quiet freecell-lens
done
echo "Both installs work."
