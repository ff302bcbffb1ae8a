"""Source code for a page: highlighted, numbered, and with its marked lines and comments."""

import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from grader.lexer import tokens
from grader.model.record import Code
from grader.rulings.ruling import Ruling
from grader.text import number

_AROUND = 2
_HIGHLIGHTED = ("comment", "string", "number", "keyword")
# Enough for a class of 200, whose reports the desk may have to make again at once.
_FILES_KEPT = 4096


class Comment(NamedTuple):
    line: int
    text: str
    cost: float


def comments_in(file: str, rulings: Sequence[Ruling]) -> tuple[Comment, ...]:
    return tuple(Comment(each.line or 1, each.comment or "", each.cost or 0) for each in rulings if each.file == file)


@lru_cache(maxsize=_FILES_KEPT)
def whole_file(
    name: str, text: str, anchor: str, marked: frozenset[int] = frozenset(), comments: tuple[Comment, ...] = ()
) -> Markup:
    """Each line has an id: the anchor, then its number."""
    return _listing(enumerate(_highlighted(name, text), 1), marked, anchor, comments)


def with_links(name: str, text: str, anchor: str, links: Mapping[int, str]) -> Markup:
    """The lines that lead somewhere are marked."""
    lines = dict(enumerate(_highlighted(name, text), 1))
    for line, target in links.items():
        lines[line] = f'<a href="{target}">{lines[line]}</a>'
    return _listing(lines.items(), links, anchor)


def around_comments(name: str, text: str, comments: Sequence[Comment]) -> Markup:
    near = {comment.line + step for comment in comments for step in range(-_AROUND, _AROUND + 1)}
    lines = [(line, html) for line, html in enumerate(_highlighted(name, text), 1) if line in near]
    return _listing(lines, (), comments=comments)


def excerpts_by_file(code: Code) -> dict[str, Markup]:
    """Each file's excerpts as one listing. Each excerpt is moved left, to fit a narrow screen."""
    lines: dict[str, list[tuple[int, str]]] = {}
    for excerpt in code.excerpts:
        lines.setdefault(excerpt.file, []).extend(enumerate(_moved_left(excerpt.file, *excerpt.lines), excerpt.start))
    marked = {file: {place.line or 0 for place in code.marked if place.file == file} for file in lines}
    return {file: _listing(lines[file], marked[file]) for file in lines}


@lru_cache(maxsize=_FILES_KEPT)
def _moved_left(name: str, *lines: str) -> list[str]:
    return _highlighted(name, textwrap.dedent("\n".join(line.expandtabs(4) for line in lines)))


def _listing(
    lines: Iterable[tuple[int, str]], marked: Collection[int], anchor: str = "", comments: Sequence[Comment] = ()
) -> Markup:
    """The lines are HTML already."""
    remarks: dict[int, str] = {}
    for comment in comments:
        cost = f' <strong class="bad">&minus;{number(comment.cost)}</strong>' if comment.cost else ""
        remarks[comment.line] = f'{remarks.get(comment.line, "")}<em class="remark">{escape(comment.text)}{cost}\n</em>'
    rows, previous = [], None
    for line, html in lines:
        tag = "mark" if line in marked or line in remarks else "span"
        id = f' id="{anchor}{line}"' if anchor else ""
        gap = ' class="gap"' if previous not in (None, line - 1) else ""
        rows.append(f"<{tag}{id}{gap}><b>{line} </b>{html}\n</{tag}>{remarks.get(line, '')}")
        previous = line
    return Markup(f'<pre class="listing" tabindex="0"><code>{"".join(rows)}</code></pre>')


def _highlighted(name: str, text: str) -> list[str]:
    pieces, done = [], 0
    for kind, word, start in tokens(text, name[name.rindex(".") :]):
        if kind in _HIGHLIGHTED:
            tag = f'<i class="{kind}">'
            pieces += [escape(text[done:start]), tag, escape(word).replace("\n", f"</i>\n{tag}"), "</i>"]
            done = start + len(word)
    return "".join([*pieces, escape(text[done:])]).removesuffix("\n").split("\n")
