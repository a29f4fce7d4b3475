"""What is left of a search's limits."""

import math
import threading
import time

from freecell_engine.solver import config
from freecell_engine.solver.solution import Limits


class Budget:
    """The time and work that one search has left. Shared by that search's threads."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.memory_bytes = limits.memory_mb << 20
        self.work = 0
        self._stopped = False
        self._counting = threading.Lock()
        self._began = time.perf_counter()
        self._end_s = math.inf if limits.seconds is None else self._began + limits.seconds

    @property
    def is_endless(self) -> bool:
        return self.limits.seconds is None and self.limits.work is None

    def spend(self, work: int) -> None:
        """Count positions that were looked at, and report progress."""
        with self._counting:
            self.work += work
            if self.limits.progress:
                self.limits.progress(min(self.share_used, 1))

    def stop(self) -> None:
        """End the search on all its threads."""
        self._stopped = True

    @property
    def share_used(self) -> float:
        """The share used of the time or the work, whichever is nearer its end."""
        seconds, work = self.limits.seconds, self.limits.work
        return max(_share(time.perf_counter() - self._began, seconds), _share(self.work, work))

    def next_slice(self) -> int:
        """The positions to look at before asking again; 0 when the search must end."""
        cancel, work = self.limits.cancel, self.limits.work
        if self._stopped or (cancel and cancel.is_set()) or time.perf_counter() >= self._end_s:
            return 0
        most = config.PASSES.slice_work
        return most if work is None else max(min(most, work - self.work), 0)


def _share(used: float, limit: float | None) -> float:
    if limit is None:
        return 0
    return used / limit if limit else math.inf
