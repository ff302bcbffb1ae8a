"""Decides which folder is graded for each part, and builds it."""

from dataclasses import dataclass
from pathlib import Path

from grader.intake.copies import staleness
from grader.intake.layout import Folder, Submission
from grader.languages import LANGUAGES
from grader.languages.base import PROGRAM, QUEUE, SOLUTION, Build, Language, Survey
from grader.sandbox.sandbox import Sandbox

ADDED_METHOD = {2: "stillPossible", 3: "finish"}


@dataclass
class Built:
    folder: Folder
    survey: Survey
    missing: list[str]
    """Required files that the folder lacks, even if another folder supplied them."""
    build: Build
    directory: str


@dataclass
class Part:
    own: Built
    """The first folder that attempts the part."""
    served_by: Built
    """The same, unless its Solution does not compile and a later one does."""


def build_parts(submission: Submission, root: Path, sandbox: Sandbox) -> dict[int, Part]:
    """A part that no folder attempts is left out."""
    language = LANGUAGES[submission.language]
    surveys = [language.survey(folder.files) for folder in submission.folders]
    built: dict[int, Built] = {}

    def build(index: int) -> Built:
        if index not in built:
            survey = with_borrowed(language, surveys[index], surveys)
            (root / str(index)).mkdir()
            result = language.build(survey, root / str(index), sandbox)
            built[index] = Built(
                submission.folders[index], survey, language.misfiled(surveys[index]), result, str(index)
            )
        return built[index]

    parts = {}
    for number in (1, 2, 3):
        if able := candidates(submission, surveys, number):
            working = next((index for index in able if SOLUTION not in build(index).build.errors), able[0])
            parts[number] = Part(build(able[0]), build(working))
    return parts


def candidates(submission: Submission, surveys: list[Survey], part: int) -> list[int]:
    """The folders that could serve a part, best first."""
    able = [index for index, survey in enumerate(surveys) if _attempts(survey, part)]
    return sorted(able, key=lambda index: _rank(submission.folders[index], surveys[index], part))[:3]


def _attempts(survey: Survey, part: int) -> bool:
    if part in ADDED_METHOD:
        return ADDED_METHOD[part] in survey.written
    return SOLUTION in survey.homes and bool(survey.written - {"main"})


def _rank(folder: Folder, survey: Survey, part: int) -> tuple[bool, int, bool, int, int, bool]:
    """The part's own folder, then the next one, and backups last. Other folders are known by their methods."""
    level = folder.part or 1 + sum(method in survey.written for method in ADDED_METHOD.values())
    elsewhere = folder.path.count("/")
    stale = staleness(tuple(folder.path.split("/")))
    return folder.part != part, stale, level < part, abs(level - part), elsewhere, folder.path != f"0{part}"


def with_borrowed(language: Language, survey: Survey, others: list[Survey]) -> Survey:
    """Some teams hand in a file that never changes only once."""
    files = {}
    for name in (QUEUE, "SolutionQueue", "StudentInfo"):
        lenders = [other for other in others if name in other.homes and other.homes[name] not in survey.files]
        if name not in survey.homes and lenders:
            lender = max(lenders, key=lambda other: "enqueue" in other.written)
            if lender.homes[name] not in (lender.homes.get(SOLUTION), lender.homes.get(PROGRAM)):
                files[lender.homes[name]] = lender.files[lender.homes[name]]
    return language.survey(files | survey.files) if files else survey
