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
        """Such as 17, for version 17.0.2."""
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
    """Raises NoMark if there is none that is new enough."""
    old_jdk = None
    for javac in _compilers():
        jdk = _jdk_of(javac)
        if jdk is None:
            continue
        if jdk.release >= _OLDEST:
            return jdk
        old_jdk = jdk
    if old_jdk:
        raise NoMark("no-jdk", say("old-jdk", home=str(old_jdk.home), advice=_advice()))
    raise NoMark("no-jdk", say("no-jdk", advice=_advice()))


def _compilers() -> list[Path]:
    """The javac on the PATH, and then the one in JAVA_HOME. The first may be an old JDK's, or macOS's stub."""
    found = [shutil.which("javac")]
    if java_home := os.environ.get("JAVA_HOME"):
        found.append(shutil.which("javac", path=f"{java_home}/bin"))
    return [Path(javac) for javac in found if javac]


def _advice() -> Message:
    if command := this_system.how_to_install("jdk"):
        return say("install-jdk-with", oldest=_OLDEST, command=command)
    return say("install-jdk", oldest=_OLDEST)


def _jdk_of(javac: Path) -> Jdk | None:
    home = javac.resolve().parent.parent
    release_file = home / "release"
    if release_file.is_file():
        version = re.search(r'JAVA_VERSION="(\d[^"]*)', release_file.read_text(errors="replace"))
        if version:
            return Jdk(home, version[1])
    return _ask_for_jdk(javac)


def _ask_for_jdk(javac: Path) -> Jdk | None:
    """The slow way: for a version manager's shim, the stub on macOS, or a JDK packed without a `release` file."""
    run = subprocess.run([javac, "-J-XshowSettings:properties", "-version"], capture_output=True)
    settings = os.fsdecode(run.stderr)
    home = re.search(r"java\.home = (.*\S)", settings)
    version = re.search(r"java\.version = (\d\S*)", settings)
    if home and version:
        return Jdk(Path(home[1]).resolve(), version[1])
    return None
