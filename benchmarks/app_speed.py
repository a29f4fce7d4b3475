"""Times the player's app in Chromium, beside Python's own file server and the command line.

Needs Debian's chromium. The library is made of copies of a saved game.
"""

import argparse
import base64
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
PICTURES = ROOT / "fixtures" / "pictures"
REPEATS, MOVES, IDLE_S = 5, 40, 20
PASTE = """(data) => {
  const given = new DataTransfer();
  given.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], "image.png"));
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData: given, bubbles: true }));
}"""
NOTE_FIRST_PAGE = """new MutationObserver(() => {
  if (document.querySelector(".start button")) window.drawn ??= Date.now();
}).observe(document, { subtree: true, childList: true })"""
# Each gives the milliseconds from a deed to the change of the page that answers it.
TIMED = """(data) => new Promise((resolve) => {
  const began = performance.now();
  new MutationObserver((_, observer) => {
    if (!(%s)) return;
    observer.disconnect();
    resolve(performance.now() - began);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });
  (%s)(data);
})"""
ANSWERED = "document.querySelector('.side:not([aria-busy]) .verdict:not(.plain)')"
PLAY_ONE = (
    "(at) => [...document.querySelectorAll('[aria-label=\"Every move\"] button')][at].click()"
)


@contextmanager
def running(home: Path) -> Iterator[tuple[psutil.Popen, str]]:
    """The app's process and its address."""
    command = ["freecell-lens", "app", "--no-browser", "--json"]
    process = psutil.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"FREECELL_LENS_HOME": str(home)}
    )
    try:
        yield process, json.loads(process.stdout.readline())["url"]
    finally:
        process.terminate()
        process.wait()


def first_page(browser: Browser, home: Path) -> None:
    """Print the time from the command to its first page."""
    ours, peers = [], []
    for _ in range(REPEATS):
        page = browser.new_page()
        page.add_init_script(NOTE_FIRST_PAGE)
        began = time.time()
        with running(home) as (_, url):
            page.goto(url, wait_until="commit")
            page.get_by_text("Start live hints").wait_for()
            ours.append(page.evaluate("drawn") / 1000 - began)
        began = time.perf_counter()
        command = [
            sys.executable,
            "-um",
            "http.server",
            "0",
            "-b",
            "127.0.0.1",
            "-d",
            str(PICTURES),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as peer:
            page.goto(peer.stdout.readline().decode().split("(")[1].split(")")[0])
            peers.append(time.perf_counter() - began)
            peer.terminate()
        page.close()
    print(f"first page: {median(ours):.2f} s; python -m http.server: {median(peers):.2f} s")


def pictures(page: Page, url: str) -> None:
    """Print the time from a pasted screenshot to its verdict."""
    ours, peers = [], []
    for name in ("kpat-fresh", "aisleriot-selected", "french-mid", "penguins-long", "table-stacks"):
        path = PICTURES / f"{name}.png"
        page.goto(url)
        page.wait_for_timeout(1000)
        ours.append(
            page.evaluate(TIMED % (ANSWERED, PASTE), base64.b64encode(path.read_bytes()).decode())
        )
        page.goto("about:blank")
        began = time.perf_counter()
        subprocess.run(
            ["freecell-lens", "analyze", "--first", path], capture_output=True, check=False
        )
        peers.append(1000 * (time.perf_counter() - began))
    print(
        f"pasted screenshot: median {median(ours):.0f} ms, longest {max(ours):.0f}; "
        f"analyze --first: {median(peers):.0f} ms"
    )


def moves(page: Page, url: str) -> None:
    """Print the time from a move to the new position's verdict, while a deeper search runs."""
    page.goto(f"{url}#/board?text=Deal+617")
    times = []
    for number in range(MOVES):
        page.get_by_role("region", name="Every move").wait_for()
        page.wait_for_timeout(900)
        counted = f"document.querySelectorAll('.tree button').length > {number} && {ANSWERED}"
        times.append(page.evaluate(TIMED % (counted, PLAY_ONE), int(number in (0, 5, 10))))
    print(f"move to verdict: median {median(times):.0f} ms, longest {max(times):.0f}, of {MOVES}")


def idle(page: Page, url: str, process: psutil.Process) -> None:
    """Print the share of a core that the app takes with its page open."""
    page.goto(url)
    page.wait_for_timeout(2000)
    print(
        f"idle: {process.cpu_percent(IDLE_S):.2f}% of a core, {process.memory_info().rss >> 20} MB"
    )


def library(page: Page, home: Path, games: int) -> None:
    """Print the time to list a large library, first with no index, and to search it."""
    (folder := home / "games").mkdir(parents=True)
    for number in range(games):
        date = datetime(2026, 1, 1) + timedelta(minutes=37 * number)
        shutil.copy(
            ROOT / "fixtures/games/kpat-blunder.json", folder / f"{date:%Y-%m-%d %H.%M.%S}.json"
        )
    listed = TIMED % (
        "document.querySelector('.games tbody tr')",
        "(hash) => (location.hash = hash)",
    )
    for label, asked in (("with no index", ""), ("indexed", ""), ("searched", "?search=2026-03")):
        with running(home) as (_, url):
            page.goto(url)
            page.get_by_text("Open the deal").wait_for()
            print(
                f"library of {games}, {label}: {page.evaluate(listed, f'#/library{asked}'):.0f} ms"
            )
            page.goto("about:blank")


def main() -> None:
    """Run every measurement."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games = parser.parse_args().games
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        first_page(browser, Path(folder, "empty"))
        page = browser.new_page()
        with running(Path(folder, "empty")) as (process, url):
            page.goto(url)
            page.wait_for_timeout(2000)
            pictures(page, url)
            moves(page, url)
            idle(page, url, process)
        library(page, Path(folder, "large"), games)


if __name__ == "__main__":
    main()
