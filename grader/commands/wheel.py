"""grader wheel: what students install, with these cases built in."""

import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from babel.messages import Catalog

from grader.commands.exercises import load_exercise
from grader.errors import UserError
from grader.judge.exercise import Exercise
from grader.judge.load_cases import case_files, files_to_ship, read_case_file
from grader.model.rubric import Rubric
from grader.resources import CASES, PACKAGE, TEMPLATES
from grader.text import fold
from grader.text_file import read_text
from grader.words.wording import po_text, read_po
from grader.yaml_edit import without
from grader.yaml_file import YamlFile

# The line of pyproject.toml that reads version = "1.0.0". The group stops short of the closing quote.
_VERSION = re.compile(r'(?m)^(version = ".*)"')


def run(out: Path, cases: Path | None) -> int:
    project = PACKAGE.parent / "pyproject.toml"
    if not project.is_file():
        raise UserError("The wheel is built from a checkout of the grader. Run this in one.")
    files = _public_files(cases or CASES)
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        copy = Path(name)
        for folder in (PACKAGE, TEMPLATES):
            shutil.copytree(folder, copy / folder.name, ignore=shutil.ignore_patterns("__pycache__"))
        title = _write_cases(copy, files).assignment.title
        shutil.copy(project.with_name("LICENSE"), copy)
        settings = _with_a_version_for(files, title, project.read_text(encoding="utf-8"))
        (copy / project.name).write_text(settings, encoding="utf-8")
        wheel = _build(copy)
        out.mkdir(parents=True, exist_ok=True)
        saved = shutil.copy(wheel, out)
        print(f"Wrote {saved}. It holds the cases, and not the reference solution.")
    return 0


def _write_cases(copy: Path, files: dict[str, str]) -> Exercise:
    """Raises UserError if they do not load without the secret ones."""
    (copy / "cases").mkdir()
    for name, text in files.items():
        (copy / "cases" / name).write_text(text, encoding="utf-8")
    try:
        return load_exercise(copy / "cases")
    except UserError as error:
        problem = str(error).replace(str(copy), "")
        raise UserError(f"Without its secret cases, {problem}") from error


def _with_a_version_for(files: dict[str, str], title: str, settings: str) -> str:
    """pip keeps a wheel that it has already if the version is the same, so each set of cases gets its own."""
    digest = hashlib.sha256("".join(files.values()).encode()).hexdigest()[:8]
    label = ".".join([*re.findall("[a-z0-9]+", fold(title))[:4], digest])
    return _VERSION.sub(rf'\1+{label}"', settings)


def _build(copy: Path) -> Path:
    built = copy / "built"
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--quiet", "--wheel-dir", str(built), str(copy)]
    done = subprocess.run(pip, capture_output=True, text=True)
    if done.returncode:
        raise UserError(f"pip could not build the wheel: {done.stderr.strip()[-400:]}")
    [wheel] = built.glob("*.whl")
    return wheel


def _public_files(folder: Path) -> dict[str, str]:
    """The text of each file to ship, by its name. Secret cases are taken out, and so is a file with no others."""
    exercise = load_exercise(folder, slow=True)
    rubric = exercise.rubric
    secret_ids = [id for id, case in rubric.cases.items() if case.secret]
    public = rubric.without(secret_ids)
    secret_wording = _wording_in(rubric) - _wording_in(public)
    texts = {}
    for name, path in files_to_ship(rubric).items():
        if path in case_files(folder):
            file = YamlFile(path)
            cases = read_case_file(file, exercise.case_type).cases
            secret = [("cases", index) for index, case in enumerate(cases) if case.id not in public.cases]
            if len(secret) < len(cases):
                texts[name] = without(file, secret).text
        elif path.suffix == ".po" and secret_wording:
            texts[name] = _translations_without(secret_wording, path)
        else:
            texts[name] = read_text(path)
    return texts


def _wording_in(rubric: Rubric) -> set[str]:
    """The texts of its cases that an fr.po may translate."""
    texts = set()
    for case in rubric.cases.values():
        texts |= {case.title, case.hint, case.source}
    return texts


def _translations_without(secret_wording: set[str], path: Path) -> str:
    """The file's comments go too, since they may speak of a secret case."""
    public = Catalog()
    for entry in read_po(path):
        if entry.id and entry.id not in secret_wording:
            public.add(entry.id, entry.string)
    return po_text(public)
