"""grader doctor: what this machine has, and how to mend what it lacks."""

import platform

from grader.batch.workers import runtimes
from grader.errors import NoMark
from grader.languages.java.jdk import find_jdk
from grader.sandbox import selftest
from grader.words.wording import worded

_MENDS = {
    "bubblewrap": "Install it (sudo apt install bubblewrap). Docker and Ubuntu 24.04 may still forbid it.",
    "landlock": "It needs Linux 5.13 or later with Landlock on, and libseccomp (sudo apt install libseccomp2).",
}


def run() -> int:
    print(f"ok       Python {platform.python_version()} on {platform.system()}")
    python, java = runtimes()
    try:
        jdk = find_jdk()
        print(f"ok       JDK {jdk.version} in {jdk.home}")
    except NoMark as error:
        print(f"MISSING  {worded(error.message)}")
    problems = {kind: selftest.problem(kind, python, java) for kind in selftest.KINDS}
    for kind, problem in problems.items():
        print(f"MISSING  {kind}: {problem}. {_MENDS[kind]}" if problem else f"ok       {kind}")
    working = [kind for kind, problem in problems.items() if not problem]
    if working:
        print(f"Students' code will run in {working[0]}.")
    else:
        print("No sandbox works. `check` still runs. `grade` needs a Linux machine, or --no-sandbox.")
    return int(not (working and java))
