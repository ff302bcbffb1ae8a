"""Runs a failing call once more, and notes what the faulty method did, as a TA would with a debugger.

This only explains. It comes after the marks are settled, and where it cannot be done, the card goes without.
"""

import re
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from grader.judge.check import Work
from grader.judge.exercise import Failure
from grader.judge.order import rank_as_an_example
from grader.judge.subject import Subject
from grader.languages.outline import Outline
from grader.languages.source_facts import Line, Piece, Watchable, quote_line
from grader.model.assignment import EITHER
from grader.model.calls import CONSOLE, FRESH, ProbeCall
from grader.model.record import Outcome, Replay, ReplayStep
from grader.model.symptom import Symptom
from grader.sandbox.probe import Setup
from grader.sandbox.reply import Reply
from grader.text import printable, shorten

MOST_STEPS = 5000
_STEPS_KEPT = 10
_MOST_REPLAYS = 8
_LONGEST_VALUES = 400
_RECORDED = ProbeCall("recorded")
# To run these again would cost a whole limit, or show nothing.
_NOT_REPLAYED = (Symptom.MISSING, Symptom.NOT_WRITTEN, Symptom.OUT_OF_MEMORY, Symptom.STOPS_THE_PROGRAM)


class _Request(NamedTuple):
    """One failure to replay, and the code to watch in it."""

    method: str
    outcome: Outcome
    pieces: dict[str, Piece]
    """By the names that the probe knows them by. The method's own comes first, and then its helpers."""


class _Recording(NamedTuple):
    """What the probe sends. A place is the name of a piece, a space, and the number of a line."""

    step_count: int
    visits: list[tuple[str, int]]
    """Each place, in the order first reached, with the number of the last step there."""
    last_steps: list[tuple[str, str]]
    """A place, and the values there."""
    fields_before: str
    fields_after: str


def add_replays(failures: dict[str, list[Failure]], work: Work) -> None:
    """Gives a replay to one failure of each cause: the one that its card will show first."""
    requests: dict[Subject, list[_Request]] = {}
    for cause, its_failures in list(failures.items())[:_MOST_REPLAYS]:
        method = cause.partition(EITHER)[0]
        failure = min(its_failures, key=lambda failure: rank_as_an_example(failure.case, failure.outcome))
        if not _can_be_replayed(failure.outcome) or method not in work.submission.assignment.members:
            continue
        subject = work.subjects[failure.part]
        pieces = _pieces_to_watch(method, subject)
        if pieces and method not in subject.built.survey.unwritten:
            named = {_name_of(piece): piece for piece in pieces}
            requests.setdefault(subject, []).append(_Request(method, failure.outcome, named))
    for subject, its_requests in requests.items():
        _replay_all(subject, its_requests)


def _pieces_to_watch(method: str, subject: Subject) -> list[Piece]:
    """A cause that has its class's key stands for the whole class."""
    outline = Outline(subject.built.survey, subject.language)
    owner = subject.assignment.owner_of(method)
    if owner.key != method:
        return outline.functions_of(method)
    pieces = []
    for member in owner.members:
        pieces += outline.functions_of(member.key)
    return pieces


def _can_be_replayed(outcome: Outcome) -> bool:
    if not outcome.calls or outcome.verdict == "review" or outcome.symptom in _NOT_REPLAYED:
        return False
    return not outcome.mended_by  # the calls are then those of a whole search, and not of the faulty method


def _name_of(piece: Piece) -> str:
    return f"{piece.file.encode().hex()}-{piece.first}-{piece.last}"


def _replay_all(subject: Subject, requests: list[_Request]) -> None:
    every_piece: dict[str, Piece] = {}
    for request in requests:
        every_piece |= request.pieces
    built = subject.built
    watchable = subject.language.watchable(built.survey, built.build, built.directory, every_piece, subject.workshop)
    if watchable is None:
        return
    setup = Setup(watchable.directory)
    for request in requests:
        subject.probe.try_hung_calls_again()
        [replies] = subject.probe.run(setup, [_script_for(request)], subject.limits.call)
        if not replies[-1].fatal:
            request.outcome.replay = _replay(request, replies, watchable, subject)


def _script_for(request: _Request) -> list[ProbeCall]:
    """If the method is called only at the end, that call is watched alone. If not, all of its calls are."""
    calls = [ProbeCall(call.request) for call in request.outcome.calls]
    record = ProbeCall("record", (MOST_STEPS, _STEPS_KEPT, *request.pieces))
    if _is_called_only_last(request):
        return [FRESH, CONSOLE, *calls[:-1], record, calls[-1], _RECORDED]
    return [FRESH, CONSOLE, record, *calls, _RECORDED]


def _is_called_last(request: _Request) -> bool:
    return request.outcome.calls[-1].method == request.method


def _is_called_only_last(request: _Request) -> bool:
    earlier = [call.method for call in request.outcome.calls[:-1]]
    return _is_called_last(request) and request.method not in earlier


def _replay(request: _Request, replies: list[Reply], watchable: Watchable, subject: Subject) -> Replay | None:
    try:
        recording = TypeAdapter(_Recording).validate_python(replies[-1].value)
        lines = {place: _line_at(place, request) for place, _ in recording.visits}
        steps = [_step(lines[place], values, subject) for place, values in recording.last_steps[-_STEPS_KEPT:]]
    except (ValidationError, ValueError, KeyError):  # the team's code shares the probe's process
        return None
    was_cut = recording.step_count > MOST_STEPS
    if not steps or (was_cut and request.outcome.symptom != Symptom.DOES_NOT_END):
        return None

    ran = list(lines.values())
    its_statements = {line for line in watchable.statements if _is_in(line, request)}
    replay = Replay(
        is_of_one_call=_is_called_only_last(request),
        ran=[subject.built.place(line) for line in ran],
        not_run=[subject.built.place(line) for line in sorted(its_statements.difference(ran))],
        step_count=min(recording.step_count, MOST_STEPS),
        was_cut=was_cut,
        last_steps=steps,
        fields_before=_fit_to_show(recording.fields_before),
        fields_after=_fit_to_show(recording.fields_after),
    )
    if subject.assignment.members[request.method].is_constructor:
        replay.fields_before = ""  # there was no object yet
    if _is_called_last(request) and replies[-2].ok:
        by_last_visit = [lines[place] for place, _ in sorted(recording.visits, key=lambda visit: visit[1])]
        if line := _return_that_was_taken(by_last_visit, request, subject):
            replay.answered_at = subject.built.place(line)
    return replay


def _line_at(place: str, request: _Request) -> Line:
    name, number = place.split()
    return Line(request.pieces[name].file, int(number))


def _is_in(line: Line, request: _Request) -> bool:
    return any(piece.holds(line) for piece in request.pieces.values())


def _step(line: Line, values: str, subject: Subject) -> ReplayStep:
    source = printable(quote_line(subject.built.as_typed, line))
    return ReplayStep(place=subject.built.place(line), source=source, values=_fit_to_show(values))


def _fit_to_show(values: str) -> str:
    return shorten(printable(values), _LONGEST_VALUES).replace("\n", " ")


def _return_that_was_taken(ran: list[Line], request: _Request, subject: Subject) -> Line | None:
    """The last line that ran in the method itself, if it returns something."""
    own_piece = next(iter(request.pieces.values()))
    own_lines = [line for line in ran if own_piece.holds(line)]
    if not own_lines:
        return None
    last = own_lines[-1]
    is_its_last_line = last.number >= own_piece.last
    source = quote_line(subject.built.survey.files, last)
    # Python does not say whether the `return` of `if done: return 1` was taken, unless more lines could have run.
    if source.startswith("if ") and is_its_last_line and not subject.is_java:
        return None
    return last if re.search(r"\breturn\b\s*[^\s;]", source) else None
