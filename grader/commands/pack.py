"""grader pack: the zip that the handout demands. The student's files are only read."""

import re
from dataclasses import replace
from pathlib import Path

from grader.batch.out_folder import write_atomically
from grader.commands.grade_alone import grade_alone
from grader.errors import UserError
from grader.intake.discover import Entry, single
from grader.intake.layout import Submission
from grader.intake.own_work import own_work
from grader.intake.readme import is_placeholder, numbers_in
from grader.intake.upload import read_upload
from grader.languages import LANGUAGES
from grader.languages.base import Survey
from grader.languages.parts import candidates, with_borrowed
from grader.lexer import code_only
from grader.lightsout.load_cases import load_rubric
from grader.report.tables import zipped
from grader.text import printable

_PLACEHOLDER = re.compile(r"<[Yy]our [^>]*>")


def run(numbers: tuple[str, ...], source: Path, out: Path) -> int:
    if len(numbers) > 2:
        raise UserError("Give one student number, or two. Name your folder with --from.")
    for number in numbers:
        if not re.fullmatch(r"[0-9]{7}|[0-9]{9}", number) or is_placeholder(number):
            raise UserError(f"'{number}' is not a real student number, of 7 or 9 digits.")
    submission = _read(own_work(source)[0])
    language = LANGUAGES[submission.language]
    surveys = [language.survey(folder.files) for folder in submission.folders]
    files = {} if submission.readme is None else {"README.txt": submission.readme}
    for part in (1, 2, 3):
        for index in candidates(submission, surveys, part)[:1]:
            survey = with_borrowed(language, surveys[index], surveys)
            files |= {f"0{part}/{name}": survey.files[name] for name in _used(survey, language.suffix)}
    if files.keys() <= {"README.txt"}:
        raise UserError(f"No part is written yet in {source}, so there is nothing to pack.")
    top = f"a2_{numbers[0]}_{numbers[-1]}"
    path = out / f"{top}.zip"
    write_atomically(path, zipped((f"{top}/{name}", text.encode()) for name, text in sorted(files.items())))
    print(f"Wrote {path}, with:", *(f"  {top}/{name}" for name in sorted(files)), sep="\n")
    problems = _problems(single(path), numbers)
    for problem in problems:
        print(printable(f"To mend: {problem}"))
    print("Mend those, then pack again." if problems else f"It is in order. For its mark: grader check {path}")
    return int(bool(problems))


def _read(entry: Entry) -> Submission:
    upload = read_upload(entry)
    if upload.submission is None:
        raise UserError(f"{entry.source}: {upload.problem.text if upload.problem else ''}")
    return upload.submission


def _used(survey: Survey, suffix: str) -> set[str]:
    """The required files, and any helper that they name. Tests and older copies are clutter."""
    homes = {name[: -len(suffix)]: name for name in survey.files} | survey.homes
    used = {
        homes[name]
        for name in ("Solution", "SolutionQueue", "ArrayListSolutionQueue", "LightsOut", "StudentInfo")
        if name in homes
    }
    while True:
        words = {word for name in used for word in re.findall(r"\w+", code_only(survey.files[name], suffix))}
        if not (more := {homes[word] for word in words & homes.keys()} - used):
            return used
        used |= more


def _problems(packed: Entry, numbers: tuple[str, ...]) -> list[str]:
    """Reads the zip back, and puts it through the grader's own cases on files and compiling."""
    rubric, submission = load_rubric(), _read(packed)
    cases = {id: case for id, case in rubric.cases.items() if case.topic in ("submission", "compile")}
    try:
        marked = grade_alone(packed, replace(rubric, cases=cases), 0, insist_on_sandbox=False)
        problems = [loss.first.outcome.message for loss in marked.losses]
    except UserError as error:
        problems = [f"It could not be checked. {error}"]
    texts = {} if submission.readme is None else {"README.txt": submission.readme}
    for folder in submission.folders:
        if unwritten := LANGUAGES[submission.language].survey(folder.files).unwritten:
            problems.append(f"Not written yet in {folder.path}/: {', '.join(sorted(unwritten))}.")
        texts |= {f"{folder.path}/{n}": text for n, text in folder.files.items() if n.lower().startswith("student")}
    for name, text in texts.items():
        if _PLACEHOLDER.search(text):
            problems.append(f"{name} still has a placeholder.")
        elif absent := [number for number in dict.fromkeys(numbers) if number not in numbers_in(text)]:
            problems.append(f"{name} does not give the number {' or '.join(absent)}.")
    if not any(folder.part == 2 for folder in submission.folders):
        problems.append("No Solution has a written stillPossible, so 02/ was left out.")
    return problems
