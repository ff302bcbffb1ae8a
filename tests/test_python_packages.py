"""Python work that is not one flat folder."""

import shutil
import subprocess
import sys

import pytest
from helpers import catalogue_entry, grader, load_rubric, lost, outcomes, part_one, write


def test_pack_keeps_a_python_package_whole(tmp_path):
    files = catalogue_entry("Solution is in a package, with an unused import that is not there (Python)")
    files = {name: text.replace("import numpy as np\n", "") for name, text in files.items()}
    write(tmp_path, files | {"01/model/__init__.py": "", "01/tests/test_it.py": "import solution"})
    assert grader("pack", "300000001", "300000002", cwd=tmp_path).returncode == 0
    shutil.unpack_archive(tmp_path / "a2_300000001_300000002.zip", tmp_path / "unpacked")
    part = tmp_path / "unpacked/a2_300000001_300000002/01"
    assert (part / "model/__init__.py").exists() and not (part / "tests").exists()
    assert "4 solutions" in subprocess.check_output([sys.executable, "lights_out.py", "3", "2"], cwd=part, text=True)


@pytest.mark.parametrize(
    ("home", "imports", "more"),
    [
        ("01/model/", "from model import Solution", {"01/model/__init__.py": "from .solution import Solution"}),
        ("01/lib/", "import sys; sys.path.append('lib')\nfrom solution import Solution", {}),
        ("01/game/core/", "import game.core.solution\nSolution = game.core.solution.Solution", {}),
    ],
)
def test_python_in_subfolders_is_imported_as_python_would(home, imports, more):
    moved = [dict(file="01/solution.py", copy_to=home), dict(file="01/solution.py", remove=True)]
    files = part_one("python", *moved, dict(file="*.py", find="from solution import Solution", put=imports)) | more
    assert lost(outcomes(files)) == {}


def test_a_python_package_needs_no_part_folders(cases):
    files = {name.removeprefix("01/"): text for name, text in part_one("python").items()}
    files = {name: text.replace("from solution ", "from model.solution ") for name, text in files.items()}
    files["model/solution.py"] = files.pop("solution.py")
    assert lost(outcomes(files, rubric=load_rubric(cases))) == {"part-folders": "failed"}
