"""Makes a plain exercise with the real command, and grades work against it."""

from helpers import ROOT, default_sandbox, grader, write

from grader.commands.exercises import load_exercise
from grader.judge.runner import Job, grade
from grader.mark.catalogue import as_submission
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases

EXAMPLES = ROOT / "examples"


def new(folder, solution, *options):
    write(folder / "solution", solution)
    return grader("new", folder / "exercise", "--reference", folder / "solution", *options)


def made(folder, solution, *options):
    run = new(folder, solution, *options)
    assert run.returncode == 0, run.stdout + run.stderr
    return PlainExercise(folder / "exercise")


class PlainExercise:
    def __init__(self, folder):
        self.folder = folder
        self.cases = folder / "cases"
        self.solution = {path.name: path.read_text() for path in (folder / "reference").iterdir() if path.is_file()}

    def changed(self, *swaps):
        """The solution, with each pair's first text replaced by its second."""
        files = self.solution
        for old, replacement in swaps:
            assert any(old in text for text in files.values()), old
            files = {name: text.replace(old, replacement) for name, text in files.items()}
        return files

    def costs(self, files):
        """The marks lost, by cause. Right work gives an empty dict."""
        exercise = load_exercise(self.cases)
        record = grade(Job(as_submission(files, exercise.assignment), exercise, 0, default_sandbox()))
        findings = findings_in(mark_cases(record, None, exercise.rubric), record.places, exercise.assignment)
        return {finding.cause: round(finding.marks, 2) for finding in findings}

    def check(self, folder, files, *options):
        """What a student sees."""
        return grader("check", write(folder, files), "--cases", self.cases, *options)

    def scripts(self):
        return "\n".join(path.read_text() for path in sorted(self.cases.glob("*.yaml")))
