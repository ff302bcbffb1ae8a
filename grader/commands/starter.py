"""grader starter: a skeleton with the right signatures."""

import json
from pathlib import Path

from grader.commands.exercises import load_exercise
from grader.errors import UserError
from grader.languages.starter import starter_readme, starter_source
from grader.message import say
from grader.text import as_an_argument
from grader.words.lang import Lang
from grader.words.wording import wording

_IGNORED = "*.class\n__pycache__/\n.venv/\n*.zip\nreport.html\nreport.xml\n"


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
    for name, text in _for_their_tools(cases).items():
        if not (folder / name).exists():  # they may have a repository there already
            files[folder / name] = text
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    started = say("started", count=len(files), folder=as_an_argument(folder), first=assignment.parts[1].folder)
    advice = wording(assignment, lang).of(started)
    if cases:
        advice += f" --cases {as_an_argument(cases)}"  # the advice ends with a command to run
    print(advice)
    return 0


def _for_their_tools(cases: Path | None) -> dict[str, str]:
    """What git should ignore, and a task that lets VS Code run the check with Ctrl+Shift+B."""
    arguments = ["check"]
    if cases:
        arguments += ["--cases", str(cases.resolve())]
    task = {
        "label": "grader check",
        "type": "process",
        "command": "grader",
        "args": arguments,
        "group": {"kind": "build", "isDefault": True},
        "presentation": {"clear": True},
        "problemMatcher": [],
    }
    tasks = json.dumps({"version": "2.0.0", "tasks": [task]}, indent=2)
    return {".gitignore": _IGNORED, ".vscode/tasks.json": tasks + "\n"}
