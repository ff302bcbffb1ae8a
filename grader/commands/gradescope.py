"""grader gradescope: an autograder zip that carries this very grader and its cases."""

from collections.abc import Iterator
from importlib.metadata import requires
from pathlib import Path

from grader.batch.out_folder import write_atomically
from grader.lightsout.load_cases import files_to_ship, load_rubric
from grader.report.zips import zipped
from grader.resources import CASES, PACKAGE
from grader.words.language import Lang

_SETUP = """\
#!/usr/bin/env bash
# The default image, Ubuntu 22.04, has Python 3.10, and the grader needs 3.11.
set -euo pipefail
export DEBIAN_FRONTEND=noninteractive
here=$(cd "$(dirname "$0")" && pwd)
apt-get update
python=python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
apt-get install -y --no-install-recommends default-jdk-headless libseccomp2 "$python" "$python-venv"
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
exec "$python" -m grader.commands.run_autograder "$root" {seed} {lang}
"""


def run(out: Path, cases: Path | None, seed: int, lang: Lang) -> int:
    load_rubric(cases)
    write_atomically(out, zipped(_files(cases or CASES, seed, lang), executable=("setup.sh", "run_autograder")))
    print(f"Wrote {out}. Upload it under Configure Autograder.")
    return 0


def _files(cases: Path, seed: int, lang: Lang) -> Iterator[tuple[str, bytes]]:
    yield "setup.sh", _SETUP.encode()
    yield "run_autograder", _RUN.format(seed=seed, lang=lang).encode()
    needed = [line for line in requires("lightsout-grader") or [] if "extra ==" not in line]
    yield "requirements.txt", "\n".join(needed).encode()
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in (".py", ".java", ".po"):
            yield f"grader/{path.relative_to(PACKAGE)}", path.read_bytes()
    for name, path in files_to_ship(cases).items():
        yield f"grader/cases/{name}", path.read_bytes()
