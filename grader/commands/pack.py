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
from grader.languages.source_facts import Survey
from grader.lexer import code_only
from grader.message import Message, say
from grader.report.zips import zipped
from grader.words.lang import Lang
from grader.words.wording import wording

_PLACEHOLDER = re.compile(r"<(?:[Yy]our|vos|votre) [^>]*>")
_HOW_IT_WAS_GRADED = ("graded-from", "methods-set-aside", "rest-was-graded")


def run(numbers: tuple[str, ...], source: Path, out: Path, cases: Path | None, lang: Lang) -> int:
    if len(numbers) > 2:
        raise UserError(say("too-many-numbers"))
    for number in numbers:
        if not re.fullmatch(r"[0-9]{7}|[0-9]{9}", number) or is_placeholder(number):
            raise UserError(say("not-a-student-number", number=number))
    exercise = load_exercise(cases)
    assignment, words = exercise.assignment, wording(exercise.assignment, lang)
    submission = _read(own_work(source, assignment)[0])
    language = LANGUAGES[submission.language]
    surveys = [language.survey(folder.files, assignment) for folder in submission.folders]
    files = {} if submission.readme is None else {"README.txt": submission.readme}
    for part, asked in assignment.parts.items():
        for index in candidates(submission, surveys, part)[:1]:
            survey = with_borrowed(language, surveys[index], surveys)
            files |= {f"{asked.folder}/{name}": survey.files[name] for name in _used(survey, language.suffix)}
    if files.keys() <= {"README.txt"}:
        raise UserError(say("nothing-to-pack", path=str(source)))
    top = f"{assignment.prefix}_{numbers[0]}_{numbers[-1]}"
    path = out / f"{top}.zip"
    write_atomically(path, zipped((f"{top}/{name}", text.encode()) for name, text in sorted(files.items())))
    print(words.of(say("packed", path=str(path))), *(f"  {top}/{name}" for name in sorted(files)), sep="\n")
    problems = _problems(single(path, assignment), numbers, exercise)
    for line in dict.fromkeys(words.of(say("to-mend", problem=problem)) for problem in problems):
        print(line)
    print(words.of(say("pack-again") if problems else say("in-order", path=str(path))))
    return int(bool(problems))


def _read(entry: UnreadUpload) -> Submission:
    upload = read_upload(entry)
    if upload.submission is None:
        raise no_mark(entry, upload.problem)
    return upload.submission


def _used(survey: Survey, suffix: str) -> set[str]:
    """The required files, and any helper that they name. Tests and older copies are clutter."""
    named: dict[str, set[str]] = {name: {file} for name, file in survey.homes.items()}
    for file in survey.files:
        path = PurePosixPath(file)
        word = path.parent.name if path.stem == "__init__" else path.stem
        if word not in survey.homes:
            named.setdefault(word, set()).add(file)
    used: set[str] = set()
    waiting = [owner.name for owner in (*survey.assignment.classes, *survey.assignment.given)]
    while waiting:
        for file in named.pop(waiting.pop(), set()) - used:
            used.add(file)
            waiting += re.findall(r"\w+", code_only(survey.files[file], suffix))
    return used


def _problems(packed: UnreadUpload, numbers: tuple[str, ...], exercise: Exercise) -> list[Message]:
    """Reads the zip back, and puts it through the grader's own cases on files and compiling."""
    submission, rubric = _read(packed), exercise.rubric
    cases = {id: case for id, case in rubric.cases.items() if case.topic in ("submission", "compile")}
    try:
        marked = grade_alone(packed, exercise.with_rubric(replace(rubric, cases=cases)), 0, insist_on_sandbox=False)
        failed = [each.outcome for each in marked.cases if each.outcome.verdict not in ("passed", "skipped")]
        problems = [message for outcome in failed for message in outcome.says if message.id not in _HOW_IT_WAS_GRADED]
    except UserError as error:
        problems = [say("not-checked", problem=error.message)]
    texts = {} if submission.readme is None else {"README.txt": submission.readme}
    for folder in submission.folders:
        if unwritten := LANGUAGES[submission.language].survey(folder.files, packed.assignment).unwritten:
            problems.append(say("not-written-in", folder=folder.path, methods=sorted(unwritten)))
        for name, text in folder.files.items():
            if is_banner(name, exercise.assignment):
                texts[f"{folder.path}/{name}"] = text
    for name, text in texts.items():
        if _PLACEHOLDER.search(text):
            problems.append(say("has-placeholder", file=name))
        elif absent := [number for number in dict.fromkeys(numbers) if number not in numbers_in(text)]:
            problems.append(say("lacks-number", file=name, numbers=absent))
    for part, asked in packed.assignment.parts.items():
        if asked.adds and not asked.bonus and not any(folder.part == part for folder in submission.folders):
            problems.append(say("part-left-out", method=asked.adds, folder=asked.folder))
    return problems
