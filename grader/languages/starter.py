"""The skeleton that students start from."""

from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.model.assignment import ASSIGNMENT
from grader.resources import PACKAGE
from grader.words.language import Lang
from grader.words.wording import translated


def starter_source(language: str, lang: Lang = "en") -> dict[str, str]:
    templates, files = _templates(lang), {}
    for name in templates.list_templates(filter_func=lambda name: name.startswith(f"{language}/")):
        for part, asked in ASSIGNMENT.parts.items():
            files[f"{asked.folder}/{Path(name).stem}"] = templates.get_template(name).render(part=part)
    return files


def starter_readme(lang: Lang) -> str:
    return _templates(lang).get_template("README.txt.j2").render()


def _templates(lang: Lang) -> Environment:
    loader = FileSystemLoader(PACKAGE / "skeletons")
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.globals["_"] = partial(translated, lang=lang)
    return templates
