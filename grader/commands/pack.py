"""grader pack: the zip that the handout demands. The student's files are only read."""

import re
from dataclasses import replace
from pathlib import Path, PurePosixPath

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
from grader.model.assignment import API, ASSIGNMENT
from grader.report.tables import zipped
from grader.report.wording import message_of, method_name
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
    for part, asked in ASSIGNMENT.parts.items():
        for index in candidates(submission, surveys, part)[:1]:
            survey = with_borrowed(language, surveys[index], surveys)
            files |= {f"{asked.folder}/{name}": survey.files[name] for name in _used(survey, language.suffix)}
    if files.keys() <= {"README.txt"}:
        raise UserError(f"No part is written yet in {source}, so there is nothing to pack.")
    top = f"{ASSIGNMENT.prefix}_{numbers[0]}_{numbers[-1]}"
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
    named: dict[str, set[str]] = {name: {file} for name, file in survey.homes.items()}
    for file in survey.files:
        path = PurePosixPath(file)
        word = path.parent.name if path.stem == "__init__" else path.stem
        if word not in survey.homes:
            named.setdefault(word, set()).add(file)
    used: set[str] = set()
    waiting = [*API, *ASSIGNMENT.given]
    while waiting:
        for file in named.pop(waiting.pop(), set()) - used:
            used.add(file)
            waiting += re.findall(r"\w+", code_only(survey.files[file], suffix))
    return used


def _problems(packed: Entry, numbers: tuple[str, ...]) -> list[str]:
    """Reads the zip back, and puts it through the grader's own cases on files and compiling."""
    rubric, submission = load_rubric(), _read(packed)
    cases = {id: case for id, case in rubric.cases.items() if case.topic in ("submission", "compile")}
    try:
        marked = grade_alone(packed, replace(rubric, cases=cases), 0, insist_on_sandbox=False)
        problems = [
            message_of(each.outcome) for each in marked.cases if each.outcome.verdict not in ("passed", "skipped")
        ]
        problems = list(dict.fromkeys(problems))
    except UserError as error:
        problems = [f"It could not be checked. {error}"]
    texts = {} if submission.readme is None else {"README.txt": submission.readme}
    for folder in submission.folders:
        if unwritten := LANGUAGES[submission.language].survey(folder.files).unwritten:
            problems.append(f"Not written yet in {folder.path}/: {', '.join(map(method_name, sorted(unwritten)))}.")
        for name, text in folder.files.items():
            if PurePosixPath(name).name.lower().startswith("student"):
                texts[f"{folder.path}/{name}"] = text
    for name, text in texts.items():
        if _PLACEHOLDER.search(text):
            problems.append(f"{name} still has a placeholder.")
        elif absent := [number for number in dict.fromkeys(numbers) if number not in numbers_in(text)]:
            problems.append(f"{name} does not give the number {' or '.join(absent)}.")
    if not any(folder.part == 2 for folder in submission.folders):
        second = ASSIGNMENT.parts[2]
        problems.append(f"No Solution has a written {method_name(str(second.adds))}, so {second.folder}/ was left out.")
    return problems
