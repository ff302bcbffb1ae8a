"""The skeleton that students start from."""

from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.model.assignment import ADDED, API, ASSIGNMENT, METHODS, NAMES, PYTHON_FILES, in_this_terms_names
from grader.model.assignment_file import CORE, GIVEN, Method
from grader.resources import PACKAGE
from grader.text import snake_case
from grader.words.language import Lang
from grader.words.wording import translated

_MODULES = {
    snake_case(role): PYTHON_FILES.get(NAMES[role], snake_case(NAMES[role])).removesuffix(".py")
    for role in (*CORE, *GIVEN)
}
"""This term's name for each Python module, by the first handout's."""


def starter_source(language: str, lang: Lang = "en") -> dict[str, str]:
    templates, files = _templates(lang), {}
    for name in templates.list_templates(filter_func=lambda name: name.startswith(f"{language}/")):
        stem, suffix, _ = Path(name).name.split(".")
        file = _MODULES[stem] if language == "python" else NAMES[stem]
        for part, asked in ASSIGNMENT.parts.items():
            has = [role for role in METHODS if ASSIGNMENT.part_that_adds(role) <= part]
            text = templates.get_template(name).render(has=has, added=partial(_added, has), modules=_MODULES)
            files[f"{asked.folder}/{file}.{suffix}"] = in_this_terms_names(text)
    return files


def _added(has: list[str], owner: str) -> dict[str, Method]:
    return {role: METHODS[role] for role in API[NAMES[owner]] if role in has and role in ADDED}


def starter_readme(lang: Lang) -> str:
    return _templates(lang).get_template("README.txt.j2").render()


def _templates(lang: Lang) -> Environment:
    loader = FileSystemLoader(PACKAGE / "skeletons")
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.globals["_"] = partial(translated, lang=lang)
    return templates
