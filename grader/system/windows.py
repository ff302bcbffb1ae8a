"""Windows: processes, pipes and locks. It has no sandbox, and a plain pipe serves as the terminal."""

import sys

assert sys.platform == "win32"

import _thread
import _winapi
import contextlib
import ctypes
import msvcrt
import multiprocessing
import os
import queue
import secrets
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from typing import IO

import psutil

from grader.system.launch import Launch

IS_LINUX = False
NAME = "Windows"
MOST_WORKERS = 61
_BUFFER = 1 << 16
_EXTENDED_LIMITS = 9
_LIMIT_TIME = 0x2
_LIMIT_MEMORY = 0x200
_NO_CRASH_DIALOG = 0x400
_KILL_ON_CLOSE = 0x2000
_TICKS_PER_SECOND = 10_000_000
_IS_WINE = hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = ctypes.c_void_p


def how_to_install(package: str) -> str | None:
    return "winget install EclipseAdoptium.Temurin.21.JDK" if package == "jdk" else None


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the fields that we leave alone lumped together."""

    _fields_ = (
        ("process_time", ctypes.c_int64),
        ("job_time", ctypes.c_int64),
        ("flags", ctypes.c_uint32),
        ("working_set_and_affinity", ctypes.c_size_t * 4),
        ("priorities", ctypes.c_uint32 * 2),
        ("io_counters", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory", ctypes.c_size_t),
        ("peaks", ctypes.c_size_t * 2),
    )


class Process:
    """A child process in a Windows job. The job caps it, and ends it and all that it started when the grader ends."""

    def __init__(self, launch: Launch) -> None:
        self.popen = subprocess.Popen(
            launch.command, cwd=launch.folder, env={"SYSTEMROOT": os.environ["SYSTEMROOT"]}, stdin=subprocess.DEVNULL,
            stdout=launch.stdout, stderr=launch.stdout, creationflags=subprocess.DETACHED_PROCESS,
        )  # fmt: skip
        limits = _JobLimits(process_time=int(launch.seconds + 1) * _TICKS_PER_SECOND, job_memory=launch.most_bytes)
        limits.flags = _LIMIT_TIME | _LIMIT_MEMORY | _NO_CRASH_DIALOG | _KILL_ON_CLOSE
        self._job = ctypes.c_void_p(_kernel.CreateJobObjectW(None, None))
        _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        # The child runs none of the team's code until it is sent a request, so this is in time.
        _kernel.AssignProcessToJobObject(self._job, ctypes.c_void_p(self.popen._handle))  # type: ignore[attr-defined]

    def kill(self) -> None:
        _kernel.CloseHandle(self._job)
        self.popen.kill()
        self.popen.wait()


class _Reader:
    """Windows cannot wait on a pipe for a set time, so a thread reads it."""

    def __init__(self, open_it: Callable[[], IO[bytes]]) -> None:
        self._chunks: queue.Queue[bytes | None] = queue.Queue(16)
        self._has_ended = False
        self.is_wanted = True
        threading.Thread(target=self._pump, args=(open_it,), daemon=True).start()

    def _pump(self, open_it: Callable[[], IO[bytes]]) -> None:
        with contextlib.suppress(OSError), open_it() as pipe:
            while self.is_wanted:
                chunk = pipe.read(_BUFFER)
                if not chunk:
                    break
                self._pass_on(chunk)
        self._pass_on(None)

    def _pass_on(self, chunk: bytes | None) -> None:
        while self.is_wanted:
            with contextlib.suppress(queue.Full):
                self._chunks.put(chunk, timeout=0.1)
                return

    def read(self, wait: float) -> bytes | None:
        if self._has_ended:
            return None
        try:
            chunk = self._chunks.get(timeout=wait)
        except queue.Empty:
            return b""
        self._has_ended = chunk is None
        return chunk


def _connected(handle: int, mode: str) -> IO[bytes]:
    """Waits until the other end is opened."""
    with contextlib.suppress(OSError):  # it was opened already
        _winapi.ConnectNamedPipe(handle)
    return open(msvcrt.open_osfhandle(handle, os.O_BINARY), mode, buffering=0)


class Pipes:
    """One pipe to a child and one back, which it opens by name."""

    def __init__(self) -> None:
        self.fds: tuple[int, ...] = ()
        self.names = [rf"\\.\pipe\grader-{secrets.token_hex(12)}" for _ in range(2)]
        requests, replies = (
            _winapi.CreateNamedPipe(name, _winapi.PIPE_ACCESS_DUPLEX, 0, 1, _BUFFER, _BUFFER, 0, _winapi.NULL)
            for name in self.names
        )
        self._unsent: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies = _Reader(lambda: _connected(replies, "rb"))
        threading.Thread(target=self._send, args=(requests,), daemon=True).start()

    def _send(self, handle: int) -> None:
        with contextlib.suppress(OSError), _connected(handle, "wb") as pipe:
            while data := self._unsent.get():
                while data:
                    sent = pipe.write(data)
                    data = data[sent:]

    def handed_to(self, process: Process | None) -> None:
        threading.Thread(target=self._release, args=(process,), daemon=True).start()

    def _release(self, process: Process | None) -> None:
        """If the child ends before it opens the pipes, our threads would wait for it for ever."""
        if process:
            process.popen.wait()
        for name in self.names:
            with contextlib.suppress(OSError):
                open(name, "rb").close()

    def write(self, data: bytes) -> None:
        if data:
            self._unsent.put(data)

    def read(self, wait: float) -> bytes | None:
        """What arrives within `wait` seconds, or None once the child is gone."""
        return self._replies.read(wait)

    def close(self) -> None:
        self._replies.is_wanted = False
        self._unsent.put(None)


class Terminal:
    def __init__(self) -> None:
        ours, self.theirs = os.pipe()
        self._open = [self.theirs]
        self._reader = _Reader(lambda: open(ours, "rb", buffering=0))

    def read(self, wait: float) -> bytes:
        return self._reader.read(wait) or b""

    def read_the_rest(self) -> Iterator[bytes]:
        os.close(self._open.pop())
        while chunk := self.read(2):
            yield chunk

    def close(self) -> None:
        self._reader.is_wanted = False
        for fd in self._open:
            os.close(fd)


def cpu_seconds(process: psutil.Process) -> float:
    if _IS_WINE:  # it gives our own time for any process, but the right time for a thread
        return sum(thread.user_time + thread.system_time for thread in process.threads())
    times = process.cpu_times()
    return times.user + times.system


def wants_the_cpu(pid: int) -> bool | None:
    """Windows cannot say."""
    return None


def die_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextlib.contextmanager
def own_time_limit(seconds: float, when_spent: Callable[[], None]) -> Iterator[None]:
    """Calls `when_spent` if the grader's own process uses this much CPU time inside the `with` block."""
    done = threading.Event()
    deadline = time.process_time() + seconds

    def watch() -> None:
        while not done.wait(1):
            if time.process_time() > deadline:
                _thread.interrupt_main(signal.SIGTERM)
                return

    signal.signal(signal.SIGTERM, lambda *_: when_spent())
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def lock(file: IO[str]) -> None:
    """Raises OSError if another process has it."""
    msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
