"""Notices work that was written for the first handout, whose solutions are public, where this term's differs."""

from grader.languages.base import plain
from grader.lightsout import oracle
from grader.lightsout.context import Work
from grader.lightsout.observe.boards import accepted
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.subject import Subject
from grader.message import Message, say
from grader.model.assignment import ASSIGNMENT, METHODS, PROGRAM, RENAMED, SOLUTION
from grader.model.rule import ORIGINAL
from grader.model.size import Size

_SEARCHED = (Size(3, 3), Size(3, 2), Size(2, 3))
_ASKED = (*_SEARCHED, Size(4, 3), Size(4, 4), Size(5, 5))
# A bug may agree with the original rule on one size by chance.
_ENOUGH_SIZES = 2


def old_names(work: Work) -> list[Message]:
    used = set()
    for subject in work.subjects.values():
        for role, name in RENAMED.items():
            theirs = subject.built.survey.spelling.get(role if role in METHODS else name, "")
            if plain(theirs) == plain(role) != plain(name):
                used.add(theirs)
    return [say("original-names", names=sorted(used))] if used else []


def old_rule(work: Work, parts_that_fail: set[int]) -> list[Message]:
    """What shows it, in the first part where anything does."""
    if ASSIGNMENT.rule.is_original:
        return []
    for part, subject in work.subjects.items():
        if part in parts_that_fail and SOLUTION not in subject.built.build.unusable:
            if signs := [*_in_is_successful(subject), *_in_solve(subject)]:
                return signs
    return []


def _differs(size: Size) -> bool:
    return oracle.solutions(size) != oracle.solutions(size, ORIGINAL)


def _in_is_successful(subject: Subject) -> list[Message]:
    sizes = []
    for size in filter(_differs, _ASKED):
        old = oracle.solutions(size, ORIGINAL)
        near_misses = [oracle.flip(old[0], cell) for cell in range(size.cells)]
        if accepted(subject, size, [*old, *oracle.solutions(size)[:16], *near_misses]) == set(old):
            sizes.append(size)
    return _sign("original-accepted", subject, sizes)


def _in_solve(subject: Subject) -> list[Message]:
    if PROGRAM not in subject.built.survey.homes:
        return []
    sizes = []
    for size in filter(_differs, _SEARCHED):
        solved = solve(subject, size)
        if solved.reply.ran_away:
            break
        if set(solved.boards or ()) == set(oracle.solutions(size, ORIGINAL)):
            sizes.append(size)
    return _sign("original-returned", subject, sizes)


def _sign(id: str, subject: Subject, sizes: list[Size]) -> list[Message]:
    if len(sizes) < _ENOUGH_SIZES:
        return []
    return [say(id, folder=subject.built.folder.path, sizes=list(map(str, sizes)))]
