"""Finds the system's JDK."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader.errors import NoMark
from grader.message import Message, say
from grader.sandbox.sandbox import Runtime
from grader.system import this_system

_OLDEST = 11
# Short runs: the simple collector and the quick compiler cost half of the defaults.
_FLAGS = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xshare:auto -XX:+DisableAttachMechanism"
# Each start would rewrite the JDK's archive of classes to move it elsewhere in memory. JDK 11 lacks the option.
_QUICK_START = "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:ArchiveRelocationMode=0"
_SAME_EVERYWHERE = "-XX:ActiveProcessorCount=2 -XX:ReservedCodeCacheSize=48m -Xlog:disable"
_UTF8 = "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8"


@dataclass(frozen=True)
class Jdk:
    home: Path
    version: str

    @property
    def release(self) -> int:
        return int(re.split(r"\D", self.version)[0])

    def runtime(self, memory_mb: int) -> Runtime:
        heap = f"-Xms64m -Xmn32m -Xmx{memory_mb}m"
        flags = f"{_FLAGS} {_QUICK_START} {_SAME_EVERYWHERE} {_UTF8} -XX:-OmitStackTraceInFastThrow {heap}"
        files = [self.home, *_settings_folders()]
        if self.home.parent.name == "lib":  # conda keeps the JDK's own libraries one level up
            files.append(self.home.parent)
        return Runtime([str(self.home / "bin" / "java"), *flags.split()], files, memory_mb, True)


@cache
def _settings_folders() -> list[Path]:
    return list(Path("/etc").glob("java*"))


@cache
def find_jdk() -> Jdk:
    java_home = os.environ.get("JAVA_HOME")
    # An old JDK, or macOS's stub, may come first on the PATH.
    compilers = filter(None, (shutil.which("javac"), java_home and shutil.which("javac", path=f"{java_home}/bin")))
    jdk = None
    for javac in compilers:
        jdk = _behind(Path(javac)) or jdk
        if jdk and jdk.release >= _OLDEST:
            break
    if jdk is None:
        raise NoMark("no-jdk", say("no-jdk", advice=_advice()))
    if jdk.release < _OLDEST:
        raise NoMark("no-jdk", say("old-jdk", home=str(jdk.home), advice=_advice()))
    return jdk


def _advice() -> Message:
    if command := this_system.how_to_install("jdk"):
        return say("install-jdk-with", oldest=_OLDEST, command=command)
    return say("install-jdk", oldest=_OLDEST)


def _behind(javac: Path) -> Jdk | None:
    home = javac.resolve().parent.parent
    release = home / "release"
    if version := release.is_file() and re.search(r'JAVA_VERSION="(\d[^"]*)', release.read_text(errors="replace")):
        return Jdk(home, version[1])
    # A version manager's shim, the stub on macOS, or a JDK packed without that file: it is slower to ask.
    said = os.fsdecode(subprocess.run([javac, "-J-XshowSettings:properties", "-version"], capture_output=True).stderr)
    where, number = re.search(r"java\.home = (.*\S)", said), re.search(r"java\.version = (\d\S*)", said)
    return Jdk(Path(where[1]).resolve(), number[1]) if where and number else None
