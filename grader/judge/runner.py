"""Grades one submission: plain data in, one record out.

Each case is observed on the code as it was handed in, unless `check` recalls it (earlier_check.py). One that fails is
tried again with stand-ins, to find what caused it (experiments.py). Then blame.py reads all of that, and says who pays
for what. What follows only explains: the boards on which each faulty method does work (evidence.py), its code
(excerpts.py) and the slips in it (slips.py).
"""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.cache import Cache
from grader.errors import NoMark
from grader.intake.layout import Submission
from grader.judge import earlier_check
from grader.judge.blame import as_one_cause, blame
from grader.judge.evidence import add_evidence
from grader.judge.excerpts import Failure, code_behind, why_not_attempted
from grader.judge.experiments import Experiments
from grader.judge.observe import observe, out_of_time
from grader.judge.order import running_order
from grader.judge.original_puzzle import old_names, old_rule
from grader.judge.slips import name_slips
from grader.languages import LANGUAGES
from grader.languages.base import Workshop
from grader.languages.parts import Part, build_parts
from grader.languages.reaching import lines_that_reach
from grader.lightsout.context import Context, Work
from grader.lightsout.observe.subject import Subject
from grader.lightsout.storage import sharing_fault
from grader.model.assignment import API, ASSIGNMENT, PROGRAM, SOLUTION
from grader.model.record import DOES_NOT_COMPILE, Charge, Code, Outcome, Place, Record
from grader.model.rubric import Rubric
from grader.sandbox.probe import OutOfTime, Probe, Setup
from grader.sandbox.sandbox import Runtime, Sandbox


@dataclass(frozen=True)
class Job:
    submission: Submission
    rubric: Rubric
    seed: int
    sandbox: Sandbox
    cache: Cache | None = None


@contextmanager
def opened(job: Job) -> Iterator[tuple[Work, Probe]]:
    """The submission built, with a probe that is ready to run it."""
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        workshop = Workshop(Path(name).resolve(), job.sandbox, job.rubric.settings.java_release, job.cache)
        probe = _probe(job, workshop)
        try:
            probe.start()  # it gets ready while the work compiles
            parts = build_parts(job.submission, workshop)
            yield Work(job.submission, job.seed, parts, _subjects(job, parts, workshop, probe)), probe
        finally:
            probe.stop()


def grade(job: Job) -> Record:
    """Raises NoMark when the fault is ours or the machine's."""
    with opened(job) as (work, probe):
        parts = work.parts
        outcomes = _judge(work, job.rubric, probe, job.cache)
        broken_together = {number: part.served_by.build.broken_together for number, part in parts.items()}
        charges = as_one_cause(job.rubric, blame(job.rubric, outcomes), broken_together)
        failures = _failures_by_cause(job.rubric, outcomes, charges)
        of_the_original = old_names(work)
        with suppress(OutOfTime, NoMark):  # the marks stand without these
            of_the_original += old_rule(work, {job.rubric.part_of[id] for id in charges if job.rubric.cases[id].about})
            for own in failures.values():
                add_evidence(own, work)
    return Record(
        outcomes={id: outcomes[id].made_safe() for id in job.rubric.cases},
        charges=charges,
        places=_places(job.rubric, parts, outcomes, charges),
        code=_code(failures, work),
        of_the_original=of_the_original,
        reaches_for_the_grader=_reaches(work),
        served_by={number: part.served_by.folder.path for number, part in parts.items()},
        sandbox=job.sandbox.kind,
        strain=probe.strain,
    )


def _reaches(work: Work) -> list[Place]:
    places: list[Place] = []
    for subject in work.subjects.values():
        survey, language = subject.built.survey, subject.language
        files = {file: survey.files[file] for file in language.needed_files(survey)}
        places += map(subject.built.place, lines_that_reach(files, language.suffix))
    return list(dict.fromkeys(places))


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


def _judge(work: Work, rubric: Rubric, probe: Probe, cache: Cache | None) -> dict[str, Outcome]:
    outcomes: dict[str, Outcome] = {}
    experiments = Experiments()
    earlier = earlier_check.recalled(cache, work) if cache else {}
    for case in running_order(rubric):
        context = Context(case, rubric.part_of[case.id], work)
        if case.limit == "slow":
            probe.budget += rubric.settings.limits[work.submission.language].slow.seconds
        if case.about and case.about not in API[PROGRAM]:
            probe.try_hung_calls_again()
        unmet = next((need for need in case.needs if not outcomes[need].passed), None)
        if case.id in earlier and not unmet:
            outcomes[case.id] = experiments.noted(earlier[case.id])
            continue
        try:
            outcomes[case.id] = experiments.trace(context, observe(context, unmet))
        except OutOfTime:
            outcomes[case.id] = observe(context, unmet) if unmet else out_of_time(rubric)
        if unmet and outcomes[unmet].verdict == "review":
            outcomes[case.id].verdict = "review"
    if cache:
        earlier_check.remember(cache, work, rubric, outcomes, probe)
    return outcomes


def _failures_by_cause(
    rubric: Rubric, outcomes: dict[str, Outcome], charges: dict[str, Charge]
) -> dict[str, list[Failure]]:
    """Each cause's own failures, in the order of the cases. If it has none, the first case that it spoils."""
    own: dict[str, list[Failure]] = {}
    spoilt: dict[str, list[Failure]] = {}
    for id, case in rubric.cases.items():
        failure = case, rubric.part_of[id], outcomes[id]
        for cause in charges[id].causes if id in charges else ():
            spoilt.setdefault(cause, [failure])
            if charges[id].kind == "own":
                own.setdefault(cause, []).append(failure)
    return spoilt | own


def _code(failures: dict[str, list[Failure]], work: Work) -> dict[str, Code]:
    language = LANGUAGES[work.submission.language]
    unattempted = {f"part-{part}": part for part in ASSIGNMENT.parts}
    code = {
        cause: code_behind(cause, own, work, language) for cause, own in failures.items() if cause not in unattempted
    }
    name_slips(code, failures, work, language)
    for cause, part in unattempted.items():
        if cause in failures:
            code[cause] = why_not_attempted(part, work, language)
    return code


def _places(
    rubric: Rubric, parts: dict[int, Part], outcomes: dict[str, Outcome], charges: dict[str, Charge]
) -> dict[str, Place]:
    """Where each cause threw or failed to compile, or else where its method begins in the first part that pays."""
    thrown: dict[str, Place] = {}
    declared: dict[str, Place] = {}
    for id, charge in charges.items():
        outcome, number = outcomes[id], rubric.part_of[id]
        for cause in charge.causes:
            is_the_suspect = outcome.suspects == [cause] or cause == DOES_NOT_COMPILE
            if outcome.place and is_the_suspect and charge.kind == "own" and not outcome.mended_by:
                thrown.setdefault(cause, outcome.place)
            part = parts.get(max(number, ASSIGNMENT.part_that_adds(cause))) or parts.get(number)
            if part and (place := part.served_by.place_of(cause)):
                declared.setdefault(cause, place)
    return declared | thrown
