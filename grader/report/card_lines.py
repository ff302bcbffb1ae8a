"""Says where in the team's code a card's fault lies: its file and line, and the notes that go with single lines."""

from typing import NamedTuple

from grader.mark.findings import Finding, MarkedCase
from grader.message import Message, say, verbatim
from grader.model.assignment import EITHER
from grader.model.record import Code, MendedLine, Note, Outcome, Place
from grader.report.plain_words import in_plain_words


class PlacedMend(NamedTuple):
    """A line with a typo that the grader mended, and the words that say where it is."""

    where: Message
    line: MendedLine


def line_to_look_at(finding: Finding, code: Code) -> Place | None:
    """A line that is known to be at fault, if there is one."""
    if code.marked and finding.place not in code.marked:
        return code.marked[0]
    return finding.place


def where_it_is(place: Place | None, finding: Finding, code: Code) -> Message | None:
    """The line under the headline, such as "Stack.java:32, where push begins"."""
    if place is None:
        return None
    if code.mended_lines and not code.excerpts:  # each mended line says where it is
        return None
    return _with_its_copies(_file_and_line(place, finding, code), code.same_in)


def _file_and_line(place: Place, finding: Finding, code: Code) -> Message:
    if place.line is None:
        return verbatim(place.file)
    is_where_it_failed = any(place == marked_case.outcome.place for marked_case in finding.cases)
    if place in code.marked or is_where_it_failed:
        return say("file-and-line", file=place.file, line=place.line)
    if code.is_missing or EITHER in finding.cause:
        return verbatim(place.file)
    if finding.method:
        # This line is only the start of the method, and must not be taken for the faulty one.
        is_misnamed = code.name not in ("", finding.method)
        return say("begins-at", file=place.file, method=code.name if is_misnamed else finding.cause, line=place.line)
    return say("file-and-line", file=place.file, line=place.line)


def placed_mends(code: Code) -> list[PlacedMend]:
    return [PlacedMend(_where_mended(line), line) for line in code.mended_lines]


def _where_mended(line: MendedLine) -> Message:
    first, *copies = line.places
    folders = []
    for copy in copies:
        folder = copy.file.rpartition("/")[0]
        if copy.file != first.file and folder not in folders:
            folders.append(folder)
    return _with_its_copies(say("file-and-line", file=first.file, line=first.line or 1), folders)


def _with_its_copies(where: Message, folders: list[str]) -> Message:
    """Adds the other folders that hold the same code."""
    if not folders:
        return where
    return say("the-same-in", where=where, folders=folders)


def notes_on_lines(finding: Finding, code: Code, first_example: MarkedCase) -> list[Note]:
    """Where the compiler stopped, where a call threw, and where a wrong answer came from."""
    return _compiler_notes(code) + _crash_notes(finding, code, first_example) + _answer_notes(first_example)


def _compiler_notes(code: Code) -> list[Note]:
    """Each of the compiler's errors, followed by what it means."""
    notes = []
    for error in code.compiler_errors:
        notes.append(error)
        for meaning in in_plain_words(str(error.message.values.get("error", ""))):
            notes.append(Note(place=error.place, message=meaning))
    return notes


def _crash_notes(finding: Finding, code: Code, first_example: MarkedCase) -> list[Note]:
    """A note for each marked line at which a case threw or was stopped, unless the compiler has one there."""
    noted = [error.place for error in code.compiler_errors]
    notes = []
    for marked_case in finding.own:
        outcome = marked_case.outcome
        place = outcome.place
        if place is None or outcome.verdict == "failed":
            continue
        if place not in code.marked or place in noted:
            continue
        message = _what_happened_here(outcome)
        if place != first_example.outcome.place:
            message = say("in-the-case", what=message, title=marked_case.case.title)
        notes.append(Note(place=place, message=message))
        noted.append(place)
    return notes


def _answer_notes(first_example: MarkedCase) -> list[Note]:
    replay = first_example.outcome.replay
    if replay is None or replay.answered_at is None:
        return []
    return [Note(place=replay.answered_at, message=say("answered-here"))]


def _what_happened_here(outcome: Outcome) -> Message:
    message_ids = [message.id for message in outcome.says]
    if "threw-inside" in message_ids:
        return say("call-here-threw")
    if "call-threw" in message_ids:
        return say("threw-here")
    return say("stopped-here")
