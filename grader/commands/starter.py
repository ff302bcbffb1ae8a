"""grader starter: a skeleton with the right signatures."""

from pathlib import Path

from grader.errors import UserError
from grader.languages.starter import starter_readme, starter_source
from grader.message import say
from grader.model.assignment import ASSIGNMENT
from grader.words.language import Lang
from grader.words.wording import worded


def run(folder: Path, language: str, cases: Path | None, lang: Lang) -> int:
    texts = {"README.txt": starter_readme(lang)} | starter_source(language, lang)
    files = {folder / name: text for name, text in texts.items()}
    if taken := [path for path in files if path.exists()]:
        raise UserError(say("already-exists", path=str(taken[0])))
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    more = f" --cases {cases}" if cases else ""
    print(worded(say("started", count=len(files), folder=str(folder), first=ASSIGNMENT.parts[1].folder), lang) + more)
    return 0
