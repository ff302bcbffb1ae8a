"""Notices work that was written for the first handout, whose solutions are public, where this term's differs."""

from grader.languages.source_facts import comparable_name
from grader.lightsout import oracle
from grader.lightsout.context import GameWork
from grader.lightsout.keys import PROGRAM
from grader.lightsout.observe.boards import accepted
from grader.lightsout.observe.call_solve import solve
from grader.lightsout.observe.subject import GameSubject
from grader.lightsout.rule import ORIGINAL, Rule
from grader.lightsout.size import Size
from grader.message import Message, say

_SEARCHED = (Size(3, 3), Size(3, 2), Size(2, 3))
_ASKED = (*_SEARCHED, Size(4, 3), Size(4, 4), Size(5, 5))
# A bug may agree with the original rule on one size by chance.
_ENOUGH_SIZES = 2


def old_names(work: GameWork) -> list[Message]:
    """Says so, if the team uses the first handout's name for something that this term has renamed."""
    used = set()
    for subject in work.subjects.values():
        spelling = subject.built.survey.spelling
        for key, new_name in subject.assignment.renamed.items():
            # The survey knows a method by its key, and a class by this term's name.
            if key in subject.assignment.methods:
                theirs = spelling.get(key, "")
            else:
                theirs = spelling.get(new_name, "")
            if comparable_name(theirs) == comparable_name(key) and comparable_name(theirs) != comparable_name(new_name):
                used.add(theirs)
    if not used:
        return []
    return [say("original-names", names=sorted(used))]


def old_rule(work: GameWork, parts_that_fail: set[int]) -> list[Message]:
    """Signs that the team's code plays by the first handout's rule, from the first part that has any."""
    if work.rule.is_original:
        return []
    for part, subject in work.subjects.items():
        if part in parts_that_fail and subject.built.can_run:
            signs = _signs_in_is_successful(subject) + _signs_in_solve(subject)
            if signs:
                return signs
    return []


def _where_the_rules_differ(sizes: tuple[Size, ...], rule: Rule) -> list[Size]:
    return [size for size in sizes if oracle.solutions(size, rule) != oracle.solutions(size, ORIGINAL)]


def _signs_in_is_successful(subject: GameSubject) -> list[Message]:
    sizes = []
    for size in _where_the_rules_differ(_ASKED, subject.rule):
        old = oracle.solutions(size, ORIGINAL)
        some_new = oracle.solutions(size, subject.rule)[:16]
        near_misses = [oracle.flip(old[0], cell) for cell in range(size.cells)]
        if accepted(subject, size, [*old, *some_new, *near_misses]) == set(old):
            sizes.append(size)
    return _sign("original-accepted", subject, sizes)


def _signs_in_solve(subject: GameSubject) -> list[Message]:
    if not subject.built.survey.has_class(PROGRAM):
        return []
    sizes = []
    for size in _where_the_rules_differ(_SEARCHED, subject.rule):
        solved = solve(subject, size)
        if solved.reply.ran_away:
            break
        if set(solved.boards or ()) == set(oracle.solutions(size, ORIGINAL)):
            sizes.append(size)
    return _sign("original-returned", subject, sizes)


def _sign(message_id: str, subject: GameSubject, sizes: list[Size]) -> list[Message]:
    if len(sizes) < _ENOUGH_SIZES:
        return []
    return [say(message_id, folder=subject.built.folder.path, sizes=list(map(str, sizes)))]
