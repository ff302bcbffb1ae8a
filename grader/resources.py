"""Where the package's data lives: inside it when installed, beside it in a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
_DATA = PACKAGE if (PACKAGE / "cases").is_dir() else PACKAGE.parent
CASES = _DATA / "cases"
TEMPLATES = _DATA / "report_templates"
