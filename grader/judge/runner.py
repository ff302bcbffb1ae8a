"""Grades one submission: plain data in, one record out.

First every case is observed, on the code as it was handed in. Then each one that failed is tried again with
stand-ins, to find what caused it (experiments.py). Last, blame.py reads all of that, and says who pays for what.
"""

import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.intake.layout import Submission
from grader.judge.blame import blame
from grader.judge.experiments import Experiments
from grader.judge.observe import observe, out_of_time
from grader.judge.order import running_order
from grader.languages import LANGUAGES
from grader.languages.base import Workshop
from grader.languages.parts import Part, build_parts
from grader.lightsout.context import Context, Work
from grader.lightsout.observe.subject import Subject
from grader.lightsout.storage import sharing_fault
from grader.model.assignment import API, ASSIGNMENT, PROGRAM, SOLUTION
from grader.model.record import Charge, Outcome, Place, Record
from grader.model.rubric import Rubric
from grader.sandbox.probe import OutOfTime, Probe, Setup
from grader.sandbox.sandbox import Runtime, Sandbox


@dataclass(frozen=True)
class Job:
    submission: Submission
    rubric: Rubric
    seed: int
    sandbox: Sandbox


def grade(job: Job) -> Record:
    """Raises NoMark when the fault is ours or the machine's."""
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        workshop = Workshop(Path(name).resolve(), job.sandbox, job.rubric.settings.java_release)
        probe = _probe(job, workshop)
        parts = build_parts(job.submission, workshop)
        try:
            work = Work(job.submission, job.seed, parts, _subjects(job, parts, workshop, probe))
            outcomes = _judge(work, job.rubric, probe)
        finally:
            probe.stop()
    charges = blame(job.rubric, outcomes)
    return Record(
        outcomes={id: outcomes[id].made_safe() for id in job.rubric.cases},
        charges=charges,
        places=_places(job.rubric, parts, outcomes, charges),
        served_by={number: part.served_by.folder.path for number, part in parts.items()},
        sandbox=job.sandbox.kind,
        strain=probe.strain,
    )


def _probe(job: Job, workshop: Workshop) -> Probe:
    language, settings = LANGUAGES[job.submission.language], job.rubric.settings
    arguments = language.install_probe(workshop)

    def runtime(memory_mb: int) -> Runtime:
        base = language.runtime(memory_mb)
        return replace(base, command=[*base.command, *arguments])

    memory_mb = settings.limits[job.submission.language].large.memory_mb
    return Probe(job.sandbox, runtime, workshop.root, memory_mb, settings.seconds_per_submission)


def _subjects(job: Job, parts: dict[int, Part], workshop: Workshop, probe: Probe) -> dict[int, Subject]:
    """Parts that are served by one folder share a subject, and so what is known of it."""
    language, limits = LANGUAGES[job.submission.language], job.rubric.settings.limits[job.submission.language]
    by_directory: dict[str, Subject] = {}
    for part in parts.values():
        built = part.served_by
        if built.directory not in by_directory:
            subject = Subject(built, language, workshop, probe, limits, Setup(built.directory))
            if SOLUTION not in built.build.unusable:
                with suppress(OutOfTime):  # the first case to run will meet it again
                    subject.always_fresh = sharing_fault(subject) is not None
            by_directory[built.directory] = subject
    return {number: by_directory[part.served_by.directory] for number, part in parts.items()}


def _judge(work: Work, rubric: Rubric, probe: Probe) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = {}
    experiments = Experiments()
    for case in running_order(rubric):
        context = Context(case, rubric.part_of[case.id], work)
        if case.limit == "slow":
            probe.budget += rubric.settings.limits[work.submission.language].slow.seconds
        if case.about and case.about not in API[PROGRAM]:
            probe.try_hung_calls_again()
        unmet = next((need for need in case.needs if not outcomes[need].passed), None)
        try:
            outcomes[case.id] = experiments.trace(context, observe(context, unmet))
        except OutOfTime:
            outcomes[case.id] = observe(context, unmet) if unmet else out_of_time(rubric)
        if unmet and outcomes[unmet].verdict == "review":
            outcomes[case.id].verdict = "review"
    return outcomes


def _places(
    rubric: Rubric, parts: dict[int, Part], outcomes: dict[str, Outcome], charges: dict[str, Charge]
) -> dict[str, Place]:
    """Where each cause threw or failed to compile, or else where its method begins in the first part that pays."""
    thrown: dict[str, Place] = {}
    declared: dict[str, Place] = {}
    for id, charge in charges.items():
        outcome, number = outcomes[id], rubric.part_of[id]
        for cause in charge.causes:
            if outcome.place and outcome.suspects == [cause] and charge.kind == "own" and not outcome.mended_by:
                thrown.setdefault(cause, outcome.place)
            part = parts.get(max(number, ASSIGNMENT.part_that_adds(cause))) or parts.get(number)
            if part and (place := part.served_by.place_of(cause)):
                declared.setdefault(cause, place)
    return declared | thrown
