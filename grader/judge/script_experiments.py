"""Finds the cause of a wrong answer by running its trial again with some steps left out, or by a look inside."""

from collections import defaultdict
from typing import NamedTuple

from grader.judge.answers import BEFORE_EACH_TRIAL, Answer, answers_to, changes_nothing, wrong_among
from grader.judge.script_facts import Cause, Facts, grouped_by_method
from grader.judge.script_outcome import shortest
from grader.judge.subject import Subject
from grader.model.calls import New, ProbeCall
from grader.model.script import Step, Trial

# Of wrong answers that are alike, so many are run again. The rest are only if that finds something.
_FIRST_RERUNS = 3
# So many new objects are looked into for each method that is wrong on them.
_MOST_LOOKED_INTO = 40


def find_spoilers(subject: Subject, wrong: list[Answer]) -> dict[Answer, Cause]:
    """A *spoiler* is a method, such as `contains`, that should change nothing but does, so a later answer is wrong."""
    found = {}
    for alike in _groups_worth_rerunning(wrong):
        spoilers = _spoilers_behind(subject, alike[:_FIRST_RERUNS])
        if spoilers:
            found.update(spoilers)
            found.update(_spoilers_behind(subject, alike[_FIRST_RERUNS:]))
    return found


def _groups_worth_rerunning(wrong: list[Answer]) -> list[list[Answer]]:
    """The answers that come after a possible spoiler, grouped by their own method and by those possible spoilers."""
    groups: dict[tuple[str, frozenset[str]], list[Answer]] = defaultdict(list)
    for answer in wrong:
        if not answer.history:  # there is no object to spoil
            continue
        suspects = _possible_spoilers(answer)
        if suspects:
            groups[answer.method, frozenset(suspects)].append(answer)
    return list(groups.values())


def _possible_spoilers(answer: Answer) -> list[str]:
    """The method of each earlier step that should change nothing."""
    methods = []
    for step in answer.steps[:-1]:
        if changes_nothing(step.call, answer.assignment):
            methods.append(step.call.method)
    return methods


def _spoilers_behind(subject: Subject, wrong: list[Answer]) -> dict[Answer, Cause]:
    """If just one call that should change nothing is needed for the answer to go wrong, that is the spoiler."""
    found = {}
    for answer in wrong:
        needed = _possible_spoilers(shortest(subject, answer))
        if answer.reply.fatal:  # it was not run again, so nothing is shown
            continue
        if len(needed) != 1:
            continue
        if needed[0] in subject.assignment.members:
            found[answer] = Cause(needed[0])
    return found


class _Suspicion(NamedTuple):
    """`method` is the cause of `answer`, if the trial comes out right without the change to the other object."""

    answer: Answer
    method: str
    without_the_change: Trial


def find_sharing(subject: Subject, wrong: list[Answer]) -> dict[Answer, Cause]:
    """Finds the answers that are wrong only because a change to one object shows in another."""
    suspicions = []
    for answer in wrong:
        if answer.reply.fatal:  # another run would cost a time limit
            continue
        if answer.history:
            suspicions += _suspicions_about(answer)
    reruns = answers_to(subject, [suspicion.without_the_change for suspicion in suspicions])
    found: dict[Answer, Cause] = {}
    for suspicion, rerun in zip(suspicions, reruns, strict=False):
        if not wrong_among(rerun):
            found.setdefault(suspicion.answer, Cause(suspicion.method))
    for method in {cause.method for cause in found.values()}:
        member = subject.assignment.members[method]
        if member.is_constructor and not member.is_copy_constructor and _has_a_static_field(subject, member.owner):
            # Then any trial with two such objects may go wrong, whatever else it calls.
            for answer in wrong:
                if _objects_made(answer, member.owner) > 1:
                    found[answer] = Cause(method)
    return found


def _has_a_static_field(subject: Subject, class_name: str) -> bool:
    [[reply]] = subject.run([[ProbeCall("statics", (class_name,))]])
    return bool(reply.fields)


def _objects_made(answer: Answer, class_name: str) -> int:
    """Of this class, or of one that extends it."""
    assignment = answer.assignment
    count = 0
    for step in answer.steps:
        if isinstance(step.call, New):
            lineage = assignment.lineage_of(assignment.members[step.call.key].owner)
            count += class_name in [owner.name for owner in lineage]
    return count


def _suspicions_about(answer: Answer) -> list[_Suspicion]:
    suspicions = []
    for suspicion in (_suspect_a_joining_method(answer), _suspect_a_static_field(answer)):
        if suspicion is None:
            continue
        if suspicion.method in answer.assignment.members:
            suspicions.append(suspicion)
    return suspicions


def _suspect_a_joining_method(answer: Answer) -> _Suspicion | None:
    """After `b = a.copy()` and `a.remove(0)`, a wrong `b.size()` may be the fault of copy."""
    earlier = list(answer.history)
    first_change = None
    while len(earlier) > 1 and _changes_another_object(earlier[-1], answer.step):
        first_change = earlier.pop()
    if first_change is None:
        return None
    joiner = _method_that_joined(first_change, answer.step, earlier)
    if joiner is None:
        return None
    return _Suspicion(answer, joiner, (*earlier, answer.step))


def _changes_another_object(step: Step, look: Step) -> bool:
    """Does the step make nothing, and use none of the variables that are looked at?"""
    if step.call.makes:
        return False
    return step.call.uses.isdisjoint(look.call.uses)


def _method_that_joined(change: Step, look: Step, earlier: list[Step]) -> str | None:
    """The method that brought together the object that is changed and the one that is looked at."""
    joiner = None
    for step in earlier:
        variables = {step.call.makes, *step.call.uses} - {None}
        if len(variables) < 2:  # it joins nothing
            continue
        if variables & change.call.uses:
            joiner = step.call.method
            if variables & look.call.uses:  # it joined these very two, and not one of them to a third
                break
    return joiner


def _suspect_a_static_field(answer: Answer) -> _Suspicion | None:
    """Where no call joins two objects, a static field may. Then the constructor has not made a fresh start."""
    its_own = []
    has_other_objects = False
    for step in answer.steps:
        if not isinstance(step.call, New):
            continue
        if step in answer.history:
            its_own.append(step)
        else:
            has_other_objects = True
    if its_own and has_other_objects:
        return _Suspicion(answer, its_own[0].call.method, (*answer.history, answer.step))
    return None


def forgetful_constructors(facts: Facts) -> set[str]:
    """Those that lose an argument, such as one that never stores the owner."""
    on_new_objects = [answer for answer in facts.wrong if _is_on_a_new_object(answer)]
    forgetful = set()
    for method in grouped_by_method(on_new_objects):
        forgetful |= _constructors_that_forget(facts.subject, facts.answers_of(method))
    return forgetful


def _is_on_a_new_object(answer: Answer) -> bool:
    """Does it depend on one call of a constructor, and on nothing else?"""
    if len(answer.history) != 1:
        return False
    return isinstance(answer.history[0].call, New)


def _constructors_that_forget(subject: Subject, answers: list[Answer]) -> set[str]:
    """Those that make two objects with the same contents, where the same question has two different right answers.

    No method could tell such objects apart, however it was written. `answers` are all of one method.
    """
    by_making: dict[str, Answer] = {}
    for answer in answers:
        if _is_on_a_new_object(answer) and not answer.reply.fatal:
            by_making.setdefault(answer.history[0].call.request, answer)
    chosen = list(by_making.values())[:_MOST_LOOKED_INTO]
    scripts = []
    for answer in chosen:
        making = answer.history[0].call
        scripts.append([*BEFORE_EACH_TRIAL, making, ProbeCall("snapshot", (making.makes or "",))])

    forgetful = set()
    first_alike: dict[tuple[str, ...], Answer] = {}
    for answer, replies in zip(chosen, subject.run(scripts), strict=False):
        snapshot = replies[-1]
        if not snapshot.ok:
            continue
        constructor = answer.history[0].call.method
        # The reply is compared too, since a snapshot misses what is kept in a static field.
        likeness = (constructor, snapshot.value, answer.step.call.request, repr(answer.reply.value))
        other = first_alike.setdefault(likeness, answer)
        if other.step.expect != answer.step.expect and wrong_among([answer, other]):
            forgetful.add(constructor)
    return forgetful
