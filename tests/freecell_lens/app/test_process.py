"""The `app` command as a process: its first line, a second start, and being killed."""

import json
import random
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from http.client import HTTPException
from itertools import count
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from freecell_engine.history.storage import load_games
from freecell_lens._storage.running_app import noted_address
from tests.support.app import call
from tests.support.watcher import COMMAND

WORDS = [COMMAND, "app", "--no-browser", "--json"]
ENDING = "Foundations: H-J C-K D-K S-K\nFreecells: KH\n: QH\n" + ":\n" * 7


@contextmanager
def started():
    with subprocess.Popen(WORDS, stdout=subprocess.PIPE) as process:
        try:
            yield process, json.loads(process.stdout.readline())["url"]
        finally:
            process.kill()


def test_a_second_start_gives_the_running_one_and_each_start_has_a_new_secret(home):
    with started() as (process, url):
        assert url.startswith("http://127.0.0.1:")
        assert build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(url).status == 200
        assert json.loads(subprocess.check_output(WORDS, timeout=60)) == {"url": url}
        assert (home / "app.json").stat().st_mode & 0o077 == 0
        subprocess.run([COMMAND, "app", "--quit"], check=True)
        assert process.wait(30) == 0
        assert noted_address() is None
    with started() as (_, other):
        assert other.partition("key=")[2] != url.partition("key=")[2]


def test_killed_while_it_writes_it_loses_nothing_that_it_showed_as_saved(home):
    dice, numbers, shown = random.Random(1), count(1), set()

    def keep_saving(address):
        with suppress(OSError, HTTPException, ValueError):
            for number in numbers:
                call(address, "text", text=f"{ENDING}\n{'12 21 ' * number}1h ah")
                for task in call(address, "news", since=0)["tasks"]:
                    shown.update(task["games"])

    for _ in range(3):
        with started() as (process, _):
            before, saver = len(shown), threading.Thread(target=keep_saving, args=[noted_address()])
            saver.start()
            while len(shown) < before + 2 and saver.is_alive():
                time.sleep(0.01)
            time.sleep(dice.random() / 20)
            process.kill()
            saver.join()
    assert len(shown) >= 6
    with started():
        pages = (call(noted_address(), "games", first=first)["rows"] for first in count(0, 50))
        listed = {row["name"] for rows in iter(pages.__next__, []) for row in rows}
    assert listed >= shown
    assert all(load_games(path.read_bytes()) for path in (home / "games").glob("*.json"))
