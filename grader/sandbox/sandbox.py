"""Starts a command that can see its runtime and one folder, and nothing else.

It gets no scratch folder. The assignment needs none, and neither sandbox could cap the number of files in one.
"""

import json
import os
import shutil
import site
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Literal

from grader.resources import CASES, PACKAGE
from grader.sandbox import landlock, seccomp
from grader.sandbox.child import Child
from grader.system import this_system
from grader.system.launch import Launch

SandboxKind = Literal["bubblewrap", "landlock", "none"]
_JAVA_OVERHEAD_MB = 384
# Java keeps to its own limit, but Python takes all that it is given, and Gradescope has little to spare.
_PYTHON_OVERHEAD_MB = 128
_LIBRARIES = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache")
_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")


@dataclass(frozen=True)
class Runtime:
    """Java or Python: the command that starts it, and the files that it must be able to read."""

    command: list[str]
    files: list[Path]
    memory_mb: int
    reserves_memory: bool = False
    """A JVM reserves far more address space than it uses, so only its data can be capped."""


@dataclass(frozen=True)
class Sandbox:
    kind: SandboxKind
    secrets: tuple[Path, ...] = ()
    """Paths to hide even if they lie inside a runtime's folders."""
    user: str | None = None
    """Whom to run as, where the grader itself is root."""
    one_at_a_time: bool = False
    """For a machine with little memory: whatever starts first stops the compiler or the probe that was running."""

    def start(self, runtime: Runtime, folder: Path, *, seconds: float, stdout: int, fds: tuple[int, ...] = ()) -> Child:
        """Standard input is at end of file. `seconds` is the system's own cap, in case we are gone."""
        overhead_mb = _JAVA_OVERHEAD_MB if runtime.reserves_memory else _PYTHON_OVERHEAD_MB
        most_bytes = (runtime.memory_mb + overhead_mb) << 20
        launch = Launch(runtime.command, folder, stdout, most_bytes, seconds, runtime.reserves_memory, fds, self.user)
        if self.kind != "none":
            wanted = [*map(Path, _LIBRARIES), *runtime.files]
            visible = [path for path in wanted if path.exists()]
            hidden = self._hidden(visible)
            if self.kind == "bubblewrap":
                return _in_bubblewrap(launch, _bubblewrap(visible, hidden, folder))
            readable = [path.resolve() for path in visible]
            readable += [folder, *map(Path, _DEVICES)]
            rules = list(landlock.reading(readable, hidden))
            launch = replace(launch, confine=partial(landlock.confine, rules, seccomp.program()))
        process = this_system.Process(launch)
        return Child(process, process.popen.pid, most_bytes)

    def _hidden(self, visible: list[Path]) -> list[Path]:
        """The secrets that lie inside a visible folder. One that is inside another is hidden along with that one."""
        installed = site.getsitepackages([sys.prefix, sys.base_prefix])
        secrets = {path.resolve() for path in (*self.secrets, PACKAGE, CASES, *map(Path, installed))}
        roots = [path.resolve() for path in visible]
        exposed = []
        for secret in secrets:
            if secret.exists() and _is_inside_any(secret, roots):
                exposed.append(secret)
        return [secret for secret in exposed if not _is_inside_any(secret, exposed)]


def _is_inside_any(path: Path, folders: list[Path]) -> bool:
    return any(folder in path.parents for folder in folders)


def _in_bubblewrap(launch: Launch, bubblewrap: list[str]) -> Child:
    """Bubblewrap reads the seccomp filter from one pipe, and on another tells us the id of the process to watch."""
    bpf = seccomp.program()
    filter_read, filter_write = os.pipe()
    info_read, info_write = os.pipe()
    with open(filter_write, "wb") as pipe:
        pipe.write(bpf)
    with open(info_read, "rb") as info:
        with open(info_write, "wb"), open(filter_read, "rb"):  # closes our copies once bubblewrap has its own
            command = [*bubblewrap, "--seccomp", str(filter_read), "--info-fd", str(info_write), "--", *launch.command]
            process = this_system.Process(replace(launch, command=command, fds=(*launch.fds, filter_read, info_write)))
        reported = json.loads(info.read() or "{}")
        return Child(process, reported.get("child-pid", process.popen.pid), launch.most_bytes)


def _bubblewrap(visible: list[Path], hidden: list[Path], folder: Path) -> list[str]:
    """The bwrap command and its options, for a file system that is read-only and holds only these paths."""
    command = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--die-with-parent", "--new-session"]
    # Without --as-pid-1 the meter would watch bubblewrap's own init process.
    command += ["--cap-drop", "ALL", "--as-pid-1", "--proc", "/proc", "--remount-ro", "/proc"]
    for path in visible:
        if path.is_symlink() and path.parent == Path("/"):
            command += ["--symlink", os.readlink(path), str(path)]
        else:
            command += ["--ro-bind", str(path), str(path)]
    for path in hidden:
        if path.is_dir():
            command += ["--tmpfs", str(path), "--remount-ro", str(path)]
        else:
            command += ["--ro-bind", os.devnull, str(path)]
    for device in _DEVICES:
        command += ["--dev-bind", device, device]
    return [*command, "--ro-bind", str(folder), str(folder), "--chdir", str(folder), "--remount-ro", "/"]
