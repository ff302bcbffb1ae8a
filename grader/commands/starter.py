"""grader starter: a skeleton with the right signatures."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.errors import UserError
from grader.model.assignment import ASSIGNMENT
from grader.resources import PACKAGE


def run(folder: Path, language: str) -> int:
    loader = FileSystemLoader(PACKAGE / "skeletons")
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    files = {folder / "README.txt": templates.get_template("README.txt.j2").render()}
    for name in templates.list_templates(filter_func=lambda name: name.startswith(f"{language}/")):
        for part, asked in ASSIGNMENT.parts.items():
            files[folder / asked.folder / Path(name).stem] = templates.get_template(name).render(part=part)
    if taken := [path for path in files if path.exists()]:
        raise UserError(f"{taken[0]} already exists, so nothing was written. Name a new folder.")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    print(f"Wrote {len(files)} files in {folder}. Begin in 01, and try your work with: grader check {folder}")
    return 0
