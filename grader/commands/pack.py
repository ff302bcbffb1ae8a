"""grader pack: the zip that the handout demands. The student's files are only read."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.batch.out_folder import write_atomically
from grader.commands.exercises import load_exercise
from grader.commands.grade_alone import grade_alone, no_mark
from grader.errors import UserError
from grader.intake.discover import UnreadUpload, single
from grader.intake.layout import Submission
from grader.intake.own_work import own_work
from grader.intake.readme import is_banner, is_placeholder, numbers_in
from grader.intake.upload import read_upload
from grader.judge.exercise import Exercise
from grader.languages import LANGUAGES
from grader.languages.parts import candidates, with_borrowed
from grader.languages.source_facts import Files, Survey
from grader.lexer import code_only
from grader.message import Message, say
from grader.model.assignment import Assignment
from grader.report.zips import zipped
from grader.text import as_an_argument
from grader.words.lang import Lang
from grader.words.wording import wording

# What the starter leaves to be filled in, such as <your name>.
_PLACEHOLDER = re.compile(r"<(?:[Yy]our|vos|votre) [^>]*>")
_STUDENT_NUMBER = re.compile(r"[0-9]{7}|[0-9]{9}")
# These messages ask for nothing to be mended.
_HOW_IT_WAS_GRADED = ("graded-from", "part-graded-from-the-top", "methods-set-aside", "rest-was-graded")


def run(numbers: tuple[str, ...], source: Path, out: Path, cases: Path | None, lang: Lang) -> int:
    exercise = load_exercise(cases)
    assignment = exercise.assignment
    _check_numbers(numbers, assignment.team_size)
    words = wording(assignment, lang)
    work, _ = own_work(source, assignment)
    submission = _read(work)
    code = _code_to_pack(submission, assignment)
    if not code:
        raise UserError(say("nothing-to-pack", path=str(source)))
    files = _readme_of(submission) | code

    top = "_".join(numbers)
    if assignment.prefix:
        top = f"{assignment.prefix}_{numbers[0]}_{numbers[-1]}"
    path = out / f"{top}.zip"
    in_the_zip = {f"{top}/{name}": files[name].encode() for name in sorted(files)}
    write_atomically(path, zipped(in_the_zip.items()))
    print(words.of(say("packed", path=str(path))))
    for name in in_the_zip:
        print(f"  {name}")

    problems = _problems(single(path, assignment), numbers, exercise)
    if not problems:
        advice = words.of(say("in-order", path=as_an_argument(path)))
        if cases:
            advice += f" --cases {as_an_argument(cases)}"  # the advice ends with a command to run
        print(advice)
        return 0
    lines = [words.of(say("to-mend", problem=problem)) for problem in problems]
    for line in dict.fromkeys(lines):
        print(line)
    print(words.of(say("pack-again")))
    return 1


def _check_numbers(numbers: tuple[str, ...], team_size: int) -> None:
    if len(numbers) > team_size:
        raise UserError(say("too-many-numbers", most=team_size))
    for number in numbers:
        if not _STUDENT_NUMBER.fullmatch(number) or is_placeholder(number):
            raise UserError(say("not-a-student-number", number=number))


def _readme_of(submission: Submission) -> Files:
    if submission.readme is None:
        return {}
    return {"README.txt": submission.readme}


def _code_to_pack(submission: Submission, assignment: Assignment) -> Files:
    """For each part that was attempted, the files of the folder that serves it best."""
    language = LANGUAGES[submission.language]
    surveys = [language.survey(folder.files, assignment) for folder in submission.folders]
    files = {}
    for part, asked in assignment.parts.items():
        best_first = candidates(submission, surveys, part)
        if not best_first:
            continue
        survey = with_borrowed(language, surveys[best_first[0]], surveys)
        for name in _files_in_use(survey, language.suffix):
            files[asked.path_of(name)] = survey.files[name]
    return files


def _read(entry: UnreadUpload) -> Submission:
    upload = read_upload(entry)
    if upload.submission is None:
        raise no_mark(entry, upload.problem)
    return upload.submission


def _files_in_use(survey: Survey, suffix: str) -> set[str]:
    """The required files, and any helper that they name. Tests and older copies are clutter."""
    files_named = _files_by_name(survey)
    used: set[str] = set()
    waiting = [owner.name for owner in (*survey.assignment.classes, *survey.assignment.given)]
    while waiting:
        name = waiting.pop()
        for file in files_named.pop(name, set()) - used:
            used.add(file)
            waiting += re.findall(r"\w+", code_only(survey.files[file], suffix))
    return used


def _files_by_name(survey: Survey) -> dict[str, set[str]]:
    """The files that a word in the code may stand for: a class's own file, or a module or package of that name."""
    files_named = {name: {file} for name, file in survey.homes.items()}
    for file in survey.files:
        path = PurePosixPath(file)
        name = path.parent.name if path.stem == "__init__" else path.stem
        if name not in survey.homes:
            files_named.setdefault(name, set()).add(file)
    return files_named


def _problems(packed: UnreadUpload, numbers: tuple[str, ...], exercise: Exercise) -> list[Message]:
    """Reads the zip back, and lists what the student should mend before handing it in."""
    submission = _read(packed)
    return [
        *_failures_in_files_and_compiling(packed, exercise),
        *_unwritten_methods(submission, packed.assignment),
        *_unsigned_files(submission, numbers, exercise.assignment),
        *_missing_parts(submission, packed.assignment),
    ]


def _failures_in_files_and_compiling(packed: UnreadUpload, exercise: Exercise) -> list[Message]:
    """Runs the grader's own cases on those two topics."""
    rubric = exercise.rubric
    cases = {id: case for id, case in rubric.cases.items() if case.topic in ("submission", "compile")}
    try:
        marked = grade_alone(packed, exercise.with_rubric(replace(rubric, cases=cases)), 0, insist_on_sandbox=False)
    except UserError as error:
        return [say("not-checked", problem=error.message)]
    problems = []
    for result in marked.cases:
        if result.outcome.verdict not in ("passed", "skipped"):
            problems += [message for message in result.outcome.says if message.id not in _HOW_IT_WAS_GRADED]
    return problems


def _unwritten_methods(submission: Submission, assignment: Assignment) -> list[Message]:
    problems = []
    for folder in submission.folders:
        unwritten = LANGUAGES[submission.language].survey(folder.files, assignment).unwritten
        if unwritten:
            problems.append(say("not-written-in", folder=folder.path, methods=sorted(unwritten)))
    return problems


def _unsigned_files(submission: Submission, numbers: tuple[str, ...], assignment: Assignment) -> list[Message]:
    """The README and each banner must be filled in, and give every student's number."""
    texts = _readme_of(submission)
    for folder in submission.folders:
        for name, text in folder.files.items():
            if is_banner(name, assignment):
                texts[f"{folder.path}/{name}"] = text
    problems = []
    for name, text in texts.items():
        if _PLACEHOLDER.search(text):
            problems.append(say("has-placeholder", file=name))
            continue
        absent = [number for number in dict.fromkeys(numbers) if number not in numbers_in(text)]
        if absent:
            problems.append(say("lacks-number", file=name, numbers=absent))
    return problems


def _missing_parts(submission: Submission, assignment: Assignment) -> list[Message]:
    handed_in = {folder.part for folder in submission.folders}
    problems = []
    for part, asked in assignment.parts.items():
        if asked.adds and not asked.bonus and part not in handed_in:
            problems.append(say("part-left-out", method=asked.adds, folder=asked.folder))
    return problems
