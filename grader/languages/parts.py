"""Decides which of a team's folders is graded for each part of the assignment, and builds it.

A folder goes by its index in `submission.folders`, which is also its index in the list of surveys.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.intake.backups import staleness
from grader.intake.layout import Folder, Submission
from grader.languages import LANGUAGES
from grader.languages.language import Language, Workshop
from grader.languages.readings import as_read
from grader.languages.source_facts import Build, Files, Line, Survey, Typo, with_line
from grader.model.assignment import EITHER, Class
from grader.model.record import Place

_MOST_CANDIDATES = 3
_MOST_FOLDERS_MENDED = 6


@dataclass
class Built:
    """One folder, and what came of building it."""

    folder: Folder
    survey: Survey
    """Of the files as they were read, with their typos mended."""
    missing: dict[str, str]
    """Required files that the folder lacks, by class, even if another folder supplied them."""
    build: Build
    directory: str
    typos: list[Typo] = field(default_factory=list)

    @property
    def as_typed(self) -> Files:
        """The files with their typos put back."""
        files = self.survey.files
        for typo in self.typos:
            files = with_line(files, typo.line, typo.typed)
        return files

    @property
    def can_run(self) -> bool:
        """Nothing can be run if the main class does not compile."""
        return self.survey.assignment.main_class.name not in self.build.unusable

    def place(self, line: Line) -> Place:
        return Place(file=self.folder.path_of(line.file), line=line.number or None)

    def line_at(self, place: Place) -> Line | None:
        """The reverse of `place`. None if it is in another folder."""
        for file in self.survey.files:
            if self.folder.path_of(file) == place.file:
                return Line(file, place.line or 0)
        return None

    def place_of(self, method: str) -> Place | None:
        """Where the method begins or, if the team did not write it, where its class does."""
        method = method.partition(EITHER)[0]
        line = self.survey.lines.get(method)
        member = self.survey.assignment.members.get(method)
        if line is None and member:
            line = self.survey.lines.get(member.owner)
        if line is None:
            return None
        return self.place(line)


@dataclass
class BuiltPart:
    own: Built
    """The first folder that attempts the part."""
    served_by: Built
    """The same, unless its main class does not compile and a later one does."""


def build_parts(submission: Submission, workshop: Workshop) -> dict[int, BuiltPart]:
    """What is graded for each part, by its number. A part that no folder attempts is left out."""
    language = LANGUAGES[submission.language]
    assignment = submission.assignment
    surveys = [language.survey(folder.files, assignment) for folder in submission.folders]
    typos = _typos_by_folder(submission, surveys, workshop)
    for index, found in typos.items():
        surveys[index] = language.survey(as_read(submission.folders[index].files, found), assignment)
    built: dict[int, Built] = {}

    def build(index: int) -> Built:
        """A folder is built only when it is needed, and only once."""
        if index not in built:
            survey = with_borrowed(language, surveys[index], surveys)
            missing = language.misfiled(surveys[index])
            result = language.build(survey, str(index), workshop)
            for at, error in enumerate(result.errors):  # a build knows a method only by its name
                methods = tuple(survey.namesake_at(key, error.line) for key in error.methods)
                result.errors[at] = replace(error, methods=methods)
            built[index] = Built(submission.folders[index], survey, missing, result, str(index), typos.get(index, []))
        return built[index]

    def best_of(indexes: list[int]) -> Built:
        for index in indexes:
            if _main_class_compiles(build(index)):
                return build(index)
        for index in indexes:
            if build(index).can_run:
                return build(index)
        return build(indexes[0])

    parts = {}
    for number in assignment.parts:
        if indexes := candidates(submission, surveys, number):
            parts[number] = BuiltPart(own=build(indexes[0]), served_by=best_of(indexes))
    return parts


def _typos_by_folder(submission: Submission, surveys: list[Survey], workshop: Workshop) -> dict[int, list[Typo]]:
    """A typo can hide a method, so typos are mended before we ask which folder attempts which part."""
    language = LANGUAGES[submission.language]
    all_their_code: list[str] = []
    for folder in submission.folders:
        all_their_code += folder.files.values()
    typos = {}
    for index in _folders_to_mend(submission, surveys):
        survey = with_borrowed(language, surveys[index], surveys)
        found = language.typos(survey, all_their_code, workshop)
        in_own_files = [typo for typo in found if typo.line.file in submission.folders[index].files]
        if in_own_files:
            typos[index] = in_own_files
    return typos


def _folders_to_mend(submission: Submission, surveys: list[Survey]) -> list[int]:
    """The few that are likeliest to be graded. They hold the main class. Backups come last."""

    def unlikeliness(index: int) -> tuple[int, bool]:
        folder = submission.folders[index]
        return _staleness_of(folder), folder.part is None

    main_class = submission.assignment.main_class
    indexes = [index for index, survey in enumerate(surveys) if main_class.name in survey.homes]
    return sorted(indexes, key=unlikeliness)[:_MOST_FOLDERS_MENDED]


def _staleness_of(folder: Folder) -> int:
    return staleness(tuple(folder.path.split("/")))


def _main_class_compiles(built: Built) -> bool:
    """Does it compile with no method set aside, in its own file or in one that it inherits from?"""
    if not built.can_run:
        return False
    survey = built.survey
    main_class = survey.assignment.main_class
    files = {survey.homes[main_class.name]}
    for member in main_class.members:
        if member.key in survey.lines:
            files.add(survey.lines[member.key].file)
    for error in built.build.errors:
        if error.methods and error.line.file in files:
            return False
    return True


def candidates(submission: Submission, surveys: list[Survey], part: int) -> list[int]:
    """The folders that could serve a part, best first."""
    indexes = [index for index, survey in enumerate(surveys) if _attempts(survey, part)]
    indexes.sort(key=lambda index: _rank(submission.folders[index], surveys[index], part))
    return indexes[:_MOST_CANDIDATES]


def _attempts(survey: Survey, part: int) -> bool:
    if survey.assignment.main_class.name not in survey.homes:
        return False
    if added_method := survey.assignment.parts[part].adds:
        return added_method in survey.written
    return survey.shows_an_attempt(survey.written)


class _FolderRank(NamedTuple):
    """How well a folder suits a part. The lowest is the best, and an earlier field counts before a later one."""

    is_not_the_parts_own: bool
    staleness: int
    is_for_an_earlier_part: bool
    parts_away: int
    depth: int
    is_misnamed: bool


def _rank(folder: Folder, survey: Survey, part: int) -> _FolderRank:
    """The part's own folder comes first, then the next part's, and backups last."""
    its_part = folder.part or _part_by_methods(survey)
    return _FolderRank(
        is_not_the_parts_own=folder.part != part,
        staleness=_staleness_of(folder),
        is_for_an_earlier_part=its_part < part,
        parts_away=abs(its_part - part),
        depth=folder.path.count("/"),
        is_misnamed=folder.path != survey.assignment.parts[part].folder,
    )


def _part_by_methods(survey: Survey) -> int:
    """For a folder whose name does not say which part it is. Each later part adds one method."""
    later_parts = [part for part in survey.assignment.parts.values() if part.adds in survey.written]
    return 1 + len(later_parts)


def with_borrowed(language: Language, survey: Survey, others: list[Survey]) -> Survey:
    """The folder, with the classes that it lacks taken from the team's other folders.

    Some teams hand in a file only once if it is the same in every part. A class that changes is never borrowed.
    """
    assignment = survey.assignment
    changing = [owner for owner in assignment.classes if owner in (assignment.main_class, assignment.program)]
    borrowed = _given_files_lacking(language, survey)
    for owner in (*assignment.classes, *assignment.given):
        if owner in changing or owner.name in survey.homes:
            continue
        lender = _best_lender(owner, survey, others)
        if lender is None:
            continue
        file = lender.homes[owner.name]
        changing_files = [lender.homes.get(changing_class.name) for changing_class in changing]
        if file not in changing_files:
            borrowed[file] = lender.files[file]
    if not borrowed:
        return survey
    return language.survey(borrowed | survey.files, assignment)


def _given_files_lacking(language: Language, survey: Survey) -> Files:
    """Students often leave out a file that they were given and did not change."""
    lacking = {}
    for file, text in survey.assignment.given_files.items():
        is_there = file in survey.files or file.removesuffix(".java") in survey.homes
        if file.endswith(language.suffix) and not is_there:
            lacking[file] = text
    return lacking


def _best_lender(owner: Class, borrower: Survey, others: list[Survey]) -> Survey | None:
    """The folder that has the most of this class written, in a file whose name the borrower does not use."""
    lenders = []
    for other in others:
        if owner.name in other.homes and other.homes[owner.name] not in borrower.files:
            lenders.append(other)
    methods = {method.key for method in owner.methods}
    return max(lenders, key=lambda lender: len(methods & lender.written), default=None)
