"""grader new: a plain exercise, from its solution."""

import os
import shutil
import tempfile
from pathlib import Path

from grader.authoring import inputs_file
from grader.authoring.make import make_exercise
from grader.authoring.merge import LAST_RECORDING, Recording, last_recording, merged
from grader.authoring.solution_files import read_solution
from grader.batch.out_folder import write_atomically
from grader.batch.workers import runtimes
from grader.commands.exercises import load_exercise
from grader.errors import UserError
from grader.judge.exercise import Exercise
from grader.judge.runner import Job, grade
from grader.languages.source_facts import Files
from grader.languages.starter import starter_source
from grader.mark.catalogue import as_submission
from grader.sandbox import selftest
from grader.sandbox.sandbox import Sandbox
from grader.text import as_an_argument, counted, number
from grader.words.wording import wording
from grader.yaml_file import YamlFile


def run(
    folder: Path, reference: Path | None, no_sandbox: bool, examples: tuple[str, ...], **lists: tuple[str, ...]
) -> int:
    """`lists` has the names to ban, give and leave out."""
    last = last_recording(folder)
    _refuse_other_work(folder, reference, last)
    if reference is None:
        reference = folder / "reference"
    solution = read_solution(reference)
    inputs = _inputs(folder, examples, lists)
    sandbox = _sandbox_for(solution, no_sandbox)
    if not inputs.path.exists():  # an error may ask for a change to it
        blank = inputs_file.new_file(inputs.path, (), banned=(), given=(), leave_out=())
        _save(folder, {inputs_file.FILE_NAME: blank.text})
    made = make_exercise(solution, inputs, folder.resolve().name, sandbox)

    cases = _moved_into("cases/", made.files)
    starter = _moved_into("starter/", _starter_for(folder, last, cases))
    copy = _moved_into("reference/", solution)
    files = merged(folder, _under(("cases/", "starter/"), last.files), cases | starter)
    if reference.resolve() != (folder / "reference").resolve():
        files |= _replacing_the_reference(folder, last, copy)
    if examples or any(lists.values()):
        files[inputs_file.FILE_NAME] = inputs.text
    files[LAST_RECORDING] = Recording(files=cases | starter | copy).as_text()
    _save(folder, files)

    exercise = load_exercise(folder / "cases")
    _summarise(folder, exercise, made.notes)
    return _check_the_solution(solution, exercise, sandbox)


def _sandbox_for(solution: Files, no_sandbox: bool) -> Sandbox:
    needs_java = any(file.endswith(".java") for file in solution)
    python, java = runtimes(needs_java)
    return Sandbox(selftest.choose(python, java, "none" if no_sandbox else None))


def _starter_for(folder: Path, last: Recording, cases: Files) -> Files:
    """The starter follows the staff's edits to assignment.yaml, so those are merged in first."""
    edited_cases = merged(folder, _under("cases/", last.files), cases)
    exercise = _tried_out(folder, edited_cases)
    language = exercise.rubric.settings.languages[0]
    return starter_source(exercise.assignment, language)


def _moved_into(subfolder: str, files: Files) -> Files:
    return {subfolder + name: text for name, text in files.items()}


def _under(subfolders: str | tuple[str, ...], files: Files) -> Files:
    return {name: text for name, text in files.items() if name.startswith(subfolders)}


def _refuse_other_work(folder: Path, reference: Path | None, last: Recording) -> None:
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Name a folder for the exercise.")
    if reference is None and not (folder / "reference").is_dir():
        raise UserError("Give the folder that holds the solution, with --reference.")
    if not last.files and any((folder / "cases").glob("*")):
        raise UserError(f"{folder / 'cases'} holds cases that this command did not write. Name a new folder.")


def _inputs(folder: Path, examples: tuple[str, ...], lists: dict[str, tuple[str, ...]]) -> YamlFile:
    path = folder / inputs_file.FILE_NAME
    if not path.exists():
        return inputs_file.new_file(path, examples, **lists)
    return inputs_file.with_more(YamlFile(path), examples, **lists)


def _replacing_the_reference(folder: Path, last: Recording, copy: Files) -> dict[str, str | None]:
    """Replaces the folder's copy of the solution with the new one. Raises UserError if that would lose an edit."""
    reference = folder / "reference"
    old_copy: Files = {}
    if reference.is_dir() and any(reference.iterdir()):
        old_copy = _moved_into("reference/", read_solution(reference))

    files: dict[str, str | None] = {}
    for name, text in old_copy.items():
        if text not in (last.files.get(name), copy.get(name)):
            raise UserError(f"{folder / name} has been edited. Leave out --reference to record from it, or delete it.")
        files[name] = None
    files.update(copy)
    return files


def _tried_out(folder: Path, files: dict[str, str | None]) -> Exercise:
    """Loads the cases as they would be, so that nothing is written if they do not load."""
    with tempfile.TemporaryDirectory(prefix="grader-") as name:
        trial = Path(name)
        if (folder / "cases").is_dir():
            shutil.copytree(folder / "cases", trial / "cases")
        _save(trial, files)
        try:
            return load_exercise(trial / "cases")
        except UserError as error:
            problem = str(error).replace(f"{trial}{os.sep}", "")
            raise UserError(f"Nothing was changed, since your edits do not fit the new recording: {problem}") from error


def _save(folder: Path, files: dict[str, str | None]) -> None:
    """A file whose text is None is deleted."""
    for name, text in files.items():
        if text is None:
            (folder / name).unlink(missing_ok=True)
        else:
            write_atomically(folder / name, text.encode())


def _summarise(folder: Path, exercise: Exercise, notes: list[str]) -> None:
    for topic, marks in exercise.rubric.settings.parts[1].topics.items():
        line = f"{number(marks):>5}  {topic}"
        answers = _count_answers(exercise, topic)
        if answers:
            line += f": {counted(answers, 'answer')}"
        print(line)
    for note in notes:
        print(note)
    print(f"Wrote {folder}. Read the cases, and put right in {inputs_file.FILE_NAME} whatever was assumed wrongly.")
    print(f"Then prove them with: grader verify --cases {as_an_argument(folder / 'cases')}")


def _count_answers(exercise: Exercise, topic: str) -> int:
    answers = 0
    for case in exercise.rubric.cases.values():
        if case.topic == topic and case.script:
            for trial in exercise.trials_of(case, 1):
                answers += sum(1 for step in trial if step.expects_something)
    return answers


def _check_the_solution(solution: Files, exercise: Exercise, sandbox: Sandbox) -> int:
    """Returns the exit code. A case that the staff have edited is not recorded again, so the solution may fail it."""
    record = grade(Job(as_submission(solution, exercise.assignment), exercise, 0, sandbox))
    for case_id in record.charges:
        seen = wording(exercise.assignment).what_was_seen(record.outcomes[case_id])
        print(f"The solution fails {case_id}: {seen}")
    return int(bool(record.charges))
