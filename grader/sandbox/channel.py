"""Sends lines to a sandboxed program (a probe or the compiler) and receives its replies.

They go on pipes of their own, so that nothing that the program prints can pass for a reply.
"""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from grader.sandbox.child import TICK
from grader.sandbox.sandbox import Runtime, Sandbox
from grader.system import this_system

_LONGEST_LINE = 64 << 20


class Channel:
    """The program gets three more arguments: the file of requests, the file to reply to, and a password.

    Every line, either way, begins with the password. Whatever else lands on the pipes is ignored.
    """

    def __init__(self, sandbox: Sandbox, runtime: Runtime, folder: Path, seconds: float, stdout: int) -> None:
        self._pipes = this_system.Pipes()
        self._password = secrets.token_hex(6)
        runtime = replace(runtime, command=[*runtime.command, *self._pipes.names, self._password])
        try:
            self.child = sandbox.start(runtime, folder, seconds=seconds, stdout=stdout, fds=self._pipes.fds)
        except BaseException:
            self._pipes.handed_to(None)
            self._pipes.close()
            raise
        self._pipes.handed_to(self.child.process)
        self._partial = bytearray()

    def send(self, lines: Iterable[str]) -> None:
        self._pipes.write("".join([f"{self._password}{line}\n" for line in lines]).encode())

    def receive(self, wait: float = TICK) -> list[bytes] | None:
        """The whole lines that arrive within `wait` seconds, or None once the program is gone."""
        chunk = self._pipes.read(wait)
        if chunk is None or len(self._partial) > _LONGEST_LINE:
            return None
        self._partial += chunk
        if b"\n" not in chunk:
            return []
        *lines, rest = bytes(self._partial).split(b"\n")
        self._partial = bytearray(rest)
        password = self._password.encode()
        return [line.rpartition(password)[2] for line in lines if password in line]

    def close(self) -> None:
        self.child.kill()
        self._pipes.close()


_ways_to_stop: list[Callable[[], None]] = []


def make_room(sandbox: Sandbox, stop: Callable[[], None]) -> None:
    """Where only one process may run at a time, stops the one that is running. Call it before starting another.

    `stop` is how to end the new process when its own turn comes. Its owner then starts another when it needs one.
    """
    if sandbox.one_at_a_time:
        while _ways_to_stop:
            _ways_to_stop.pop()()
        _ways_to_stop.append(stop)
