"""grader gradescope: an autograder zip that carries this very grader and its cases."""

from collections.abc import Iterator
from importlib.metadata import requires
from pathlib import Path

from grader.batch.out_folder import write_atomically
from grader.commands.exercises import load_exercise
from grader.judge.load_cases import files_to_ship
from grader.model.rubric import Rubric
from grader.report.zips import zipped
from grader.resources import PACKAGE
from grader.words.lang import Lang

_SETUP = """\
#!/usr/bin/env bash
# The default image, Ubuntu 22.04, has Python 3.10, and the grader needs 3.11.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
here=$(cd "$(dirname "$0")" && pwd)
apt-get update
python=python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
# Its default JDK is 11, which cannot compile what students' own JDKs accept.
jdk=$(apt-cache search --names-only '^openjdk-[0-9]+-jdk-headless$' | cut -d' ' -f1 | sort -V | tail -n 1)
apt-get install -y --no-install-recommends "${jdk:-default-jdk-headless}" libseccomp2 "$python" "$python-venv"
"$python" -m venv "$here/venv"
"$here/venv/bin/pip" install -r "$here/requirements.txt"
"""
_RUN = """\
#!/usr/bin/env bash
set -euo pipefail
root=$(cd "$(dirname "$0")" && pwd)
[ -d "$root/source" ] || root=$(dirname "$root")
python="$root/source/venv/bin/python"
[ -x "$python" ] || python=python3
cd "$root/source"
# The work runs as the user nobody, who must not read the cases or write the results.
umask 022
chmod o-rwx "$root/source"
[ ! -d "$root/results" ] || chmod o-w "$root/results"
exec "$python" -m grader.commands.run_autograder "$root" {seed} {lang} {secret}
"""


def run(out: Path, cases: Path | None, seed: int, lang: Lang) -> int:
    rubric = load_exercise(cases).rubric
    secret = _secret_cases(rubric)
    write_atomically(out, zipped(_files(rubric, seed, lang, secret), executable=("setup.sh", "run_autograder")))
    print(f"Wrote {out}. Upload it under Configure Autograder.")
    if secret:
        print(f"Hidden until marks are published: {', '.join(secret)}.")
    return 0


def _secret_cases(rubric: Rubric) -> list[str]:
    """The ids of the cases marked secret and, for the built-in assignment, of any that a course has added."""
    public = set(rubric.cases)
    built_in = load_exercise().rubric
    if rubric.assignment.digest == built_in.assignment.digest:
        public = set(built_in.cases)
    secret = []
    for id, case in rubric.cases.items():
        if case.secret or id not in public:
            secret.append(id)
    return secret


def _files(rubric: Rubric, seed: int, lang: Lang, secret: list[str]) -> Iterator[tuple[str, bytes]]:
    """The name and the content of each file in the zip."""
    yield "setup.sh", _SETUP.encode()
    yield "run_autograder", _RUN.format(seed=seed, lang=lang, secret=" ".join(secret)).encode()
    requirements = requires("lightsout-grader") or []
    needed = [line for line in requirements if "extra ==" not in line]
    yield "requirements.txt", "\n".join(needed).encode()
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in (".py", ".java", ".po"):
            yield f"grader/{path.relative_to(PACKAGE).as_posix()}", path.read_bytes()
    for name, path in files_to_ship(rubric).items():
        yield f"grader/cases/{name}", path.read_bytes()
