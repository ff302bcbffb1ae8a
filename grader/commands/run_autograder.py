"""What run_autograder runs: one submission in, Gradescope's results.json out."""

import json
import sys
import time
from pathlib import Path
from typing import cast

from grader.batch.out_folder import write_atomically
from grader.commands.grade_alone import grade_alone
from grader.errors import UserError
from grader.intake.discover import single
from grader.lightsout.load_cases import load_rubric
from grader.mark.marks import Marked
from grader.message import say
from grader.report.story import story_of
from grader.report.terminal import Writer, as_text, case_as_text
from grader.words.language import Lang
from grader.words.wording import translated, worded


def results(marked: Marked, lang: Lang) -> dict[str, object]:
    story = story_of(marked)
    output = as_text(Writer(lang).story(story))
    if marked.held:
        output = f"{worded(say('marks-in-review', marks=marked.held), lang)}\n\n{output}"
    elif marked.record and marked.record.of_the_original:
        output = f"{worded(say('work-in-review'), lang)}\n\n{output}"
    if marked.record and marked.record.sandbox == "none":
        print("This container offers no sandbox, so the work ran without one.")  # only staff see what is printed
    tests = [
        {
            "name": translated(each.case.title, lang),
            "number": f"{each.part}.{index}",
            "score": round(each.mark, 4),
            "max_score": round(each.out_of, 4),
            "status": "passed" if each.outcome.verdict == "passed" else "failed",
            "output": case_as_text(story, each, lang),
            "output_format": "text",
            "tags": [each.case.topic],
            "visibility": "visible",
        }
        for index, each in enumerate(marked.cases, 1)
    ]
    return {"score": marked.mark, "output": output, "tests": tests}


def main(root: Path, seed: int, lang: Lang) -> int:
    began = time.monotonic()
    try:
        marked = grade_alone(single(root / "submission"), load_rubric(), seed, insist_on_sandbox=False)
        body = results(marked, lang)
    except UserError as error:
        # No score at all, so that Gradescope shows a failed run and not a zero.
        body = {"output": worded(say("no-mark-given", problem=error.message), lang)}
    body |= {"execution_time": round(time.monotonic() - began), "output_format": "text", "visibility": "visible"}
    write_atomically(root / "results" / "results.json", json.dumps(body | {"stdout_visibility": "hidden"}).encode())
    return int("score" not in body)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]), cast(Lang, sys.argv[3])))
