"""grader doctor: what this machine has, and how to mend what it lacks."""

import platform

from grader.batch.workers import runtimes
from grader.errors import NoMark
from grader.languages.java.jdk import find_jdk
from grader.sandbox import selftest
from grader.system import this_system
from grader.words.wording import worded

_PACKAGE_FOR = {"bubblewrap": "bubblewrap", "landlock": "libseccomp"}
_ADVICE_FOR = {
    "bubblewrap": "Install it{how}. Docker and Ubuntu 24.04 may still forbid it.",
    "landlock": "It needs Linux 5.13 or later with Landlock on, and libseccomp{how}.",
}


def run() -> int:
    print(f"ok       Python {platform.python_version()} on {this_system.NAME}")
    python, java = runtimes()
    try:
        jdk = find_jdk()
        print(f"ok       JDK {jdk.version} in {jdk.home}")
    except NoMark as error:
        print(f"MISSING  {worded(error.message)}")
    if not this_system.IS_LINUX:
        print("Only Linux has a sandbox. `check` and `pack` need none, and `grade` needs --no-sandbox here.")
        return int(not java)
    problems = {kind: selftest.problem(kind, python, java) for kind in selftest.KINDS}
    working = []
    for kind, problem in problems.items():
        if problem:
            print(f"MISSING  {kind}: {problem}. {_advice(kind)}")
        else:
            print(f"ok       {kind}")
            working.append(kind)
    if not working:
        print("No sandbox works. `check` still runs. `grade` needs one, or --no-sandbox.")
        return 1
    print(f"Students' code will run in {working[0]}.")
    return int(not java)


def _advice(kind: str) -> str:
    command = this_system.how_to_install(_PACKAGE_FOR[kind])
    how = f" ({command})" if command else ""
    return _ADVICE_FOR[kind].format(how=how)
