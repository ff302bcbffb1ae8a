"""Source code for a page: highlighted, numbered, and with its marked lines."""

import textwrap
from collections.abc import Collection
from functools import lru_cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from grader.lexer import tokens
from grader.model.record import Code

_HIGHLIGHTED = ("comment", "string", "number", "keyword")


class Row(NamedTuple):
    number: int
    html: Markup
    marked: bool


def whole_file(name: str, text: str, marked: Collection[int] = ()) -> list[Row]:
    lines = _highlighted(text.rstrip("\n"), name[name.rindex(".") :])
    return [Row(number, html, number in marked) for number, html in enumerate(lines, 1)]


def excerpts_by_file(code: Code) -> dict[str, list[Row]]:
    """Each file's excerpts as one listing. Each excerpt is moved left, to fit a narrow screen."""
    listings: dict[str, list[Row]] = {}
    for excerpt in code.excerpts:
        marked = {place.line for place in code.marked if place.file == excerpt.file}
        text = textwrap.dedent("\n".join(line.expandtabs(4) for line in excerpt.lines))
        lines = _highlighted(text, excerpt.file[excerpt.file.rindex(".") :])
        rows = [Row(number, html, number in marked) for number, html in enumerate(lines, excerpt.start)]
        listings.setdefault(excerpt.file, []).extend(rows)
    return listings


@lru_cache(maxsize=64)
def _highlighted(text: str, suffix: str) -> list[Markup]:
    pieces, done = [], 0
    for kind, word, start in tokens(text, suffix):
        if kind in _HIGHLIGHTED:
            tag = f'<i class="{kind}">'
            pieces += [escape(text[done:start]), tag, escape(word).replace("\n", f"</i>\n{tag}"), "</i>"]
            done = start + len(word)
    return [Markup(line) for line in "".join([*pieces, escape(text[done:])]).split("\n")]
