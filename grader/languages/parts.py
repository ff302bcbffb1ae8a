"""Decides which folder is graded for each part, and builds it."""

from dataclasses import dataclass, field

from grader.intake.copies import staleness
from grader.intake.layout import Folder, Submission
from grader.languages import LANGUAGES
from grader.languages.language import Language, Workshop
from grader.languages.readings import as_read, with_line
from grader.languages.source_facts import Build, Files, Line, Survey, Typo
from grader.model.record import Place

_MOST_CANDIDATES = 3
_MOST_FOLDERS_MENDED = 6


@dataclass
class Built:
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
        """Where it begins or, if the team did not write it, where its class does."""
        line = self.survey.lines.get(method)
        member = self.survey.assignment.members.get(method)
        if line is None and member:
            line = self.survey.lines.get(member.owner)
        return self.place(line) if line else None


@dataclass
class BuiltPart:
    own: Built
    """The first folder that attempts the part."""
    served_by: Built
    """The same, unless its main class does not compile and a later one does."""


def build_parts(submission: Submission, workshop: Workshop) -> dict[int, BuiltPart]:
    """A part that no folder attempts is left out."""
    language, assignment = LANGUAGES[submission.language], submission.assignment
    surveys = [language.survey(folder.files, assignment) for folder in submission.folders]
    typos = _typos_by_folder(submission, surveys, workshop)
    for index, found in typos.items():
        surveys[index] = language.survey(as_read(submission.folders[index].files, found), assignment)
    built: dict[int, Built] = {}

    def build(index: int) -> Built:
        if index not in built:
            survey = with_borrowed(language, surveys[index], surveys)
            missing = language.misfiled(surveys[index])
            result = language.build(survey, str(index), workshop)
            built[index] = Built(submission.folders[index], survey, missing, result, str(index), typos.get(index, []))
        return built[index]

    def best_of(able: list[int]) -> Built:
        for index in able:
            if _main_class_compiles(build(index)):
                return build(index)
        usable = [index for index in able if build(index).can_run]
        return build((usable or able)[0])

    parts = {}
    for number in assignment.parts:
        if able := candidates(submission, surveys, number):
            parts[number] = BuiltPart(build(able[0]), best_of(able))
    return parts


def _typos_by_folder(submission: Submission, surveys: list[Survey], workshop: Workshop) -> dict[int, list[Typo]]:
    """A typo can hide a method, so they are mended before we ask which folder attempts which part."""
    language, folders = LANGUAGES[submission.language], submission.folders
    all_their_code = [text for folder in folders for text in folder.files.values()]
    likely = [index for index, survey in enumerate(surveys) if submission.assignment.main_class.name in survey.homes]
    likely.sort(key=lambda index: (staleness(tuple(folders[index].path.split("/"))), folders[index].part is None))
    typos = {}
    for index in likely[:_MOST_FOLDERS_MENDED]:
        found = language.typos(with_borrowed(language, surveys[index], surveys), all_their_code, workshop)
        typos[index] = [typo for typo in found if typo.line.file in folders[index].files]
    return {index: found for index, found in typos.items() if found}


def _main_class_compiles(built: Built) -> bool:
    if not built.can_run:
        return False
    survey = built.survey
    main_class = survey.assignment.main_class
    files = {survey.homes[main_class.name]}
    for member in main_class.members:
        if member.key in survey.lines:
            files.add(survey.lines[member.key].file)
    return not any(error.methods and error.line.file in files for error in built.build.errors)


def candidates(submission: Submission, surveys: list[Survey], part: int) -> list[int]:
    """The folders that could serve a part, best first."""
    able = [index for index, survey in enumerate(surveys) if _attempts(survey, part)]
    able.sort(key=lambda index: _rank(submission.folders[index], surveys[index], part))
    return able[:_MOST_CANDIDATES]


def _attempts(survey: Survey, part: int) -> bool:
    if added := survey.assignment.parts[part].adds:
        return added in survey.written
    return survey.assignment.main_class.name in survey.homes and survey.shows_an_attempt(survey.written)


def _rank(folder: Folder, survey: Survey, part: int) -> tuple[bool, int, bool, int, int, bool]:
    """The part's own folder, then the next one, and backups last. Other folders are known by their methods."""
    added = [each.adds for each in survey.assignment.parts.values() if each.adds in survey.written]
    level = folder.part or 1 + len(added)
    depth = folder.path.count("/")
    stale = staleness(tuple(folder.path.split("/")))
    misnamed = folder.path != survey.assignment.parts[part].folder
    return folder.part != part, stale, level < part, abs(level - part), depth, misnamed


def with_borrowed(language: Language, survey: Survey, others: list[Survey]) -> Survey:
    """Some teams hand in a file that never changes only once."""
    assignment = survey.assignment
    changing = [owner for owner in assignment.classes if owner in (assignment.main_class, assignment.program)]
    files = {}
    for owner in (*assignment.classes, *assignment.given):
        if owner in changing or owner.name in survey.homes:
            continue
        lenders = [other for other in others if owner.name in other.homes]
        lenders = [other for other in lenders if other.homes[owner.name] not in survey.files]
        if not lenders:
            continue
        methods = {method.key for method in owner.methods}
        lender = max(lenders, key=lambda other: len(methods & other.written))
        file = lender.homes[owner.name]
        if file not in [lender.homes.get(each.name) for each in changing]:
            files[file] = lender.files[file]
    if not files:
        return survey
    return language.survey(files | survey.files, assignment)
