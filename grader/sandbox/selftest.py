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
            trials = [(python, ["-c", _CANARY, outside.name], "contained")]
            trials += [(java, ["--version"], "build")] if java else []
            for runtime, arguments, proof in trials:
                said = _output(Sandbox(kind, user=user), replace(runtime, command=runtime.command + arguments), inside)
                if proof not in said:
                    return " ".join(said.split())[:200] or "the runtime did not start in it"
    except (OSError, subprocess.SubprocessError) as error:
        return f"this system does not offer it ({error})"
    return None


def choose(python: Runtime, java: Runtime | None, wanted: SandboxKind | None = None) -> SandboxKind:
    if wanted == "none":
        return wanted
    if not this_system.IS_LINUX:
        raise UserError("The sandbox needs Linux. Pass --no-sandbox to run students' code unprotected.")
    reasons = []
    for kind in (wanted,) if wanted else KINDS:
        reason = problem(kind, python, java)
        if reason is None:
            return kind
        reasons.append(f"{kind}: {reason}")
    raise UserError(
        f"No sandbox works here ({'; '.join(reasons)}). Run `grader doctor`, "
        "or pass --no-sandbox to run students' code unprotected."
    )


def choose_for(user: str, python: Runtime, java: Runtime | None) -> Sandbox | None:
    """The best that works as another user, be it no sandbox at all. None if that user cannot run the work's runtime."""
    for kind in KINDS:
        if problem(kind, python, java, user) is None:
            return Sandbox(kind, user=user)
    runtime = java or python
    with tempfile.TemporaryDirectory() as folder, suppress(OSError, KeyError):
        said = _output(Sandbox("none", user=user), replace(runtime, command=[*runtime.command, "--version"]), folder)
        if "build" in said or said.startswith("Python"):
            return Sandbox("none", user=user)
    return None


def _output(sandbox: Sandbox, runtime: Runtime, folder: str) -> str:
    read, write = os.pipe()
    os.set_blocking(read, False)
    with open(read, "rb", buffering=0) as pipe:
        with open(write, "wb"):
            child = sandbox.start(runtime, Path(folder).resolve(), seconds=20, stdout=write)
        said = b""
        try:
            while (chunk := pipe.read(4096)) != b"" and not child.breach(20):
                said += chunk or b""
                time.sleep(0.002)
        finally:
            child.kill()
    return said.decode(errors="replace")
