"""Looks in a method for the names that an assignment bans, such as `sorted` or `ArrayList`."""

import re
from collections.abc import Iterator

from grader.judge.check import failed
from grader.judge.subject import Subject, remembered
from grader.languages.outline import Outline
from grader.languages.source_facts import Line, line_at, quote_line
from grader.lexer import KEYWORDS, code_only, code_that_runs
from grader.message import say
from grader.model.record import Outcome
from grader.model.symptom import Symptom

_MOST_SHOWN = 3


def broken_ban(subject: Subject, method: str) -> Outcome | None:
    """A failure, if the method uses a banned name, in its own lines, its helpers or the fields that it uses.

    Any other code, such as the students' own tests, may use what it likes.
    """
    uses = _uses_by_line(subject)
    if not uses:
        return None
    survey = subject.built.survey
    outline = Outline(survey, subject.language)
    its_code = outline.functions_of(method)
    if subject.is_java:  # in Python, a test at the foot of the file may well set a variable with a parameter's name
        its_code += outline.fields_used_by(its_code)
    guilty_lines = sorted(line for line in uses if any(piece.holds(line) for piece in its_code))
    if not guilty_lines:
        return None
    outcome = failed(symptom=Symptom.USES_A_BANNED_NAME)
    for line in guilty_lines[:_MOST_SHOWN]:
        source = quote_line(survey.files, line)
        outcome.says.append(say("uses-a-banned-name", name=uses[line], line=line.number, file=line.file, source=source))
    outcome.place = subject.built.place(guilty_lines[0])
    outcome.suspects = [method]
    return outcome


@remembered
def _uses_by_line(subject: Subject) -> dict[Line, str]:
    survey = subject.built.survey
    uses: dict[Line, str] = {}
    if not subject.assignment.banned:
        return uses
    for file, text in survey.files.items():
        if file in subject.assignment.given_files:
            continue
        code = code_that_runs(text, subject.language.suffix)
        for banned in subject.assignment.banned:
            for position in _positions_of(banned, code, subject):
                uses.setdefault(Line(file, line_at(code, position)), banned)
    return uses


def _positions_of(banned: str, code: str, subject: Subject) -> Iterator[int]:
    for name in [banned, *_names_imported_for(banned, code)]:
        # The name, with whatever stands before its dot, and the bracket that makes it a call.
        pattern = rf"(?:(?P<owner>\w+|\S)\s*\.\s*)?\b(?P<name>{re.escape(name)})\b(?P<bracket>\s*\()?"
        for found in re.finditer(pattern, code):
            if not _is_their_own(found, code, subject):
                yield found.start("name")


def _names_imported_for(banned: str, code: str) -> list[str]:
    """With heapq banned, `import heapq as h` gives h, and `from heapq import nlargest` gives nlargest."""
    word = re.escape(banned)
    names = re.findall(rf"\bimport\b.*\b{word} as (\w+)", code)
    for imported in re.findall(rf"\bfrom {word} import (.*)", code):
        names += re.findall(r"(\w+)\s*(?:,|\)|$)", imported)
    return names


def _is_their_own(found: re.Match[str], code: str, subject: Subject) -> bool:
    """A student may well write a function of their own named sort, or keep a list in a variable named sorted."""
    name = found["name"]
    if name in KEYWORDS[subject.language.suffix]:
        return False
    if found["owner"] not in (None, "self", "this", *subject.built.survey.homes):
        return _is_declared(name, subject) and _is_called_on_their_own_object(found, code, subject)
    if _is_declared(name, subject):
        return True
    could_be_a_variable = name[0].islower() and not found["bracket"]
    return could_be_a_variable and _is_a_variable(name, code)


def _is_called_on_their_own_object(found: re.Match[str], code: str, subject: Subject) -> bool:
    """As in `Sorter().sort(values)`, or in `sorter.sort(values)` where sorter is made or declared as a Sorter."""
    if found["owner"] == ")":
        classes = re.findall(r"\b([A-Z]\w*)\([^()]*\)$", code[: found.end("owner")])
    else:
        variable = re.escape(found["owner"])
        classes = re.findall(rf"\b{variable} *= *(?:new +)?([A-Z]\w*)", code)
        classes += re.findall(rf"\b([A-Z]\w*)(?:<[^()=]*>)? +{variable}\b", code)
    if not classes:
        return False
    return all(_is_declared(class_name, subject) for class_name in classes)


def _is_declared(name: str, subject: Subject) -> bool:
    word = re.escape(name)
    with_a_keyword = rf"\b(?:def|class|interface)\s+{word}\b|\b{word} *= *lambda\b"
    as_a_java_method = rf"[\w>\]]\s+{word}\s*\([^()]*\)\s*(?:throws[\w\s,]+)?\{{"  # `void sort(int[] values) {`
    as_another_name = rf"(?m)^\s*{word} *= *(\w+) *$"  # `sort = my_sort`
    for text in subject.built.survey.files.values():
        code = code_only(text, subject.language.suffix)
        if re.search(with_a_keyword, code) or re.search(as_a_java_method, code):
            return True
        for function in re.findall(as_another_name, code):
            if re.search(rf"\bdef\s+{function}\b", code):
                return True
    return False


def _is_a_variable(name: str, code: str) -> bool:
    word = re.escape(name)
    ways_to_make_one = [
        rf"\b{word}\b[\w\s,]*=(?!=)",  # `sorted = `
        rf"\bfor\b[\w ,]*\b{word}\b[\w ,]*\bin\b",  # `for sort in`
        rf"\bdef\b.*\b{word}\b",  # a parameter in Python
        rf"[\w>\]] +{word}\s*[,);:]",  # `int[] sorted)`
    ]
    without_imports = re.sub(r".*\bimport\b.*", "", code)
    return any(re.search(way, without_imports) for way in ways_to_make_one)
