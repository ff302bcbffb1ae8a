"""Mends slips of the pen in Python. A reading must compile, and must also make sense, since so much compiles."""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import chain

from grader.languages.python.repair import Error, first_error, parse, without_function
from grader.languages.readings import LONGEST_FILE, MOST_TYPOS, Draft, KindOfMend, Reader, Reading, line_of, with_line
from grader.languages.source_facts import Files, Line, Typo
from grader.lexer import code_only

_MOST_ERRORS = 25
_MOST_TRIED = 400


def typos(files: Files, needed: list[str], all_their_code: list[str]) -> list[Typo]:
    broken = [file for file in needed if first_error(files[file])]
    if not broken:
        return []
    draft, reader = Draft(files), Reader(all_their_code, ".py")
    for file in broken:
        for _ in range(_MOST_ERRORS):
            text = draft.files[file]
            error = first_error(text)
            if error is None or not error.line or len(draft.typos) == MOST_TYPOS or len(text) > LONGEST_FILE:
                break
            if reading := _best_reading(draft, reader, file, error):
                draft.accept(reading)
                continue
            text, function = without_function(text, error)
            if function is None:
                break
            draft.set_aside(file, text)
    return draft.typos


def _best_reading(draft: Draft, reader: Reader, file: str, error: Error) -> Reading | None:
    """The likeliest with which the file compiles. If it has more typos, the one that gets furthest."""
    best, furthest = None, error.line
    parses = first_error(draft.files[file], parse_only=True) is None
    for reading in _readings(draft, reader, file, error)[:_MOST_TRIED]:
        text = with_line(draft.files, reading.line, reading.text)[file]
        if parses and first_error(text, parse_only=True):
            continue  # the parser now stops further down, and only hides the error
        remaining = first_error(text)
        reached = _how_far(remaining, reading, error, text) if remaining else LONGEST_FILE
        if reached > furthest and _makes_sense(reading, text, draft):
            best, furthest = reading, reached
            if remaining is None:
                break
    return best


def _how_far(remaining: Error, reading: Reading, error: Error, text: str) -> int:
    """The line at which the compiler stops with this reading. 0 if the reading only moves the trouble."""
    first, last = sorted([reading.line.number, error.line])
    if remaining.line < first and not remaining.is_indentation:
        return LONGEST_FILE - 1  # an unpaired bracket is reported before the errors above it
    between = code_only(text, ".py").split("\n")[last : remaining.line - 1]
    if remaining.line <= last or (remaining.is_indentation and not "".join(between).strip()):
        return 0
    return remaining.line


def _readings(draft: Draft, reader: Reader, file: str, error: Error) -> list[Reading]:
    code = code_only(draft.files[file], ".py").split("\n")
    number = min(error.line, len(code))
    above = [each for each in range(number - 1, 0, -1) if code[each - 1].strip()]
    # An unclosed bracket is reported where it opens, and may belong some lines down.
    below = range(number + 1, min(number + 6, len(code) + 1)) if "never closed" in error.text else ()
    near = [Line(file, each) for each in (number, *above[:2], *below)]
    if error.is_indentation:
        return _as_a_comment(draft, near[0]) + _indented(draft, near)
    readings = chain(*(reader.of_line(draft.files, line) for line in near))
    ranked = reader.ranked(draft.files, readings, near[0], error.column)
    return _as_a_comment(draft, near[0]) + ranked + _indented(draft, near[:2])


def _as_a_comment(draft: Draft, line: Line) -> list[Reading]:
    """For a comment that was begun as in Java. After code, only words tell it from a division."""
    typed = line_of(draft.files, line)
    found = re.match(r"\s*(//|/\*)", typed) or re.search(r"\s(//) *[A-Za-z]+ +[A-Za-z]+", typed)
    if found is None:
        return []
    return [Reading(line, f"{typed[: found.start(1)]}#{typed[found.end(1) :]}", KindOfMend.MARK_CHANGED)]


def _indented(draft: Draft, lines: list[Line]) -> list[Reading]:
    """Each line with the indentation of another. One that is indented unlike its kind is the likeliest to be wrong."""
    code = [line for line in code_only(draft.files[lines[0].file], ".py").split("\n") if line.strip()]
    margins = [_margin(line) for line in code]
    keys = {}
    for line in lines:
        typed = line_of(draft.files, line)
        own = _margin(typed)
        its_kind = [_margin(other) for other in code if _is_def(other) == _is_def(typed)]
        one_step_in = {margin + ("\t" if margin.startswith("\t") else "    ") for margin in margins}
        possible = {"", *margins, *one_step_in}
        if _is_method(typed):
            # Anywhere else it would leave its class, and take the methods below with it.
            possible = {_margin(other) for other in code if _is_method(other)} - {""}
        for margin in sorted(possible - {own}):
            shift = abs(len(margin.expandtabs(4)) - len(own.expandtabs(4)))
            reading = Reading(line, margin + typed.lstrip(), KindOfMend.MARK_CHANGED)
            keys[reading] = its_kind.count(own) > 1, shift, margin not in its_kind, -line.number, -len(margin)
    return sorted(keys, key=keys.__getitem__)


def _is_def(line: str) -> bool:
    return line.lstrip().startswith("def ")


def _is_method(line: str) -> bool:
    return re.match(r"\s*def +\w+ *\( *self\b", line) is not None


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _makes_sense(reading: Reading, text: str, draft: Draft) -> bool:
    """Is the statement on this line one that a person could have meant? `print, "done"` compiles, and is not."""
    if reading.text.strip() == line_of(draft.files, reading.line).strip():
        return True
    others = with_line(draft.files, reading.line, "")
    elsewhere = " ".join(code_only(each, ".py") for each in others.values())
    nodes = list(_nodes_on(reading, text))
    known = {*re.findall(r"\w+", elsewhere), *vars(builtins)}
    known |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    known |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return not any(_is_nonsense(node, known) for node in nodes)


def _nodes_on(reading: Reading, text: str) -> Iterator[ast.AST]:
    """If the file does not compile yet, the line is parsed alone."""
    line = re.sub(r"^elif\b", "if", code_only(reading.text, ".py").strip() and reading.text.strip())
    for source, number in ((text, reading.line.number), (line, 1), (f"{line}\n pass", 1)):
        if first_error(source, parse_only=True) is None:
            for node in ast.walk(parse(source)):
                if getattr(node, "lineno", 0) <= number <= getattr(node, "end_lineno", 0):
                    yield node
            return


def _is_nonsense(node: ast.AST, known: set[str]) -> bool:
    match node:
        case ast.Expr(value):
            return not isinstance(value, ast.Call | ast.Constant | ast.Yield)
        case ast.AnnAssign(value=None, annotation=annotation):
            return not isinstance(annotation, ast.Name | ast.Subscript | ast.BinOp)
        case ast.Name(name, ast.Load()):
            return name not in known
        case ast.Name("print", ast.Store()):
            return True
        case ast.Call(ast.Name("len" | "range"), [ast.Compare() | ast.BoolOp() | ast.Constant(str())]):
            return True
        case ast.Call(ast.Constant() | ast.List() | ast.Tuple()) | ast.Subscript(slice=ast.Compare()):
            return True
        case ast.BinOp(ast.Constant(bool())):
            return True
        case ast.Assign(value=ast.GeneratorExp()) | ast.Subscript(slice=ast.Tuple([*_, ast.Constant(str())])):
            return True
        case ast.If(ast.Tuple()) | ast.While(ast.Tuple()):
            return True
    return False
