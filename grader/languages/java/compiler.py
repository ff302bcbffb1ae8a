"""The client of CompileServer.java. Each worker keeps one server, in the sandbox."""

import atexit
import base64
import functools
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.cache import UNSTEADY, Cache
from grader.errors import NoMark
from grader.languages.java.jdk import find_jdk
from grader.languages.source_facts import Files
from grader.sandbox.channel import Channel, make_room
from grader.sandbox.sandbox import Sandbox

_HERE = Path(__file__).parent
HOOKS = _HERE / "probe" / "GraderHooks.java"
_SERVER = _HERE / "CompileServer.java"
# It loads only the JDK's classes and ours, and verifying those takes a sixth of its start.
_FLAGS = "-Xss8m -XX:-BytecodeVerificationRemote"
_SECONDS = 10.0
_LIFETIME_SECONDS = 3600
_MEMORY_MB = 256


class Diagnostic(NamedTuple):
    file: str
    line: int
    text: str
    offset: int = 0


@dataclass
class Compiled:
    classes: dict[str, bytes] = field(default_factory=dict)
    errors: list[Diagnostic] = field(default_factory=list)

    def save_in(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for name, code in self.classes.items():
            (folder / f"{name}.class").write_bytes(code)


class _GaveUp(Exception):
    """The compiler ran out of time or memory."""


class Compiler:
    def __init__(self, sandbox: Sandbox, cache: Cache | None) -> None:
        self._sandbox, self._cache = sandbox, cache
        self._channel: Channel | None = None
        self._folder: Path | None = None
        self._server_classes = cache.get("server") if cache else None
        self._probes: dict[tuple[Path, ...], Compiled] = {}
        # A folder is compiled to look for typos, and then to build it.
        self._reply_to = functools.lru_cache(maxsize=16)(self._reply_to_request)
        atexit.register(self.stop)

    def probe(self, extra_files: tuple[Path, ...]) -> Compiled:
        """Our probe's classes. An extra file takes the place of one with the same name."""
        if extra_files not in self._probes:
            compiled = self.compile(sources_at(*sorted(HOOKS.parent.glob("*.java")), *extra_files), None)
            if compiled.errors:
                raise NoMark("grader-error", f"The probe would not compile. Run `grader doctor`. {compiled.errors}")
            self._probes[extra_files] = compiled
        return self._probes[extra_files]

    def compile(self, sources: Files, release: int | None) -> Compiled:
        return self._result("compile", sources, release)

    def syntax_errors(self, file: str, text: str) -> list[Diagnostic]:
        """Much quicker than compiling."""
        return self._result("parse", {file: text}, None).errors

    def _result(self, task: str, sources: Files, release: int | None) -> Compiled:
        try:
            return _parsed(self._reply_to(_request(task, sources, release)))
        except _GaveUp:
            if self._cache:
                self._cache.put(b"yes", UNSTEADY)
            return Compiled(errors=[Diagnostic("", 0, "the compiler ran out of time or memory on this code")])

    def _reply_to_request(self, request: str) -> bytes:
        """A compile that breaks a limit twice, the second time in a new server, is the source's fault."""
        if self._cache and (known := self._cache.get("classes", request)):
            return known
        for _ in range(2):
            reply = self._ask(self._server(), request, _SECONDS)
            if reply is None:
                continue
            if self._cache and not _parsed(reply).errors:
                self._cache.put(reply, "classes", request)
            return reply
        raise _GaveUp

    def stop(self) -> None:
        if self._channel:
            self._channel.close()
            self._channel = None
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _server(self) -> Channel:
        if self._channel:
            return self._channel
        make_room(self._sandbox, self.stop)
        runtime = find_jdk().runtime(_MEMORY_MB)
        self._folder = folder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        runtime.command.extend(_FLAGS.split())
        if self._server_classes:
            _parsed(self._server_classes).save_in(folder)
            runtime.command.extend(["-cp", str(folder), "CompileServer"])
        else:  # launching from source needs no build step, and warms the compiler on the way
            shutil.copy(_SERVER, folder)
            runtime.command.append(str(folder / "CompileServer.java"))
        self._channel = Channel(self._sandbox, runtime, folder, _LIFETIME_SECONDS, subprocess.DEVNULL)
        sources = {"Ready.java": "class Ready { }"} if self._server_classes else sources_at(_SERVER)
        reply = self._ask(self._channel, _request("compile", sources, None), 6 * _SECONDS)
        if reply is None or _parsed(reply).errors:
            self.stop()
            errors = _parsed(reply or b"").errors or ""
            raise NoMark("grader-error", f"The Java compiler would not start. Run `grader doctor`. {errors}")
        if self._server_classes is None:
            self._server_classes = reply
            if self._cache:
                self._cache.put(reply, "server")
        return self._channel

    def _ask(self, channel: Channel, request: str, seconds: float) -> bytes | None:
        lines = None
        try:
            channel.send([request])
            channel.child.resume()
            while (lines := channel.receive()) == [] and not channel.child.breach(seconds, patience=5):
                pass
        finally:
            if not lines:  # however we left, or the next team would be given this one's reply
                self.stop()
        return lines[0] if lines else None


@functools.cache
def sources_at(*paths: Path) -> Files:
    """The text of some of our own Java files, by their names."""
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def _request(task: str, sources: Files, release: int | None) -> str:
    texts = [task, str(release or 0)]
    for file, source in sources.items():
        texts += [file, source]
    return " ".join(base64.b64encode(text.encode(errors="replace")).decode() for text in texts)


def _parsed(reply: bytes) -> Compiled:
    words = [base64.b64decode(word) for word in reply.split(b" ")] if reply else []
    compiled = Compiled()
    for kind, name, content in zip(words[::3], words[1::3], words[2::3], strict=True):
        if kind == b"class":
            compiled.classes[name.decode()] = content
        else:
            file, line, offset = name.decode().rsplit(":", 2)
            compiled.errors.append(Diagnostic(file, int(line), content.decode(), int(offset)))
    return compiled


def compiler_in(sandbox: Sandbox, cache: Cache | None) -> Compiler:
    """One for each process. Workers that shared their parent's would read each other's answers."""
    return _compiler_of(os.getpid(), sandbox, cache)


@functools.cache
def _compiler_of(process: int, sandbox: Sandbox, cache: Cache | None) -> Compiler:
    return Compiler(sandbox, cache)
