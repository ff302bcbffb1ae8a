"""Finds a sandbox that really works here, by trying each on the real runtimes."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from grader.errors import UserError
from grader.sandbox import landlock
from grader.sandbox.sandbox import Runtime, Sandbox, SandboxKind
from grader.system import this_system

KINDS: tuple[SandboxKind, ...] = ("bubblewrap", "landlock")
# A program that tries four things that a sandbox must stop.
_CANARY = """
import _socket, os, sys
attempts = {
    "read": lambda: open(sys.argv[1]),
    "write": lambda: open("%s.new" % sys.argv[1], "w"),
    "socket": _socket.socket,
    "fork": lambda: os.fork() or os._exit(0),
}
for name, attempt in attempts.items():
    try:
        attempt()
    except OSError:
        continue
    sys.exit("it let a program " + name)
print("contained")
"""


def problem(kind: SandboxKind, python: Runtime, java: Runtime | None, user: str | None = None) -> str | None:
    """Why this sandbox cannot be used, or None if it can."""
    if not this_system.IS_LINUX:
        return "it needs Linux"
    if kind == "bubblewrap" and not shutil.which("bwrap"):
        return "bwrap is not installed"
    try:
        if kind == "landlock":
            landlock.version()
        with tempfile.TemporaryDirectory() as inside, tempfile.NamedTemporaryFile() as outside:
            sandbox = Sandbox(kind, user=user)
            said = _output(sandbox, _with_arguments(python, "-c", _CANARY, outside.name), inside)
            if "contained" not in said:
                return _as_a_reason(said)
            if java:
                said = _output(sandbox, _with_arguments(java, "--version"), inside)
                if "build" not in said:
                    return _as_a_reason(said)
    except (OSError, subprocess.SubprocessError) as error:
        return f"this system does not offer it ({error})"
    return None


def _as_a_reason(said: str) -> str:
    """What a failed trial printed, on one short line."""
    return " ".join(said.split())[:200] or "the runtime did not start in it"


def choose(python: Runtime, java: Runtime | None, wanted: SandboxKind | None = None) -> SandboxKind:
    """The wanted sandbox, or the first that works if none is named. Raises UserError if it cannot be used."""
    if wanted == "none":
        return wanted
    if not this_system.IS_LINUX:
        raise UserError("The sandbox needs Linux. Pass --no-sandbox to run students' code unprotected.")
    reasons = []
    candidates = (wanted,) if wanted else KINDS
    for kind in candidates:
        reason = problem(kind, python, java)
        if reason is None:
            return kind
        reasons.append(f"{kind}: {reason}")
    raise UserError(
        f"No sandbox works here ({'; '.join(reasons)}). Run `grader doctor`, "
        "or pass --no-sandbox to run students' code unprotected."
    )


def choose_for(user: str, python: Runtime, java: Runtime | None) -> Sandbox | None:
    """The best sandbox that works as another user, which may be "none". None if that user cannot run the runtime."""
    for kind in KINDS:
        if problem(kind, python, java, user) is None:
            return Sandbox(kind, user=user)
    runtime = java or python
    with tempfile.TemporaryDirectory() as folder, suppress(OSError, KeyError):
        said = _output(Sandbox("none", user=user), _with_arguments(runtime, "--version"), folder)
        if "build" in said or said.startswith("Python"):
            return Sandbox("none", user=user)
    return None


def _with_arguments(runtime: Runtime, *arguments: str) -> Runtime:
    return replace(runtime, command=[*runtime.command, *arguments])


def _output(sandbox: Sandbox, runtime: Runtime, folder: str) -> str:
    """What the runtime's command prints when it is run in the sandbox."""
    read, write = os.pipe()
    os.set_blocking(read, False)
    with open(read, "rb", buffering=0) as pipe:
        with open(write, "wb"):
            child = sandbox.start(runtime, Path(folder).resolve(), seconds=20, stdout=write)
        said = b""
        try:
            while True:
                chunk = pipe.read(4096)  # None if there is nothing yet, and empty at the end
                if chunk == b"" or child.breach(20):
                    break
                if chunk:
                    said += chunk
                time.sleep(0.002)
        finally:
            child.kill()
    return said.decode(errors="replace")
