"""Fills in the templates of report_templates/. Each page is one self-contained file."""

from functools import cache
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from grader.mark.findings import Finding
from grader.report import headlines
from grader.report.offers import undo
from grader.resources import TEMPLATES
from grader.text import counted, fold, number, printable
from grader.words.wording import wording


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["json.dumps_kwargs"] = {}  # an entry's keys keep their order
    environment.filters.update(number=number, counted=counted, quote=quote, fold=fold)
    environment.globals.update(undo=undo, lang="en", label=label_in_english)
    return environment


def label_in_english(finding: Finding) -> str:
    return wording(finding.assignment).of(headlines.label(finding))


def render(template: str, **values: object) -> str:
    return printable(_templates().get_template(template).render(**values))
