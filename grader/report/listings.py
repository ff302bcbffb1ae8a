"""Turns source code into HTML: highlighted and numbered, with its marked lines and the staff's comments."""

import textwrap
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from html import escape
from typing import NamedTuple

from markupsafe import Markup

from grader.lexer import tokens
from grader.model.record import Replay
from grader.report.cards import Card
from grader.report.replays import folds_in
from grader.rulings.ruling import Ruling
from grader.text import number

_LINES_AROUND_A_COMMENT = 2
_HIGHLIGHTED = ("comment", "string", "number", "keyword")
# Enough for a class of 200, whose reports the desk may have to make again at once.
_FILES_KEPT = 4096


class Comment(NamedTuple):
    line: int
    text: str
    cost: float


def comments_in(file: str, rulings: Sequence[Ruling]) -> tuple[Comment, ...]:
    """A tuple, so that it can be part of a cache's key."""
    comments = []
    for ruling in rulings:
        if ruling.file == file and ruling.comment is not None:
            comments.append(Comment(line=ruling.line or 1, text=ruling.comment, cost=ruling.cost or 0))
    return tuple(comments)


@lru_cache(maxsize=_FILES_KEPT)
def whole_file(
    name: str, text: str, anchor: str, marked: frozenset[int] = frozenset(), comments: tuple[Comment, ...] = ()
) -> Markup:
    """Each line gets an id to link to. With the anchor "file2-", line 7 has the id "file2-7"."""
    return _listing(enumerate(_highlighted(name, text), 1), marked, anchor, _remarks_by_line(comments))


def annotated(
    name: str, text: str, anchor: str, remarks: Mapping[int, str], styles: Mapping[int | None, str]
) -> Markup:
    """The whole file, with HTML under some lines, and a class of the style sheet on some."""
    return _listing(enumerate(_highlighted(name, text), 1), (), anchor, remarks, styles)


def with_links(name: str, text: str, anchor: str, links: Mapping[int, str]) -> Markup:
    """The whole file, where each line number in `links` is marked and links to the address given for it."""
    lines = dict(enumerate(_highlighted(name, text), 1))
    for line, target in links.items():
        lines[line] = f'<a href="{target}">{lines[line]}</a>'
    return _listing(lines.items(), links, anchor)


def around_comments(name: str, text: str, comments: Sequence[Comment]) -> Markup:
    """Only the lines that have a comment, and a few on either side."""
    near: set[int] = set()
    for comment in comments:
        near.update(range(comment.line - _LINES_AROUND_A_COMMENT, comment.line + _LINES_AROUND_A_COMMENT + 1))
    lines = [(line, html) for line, html in enumerate(_highlighted(name, text), 1) if line in near]
    return _listing(lines, (), remarks=_remarks_by_line(comments))


def excerpts_by_file(card: Card) -> dict[str, Markup]:
    """Each file's excerpts as one listing. Each excerpt is moved left, to fit a narrow screen."""
    lines_by_file: dict[str, dict[int, str]] = {}
    for excerpt in card.code.excerpts:
        lines = dict(enumerate(_moved_left(excerpt.file, *excerpt.lines), excerpt.start))
        if card.replay:
            for fold in folds_in(excerpt, card.replay, card.lines_to_look_at):
                lines = {line: html for line, html in lines.items() if not fold.first <= line <= fold.last}
        lines_by_file.setdefault(excerpt.file, {}).update(lines)
    listings = {}
    for file, lines in lines_by_file.items():
        marked = {place.line for place in card.lines_to_look_at if place.file == file}
        listings[file] = _listing(lines.items(), marked, styles=_styles_of_a_replay(card.replay, file))
    return listings


def _styles_of_a_replay(replay: Replay | None, file: str) -> dict[int | None, str]:
    styles: dict[int | None, str] = {}
    if replay:
        styles |= {place.line: "ran" for place in replay.ran if place.file == file}
        styles |= {place.line: "not-run" for place in replay.not_run if place.file == file}
    return styles


@lru_cache(maxsize=_FILES_KEPT)
def _moved_left(name: str, *lines: str) -> list[str]:
    return _highlighted(name, textwrap.dedent("\n".join(line.expandtabs(4) for line in lines)))


def _listing(
    lines: Iterable[tuple[int, str]],
    marked: Collection[int | None],
    anchor: str = "",
    remarks: Mapping[int, str] | None = None,
    styles: Mapping[int | None, str] | None = None,
) -> Markup:
    """`lines` has each line's number and its HTML. Where the numbers jump, the page shows a gap."""
    remarks = remarks or {}
    rows = []
    previous = None
    for line, html in lines:
        tag = "span"
        if line in marked or line in remarks:
            tag = "mark"
        attributes = ""
        if anchor:
            attributes += f' id="{anchor}{line}"'
        classes = []
        if previous is not None and line != previous + 1:
            classes.append("gap")
        if styles and line in styles:
            classes.append(styles[line])
        if classes:
            attributes += f' class="{" ".join(classes)}"'
        rows.append(f"<{tag}{attributes}><b>{line} </b>{html}\n</{tag}>{remarks.get(line, '')}")
        previous = line
    return Markup(f'<pre class="listing" tabindex="0"><code>{"".join(rows)}</code></pre>')


def _remarks_by_line(comments: Sequence[Comment]) -> dict[int, str]:
    """The HTML that goes under each line that has comments."""
    remarks: dict[int, str] = {}
    for comment in comments:
        html = escape(comment.text)
        if comment.cost:
            html += f' <strong class="bad">&minus;{_in_both_languages(comment.cost)}</strong>'
        remarks[comment.line] = remarks.get(comment.line, "") + f'<em class="remark">{html}\n</em>'
    return remarks


def _in_both_languages(marks: float) -> str:
    """French has a decimal comma. A report's style sheet shows one of the two."""
    english = number(marks)
    if "." not in english:
        return english
    return f'<span lang="en">{english}</span><span lang="fr" hidden>{english.replace(".", ",")}</span>'


def _highlighted(name: str, text: str) -> list[str]:
    """The HTML of each line. The file's name tells which language it is in."""
    suffix = name[name.rindex(".") :]
    pieces = []
    done = 0
    for kind, word, start in tokens(text, suffix):
        if kind in _HIGHLIGHTED:
            tag = f'<i class="{kind}">'
            # A comment or a string may span lines, and each line has to close its own tags.
            inside = escape(word).replace("\n", f"</i>\n{tag}")
            pieces += [escape(text[done:start]), tag, inside, "</i>"]
            done = start + len(word)
    pieces.append(escape(text[done:]))
    return "".join(pieces).removesuffix("\n").split("\n")
