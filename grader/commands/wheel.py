"""grader wheel: what students install, with these cases built in."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from grader.errors import UserError
from grader.lightsout.load_cases import files_to_ship, load_rubric
from grader.resources import CASES, PACKAGE, TEMPLATES


def run(out: Path, cases: Path | None) -> int:
    project = PACKAGE.parent / "pyproject.toml"
    if not project.is_file():
        raise UserError("The wheel is built from a checkout of the grader. Run this in one.")
    load_rubric(cases)
    files = files_to_ship(cases or CASES)
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        copy = Path(name)
        for folder in (PACKAGE, TEMPLATES):
            shutil.copytree(folder, copy / folder.name, ignore=shutil.ignore_patterns("__pycache__"))
        (copy / "cases").mkdir()
        for file, path in files.items():
            shutil.copyfile(path, copy / "cases" / file)
        shutil.copy(project.with_name("LICENSE"), copy)
        # pip keeps a wheel that it has already if the version is the same, so each set of cases gets its own.
        label = hashlib.sha256(b"".join(path.read_bytes() for path in files.values())).hexdigest()[:8]
        text = re.sub(r'(?m)^(version = ".*)"', rf'\1+cases.{label}"', project.read_text(encoding="utf-8"))
        (copy / project.name).write_text(text, encoding="utf-8")
        pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--quiet", "--wheel-dir", str(copy / "built"), name]
        done = subprocess.run(pip, capture_output=True, text=True)
        if done.returncode:
            raise UserError(f"pip could not build the wheel: {done.stderr.strip()[-400:]}")
        [wheel] = (copy / "built").glob("*.whl")
        out.mkdir(parents=True, exist_ok=True)
        print(f"Wrote {shutil.copy(wheel, out)}. It holds the cases, and no solution.")
    return 0
