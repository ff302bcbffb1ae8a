"""Lets `check` skip the cases of a folder that has not changed since the last time."""

from pydantic import TypeAdapter

from grader.cache import UNSTEADY, Cache
from grader.judge.check import Work
from grader.judge.exercise import Examiner
from grader.languages.parts import Built
from grader.model.record import Outcome
from grader.sandbox.probe import Probe

_OUTCOMES = TypeAdapter(dict[str, Outcome])


def recalled(cache: Cache, work: Work) -> dict[str, Outcome]:
    """The outcomes that were kept for folders which have not changed since."""
    outcomes: dict[str, Outcome] = {}
    for part, subject in work.subjects.items():
        outcomes |= _OUTCOMES.validate_json(cache.get(*_key(part, subject.built, work)) or "{}")
    return outcomes


def remember(cache: Cache, examiner: Examiner, outcomes: dict[str, Outcome], probe: Probe) -> None:
    """Keeps nothing from a run that was slow or met a limit, since another run might then go otherwise."""
    work, rubric = examiner.work, examiner.exercise.rubric
    if any(outcome.verdict == "review" for outcome in outcomes.values()):
        return
    if probe.has_hung or probe.spent > probe.budget / 4 or cache.get(UNSTEADY):
        return
    for part, subject in work.subjects.items():
        kept = {}
        for id, outcome in outcomes.items():
            if rubric.part_of[id] == part and examiner.may_be_kept(rubric.cases[id], outcome):
                kept[id] = outcome
        cache.put(_OUTCOMES.dump_json(kept, exclude_defaults=True), *_key(part, subject.built, work))


def _key(part: int, built: Built, work: Work) -> tuple[object, ...]:
    """The survey's files include any that were borrowed from another folder."""
    parts_served = [number for number, subject in work.subjects.items() if subject.built is built]
    return "outcomes", part, parts_served, built.folder, built.survey.files
