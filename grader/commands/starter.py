"""grader starter: a skeleton with the right signatures."""

from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.errors import UserError
from grader.message import say
from grader.model.assignment import ASSIGNMENT
from grader.resources import PACKAGE
from grader.words.language import Lang
from grader.words.wording import translated, worded


def run(folder: Path, language: str, lang: Lang) -> int:
    loader = FileSystemLoader(PACKAGE / "skeletons")
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.globals["_"] = partial(translated, lang=lang)
    files = {folder / "README.txt": templates.get_template("README.txt.j2").render()}
    for name in templates.list_templates(filter_func=lambda name: name.startswith(f"{language}/")):
        for part, asked in ASSIGNMENT.parts.items():
            files[folder / asked.folder / Path(name).stem] = templates.get_template(name).render(part=part)
    if taken := [path for path in files if path.exists()]:
        raise UserError(say("already-exists", path=str(taken[0])))
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    print(worded(say("started", count=len(files), folder=str(folder)), lang))
    return 0
