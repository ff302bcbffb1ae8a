"""Linux and macOS: processes, pipes, terminals and locks."""

import contextlib
import ctypes
import fcntl
import os
import pwd
import resource
import select
import signal
import subprocess
import sys
import tty
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

import pexpect
import psutil
from pexpect.fdpexpect import fdspawn

from grader.system.launch import Launch

IS_LINUX = sys.platform == "linux"
NAME = "macOS" if sys.platform == "darwin" else os.uname().sysname
MOST_WORKERS = 1024
_LARGEST_FILE = 8 << 20
_ENVIRONMENT = {"LANG": "C.UTF-8", "MALLOC_ARENA_MAX": "2"}
_PR_SET_PDEATHSIG = 1
_libc = ctypes.CDLL(None)


class _PackageManager(NamedTuple):
    program: str
    install: str
    jdk: str
    libseccomp: str


_PACKAGE_MANAGERS = (
    _PackageManager("apt-get", "apt install", "default-jdk-headless", "libseccomp2"),
    _PackageManager("dnf", "dnf install", "java-latest-openjdk-devel", "libseccomp"),
    _PackageManager("pacman", "pacman -S", "jdk-openjdk", "libseccomp"),
)


def how_to_install(package: str) -> str | None:
    """The command for `jdk`, `bubblewrap` or `libseccomp` here, if we know one."""
    if not IS_LINUX:
        return "brew install --cask temurin" if package == "jdk" else None
    for manager in _PACKAGE_MANAGERS:
        if Path("/usr/bin", manager.program).exists():
            names = {"jdk": manager.jdk, "libseccomp": manager.libseccomp}
            return f"sudo {manager.install} {names.get(package, package)}"
    return None


class Process:
    """A child process, started under the system's own caps on memory, CPU time and files."""

    def __init__(self, launch: Launch) -> None:
        memory_limit = resource.RLIMIT_DATA if launch.reserves_memory else resource.RLIMIT_AS
        limits = {
            memory_limit: launch.most_bytes,
            resource.RLIMIT_CPU: int(launch.seconds) + 1,
            resource.RLIMIT_FSIZE: _LARGEST_FILE,
            resource.RLIMIT_NOFILE: 256,
            resource.RLIMIT_CORE: 0,
        }

        def prepare() -> None:
            die_with_parent()
            for name, value in limits.items():
                with contextlib.suppress(ValueError, OSError):  # already lower, or unknown to this system
                    resource.setrlimit(name, (value, value))
            if launch.confine:
                launch.confine()

        self.popen = subprocess.Popen(
            launch.command, cwd=launch.folder, env=_ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=launch.stdout,
            stderr=launch.stdout, pass_fds=launch.fds, start_new_session=True, preexec_fn=prepare, **_as_user(launch),
        )  # fmt: skip

    def kill(self) -> None:
        """Ends the process, and whatever it started."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.wait()


def _as_user(launch: Launch) -> dict[str, Any]:
    """Lets the other user read the folder and open the pipes, and returns Popen's options."""
    if launch.user is None:
        return {}
    user = pwd.getpwnam(launch.user)
    launch.folder.chmod(0o755)
    for fd in launch.fds:
        os.fchown(fd, user.pw_uid, user.pw_gid)
    return {"user": user.pw_uid, "group": user.pw_gid, "extra_groups": []}


class Pipes:
    """One pipe to a child and one back, which it opens by name."""

    def __init__(self) -> None:
        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        os.set_blocking(self._requests, False)
        self.fds: tuple[int, ...] = their_requests, their_replies
        folder = "/proc/self/fd" if IS_LINUX else "/dev/fd"
        self.names = [f"{folder}/{fd}" for fd in self.fds]
        self._unsent = b""

    def handed_to(self, process: Process | None) -> None:
        """Closes our copies of the child's ends. `process` is None if it could not be started."""
        for fd in self.fds:
            os.close(fd)

    def write(self, data: bytes) -> None:
        """It never waits. What does not fit now is sent while we read."""
        self._unsent += data
        if not self._unsent:
            return
        try:
            sent = os.write(self._requests, self._unsent)
            self._unsent = self._unsent[sent:]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""

    def read(self, wait: float) -> bytes | None:
        """What arrives within `wait` seconds, or None once the child is gone."""
        self.write(b"")
        waiting_to_write = [self._requests] if self._unsent else []
        readable, _, _ = select.select([self._replies], waiting_to_write, [], wait)
        if not readable:
            return b""
        return os.read(self._replies, 1 << 16) or None

    def close(self) -> None:
        os.close(self._requests)
        os.close(self._replies)


class Terminal:
    """A pseudo-terminal for a child to print on. It is raw, so that its bytes arrive unchanged."""

    def __init__(self) -> None:
        ours, self.theirs = os.openpty()
        tty.setraw(self.theirs)
        self._open = [self.theirs]
        # pexpect.spawn would reap the child itself, and takes 100 ms to close. poll fails on a terminal in macOS.
        self._reader = fdspawn(ours, use_poll=IS_LINUX)

    def read(self, wait: float) -> bytes:
        try:
            return bytes(self._reader.read_nonblocking(1 << 16, wait))  # type: ignore[arg-type]
        except (pexpect.TIMEOUT, pexpect.EOF):
            return b""

    def read_the_rest(self) -> Iterator[bytes]:
        """Call it once the child has ended. We keep its end open until then, or macOS would drop what is unread."""
        while chunk := self.read(0):
            yield chunk
        os.close(self._open.pop())
        while chunk := self.read(0.2):
            yield chunk

    def close(self) -> None:
        for fd in self._open:
            os.close(fd)
        self._reader.close()


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def wants_the_cpu(pid: int) -> bool | None:
    """Is any thread running, or waiting its turn to? None where the system cannot say."""
    if not IS_LINUX:
        return None
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:  # it has just ended
        return False
    for thread in threads:
        with contextlib.suppress(OSError):
            stat = Path(f"/proc/{pid}/task/{thread}/stat").read_bytes()  # such as b"412 (java) R 398 ..."
            state = stat.rpartition(b") ")[2][:1]
            if state in b"RD":  # running, or waiting for the disk
                return True
    return False


def die_with_parent() -> None:
    if IS_LINUX:
        _libc.prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))


@contextlib.contextmanager
def own_time_limit(seconds: float, when_spent: Callable[[], None]) -> Iterator[None]:
    """Calls `when_spent` if the grader's own process uses this much CPU time inside the `with` block."""
    signal.signal(signal.SIGPROF, lambda *_: when_spent())
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def lock(file: IO[str]) -> None:
    """Raises OSError if another process has it."""
    fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
