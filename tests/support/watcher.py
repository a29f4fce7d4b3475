"""Runs `freecell-lens watch --json` on a Desktop and listens to it."""

import json
import subprocess
import sys
import threading
import time
from pathlib import Path

from freecell_engine.text.parser.board_text import parse_board
from freecell_overlay import style
from tests.support.desktop import PATIENCE_S, wait_for

COMMAND = Path(sys.executable).with_name("freecell-lens")
HIDE_KEY = "ctrl+alt+h"
FIRST_RUN_S = 240
"""A first run has no compiled modules, and the machine may be busy."""


def board_in(event):
    rules = " ".join(f"{rule}={value}" for rule, value in event["game"].items())
    return parse_board(f"{event['board']}# Game: {rules}\n")


class Watcher:
    """`events` grows as lines arrive; each gains `t`, its time on `time.monotonic`."""

    def __init__(self, desktop, *options, command="watch", env=None):
        self.events = []
        self._arrived = threading.Condition()
        self._errors = desktop.home / "watch-errors.txt"
        with self._errors.open("w") as errors:
            streams = {"stdout": subprocess.PIPE, "stderr": errors}
            self.process = desktop.start(COMMAND, command, "--json", *options, env=env, **streams)
        threading.Thread(target=self._listen, daemon=True).start()
        wait_for(lambda: self.events or self.process.poll() is not None, "watch", FIRST_RUN_S)

    @property
    def errors(self):
        return self._errors.read_text()

    def standing(self, *kinds, since=0, where=lambda event: True, patience_s=PATIENCE_S):
        """The newest event, once it is of one of `kinds` and not among the first `since`."""

        def newest():
            event = self.events[-1] if len(self.events) > since else None
            return event if event and event["event"] in kinds and where(event) else None

        with self._arrived:
            if event := self._arrived.wait_for(newest, patience_s):
                return event
        told = [(event["event"], event.get("message", "")) for event in self.events[-6:]]
        raise TimeoutError(f"waited for {kinds}; the last events were {told}\n{self.errors}")

    def _listen(self):
        with self.process.stdout as lines:
            for line in lines:
                with self._arrived:
                    self.events.append(json.loads(line) | {"t": time.monotonic()})
                    self._arrived.notify_all()


def shows_hint(desktop, hint):
    """Whether a screenshot has rings of the right colours down both sides of both rectangles."""
    shot = desktop.screenshot().astype(int)

    def is_ringed(rect, colour):
        x, y, width, height = rect
        ring = (abs(shot - colour.getRgb()[2::-1]).max(axis=2) < 30)[y : y + height]
        near = width // 10
        sides = (ring[:, max(edge - near, 0) : edge + near] for edge in (x, x + width))
        return all(side.any(axis=1).mean() > 0.4 for side in sides)

    return is_ringed(hint["from_rect"], style.SOURCE) and is_ringed(hint["to_rect"], style.TARGET)
