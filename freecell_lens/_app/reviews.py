"""The reviews that the player has asked for, and the grading of older games between them."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Any, Literal

from freecell_engine.core.errors import BadInputError
from freecell_lens._app import config
from freecell_lens._usecases.job import Job
from freecell_lens._usecases.library import Library
from freecell_lens._usecases.review import Review
from freecell_lens._words.app import for_the_page
from freecell_lens._words.remedies import unforeseen

_log = logging.getLogger(__name__)


@dataclass
class ReviewTask:
    """One source on its way to the library. Its worker writes it, and any thread reads it."""

    number: int
    title: str
    state: Literal["waiting", "running", "saved", "failed", "cancelled"] = "waiting"
    percent: int = 0
    message: str = ""
    games: list[str] = field(default_factory=list)


class Reviews:
    """Reviews sources one at a time, and calls `on_change` as each gets on. For any thread."""

    def __init__(self, library: Library, on_change: Callable[[], None]) -> None:
        self._library, self._on_change = library, on_change
        self._worker, self._numbers = ThreadPoolExecutor(1, "review"), count(1)
        self._tasks: dict[int, tuple[ReviewTask, threading.Event]] = {}

    @property
    def are_running(self) -> bool:
        return any(task["state"] in ("waiting", "running") for task in self.listed())

    def listed(self) -> list[dict[str, Any]]:
        """The tasks, newest first."""
        return [asdict(task) for task, _ in reversed(list(self._tasks.values()))]

    def start(
        self,
        title: str,
        origin: str,
        review: Callable[[Job], Review],
        afterwards: Callable[[], None] = lambda: None,
    ) -> int:
        """Queue a review, and return its number. `afterwards` is called however it ends."""
        task, cancel = ReviewTask(next(self._numbers), title), threading.Event()
        ended = (
            n for n, (t, _) in list(self._tasks.items()) if t.state not in ("waiting", "running")
        )
        for number in list(ended)[: -config.WAITS.most_tasks]:
            self._tasks.pop(number, None)
        self._tasks[task.number] = task, cancel
        done = self._worker.submit(self._run, task, origin, review, cancel)
        done.add_done_callback(lambda _: afterwards())
        self._on_change()
        return task.number

    def cancel(self, number: int) -> None:
        if found := self._tasks.get(number):
            found[1].set()
            if found[0].state == "waiting":
                found[0].state = "cancelled"
                self._on_change()

    def stop(self) -> None:
        for number in list(self._tasks):
            self.cancel(number)
        self._worker.shutdown(wait=False)

    def _run(
        self,
        task: ReviewTask,
        origin: str,
        review: Callable[[Job], Review],
        cancel: threading.Event,
    ) -> None:
        def progress(share: float) -> None:
            if (task.state, task.percent) != ("running", percent := int(100 * share)):
                task.state, task.percent = "running", percent
                self._on_change()

        try:
            job = Job(cancel, progress)
            job.report(0)
            task.games, task.state = self._library.add(review(job), task.title, origin), "saved"
        except CancelledError:
            task.state = "cancelled"
        except Exception as error:
            cause = str(error) if isinstance(error, BadInputError) else unforeseen(error)
            task.message, task.state = for_the_page(cause), "failed"
        self._on_change()


class CatchingUp:
    """A thread that brings the index up to date while the player waits for nothing else."""

    def __init__(
        self, library: Library, is_busy: Callable[[], bool], on_change: Callable[[], None]
    ) -> None:
        self._library, self._is_busy, self._on_change = library, is_busy, on_change
        self._has_work, self._cancel = threading.Event(), threading.Event()
        self._stopped = threading.Event()
        self._requests: set[object] = set()
        self._quiet_from_s = 0.0
        self.done = 0
        """Rises whenever the index has learnt something."""

    def run(self) -> None:
        self._library.refresh()
        self.wake()
        while self._has_work.wait() and not self._stopped.is_set():
            self._cancel.clear()
            if self._requests or self._is_busy() or time.perf_counter() < self._quiet_from_s:
                self._stopped.wait(config.WAITS.quiet_s / 3)
                continue
            self._has_work.clear()
            try:
                if self._library.catch_up(Job(self._cancel)):
                    self.done += 1
                    self._on_change()
                    self.wake()
            except CancelledError:
                self.wake()
            except Exception as error:
                _log.error(unforeseen(error))

    def wake(self) -> None:
        self._has_work.set()

    def stop(self) -> None:
        for event in (self._stopped, self._cancel, self._has_work):
            event.set()

    @contextmanager
    def put_off(self) -> Iterator[None]:
        """Give way meanwhile, and for a moment afterwards: Python runs one thread at a time."""
        self._requests.add(request := object())
        self._cancel.set()
        try:
            yield
        finally:
            self._quiet_from_s = time.perf_counter() + config.WAITS.quiet_s
            with suppress(KeyError):
                self._requests.remove(request)
