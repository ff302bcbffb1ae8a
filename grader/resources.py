"""Where the package's data lives: inside it when installed, beside it in a checkout."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_DATA = PACKAGE if (PACKAGE / "cases").is_dir() else PACKAGE.parent
CASES = _DATA / "cases"
TEMPLATES = _DATA / "report_templates"
# In the environment, so that a worker process grades the same assignment however it was started.
_CHOSEN = "LIGHTSOUT_GRADER_CASES"


def choose_cases(folder: Path | None) -> None:
    """Says whose assignment.yaml this process follows. It must be called before model/assignment.py is imported."""
    os.environ[_CHOSEN] = str((folder or CASES).resolve())


def chosen_cases() -> Path:
    return Path(os.environ.get(_CHOSEN, CASES))
