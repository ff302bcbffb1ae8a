"""Grades one submission: plain data in, one record out.

1. Each part's folder is built, and a probe is started to call it (languages/, sandbox/).
2. Each case is run on the code as it was handed in (observe.py). `grader check` skips those that it has kept from its
   last run (kept_outcomes.py).
3. If the case fails, the exercise may experiment to find the cause (exercise.py).
4. blame.py reads all the outcomes, and says who pays for each failure.
5. The rest only explains: the exercise's evidence, the steps of a failing call (replay.py), the team's code
   (excerpts.py) and the slips in it (name_slips.py).
"""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from grader.cache import Cache
from grader.errors import NoMark
from grader.intake.layout import Submission
from grader.judge import kept_outcomes
from grader.judge.blame import as_one_cause, blame
from grader.judge.check import Work
from grader.judge.excerpts import code_behind, why_not_attempted
from grader.judge.exercise import Examiner, Exercise, Failure
from grader.judge.name_slips import name_slips
from grader.judge.order import running_order
from grader.judge.replay import add_replays
from grader.judge.subject import Subject
from grader.judge.unwritten import unwritten_methods
from grader.languages import LANGUAGES
from grader.languages.language import Workshop
from grader.languages.parts import BuiltPart, build_parts
from grader.languages.reaching import lines_that_reach
from grader.message import say
from grader.model.record import DOES_NOT_COMPILE, Charge, Code, Outcome, Place, Record
from grader.model.rubric import Case, Rubric
from grader.sandbox.probe import OutOfTime, Probe, Setup
from grader.sandbox.sandbox import Runtime, Sandbox


@dataclass(frozen=True)
class Job:
    submission: Submission
    exercise: Exercise
    seed: int
    sandbox: Sandbox
    cache: Cache | None = None

    @property
    def rubric(self) -> Rubric:
        return self.exercise.rubric


@contextmanager
def opened(job: Job) -> Iterator[tuple[Work, Probe]]:
    """The submission built, with a probe that is ready to run it."""
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        workshop = Workshop(
            root=Path(name).resolve(),
            sandbox=job.sandbox,
            assignment=job.exercise.assignment,
            instruments=job.exercise.instruments,
            java_release=job.rubric.settings.java_release,
            cache=job.cache,
        )
        probe = _probe(job, workshop)
        try:
            probe.start()  # it gets ready while the work compiles
            parts = build_parts(job.submission, workshop)
            yield Work(job.submission, job.seed, parts, _subjects(job, parts, workshop, probe)), probe
        finally:
            probe.stop()


def grade(job: Job) -> Record:
    """Raises NoMark when the fault is ours or the machine's."""
    rubric = job.rubric
    with opened(job) as (work, probe):
        examiner = job.exercise.examiner(work)
        outcomes = _run_cases(examiner, probe, job.cache)
        broken_together = {number: part.served_by.build.broken_together for number, part in work.parts.items()}
        charges = as_one_cause(rubric, blame(rubric, outcomes), broken_together)

        parts_that_fail = {rubric.part_of[id] for id in charges if rubric.cases[id].runs_code}
        signs_of_old_work = examiner.signs_of_old_work(parts_that_fail)
        failures = _failures_by_cause(rubric, outcomes, charges)
        with suppress(OutOfTime, NoMark):  # the marks stand without it
            for of_one_cause in failures.values():
                examiner.add_evidence(of_one_cause)
            add_replays(failures, work)
        code = _code(failures, work)
        for cause in code:
            code[cause].good_news = examiner.good_news(cause, outcomes)
    safe_outcomes = {id: outcomes[id].made_safe() for id in rubric.cases}
    return Record(
        outcomes=safe_outcomes,
        charges=charges,
        places=_places(rubric, work.parts, outcomes, charges),
        code=code,
        unwritten=unwritten_methods(work),
        of_the_original=signs_of_old_work,
        reaches_for_the_grader=_lines_that_reach_for_the_grader(work),
        served_by={number: part.served_by.folder.path for number, part in work.parts.items()},
        sandbox=job.sandbox.kind,
        strain=probe.strain,
    )


def _lines_that_reach_for_the_grader(work: Work) -> list[Place]:
    """The lines that name the grader, or look into the process that runs them."""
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
    long_running = job.exercise.assignment.long_running
    sandbox = replace(job.sandbox, secrets=(*job.sandbox.secrets, job.rubric.folder))
    return Probe(sandbox, runtime, workshop.root, memory_mb, settings.seconds_per_submission, long_running)


def _subjects(job: Job, parts: dict[int, BuiltPart], workshop: Workshop, probe: Probe) -> dict[int, Subject]:
    """Parts that are served by one folder share a subject, and so what is known of it."""
    language, limits = LANGUAGES[job.submission.language], job.rubric.settings.limits[job.submission.language]
    by_directory: dict[str, Subject] = {}
    for part in parts.values():
        built = part.served_by
        if built.directory not in by_directory:
            by_directory[built.directory] = Subject(built, language, workshop, probe, limits, Setup(built.directory))
    return {number: by_directory[part.served_by.directory] for number, part in parts.items()}


def _run_cases(examiner: Examiner, probe: Probe, cache: Cache | None) -> dict[str, Outcome]:
    rubric, work = examiner.exercise.rubric, examiner.work
    outcomes: dict[str, Outcome] = {}
    earlier = kept_outcomes.recalled(cache, work) if cache else {}
    for case in running_order(rubric):
        if case.limit == "slow":
            probe.budget += rubric.settings.limits[work.submission.language].slow.seconds
        if case.runs_code and not rubric.assignment.is_in_the_program(case.about):
            probe.try_hung_calls_again()  # a small call is cheap to try again
        unmet_need = next((need for need in case.needs if not outcomes[need].passed), None)
        if case.id in earlier and not unmet_need:
            examiner.recall(earlier[case.id])
            outcomes[case.id] = earlier[case.id]
            continue
        outcomes[case.id] = _run_case(examiner, case, unmet_need)
        if unmet_need and outcomes[unmet_need].verdict == "review":
            outcomes[case.id].verdict = "review"
    if cache:
        kept_outcomes.remember(cache, examiner, outcomes, probe)
    return outcomes


def _run_case(examiner: Examiner, case: Case, unmet_need: str | None) -> Outcome:
    try:
        return examiner.trace(case, examiner.observe(case, unmet_need))
    except OutOfTime:
        if unmet_need:
            # Only the experiments can have run out of time, since such a case is observed without running anything.
            return examiner.observe(case, unmet_need)
        seconds = examiner.exercise.rubric.settings.seconds_per_submission
        return Outcome(verdict="review", says=[say("out-of-time", seconds=seconds)])


def _failures_by_cause(
    rubric: Rubric, outcomes: dict[str, Outcome], charges: dict[str, Charge]
) -> dict[str, list[Failure]]:
    """Each cause's own failures, in the order of the cases. If it has none, the first case that it spoils."""
    own: dict[str, list[Failure]] = {}
    spoilt: dict[str, list[Failure]] = {}
    for id, case in rubric.cases.items():
        if id not in charges:
            continue
        failure = Failure(case, rubric.part_of[id], outcomes[id])
        for cause in charges[id].causes:
            spoilt.setdefault(cause, [failure])
            if charges[id].kind == "own":
                own.setdefault(cause, []).append(failure)
    return {cause: own.get(cause, first_spoilt) for cause, first_spoilt in spoilt.items()}


def _code(failures: dict[str, list[Failure]], work: Work) -> dict[str, Code]:
    language = LANGUAGES[work.submission.language]
    unattempted = {f"part-{part}": part for part in work.submission.assignment.parts}
    code = {}
    for cause, its_failures in failures.items():
        if cause not in unattempted:
            code[cause] = code_behind(cause, its_failures, work, language)
    name_slips(code, failures, work, language)
    for cause, part in unattempted.items():
        if cause in failures:
            code[cause] = why_not_attempted(part, work, language)
    return code


def _places(
    rubric: Rubric, parts: Mapping[int, BuiltPart], outcomes: dict[str, Outcome], charges: dict[str, Charge]
) -> dict[str, Place]:
    """Where each cause threw or failed to compile, or else where its method begins in the first part that pays."""
    thrown: dict[str, Place] = {}
    declared: dict[str, Place] = {}
    for id, charge in charges.items():
        outcome, number = outcomes[id], rubric.part_of[id]
        for cause in charge.causes:
            if outcome.place and _is_where_it_failed(cause, outcome, charge):
                thrown.setdefault(cause, outcome.place)
            # A case of part 1, such as that of the signatures, may charge a method of part 2.
            part = parts.get(max(number, rubric.assignment.part_that_adds(cause)), parts.get(number))
            place = part.served_by.place_of(cause) if part else None
            if place:
                declared.setdefault(cause, place)
    return declared | thrown  # where a cause is in both, `thrown` wins


def _is_where_it_failed(cause: str, outcome: Outcome, charge: Charge) -> bool:
    """An outcome's place is in the method that the case called, which need not be the cause."""
    if charge.kind != "own" or outcome.mended_by:
        return False
    return outcome.suspects == [cause] or cause == DOES_NOT_COMPILE
