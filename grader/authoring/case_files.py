"""Writes the recorded trials as the YAML files of a plain exercise, with a rubric out of 100."""

import io
import re
from dataclasses import dataclass
from itertools import pairwise

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString

from grader.authoring.declared import Written
from grader.authoring.record import Recorded
from grader.authoring.run_solution import RunningSolution
from grader.judge.answers import answers_to
from grader.model.assignment import MAIN, Assignment, Method
from grader.model.script import Trial
from grader.model.script_writer import line_of
from grader.text import fold, snake_case

TOTAL = 100
_BASICS = "basics"
_MARKS_FOR = {"compile": 4, "signature": 2}
_TITLES = {
    1: ["{}"],
    2: ["{}, on the smaller inputs", "{}, on the larger inputs"],
    4: ["{}, on the smallest inputs", "{}, on small inputs", "{}, on larger inputs", "{}, on the largest inputs"],
}
_OTHER_KINDS = {
    "throws": ("{}, on what it must refuse", 1),
    "arguments": ("{} leaves its arguments as they were", 0.5),
    "independent": ("{} shares nothing with what it takes or gives", 1),
}


@dataclass
class Topic:
    name: str
    key: str | None
    """That of the method which it is about."""
    cases: list[Written]
    weight: int = 0


def as_yaml(data: Written, comment: str) -> str:
    yaml = YAML()
    yaml.width = 1_000_000  # so that no line is folded
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    yaml.dump(_styled(data), text)
    return f"# {comment}\n{text.getvalue()}"


def _styled(data: object, key: object = None) -> object:
    """A script or a file is written as a block, and a list of words on one line."""
    if isinstance(data, dict):
        return {inner: _styled(value, inner) for inner, value in data.items()}
    if isinstance(data, list):
        items = CommentedSeq(map(_styled, data))
        if all(isinstance(item, str) for item in data):
            items.fa.set_flow_style()
        return items
    if isinstance(data, str) and ("\n" in data or key == "script"):
        return LiteralScalarString(data.rstrip("\n") + "\n")
    return data


def basic_topics(*, has_signatures: bool) -> list[Topic]:
    checks = {"compile": ("The code compiles and loads", "compiles")}
    if has_signatures:
        checks["signature"] = ("Everything is named and declared as asked", "method-signatures")
    topics = []
    for name, (title, check) in checks.items():
        topics.append(Topic(name, None, [{"id": check, "title": title, "topic": name, "check": check}]))
    return topics


def method_topics(recorded: dict[str, list[Recorded]], solution: RunningSolution) -> list[Topic]:
    topics: list[Topic] = []
    taken = {*_MARKS_FOR, _BASICS, "rubric", "assignment", "submission", "review"}
    for key, trials in recorded.items():
        method = solution.assignment.members[key]
        name = _topic_name(method, solution.assignment, taken)
        taken.add(name)
        is_slight = key in solution.survey.getters or (method.is_constructor and not method.parameters)
        topics.append(Topic(name, key, _cases(name, method, trials, solution), weight=1 if is_slight else 3))
    return topics


def _topic_name(method: Method, assignment: Assignment, taken: set[str]) -> str:
    words = "-".join(re.findall("[a-z0-9]+", fold(snake_case(method.key))))
    if not re.match("[a-z]", words):
        words = f"method-{words}".strip("-")
    while words in taken:
        words += "-method"
    return words


def _label(method: Method, assignment: Assignment) -> str:
    if method.key == MAIN:
        return "The program"
    name = assignment.full_name_of(method.key)
    if method.is_constructor:
        return f"The constructor {name}"
    return f"Setting {name}" if method.is_a_property and method.parameters else name


def _cases(topic: str, method: Method, recorded: list[Recorded], solution: RunningSolution) -> list[Written]:
    label = _label(method, solution.assignment)
    values = [trial for kind, trial in recorded if kind == "values"]
    count = 4 if len(values) >= 12 else min(2, len(values))
    # The first case is the shortest, since edge cases are few.
    cuts = [round(len(values) * (number / max(count, 1)) ** 1.5) for number in range(count + 1)]
    cases = []
    for number, (start, end) in enumerate(pairwise(cuts)):
        title = _TITLES[count][number].format(label)
        cases.append(_case(f"{topic}-{number + 1}", title, topic, values[start:end], solution))
    for kind, (title, share) in _OTHER_KINDS.items():
        if trials := [trial for its_kind, trial in recorded if its_kind == kind]:
            cases.append(_case(f"{topic}-{kind}", title.format(label), topic, trials, solution, share))
    return cases


def _case(id: str, title: str, topic: str, trials: list[Trial], solution: RunningSolution, share: float = 1) -> Written:
    paragraphs = [
        "\n".join(line_of(step, solution.assignment) for step in trial) for trial in _joined(trials, solution)
    ]
    # A topic may end in a number too, as add-2 does, so an id has a mark that no topic has.
    case_id = re.sub(r"-(\d|[a-z]+)$", r"--\1", id) if re.search(r"-\d+$", topic) else id
    return {"id": case_id, "title": title, "topic": topic, "share": share, "script": "\n\n".join(paragraphs)}


def _joined(trials: list[Trial], solution: RunningSolution) -> list[Trial]:
    """Trials that differ only in their last call become one. That is shorter, and shows up data kept between calls."""
    by_start: dict[object, Trial] = {}
    for number, trial in enumerate(trials):
        *start, last = trial
        method = solution.assignment.members.get(last.call.method)
        is_a_question = method and (method.changes_nothing or not start) and method.key != MAIN and not last.call.makes
        has_other_questions = any(step.expects_something for step in start)
        key = tuple(step.call.request for step in start) if is_a_question and not has_other_questions else number
        by_start[key] = (*by_start.get(key, start), last)
    joined = list(by_start.values())
    if all(answer.is_right for answers in answers_to(solution.subject, joined) for answer in answers):
        return joined
    return trials


def marks_for(topics: list[Topic]) -> dict[str, float]:
    """Whole marks if there are enough to go round. A method that only returns a field is worth a third of another."""
    marks: dict[str, float] = {topic.name: _MARKS_FOR[topic.name] for topic in topics if topic.key is None}
    weights = {topic.name: float(topic.weight) for topic in topics if topic.key}
    return marks | shared_out(TOTAL - sum(marks.values()), weights)


def shared_out(total: float, weights: dict[str, float]) -> dict[str, float]:
    """In proportion to the weights, and adding up exactly."""
    whole = sum(weights.values())
    unit = 1.0 if total * min(weights.values()) / whole >= 1 and float(total).is_integer() else 0.01
    exact = {name: total * weight / whole / unit for name, weight in weights.items()}
    units = {name: int(share) for name, share in exact.items()}
    left_over = round(total / unit) - sum(units.values())
    for name in sorted(exact, key=lambda name: units[name] - exact[name])[:left_over]:
        units[name] += 1
    return {name: count if unit == 1 else round(count * unit, 2) for name, count in units.items()}


def files_of(assignment: Written, topics: list[Topic]) -> dict[str, str]:
    """The text of each file of the cases, by its name."""
    about = {topic.name: {"about": topic.key} if topic.key else {} for topic in topics}
    rubric = {"format": 1, "languages": [assignment["language"]], "total": TOTAL, "topics": marks_for(topics)}
    basics = [case for topic in topics if topic.key is None for case in topic.cases]
    files = {
        "assignment.yaml": as_yaml(assignment | {"topics": about}, "What the students are asked to write."),
        "rubric.yaml": as_yaml(rubric, "What each topic is worth. Its cases divide that by their shares."),
        f"{_BASICS}.yaml": as_yaml({"format": 1, "cases": basics}, "The cases that call nothing."),
    }
    for topic in topics:
        if topic.key:
            comment = "The solution's answers. Edit these freely: recording again keeps what you change."
            files[f"{topic.name}.yaml"] = as_yaml({"format": 1, "cases": topic.cases}, comment)
    return files
