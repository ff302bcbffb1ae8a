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
from grader.text import counted, number
from grader.words.wording import wording
from grader.yaml_file import YamlFile


def run(
    folder: Path, reference: Path | None, no_sandbox: bool, examples: tuple[str, ...], **lists: tuple[str, ...]
) -> int:
    """`lists` has the names to ban, give and leave out."""
    last = last_recording(folder)
    _refuse_other_work(folder, reference, last)
    solution = read_solution(reference or folder / "reference")
    inputs = _inputs(folder, examples, lists)
    python, java = runtimes(any(file.endswith(".java") for file in solution))
    sandbox = Sandbox(selftest.choose(python, java, "none" if no_sandbox else None))
    if not inputs.path.exists():  # an error may ask for a change to it
        blank = inputs_file.new_file(inputs.path, (), banned=(), given=(), leave_out=())
        _save(folder, {inputs_file.FILE_NAME: blank.text})
    made = make_exercise(solution, inputs, folder.resolve().name, sandbox)

    recording = {f"cases/{name}": text for name, text in made.files.items()}
    exercise = _tried_out(folder, merged(folder, _under("cases/", last.files), recording))
    language = exercise.rubric.settings.languages[0]
    recording |= {f"starter/{name}": text for name, text in starter_source(exercise.assignment, language).items()}
    copy = {f"reference/{name}": text for name, text in solution.items()}
    files = merged(folder, _under(("cases/", "starter/"), last.files), recording)
    if reference and reference.resolve() != (folder / "reference").resolve():
        files |= _replacing_the_reference(folder, last, copy)
    if examples or any(lists.values()):
        files[inputs_file.FILE_NAME] = inputs.text
    _save(folder, {**files, LAST_RECORDING: Recording(files=recording | copy).as_text()})

    exercise = load_exercise(folder / "cases")
    _summarise(folder, exercise, made.notes)
    return _check_the_solution(solution, exercise, sandbox)


def _under(folders: str | tuple[str, ...], files: Files) -> Files:
    return {name: text for name, text in files.items() if name.startswith(folders)}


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
    """The folder's copy of the solution gives way to the new one, unless that would lose an edit."""
    kept = {}
    if (folder / "reference").is_dir() and any((folder / "reference").iterdir()):
        kept = {f"reference/{name}": text for name, text in read_solution(folder / "reference").items()}
    for name, text in kept.items():
        if text not in (last.files.get(name), copy.get(name)):
            raise UserError(f"{folder / name} has been edited. Leave out --reference to record from it, or delete it.")
    return {**dict.fromkeys(kept), **copy}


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
    for name, text in files.items():
        if text is None:
            (folder / name).unlink(missing_ok=True)
        else:
            write_atomically(folder / name, text.encode())


def _summarise(folder: Path, exercise: Exercise, notes: list[str]) -> None:
    rubric = exercise.rubric
    for topic, marks in rubric.settings.parts[1].topics.items():
        cases = [case for case in rubric.cases.values() if case.topic == topic]
        trials = [trial for case in cases if case.script for trial in exercise.trials_of(case, 1)]
        answers = len([step for trial in trials for step in trial if step.expects_something])
        print(f"{number(marks):>5}  {topic}" + (f": {counted(answers, 'answer')}" if answers else ""))
    for note in notes:
        print(note)
    print(f"Wrote {folder}. Read the cases, and put right in {inputs_file.FILE_NAME} whatever was assumed wrongly.")
    print(f"Then prove them with: grader verify --cases {folder / 'cases'}")


def _check_the_solution(solution: Files, exercise: Exercise, sandbox: Sandbox) -> int:
    """An edited case is not recorded again, so it may no longer hold."""
    record = grade(Job(as_submission(solution, exercise.assignment), exercise, 0, sandbox))
    for id in record.charges:
        print(f"The solution fails {id}: {wording(exercise.assignment).what_was_seen(record.outcomes[id])}")
    return int(bool(record.charges))
