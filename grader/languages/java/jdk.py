"""Finds the system's JDK."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from grader.errors import NoMark
from grader.run.sandbox import Runtime

_OLDEST = 11
_INSTALL = f"Install a JDK, {_OLDEST} or later (Debian or Ubuntu: sudo apt install default-jdk-headless)."
# Short runs: the simple collector and the quick compiler cost half of the defaults.
_FLAGS = "-XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -Xshare:auto -XX:+DisableAttachMechanism"
_SAME_EVERYWHERE = "-XX:ActiveProcessorCount=2 -XX:ReservedCodeCacheSize=48m -Xlog:disable"
_UTF8 = "-Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 -Dstderr.encoding=UTF-8"


@dataclass(frozen=True)
class Jdk:
    home: Path
    version: str

    def runtime(self, memory_mb: int) -> Runtime:
        flags = f"{_FLAGS} {_SAME_EVERYWHERE} {_UTF8} -XX:-OmitStackTraceInFastThrow -Xms64m -Xmn32m -Xmx{memory_mb}m"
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
    javac = shutil.which("javac") or (java_home and shutil.which("javac", path=f"{java_home}/bin"))
    home = _home_of(Path(javac)) if javac else None
    if home is None:
        raise NoMark("no-jdk", f"Java work needs a JDK, and none was found. {_INSTALL}")
    found = re.search(r'JAVA_VERSION="((\d+)[^"]*)"', (home / "release").read_text())
    if not found or int(found[2]) < _OLDEST:
        raise NoMark("no-jdk", f"The JDK in {home} is too old. {_INSTALL}")
    return Jdk(home, found[1])


def _home_of(javac: Path) -> Path | None:
    home = javac.resolve().parent.parent
    if not (home / "release").is_file():  # a version manager's shim, or the stub on macOS
        asked = subprocess.run([javac, "-J-XshowSettings:properties", "-version"], capture_output=True)
        found = re.search(rb"java\.home = (.+)", asked.stderr)
        home = Path(os.fsdecode(found[1])).resolve() if found else home
    return home if (home / "release").is_file() else None
