"""The client of CompileServer.java. Each worker keeps one server, in the sandbox."""

import atexit
import base64
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from grader.errors import NoMark
from grader.languages.base import Files
from grader.languages.java.jdk import find_jdk
from grader.sandbox.channel import Channel
from grader.sandbox.sandbox import Sandbox

_HERE = Path(__file__).parent
_SECONDS = 10.0
_LIFETIME_SECONDS = 3600
_MEMORY_MB = 256


class Diagnostic(NamedTuple):
    file: str
    line: int
    text: str


@dataclass
class Compiled:
    classes: dict[str, bytes] = field(default_factory=dict)
    errors: list[Diagnostic] = field(default_factory=list)


class Compiler:
    def __init__(self, sandbox: Sandbox) -> None:
        self._sandbox = sandbox
        self._channel: Channel | None = None
        self._folder: Path | None = None
        self._probe = Compiled()
        atexit.register(self.stop)

    @property
    def probe(self) -> Compiled:
        self._server()
        return self._probe

    def support(self, *names: str) -> Files:
        """The sources of our own classes."""
        return {f"{name}.java": (_HERE / f"{name}.java").read_text(encoding="utf-8") for name in names}

    def compile(self, sources: Files, release: int | None) -> Compiled:
        """A compile that breaks a limit twice, the second time in a new server, is the source's fault."""
        for _ in range(2):
            if compiled := self._ask(self._server(), sources, release, _SECONDS):
                return compiled
        return Compiled(errors=[Diagnostic("", 0, "the compiler ran out of time or memory on this code")])

    def stop(self) -> None:
        if self._channel:
            self._channel.close()
            self._channel = None
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _server(self) -> Channel:
        if self._channel:
            return self._channel
        sources = self.support("GraderProbe", "GraderTally", "GraderStandIn", "GraderQuickListImpl")
        runtime = find_jdk().runtime(_MEMORY_MB)
        self._folder = folder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        (folder / "CompileServer.java").write_bytes((_HERE / "CompileServer.java").read_bytes())
        # Launching from source needs no build step, and warms the compiler on the way.
        runtime.command.extend(["-Xss8m", str(folder / "CompileServer.java")])
        self._channel = Channel(self._sandbox, runtime, folder, _LIFETIME_SECONDS, subprocess.DEVNULL)
        probe = self._ask(self._channel, sources, None, 6 * _SECONDS)
        shutil.rmtree(folder, ignore_errors=True)  # Windows keeps it until the server stops
        if not probe or probe.errors:
            self.stop()
            raise NoMark("grader-error", f"The Java compiler would not start. Run `grader doctor`. {probe or ''}")
        self._probe = probe
        return self._channel

    def _ask(self, channel: Channel, sources: Files, release: int | None, seconds: float) -> Compiled | None:
        texts = [str(release or 0)]
        for file, source in sources.items():
            texts += [file, source]
        words = [base64.b64encode(text.encode(errors="replace")) for text in texts]
        channel.send([b" ".join(words).decode()])
        channel.child.resume()
        while (lines := channel.receive()) == [] and not channel.child.breach(seconds, patience=5):
            pass
        if not lines:
            self.stop()
            return None
        reply = [base64.b64decode(word) for word in lines[0].split(b" ")] if lines[0] else []
        compiled = Compiled()
        for kind, name, content in zip(reply[::3], reply[1::3], reply[2::3], strict=True):
            if kind == b"class":
                compiled.classes[name.decode()] = content
            else:
                file, _, line = name.decode().rpartition(":")
                compiled.errors.append(Diagnostic(file, int(line), content.decode()))
        return compiled


@cache
def compiler_in(sandbox: Sandbox) -> Compiler:
    return Compiler(sandbox)
