"""Grades one submission: plain data in, one record out."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from grader.intake.layout import Submission
from grader.languages import LANGUAGES
from grader.languages.base import API, COPY, QUEUE, SOLUTION
from grader.languages.parts import ADDED_METHOD, build_parts
from grader.lightsout.checks import CHECKS
from grader.lightsout.context import Context, Progress, excused
from grader.lightsout.observe.subject import Subject
from grader.model.record import Outcome, Record
from grader.model.rubric import Case, Rubric, Topic
from grader.sandbox.probe import OutOfTime, Probe
from grader.sandbox.sandbox import Runtime, Sandbox

_METHODS: dict[Topic, tuple[str, ...]] = {
    "set-next": ("setNext", "isReady"), "overflow": ("setNext",), "is-successful": ("isSuccessful",), "copy": (COPY,),
    "equals": ("equals",), "to-string": ("toString",), "queue": API[QUEUE], "solve": ("solve",), "main": ("main",),
}  # fmt: skip


@dataclass(frozen=True)
class Job:
    submission: Submission
    rubric: Rubric
    seed: int
    sandbox: Sandbox


def grade(job: Job) -> Record:
    """Raises NoMark when the fault is ours or the machine's."""
    submission, settings = job.submission, job.rubric.settings
    language, limits = LANGUAGES[submission.language], settings.limits[submission.language]
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        root = Path(name).resolve()
        arguments = language.install_probe(root, job.sandbox)
        parts = build_parts(submission, root, job.sandbox)

        def runtime(memory_mb: int) -> Runtime:
            base = language.runtime(memory_mb)
            return replace(base, command=[*base.command, *arguments])

        probe = Probe(job.sandbox, runtime, root, limits.large.memory_mb, settings.seconds_per_submission)
        shared = {p.served_by.directory: Subject(p.served_by, language, probe, limits) for p in parts.values()}
        subjects = {number: shared[part.served_by.directory] for number, part in parts.items()}
        progress = Progress(submission, job.rubric, job.seed, parts, subjects)
        try:
            for case in _cheap_first(job.rubric):
                probe.budget += limits.slow.seconds * (case.limit == "slow")
                progress.outcomes[case.id] = _judge(Context(case, progress)).made_safe()
        finally:
            probe.stop()
    return Record(
        outcomes={id: progress.outcomes[id] for id in job.rubric.cases},
        served_by={number: part.served_by.folder.path for number, part in parts.items()},
        sandbox=job.sandbox.kind,
        strain=probe.strain,
    )


def _cheap_first(rubric: Rubric) -> list[Case]:
    cost: dict[str, int] = {}
    for case in rubric.cases.values():
        cost[case.id] = max([("small", "large", "slow").index(case.limit), *(cost[need] for need in case.needs)])
    return sorted(rubric.cases.values(), key=lambda case: cost[case.id])


def _judge(context: Context) -> Outcome:
    if obstacle := _obstacle(context):
        return obstacle
    try:
        outcome = CHECKS[context.case.check].run(context)
    except OutOfTime:
        seconds = context.progress.rubric.settings.seconds_per_submission
        message = f"Not run to the end: the submission had used up its {seconds:g} seconds."
        outcome = Outcome(verdict="review", message=message, fault="out of time")
    outcome = _unless_unwritten(context, outcome)
    if outcome.verdict != "passed" and not outcome.cause:
        outcome.cause = _same_fault(context, outcome.made_safe())
        if outcome.verdict == "crashed" and _paid_in_an_earlier_part(context, outcome.cause):
            return excused(outcome.cause)
    return outcome


def _unless_unwritten(context: Context, outcome: Outcome) -> Outcome:
    """Methods that are still as the starter left them are one item in the report, and not a bug each."""
    if context.part not in context.progress.parts:
        return outcome
    unwritten = context.subject.built.survey.unwritten
    on_merit = outcome.verdict == "passed" and not outcome.excused and context.case.topic != "copy"
    if on_merit or unwritten.isdisjoint(_METHODS.get(context.case.topic, ())):
        return outcome
    names = [name for methods in _METHODS.values() for name in methods if name in unwritten]
    message = f"Not written yet: {', '.join(dict.fromkeys(names))}."
    return Outcome(verdict="failed", message=message, explained=True, fault=f"unwritten in {context.part}")


def _same_fault(context: Context, outcome: Outcome) -> str | None:
    """The first case that showed this fault, or failed on this very input."""
    for id, earlier in context.progress.outcomes.items():
        same_input = outcome.code and (outcome.code, outcome.message) == (earlier.code, earlier.message)
        if same_input or (outcome.fault and outcome.fault == earlier.fault):
            return id
    return None


def _paid_in_an_earlier_part(context: Context, cause: str | None) -> bool:
    """The same line throws again on the same boards, and the method under test works on something else."""
    rubric = context.progress.rubric
    if cause is None or rubric.part_of[cause] >= context.part or rubric.cases[cause].sizes != context.case.sizes:
        return False
    return context.earlier(context.case.topic, passed=True) is not None


def _obstacle(context: Context) -> Outcome | None:
    progress, uses = context.progress, CHECKS[context.case.check].uses
    if uses is not None and context.part not in progress.parts:
        method = ADDED_METHOD.get(context.part, "a method of Solution")
        return Outcome(verdict="skipped", message=f"Part {context.part} was not attempted: {method} is not written.")
    if uses in API:
        built = context.subject.built
        if broken := next((name for name in (SOLUTION, uses) if name in built.build.errors), None):
            cause = context.earlier("compile", passed=False)
            outcome = Outcome(verdict="skipped", cause=cause, output="" if cause else built.build.errors[broken])
            outcome.message = f"Blocked by {cause or 'the compiler'}: {broken} does not compile."
            return outcome
        if uses not in built.survey.homes:
            first = next((id for id, o in progress.outcomes.items() if o.fault == f"{context.part} {uses}"), None)
            message = f"{built.folder.path}/ has no {uses}."
            return Outcome(verdict="skipped", message=message, cause=first, fault=f"{context.part} {uses}")
    for need in context.case.needs:
        earlier = progress.outcomes[need]
        if earlier.verdict != "passed" or earlier.excused:
            cause = earlier.cause or need
            if earlier.verdict == "review":
                return Outcome(verdict="review", cause=cause, message=f"Not run, since {cause} is under review.")
            return Outcome(verdict="skipped", cause=cause, message=f"Blocked by {cause}.")
    return None
