"""grader starter: a skeleton with the right signatures."""

from pathlib import Path

from grader.commands.exercises import load_exercise
from grader.errors import UserError
from grader.languages.starter import starter_readme, starter_source
from grader.message import say
from grader.words.lang import Lang
from grader.words.wording import worded


def run(folder: Path, language: str | None, cases: Path | None, lang: Lang) -> int:
    exercise = load_exercise(cases)
    assignment = exercise.assignment
    if assignment.is_for_python and language == "java":
        raise UserError(say("only-in-python"))
    texts = starter_source(assignment, language or exercise.rubric.settings.languages[0], lang)
    if any(case.check == "readme" for case in exercise.rubric.cases.values()):
        texts["README.txt"] = starter_readme(assignment, lang)
    files = {folder / name: text for name, text in texts.items()}
    for path in files:
        if path.exists():
            raise UserError(say("already-exists", path=str(path)))
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    advice = worded(say("started", count=len(files), folder=str(folder), first=assignment.parts[1].folder), lang)
    if cases:
        advice += f" --cases {cases}"  # the advice ends with a command to run
    print(advice)
    return 0
