"""Starts a command that can see its runtime and one folder, and nothing else.

It gets no scratch folder. The assignment needs none, and neither sandbox could cap the number of files in one.
"""

import contextlib
import json
import os
import resource
import shutil
import site
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.resources import CASES, PACKAGE, chosen_cases
from grader.sandbox import landlock, seccomp
from grader.sandbox.child import Child

Kind = Literal["bubblewrap", "landlock", "none"]
_LARGEST_FILE = 8 << 20
_RUNTIME_OVERHEAD_MB = 384
_LIBRARIES = ("/usr/lib", "/usr/lib64", "/lib", "/lib64", "/etc/ld.so.cache")
_DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
_ENVIRONMENT = {"LANG": "C.UTF-8", "MALLOC_ARENA_MAX": "2"}


@dataclass(frozen=True)
class Runtime:
    command: list[str]
    files: list[Path]
    memory_mb: int
    reserves_memory: bool = False
    """A JVM reserves far more address space than it uses, so only its data can be capped."""


@dataclass(frozen=True)
class Sandbox:
    kind: Kind
    secrets: tuple[Path, ...] = ()
    """Paths to hide even if they lie inside a runtime's folders."""

    def start(self, runtime: Runtime, folder: Path, *, seconds: float, stdout: int, fds: tuple[int, ...] = ()) -> Child:
        """Standard input is at end of file. `seconds` is the kernel's own cap, in case we are gone."""
        visible = [path for path in (*map(Path, _LIBRARIES), *runtime.files) if path.exists()]
        hidden = self._hidden(visible)
        most_bytes = (runtime.memory_mb + _RUNTIME_OVERHEAD_MB) << 20
        limits = {
            resource.RLIMIT_DATA if runtime.reserves_memory else resource.RLIMIT_AS: most_bytes,
            resource.RLIMIT_CPU: int(seconds) + 1,
            resource.RLIMIT_FSIZE: _LARGEST_FILE,
            resource.RLIMIT_NOFILE: 256,
            resource.RLIMIT_CORE: 0,
        }
        bpf = b"" if self.kind == "none" else seccomp.program()

        readable = [*(path.resolve() for path in visible), folder, *map(Path, _DEVICES)]
        rules = list(landlock.reading(readable, hidden)) if self.kind == "landlock" else []

        def prepare() -> None:
            landlock.die_with_parent()
            for name, value in limits.items():
                with contextlib.suppress(ValueError):  # already lower, or unknown to this system
                    resource.setrlimit(name, (value, value))
            if self.kind == "landlock":
                landlock.confine(rules, bpf)

        def spawn(command: list[str], *more_fds: int) -> "subprocess.Popen[bytes]":
            return subprocess.Popen(
                command, cwd=folder, env=_ENVIRONMENT, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stdout,
                pass_fds=(*fds, *more_fds), start_new_session=True, preexec_fn=prepare,
            )  # fmt: skip

        if self.kind != "bubblewrap":
            process = spawn(runtime.command)
            return Child(process, process.pid, most_bytes)
        info_read, info_write = os.pipe()
        with open(info_read, "rb") as info:
            with open(info_write, "wb"), open(os.memfd_create("filter"), "r+b", buffering=0) as program:
                program.write(bpf)
                program.seek(0)
                options = ["--seccomp", str(program.fileno()), "--info-fd", str(info_write)]
                command = [*_bubblewrap(visible, hidden, folder), *options, "--", *runtime.command]
                process = spawn(command, program.fileno(), info_write)
            return Child(process, json.loads(info.read() or "{}").get("child-pid", process.pid), most_bytes)

    def _hidden(self, visible: list[Path]) -> list[Path]:
        installed = site.getsitepackages([sys.prefix, sys.base_prefix])
        secrets = {path.resolve() for path in (*self.secrets, PACKAGE, CASES, chosen_cases(), *map(Path, installed))}
        roots = [path.resolve() for path in visible]
        inside = [s for s in secrets if s.exists() and any(root in s.parents for root in roots)]
        return [secret for secret in inside if not any(other in secret.parents for other in inside)]


def _bubblewrap(visible: list[Path], hidden: list[Path], folder: Path) -> list[str]:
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
