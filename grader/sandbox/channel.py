"""Lines to and from a sandboxed helper, on pipes of their own, so that nothing it prints can pass for one."""

import os
import secrets
import select
import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from grader.sandbox.child import TICK
from grader.sandbox.sandbox import Runtime, Sandbox

_LONGEST_LINE = 64 << 20
_OPEN_FILES = "/proc/self/fd" if sys.platform == "linux" else "/dev/fd"


class Channel:
    """The helper gets three more arguments: the file of requests, the file to reply to, and a password.

    Every line, either way, begins with the password. Whatever else lands on the pipes is ignored.
    """

    def __init__(self, sandbox: Sandbox, runtime: Runtime, folder: Path, seconds: float, stdout: int) -> None:
        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        fds = their_requests, their_replies
        self._password = secrets.token_hex(6)
        files = [f"{_OPEN_FILES}/{fd}" for fd in fds]
        runtime = replace(runtime, command=[*runtime.command, *files, self._password])
        try:
            self.child = sandbox.start(runtime, folder, seconds=seconds, stdout=stdout, fds=fds)
        except BaseException:
            os.close(self._requests)
            os.close(self._replies)
            raise
        finally:
            for fd in fds:
                os.close(fd)
        os.set_blocking(self._requests, False)
        self._unsent = b""
        self._partial = bytearray()

    def send(self, lines: Iterable[str]) -> None:
        self._unsent += "".join([f"{self._password}{line}\n" for line in lines]).encode()
        self._flush()

    def receive(self, wait: float = TICK) -> list[bytes] | None:
        """The whole lines that arrive within `wait` seconds, or None once the helper is gone."""
        self._flush()
        readable, _, _ = select.select([self._replies], [self._requests] if self._unsent else [], [], wait)
        if not readable:
            return []
        chunk = os.read(self._replies, 1 << 16)
        if not chunk or len(self._partial) > _LONGEST_LINE:
            return None
        self._partial += chunk
        if b"\n" not in chunk:
            return []
        *lines, rest = bytes(self._partial).split(b"\n")
        self._partial = bytearray(rest)
        password = self._password.encode()
        return [line.rpartition(password)[2] for line in lines if password in line]

    def _flush(self) -> None:
        try:
            if self._unsent:
                self._unsent = self._unsent[os.write(self._requests, self._unsent) :]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent = b""

    def close(self) -> None:
        self.child.kill()
        os.close(self._requests)
        os.close(self._replies)
