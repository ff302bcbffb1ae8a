"""grader doctor: what this machine has, and how to mend what it lacks."""

import platform

from grader.batch.workers import runtimes
from grader.errors import NoMark
from grader.languages.java.jdk import find_jdk
from grader.sandbox import selftest
from grader.system import this_system
from grader.words.wording import worded

_NEEDS = {
    "bubblewrap": ("bubblewrap", "Install it{how}. Docker and Ubuntu 24.04 may still forbid it."),
    "landlock": ("libseccomp", "It needs Linux 5.13 or later with Landlock on, and libseccomp{how}."),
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
    for kind, problem in problems.items():
        package, advice = _NEEDS[kind]
        command = this_system.how_to_install(package)
        advice = advice.format(how=f" ({command})" if command else "")
        print(f"MISSING  {kind}: {problem}. {advice}" if problem else f"ok       {kind}")
    working = [kind for kind, problem in problems.items() if not problem]
    if working:
        print(f"Students' code will run in {working[0]}.")
    else:
        print("No sandbox works. `check` still runs. `grade` needs one, or --no-sandbox.")
    return int(not (working and java))
