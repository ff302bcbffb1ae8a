"""Mends the typos that keep a Python file from compiling.

A reading is a guess at what a line was meant to be. It must compile, and it must also make sense, since Python
compiles a great deal that nobody would write.
"""

import ast
import builtins
import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.languages.python.repair import Error, first_error, parse, without_function
from grader.languages.reader import Reader
from grader.languages.readings import LONGEST_FILE, MOST_ERRORS, MOST_TYPOS, KindOfMend, Mending, Reading
from grader.languages.source_facts import Files, Line, Typo, line_text, with_line
from grader.lexer import code_only, indent_of

_MOST_TRIED = 400
# A line that begins with // or /*.
_JAVA_COMMENT = re.compile(r"\s*(//|/\*)")
# `count += 1 // one more`. Only the two words tell it from a division.
_JAVA_COMMENT_AFTER_CODE = re.compile(r"\s(//) *[A-Za-z]+ +[A-Za-z]+")


class _IndentRank(NamedTuple):
    """Sorts the ways to indent a line, the likeliest first. Lines are of two kinds: `def` lines, and all others."""

    was_like_its_kind: bool
    columns_moved: int
    becomes_unlike_its_kind: bool
    later_line_first: int
    deeper_first: int


def typos(files: Files, needed: list[str], all_their_code: list[str]) -> list[Typo]:
    broken = [file for file in needed if first_error(files[file])]
    if not broken:
        return []
    mending = Mending(files)
    reader = Reader(all_their_code, ".py")
    for file in broken:
        _mend_file(mending, reader, file)
    return mending.typos


def _mend_file(mending: Mending, reader: Reader, file: str) -> None:
    """Takes the errors in turn. A function that cannot be mended is set aside, so that later typos can be seen."""
    for _ in range(MOST_ERRORS):
        text = mending.files[file]
        error = first_error(text)
        if error is None or not error.line:
            return
        if len(mending.typos) == MOST_TYPOS or len(text) > LONGEST_FILE:
            return
        reading = _best_reading(mending, reader, file, error)
        if reading:
            mending.accept(reading)
            continue
        set_aside = without_function(text, error)
        if set_aside is None:
            return
        mending.set_aside(file, set_aside.text)


def _best_reading(mending: Mending, reader: Reader, file: str, error: Error) -> Reading | None:
    """The likeliest reading with which the file compiles. If it has more typos, the one that gets furthest."""
    best = None
    furthest = error.line
    parses = first_error(mending.files[file], parse_only=True) is None
    for reading in _readings(mending, reader, file, error)[:_MOST_TRIED]:
        text = with_line(mending.files, reading.line, reading.text)[file]
        if parses and first_error(text, parse_only=True):
            continue  # the parser stops further down with this reading, which only hides the error
        remaining = first_error(text)
        reached = _how_far(remaining, reading, error, text) if remaining else LONGEST_FILE
        if reached > furthest and _makes_sense(reading, text, mending):
            best = reading
            furthest = reached
            if remaining is None:
                break
    return best


def _how_far(remaining: Error, reading: Reading, error: Error, text: str) -> int:
    """The line at which the compiler stops with this reading. 0 if the reading only moves the trouble."""
    first, last = sorted([reading.line.number, error.line])
    if remaining.line < first and not remaining.is_indentation:
        return LONGEST_FILE - 1  # an unpaired bracket is reported before the errors above it
    if remaining.line <= last:
        return 0
    lines_between = code_only(text, ".py").split("\n")[last : remaining.line - 1]
    is_the_next_statement = not "".join(lines_between).strip()
    if remaining.is_indentation and is_the_next_statement:
        return 0
    return remaining.line


def _readings(mending: Mending, reader: Reader, file: str, error: Error) -> list[Reading]:
    """All that might mend this error, the likeliest first."""
    near = _lines_near(error, file, mending.files[file])
    reported = near[0]
    if error.is_indentation:
        return _as_a_comment(mending, reported) + _indented(mending, near)
    readings: list[Reading] = []
    for line in near:
        readings += reader.of_line(mending.files, line)
    ranked = reader.ranked(mending.files, readings, reported, error.column)
    return _as_a_comment(mending, reported) + ranked + _indented(mending, near[:2])


def _lines_near(error: Error, file: str, text: str) -> list[Line]:
    """Where the typo may be: the line that Python reports, and then the two lines of code above it."""
    code = code_only(text, ".py").split("\n")
    reported = min(error.line, len(code))
    above = [number for number in range(reported - 1, 0, -1) if code[number - 1].strip()]
    numbers = [reported, *above[:2]]
    if "never closed" in error.text:
        # An unclosed bracket is reported where it opens, and may belong some lines down.
        numbers += range(reported + 1, min(reported + 6, len(code) + 1))
    return [Line(file, number) for number in numbers]


def _as_a_comment(mending: Mending, line: Line) -> list[Reading]:
    """The line with # in place of the start of a Java comment, if it has one."""
    typed = line_text(mending.files, line)
    found = _JAVA_COMMENT.match(typed) or _JAVA_COMMENT_AFTER_CODE.search(typed)
    if found is None:
        return []
    mended = typed[: found.start(1)] + "#" + typed[found.end(1) :]
    return [Reading(line, mended, KindOfMend.MARK_CHANGED)]


def _indented(mending: Mending, lines: list[Line]) -> list[Reading]:
    """Each line with the indentation of another. One that is indented unlike its kind is the likeliest to be wrong."""
    code = [line for line in code_only(mending.files[lines[0].file], ".py").split("\n") if line.strip()]
    ranks = {}
    for line in lines:
        typed = line_text(mending.files, line)
        own = _margin(typed)
        margins_of_its_kind = [_margin(other) for other in code if _is_def(other) == _is_def(typed)]
        for margin in sorted(_possible_margins(typed, code) - {own}):
            reading = Reading(line, margin + typed.lstrip(), KindOfMend.MARK_CHANGED)
            ranks[reading] = _IndentRank(
                was_like_its_kind=margins_of_its_kind.count(own) > 1,
                columns_moved=abs(len(margin.expandtabs(4)) - len(own.expandtabs(4))),
                becomes_unlike_its_kind=margin not in margins_of_its_kind,
                later_line_first=-line.number,
                deeper_first=-len(margin),
            )
    return sorted(ranks, key=lambda reading: ranks[reading])


def _possible_margins(typed: str, code: list[str]) -> set[str]:
    """No margin, the margin of any line of the file, or one step further in than that."""
    if _is_method(typed):
        # It must line up with a method. Anywhere else it would leave its class, and take the methods below with it.
        return {_margin(line) for line in code if _is_method(line)} - {""}
    possible = {""}
    for line in code:
        margin = _margin(line)
        step = "\t" if margin.startswith("\t") else "    "
        possible |= {margin, margin + step}
    return possible


def _is_def(line: str) -> bool:
    return line.lstrip().startswith("def ")


def _is_method(line: str) -> bool:
    return re.match(r"\s*def +\w+ *\( *self\b", line) is not None


def _margin(line: str) -> str:
    return line[: indent_of(line)]


def _makes_sense(reading: Reading, text: str, mending: Mending) -> bool:
    """Is the statement on this line one that a person could have meant? `print, "done"` compiles, and is not."""
    if reading.text.strip() == line_text(mending.files, reading.line).strip():
        return True
    others = with_line(mending.files, reading.line, "")
    elsewhere = " ".join(code_only(source, ".py") for source in others.values())
    nodes = list(_nodes_on(reading, text))
    known = {*re.findall(r"\w+", elsewhere), *vars(builtins)}
    for node in nodes:
        match node:
            case ast.arg(name) | ast.Name(name, ast.Store()):  # the line itself brings this name in
                known.add(name)
    return not any(_is_nonsense(node, known) for node in nodes)


def _nodes_on(reading: Reading, text: str) -> Iterator[ast.AST]:
    """The nodes on the reading's line. If the file does not parse yet, the line is parsed alone."""
    alone = ""
    if code_only(reading.text, ".py").strip():
        alone = re.sub(r"^elif\b", "if", reading.text.strip())
    with_a_body = f"{alone}\n pass"
    for source, number in ((text, reading.line.number), (alone, 1), (with_a_body, 1)):
        if first_error(source, parse_only=True) is None:
            for node in ast.walk(parse(source)):
                if getattr(node, "lineno", 0) <= number <= getattr(node, "end_lineno", 0):
                    yield node
            return


def _is_nonsense(node: ast.AST, known: set[str]) -> bool:
    match node:
        case ast.Expr(value):  # count + 1, on a line of its own
            return not isinstance(value, ast.Call | ast.Constant | ast.Yield)
        case ast.AnnAssign(value=None, annotation=annotation):  # count: 0
            return not isinstance(annotation, ast.Name | ast.Subscript | ast.BinOp)
        case ast.Name(name, ast.Load()):
            return name not in known
        case ast.Name("print", ast.Store()):  # print = "done"
            return True
        case ast.Call(ast.Name("len" | "range"), [ast.Compare() | ast.BoolOp() | ast.Constant(str())]):  # len(a > 0)
            return True
        case ast.Call(ast.Constant() | ast.List() | ast.Tuple()):  # "done"(count)
            return True
        case ast.Subscript(slice=ast.Compare()):  # cells[row == 0]
            return True
        case ast.BinOp(ast.Constant(bool())):  # [False * width]
            return True
        case ast.Assign(value=ast.GeneratorExp()):  # row = (False for _ in cells)
            return True
        case ast.Subscript(slice=ast.Tuple([*_, ast.Constant(str())])):  # cells[row, "on"]
            return True
        case ast.If(ast.Tuple()) | ast.While(ast.Tuple()):  # if (a, b):
            return True
    return False
