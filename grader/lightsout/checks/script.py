"""A case's own script of calls."""

import re

from grader.lightsout.checks.common import unless_inert
from grader.lightsout.checks.queue import judge_queue
from grader.lightsout.checks.set_next import fills_by_rows, traced
from grader.lightsout.context import Context, blocked, check
from grader.lightsout.observe.boards import as_moves, fill_order
from grader.lightsout.observe.subject import Subject
from grader.lightsout.search import judge_trials
from grader.model.assignment import ADDED, SOLUTION
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import Trial, parse_script


@check(SOLUTION, "script")
def script(context: Context) -> Outcome:
    trial = _in_the_teams_order(context.subject, parse_script(context.case.script, context.case.topic, context.part))
    words = {step.text.split()[0] for step in trial}
    context.subject.teach(_sizes_passed(trial))
    if context.case.topic == "queue" and "queue" in words and "call" not in words:
        return judge_queue(context, [trial])
    outcome = judge_trials(context, [trial])
    if outcome.suspects and outcome.suspects[0] in ADDED and fill_order(context.subject) == "columns":
        return blocked(
            *fills_by_rows(context).suspects or ["setNext"]
        )  # it was not asked about the board that we meant
    if context.case.topic == "set-next" and not outcome.suspects:
        outcome = traced(context.subject, outcome)
    if "holds" in words:
        return unless_inert(context, outcome)
    return outcome


def _sizes_passed(trial: Trial) -> list[Size]:
    """An added method may make boards of a size that it is given, and the stand-ins must know each size."""
    sizes = []
    for step in trial:
        if found := re.match(r"call .*? int:([1-9]) int:([1-9])\b", step.text):
            sizes.append(Size(int(found[1]), int(found[2])))
    return sizes


def _in_the_teams_order(subject: Subject, trial: Trial) -> Trial:
    """A script is written row by row, and the team may fill by columns. Only whole boards can be reordered."""
    sizes: dict[str, Size] = {}
    steps = []
    for step in trial:
        word, name, *rest = step.text.split()
        if word == "new":
            sizes[name] = Size(int(rest[0]), int(rest[1]))
        elif word == "copy" and rest[0] in sizes:
            sizes[name] = sizes[rest[0]]
        elif word in ("set", "shows", "holds") and name in sizes and len(rest[-1].strip("-")) == sizes[name].cells:
            rest[-1] = as_moves(subject, sizes[name], rest[-1])
        steps.append(step._replace(text=" ".join([word, name, *rest])))
    return tuple(steps)
