"""grader pack: the zip that the handout demands. The student's files are only read."""

import re
from pathlib import Path

from grader.batch.out_folder import write_atomically
from grader.errors import UserError
from grader.intake.discover import single
from grader.intake.layout import Submission
from grader.intake.readme import is_placeholder, numbers_in
from grader.intake.upload import read_upload
from grader.languages import LANGUAGES
from grader.languages.base import Survey
from grader.languages.parts import candidates, with_borrowed
from grader.lexer import code_only
from grader.report.tables import zipped

PLACEHOLDER = re.compile(r"<[Yy]our [^>]*>")


def run(numbers: tuple[str, ...], source: Path, out: Path) -> int:
    if len(numbers) > 2:
        raise UserError("Give one student number, or two. Name your folder with --from.")
    for number in numbers:
        if not re.fullmatch(r"[0-9]{7}|[0-9]{9}", number) or is_placeholder(number):
            raise UserError(f"'{number}' is not a real student number, of 7 or 9 digits.")
    submission = _read(source)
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
    problems = _problems(_read(path), numbers)
    print(*(f"To mend: {problem}" for problem in problems) or [], sep="\n", end="\n" * bool(problems))
    print(
        "Mend those, then pack again."
        if problems
        else f"It reads back as the handout demands. For its mark: grader check {path}"
    )
    return int(bool(problems))


def _read(path: Path) -> Submission:
    upload = read_upload(single(path))
    if upload.submission is None:
        raise UserError(f"{path}: {upload.problem.text if upload.problem else ''}")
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


def _problems(packed: Submission, numbers: tuple[str, ...]) -> list[str]:
    language = LANGUAGES[packed.language]
    problems = []
    if packed.readme is None:
        problems.append("there is no README.txt. It needs your names, numbers, section and a short description.")
    texts = {} if packed.readme is None else {"README.txt": packed.readme}
    for folder in packed.folders:
        problems += [f"{folder.path}/{name} is missing." for name in language.misfiled(language.survey(folder.files))]
        texts |= {f"{folder.path}/{n}": t for n, t in folder.files.items() if n.lower().startswith("student")}
    for name, text in texts.items():
        if PLACEHOLDER.search(text):
            problems.append(f"{name} still has a placeholder.")
        elif absent := [number for number in dict.fromkeys(numbers) if number not in numbers_in(text)]:
            problems.append(f"{name} does not give the number {' or '.join(absent)}.")
    if not any(folder.part == 2 for folder in packed.folders):
        problems.append("part 2 is not written, so there is no 02/.")
    return problems
