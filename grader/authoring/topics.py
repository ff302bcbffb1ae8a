"""Groups the recorded trials into cases, and the cases into one topic for each method."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from grader.authoring.declared import Written
from grader.authoring.record import Recorded
from grader.authoring.run_solution import RunningSolution
from grader.judge.answers import answers_to
from grader.model.assignment import MAIN, Assignment, Method
from grader.model.script import Trial
from grader.model.script_writer import line_of
from grader.text import fold, snake_case

BASICS = "basics"
"""The name of the file for the cases that call nothing."""
_RESERVED_NAMES = ("compile", "signature", BASICS, "rubric", "assignment", "submission", "review")
_SLIGHT_WEIGHT = 1
_USUAL_WEIGHT = 3
_FEWEST_TRIALS_FOR_FOUR_CASES = 12
_TITLES = {
    1: ["{}"],
    2: ["{}, on the smaller inputs", "{}, on the larger inputs"],
    4: ["{}, on the smallest inputs", "{}, on small inputs", "{}, on larger inputs", "{}, on the largest inputs"],
}
"""The titles of the cases of a method's values, by how many such cases it has."""


class _OtherKind(NamedTuple):
    """A kind of trial that has one case to itself."""

    name: str
    title: str
    share: float


_OTHER_KINDS = (
    _OtherKind("throws", "{}, on what it must refuse", 1),
    _OtherKind("arguments", "{} leaves its arguments as they were", 0.5),
    _OtherKind("independent", "{}: a change to one thing must not show in another", 1),
)


@dataclass
class Topic:
    name: str
    key: str | None
    """The key of the method that it is about. None for a basic topic, such as compiling."""
    cases: list[Written]
    weight: int = 0


def basic_topics(*, has_signatures: bool, has_interfaces: bool) -> list[Topic]:
    topics = [Topic("compile", None, [_basic_case("compile", "The code compiles and loads", "compiles")])]
    cases = []
    if has_signatures:
        cases.append(_basic_case("signature", "Everything is named and declared as asked", "method-signatures"))
    if has_interfaces:
        cases.append(_basic_case("signature", "Each class implements the interfaces that it should", "interfaces"))
    if cases:
        topics.append(Topic("signature", None, cases))
    return topics


def _basic_case(topic: str, title: str, check: str) -> Written:
    return {"id": check, "title": title, "topic": topic, "check": check}


def method_topics(recorded: dict[str, list[Recorded]], solution: RunningSolution, shared_keys: set[str]) -> list[Topic]:
    """`shared_keys` are those that several of the solution's classes have, counting what the staff leave out."""
    topics = []
    taken: set[str] = set(_RESERVED_NAMES)
    for key, trials in recorded.items():
        method = solution.assignment.members[key]
        name = _topic_name(method, shared_keys, taken)
        taken.add(name)
        cases = _cases(name, method, trials, solution)
        topics.append(Topic(name, key, cases, _weight_of(method, solution)))
    return topics


def _weight_of(method: Method, solution: RunningSolution) -> int:
    """A method that only returns a field is worth less than another. So is a constructor that takes nothing."""
    if method.key in solution.survey.getters:
        return _SLIGHT_WEIGHT
    if method.is_constructor and not method.parameters:
        return _SLIGHT_WEIGHT
    return _USUAL_WEIGHT


def _topic_name(method: Method, shared_keys: set[str], taken: set[str]) -> str:
    """addFirst gives add-first.

    Book.toString gives book-to-string, even once the other toString is left out. The staff's edits go by these names.
    """
    key = method.key
    if key in shared_keys:
        key = f"{method.owner.removesuffix('.py')}.{key}"
    words = re.findall("[a-z0-9]+", fold(snake_case(key)))
    name = "-".join(words)
    if not re.match("[a-z]", name):
        name = f"method-{name}".strip("-")
    while name in taken:
        name += "-method"
    return name


def _label(method: Method, assignment: Assignment) -> str:
    """What the titles of its cases call the method."""
    if method.key == MAIN:
        return "The program"
    name = assignment.full_name_of(method.key)
    if method.is_constructor:
        return f"The constructor {name}"
    if method.is_a_property and method.parameters:
        return f"Setting {name}"
    return name


def _cases(topic: str, method: Method, recorded: list[Recorded], solution: RunningSolution) -> list[Written]:
    label = _label(method, solution.assignment)
    cases = []
    groups = _split_by_size(_trials_of_kind("values", recorded))
    for index, trials in enumerate(groups):
        title = _TITLES[len(groups)][index].format(label)
        cases.append(_case(topic, str(index + 1), title, 1, _script(trials, solution)))
    for kind in _OTHER_KINDS:
        trials = _trials_of_kind(kind.name, recorded)
        if trials:
            cases.append(_case(topic, kind.name, kind.title.format(label), kind.share, _script(trials, solution)))
    return cases


def _trials_of_kind(kind: str, recorded: list[Recorded]) -> list[Trial]:
    return [each.trial for each in recorded if each.kind == kind]


def _split_by_size(trials: list[Trial]) -> list[list[Trial]]:
    """Cuts the trials, which come smallest first, into up to four groups."""
    if not trials:
        return []
    if len(trials) >= _FEWEST_TRIALS_FOR_FOUR_CASES:
        count = 4
    else:
        count = min(2, len(trials))
    cuts = []
    for number in range(count + 1):
        fraction = (number / count) ** 1.5  # the first group is the shortest, since edge cases are few
        cuts.append(round(len(trials) * fraction))
    return [trials[start:end] for start, end in pairwise(cuts)]


def _case(topic: str, suffix: str, title: str, share: float, script: str) -> Written:
    case_id = f"{topic}-{suffix}"
    # The topic add-2 and the second case of add must not be confused, so add-2 has cases such as add-2--1.
    if re.search(r"-\d+$", topic):
        case_id = f"{topic}--{suffix}"
    return {"id": case_id, "title": title, "topic": topic, "share": share, "script": script}


def _script(trials: list[Trial], solution: RunningSolution) -> str:
    """A paragraph for each trial, with a line for each step."""
    paragraphs = []
    for trial in _joined(trials, solution):
        lines = [line_of(step, solution.assignment) for step in trial]
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _joined(trials: list[Trial], solution: RunningSolution) -> list[Trial]:
    """Trials that differ only in their last call become one. That is shorter, and shows up data kept between calls."""
    joined: list[Trial] = []
    place_by_set_up: dict[tuple[str, ...], int] = {}
    for trial in trials:
        if not _can_be_joined(trial, solution.assignment):
            joined.append(trial)
            continue
        set_up = tuple(step.call.request for step in trial[:-1])
        if set_up in place_by_set_up:
            joined[place_by_set_up[set_up]] += (trial[-1],)
        else:
            place_by_set_up[set_up] = len(joined)
            joined.append(trial)
    if _solution_passes(joined, solution):
        return joined
    return trials


def _can_be_joined(trial: Trial, assignment: Assignment) -> bool:
    """True if only its last step asks anything, and that step leaves the set-up as it was."""
    *set_up, last = trial
    method = assignment.members.get(last.call.method)
    if method is None:
        return False
    if method.key == MAIN:
        return False
    if last.call.makes:
        return False
    if set_up and not method.changes_nothing:
        return False
    return not any(step.expects_something for step in set_up)


def _solution_passes(trials: list[Trial], solution: RunningSolution) -> bool:
    for answers in answers_to(solution.subject, trials):
        for answer in answers:
            if not answer.is_right:
                return False
    return True
