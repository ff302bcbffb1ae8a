"""A running child process, and the meter that holds it to its limits."""

import contextlib
import subprocess
import time
from typing import Literal, NamedTuple

import psutil

from grader.system import this_system

TICK = 0.04
"""How often, in seconds, a caller that is waiting should look at the meter."""
MOST_THREADS = 100
# Even on a busy machine, a process that wants the CPU gets some within this long.
_ASLEEP_AFTER = 0.3
_LONGEST_SLEEP = 3.0
# More than a JVM grows by when it only makes garbage.
_GROWTH_THAT_FILLS = 96 << 20

Breach = Literal["timeout", "asleep", "memory", "threads"]


class _Usage(NamedTuple):
    """The seconds that a process had spent by some moment, and the bytes of memory that it then held."""

    cpu: float
    asleep: float
    resident: int


class Child:
    """Limits are in CPU time, so that load cannot change a mark. Only time spent asleep is by the clock."""

    def __init__(self, process: this_system.Process, pid: int, most_bytes: int) -> None:
        self.process = process
        self._killed = False
        self._most_bytes = most_bytes
        self._watched: psutil.Process | None = None
        with contextlib.suppress(psutil.Error):
            self._watched = psutil.Process(pid)
        self.cpu = 0.0
        self.asleep = 0.0
        self.strain = 0.0
        """The largest share of its time limit that any call has used."""
        self._last_looked = self._last_worked = time.monotonic()
        self._call_began: _Usage | None = None
        self._call_peak = 0

    @property
    def spent(self) -> float:
        return self.cpu + self.asleep

    @property
    def used_by_this_call(self) -> float:
        if self._call_began is None:
            return 0
        return self.cpu - self._call_began.cpu

    def begin_call(self) -> None:
        self._call_began = None
        self._call_peak = 0

    def resume(self) -> None:
        """The time since the last look was spent waiting for us, so it is not counted as sleep."""
        self._last_looked = self._last_worked = time.monotonic()
        self.begin_call()

    def breach(self, seconds: float, patience: float = 1, *, held_up: bool = False) -> Breach | None:
        """Which limit the current call has broken, if any.

        `patience` stretches the one on sleep. `held_up` says that it may be waiting for us to read what it printed.
        """
        now = time.monotonic()
        if now - self._last_looked < TICK or not self._watched:
            return None
        try:
            with self._watched.oneshot():
                cpu = this_system.cpu_seconds(self._watched)
                threads = self._watched.num_threads()
                resident = self._watched.memory_info().rss
        except psutil.Error:  # it has ended
            cpu = self.cpu
            threads = resident = 0
        asleep = self._time_asleep(now, cpu, self._watched.pid)
        if not held_up:
            self.asleep += asleep
        self.cpu = max(cpu, self.cpu)
        self._last_looked = now
        if self._call_began is None:
            self._call_began = _Usage(self.cpu, self.asleep, resident)
        self._call_peak = max(self._call_peak, resident)
        self.strain = max(self.strain, self.used_by_this_call / seconds)

        if threads > MOST_THREADS:
            return "threads"
        if resident > self._most_bytes:
            return "memory"
        if self.used_by_this_call > seconds:
            return "memory" if self._was_filling_memory(self._call_began) else "timeout"
        if self.asleep - self._call_began.asleep > min(seconds, _LONGEST_SLEEP) * patience:
            return "asleep"
        return None

    def _was_filling_memory(self, began: _Usage) -> bool:
        """Filling memory takes time, so the time limit may be the first to catch it.

        This goes by the peak, since the call may be letting the memory go just as it is caught.
        """
        growth = self._call_peak - began.resident
        return growth > _GROWTH_THAT_FILLS or self._call_peak > self._most_bytes / 3

    def _time_asleep(self, now: float, cpu: float, pid: int) -> float:
        """How much of the time since the last look was spent waiting for something other than the CPU."""
        since_last_look = now - self._last_looked
        if cpu > self.cpu:
            self._last_worked = now
        elif now - self._last_worked > _ASLEEP_AFTER and not this_system.wants_the_cpu(pid):
            return since_last_look
        # Short naps between bursts of work are seen only by looking at the right moment.
        if self._call_began is not None and this_system.wants_the_cpu(pid) is False:
            return min(since_last_look, 2 * TICK)
        return 0

    def kill(self) -> None:
        if self._killed:
            return
        self._killed = True
        if self._watched and self._watched.pid != self.process.popen.pid:
            # Inside bubblewrap: let it reap its own child, so that none is left as a zombie.
            with contextlib.suppress(psutil.Error, subprocess.TimeoutExpired):
                self._watched.kill()
                self.process.popen.wait(5)
                return
        self.process.kill()
