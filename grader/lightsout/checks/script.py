"""A case's own script of calls."""

from grader.languages.base import SOLUTION
from grader.lightsout.checks.common import unless_inert
from grader.lightsout.context import Context, check
from grader.lightsout.search import judge_trials, usable
from grader.model.record import Outcome
from grader.model.size import Size
from grader.model.steps import parse_script


@check(SOLUTION, "script")
def script(context: Context) -> Outcome:
    """A script is written row by row, so whole boards are put into the team's own order."""
    sizes: dict[str, Size] = {}
    steps = []
    for step in parse_script(context.case.script, context.case.topic):
        word, name, *rest = step.text.split()
        if word in ("new", "copy"):
            sizes[name] = Size(int(rest[0]), int(rest[1])) if word == "new" else sizes.get(rest[0], Size(0, 0))
        if word in ("set", "shows", "holds") and name in sizes and len(rest[-1].strip("-")) == sizes[name].cells:
            rest[-1] = context.subject.as_moves(sizes[name], rest[-1])
        steps.append(step._replace(text=" ".join([word, name, *rest])))
    unfillable = not all(usable(context, size) for size in sizes.values())
    outcome = judge_trials(context, [tuple(steps)])
    if unfillable:
        return outcome if outcome.verdict == "passed" else context.blocked("set-next", outcome)
    return unless_inert(context, outcome) if any(step.text.startswith("holds") for step in steps) else outcome
