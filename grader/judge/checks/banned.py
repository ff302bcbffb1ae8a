"""Looks for the names that an assignment bans, such as `sorted` or `ArrayList`."""

import re
from collections.abc import Iterator

from grader.judge.check import ANY_ATTEMPT, COMMON_CHECKS, Context, failed, passed
from grader.languages.language import Language
from grader.languages.source_facts import Line, Survey, line_at, quote_line
from grader.lexer import KEYWORDS, code_only
from grader.message import say
from grader.model.assignment import MAIN
from grader.model.record import Outcome

_MOST_SHOWN = 3


@COMMON_CHECKS.add(ANY_ATTEMPT)
def banned_names(context: Context) -> Outcome:
    built = context.subject.built
    uses = sorted(_uses(built.survey, context.subject.language))
    if not uses:
        return passed()
    outcome = failed()
    for line, name in uses[:_MOST_SHOWN]:
        source = quote_line(built.survey.files, line)
        outcome.says.append(say("uses-a-banned-name", name=name, line=line.number, file=line.file, source=source))
    outcome.place = built.place(uses[0][0])
    return outcome


def _uses(survey: Survey, language: Language) -> Iterator[tuple[Line, str]]:
    for file in language.needed_files(survey):
        if file in survey.assignment.given_files:
            continue
        code = code_only(survey.files[file], language.suffix)
        for name in survey.assignment.banned:
            for found in re.finditer(rf"(?:(\w+|\S)\s*\.\s*)?\b({re.escape(name)})\b(\s*\()?", code):
                line = Line(file, line_at(code, found.start(2)))
                if not _is_their_own(found, code, survey, language) and _is_graded(line, survey, language):
                    yield line, name


def _is_their_own(found: re.Match[str], code: str, survey: Survey, language: Language) -> bool:
    """A student may well write a function of their own named sort, or keep a list in a variable named sorted."""
    qualifier, name, is_called = found[1], re.escape(found[2]), bool(found[3])
    if found[2] in KEYWORDS[language.suffix]:
        return False
    if qualifier and qualifier not in ("self", "this", *survey.homes):
        return False
    # `def sort`, `class ArrayList`, or `void sort(int[] values) {`.
    declares = rf"\b(?:def|class|interface)\s+{name}\b|[\w>\]]\s+{name}\s*\([^()]*\)\s*(?:throws[\w\s,]+)?\{{"
    if any(re.search(declares, code_only(text, language.suffix)) for text in survey.files.values()):
        return True
    # `sorted = `, `for sort in`, a parameter in a `def`, or one in Java such as `int[] sorted)`.
    binds = rf"\b{name}\b[\w\s,]*=(?!=)|\bfor\b[\w\s,]*\b{name}\b|\bdef\b.*\b{name}\b|[\w>\]] +{name}\s*[,);:]"
    return not is_called and found[2][0].islower() and bool(re.search(binds, re.sub(r".*\bimport\b.*", "", code)))


def _is_graded(line: Line, survey: Survey, language: Language) -> bool:
    """The team's own tests may use what they like. So may an import in Java, which does nothing by itself."""
    if quote_line(survey.files, line).startswith(("import ", "from ")):
        return language.name == "python"
    for piece in language.pieces(line.file, survey.files[line.file]):
        is_the_program = not piece.names or MAIN in piece.names
        if piece.holds(line) and is_the_program:
            return survey.assignment.program is not None
    return True
