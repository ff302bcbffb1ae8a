"""Compiles Java by asking CompileServer.java, which is much quicker than starting javac each time.

Each worker keeps one server running, in the sandbox. A request and a reply are each one line of base64 words.
"""

import atexit
import base64
import functools
import os
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, NoReturn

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
    """One error, as the compiler reports it."""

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
    """Starts the server when it is first needed, and again whenever it had to be stopped."""

    def __init__(self, sandbox: Sandbox, cache: Cache | None) -> None:
        self._sandbox = sandbox
        self._cache = cache
        self._channel: Channel | None = None
        self._folder: Path | None = None
        self._server_classes = cache.get("server") if cache else None
        self._probes: dict[tuple[Path, ...], Compiled] = {}
        # Recent replies are kept, since a folder is compiled to look for typos, and then again to build it.
        self._reply_to = functools.lru_cache(maxsize=16)(self._reply_to_request)
        atexit.register(self.stop)

    def probe(self, extra_files: tuple[Path, ...]) -> Compiled:
        """Our probe's classes. An extra file takes the place of one with the same name."""
        if extra_files not in self._probes:
            probe_files = sorted(HOOKS.parent.glob("*.java"))
            compiled = self.compile(_sources_at(*probe_files, *extra_files), None)
            if compiled.errors:
                raise NoMark("grader-error", f"The probe would not compile. Run `grader doctor`. {compiled.errors}")
            self._probes[extra_files] = compiled
        return self._probes[extra_files]

    def compile(self, sources: Files, release: int | None) -> Compiled:
        return self._result("compile", sources, release)

    def syntax_errors(self, file: str, text: str) -> list[Diagnostic]:
        """Only parses the file, which is much quicker than compiling it."""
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
        if self._cache:
            known_reply = self._cache.get("classes", request)
            if known_reply:
                return known_reply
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
        self._channel = self._launch()
        # The first request shows that the server works. If it ran from source, the reply is its own classes.
        if self._server_classes:
            sources = {"Ready.java": "class Ready { }"}
        else:
            sources = _sources_at(_SERVER)
        reply = self._ask(self._channel, _request("compile", sources, None), 6 * _SECONDS)
        if reply is None:
            self._fail_to_start("")
        if errors := _parsed(reply).errors:
            self._fail_to_start(str(errors))
        if self._server_classes is None:
            self._server_classes = reply
            if self._cache:
                self._cache.put(reply, "server")
        return self._channel

    def _launch(self) -> Channel:
        make_room(self._sandbox, self.stop)
        runtime = find_jdk().runtime(_MEMORY_MB)
        folder = Path(tempfile.mkdtemp(prefix="grader-")).resolve()
        self._folder = folder
        runtime.command.extend(_FLAGS.split())
        if self._server_classes:
            _parsed(self._server_classes).save_in(folder)
            runtime.command.extend(["-cp", str(folder), "CompileServer"])
        else:  # launching from source needs no build step, and warms the compiler on the way
            shutil.copy(_SERVER, folder)
            runtime.command.append(str(folder / "CompileServer.java"))
        return Channel(self._sandbox, runtime, folder, _LIFETIME_SECONDS, subprocess.DEVNULL)

    def _fail_to_start(self, details: str) -> NoReturn:
        self.stop()
        raise NoMark("grader-error", f"The Java compiler would not start. Run `grader doctor`. {details}")

    def _ask(self, channel: Channel, request: str, seconds: float) -> bytes | None:
        """The server's reply. None if it died, or broke a limit."""
        lines = None
        try:
            channel.send([request])
            channel.child.resume()
            lines = channel.receive()
            while lines == [] and not channel.child.breach(seconds, patience=5):
                lines = channel.receive()
        finally:
            if not lines:  # even after an exception, or the next team would be given this one's reply
                self.stop()
        if not lines:
            return None
        return lines[0]


def _sources_at(*paths: Path) -> Files:
    """The text of some of our own Java files, by their names."""
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def _request(task: str, sources: Files, release: int | None) -> str:
    texts = [task, str(release or 0)]
    for file, source in sources.items():
        texts += [file, source]
    return " ".join(base64.b64encode(text.encode(errors="replace")).decode() for text in texts)


def _parsed(reply: bytes) -> Compiled:
    """A reply has three words for each class or error: which of the two it is, its name or place, and its content."""
    compiled = Compiled()
    if not reply:
        return compiled
    words = [base64.b64decode(word) for word in reply.split(b" ")]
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
    """`process` is there only to give each process its own entry in the cache."""
    return Compiler(sandbox, cache)
