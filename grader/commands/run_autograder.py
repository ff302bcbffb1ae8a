"""What Gradescope's run_autograder script runs: it grades one submission, and writes results.json."""

import json
import os
import sys
import time
from pathlib import Path
from typing import cast

from grader.batch.out_folder import write_atomically
from grader.commands.exercises import load_exercise
from grader.commands.grade_alone import grade_alone
from grader.errors import UserError
from grader.intake.discover import single
from grader.judge.exercise import Exercise
from grader.mark.concerns import HOLDING
from grader.mark.findings import MarkedCase
from grader.mark.marks import MarkedTeam
from grader.message import Message, say
from grader.report.story import story_of
from grader.report.terminal import Writer, as_text, case_as_text
from grader.words.lang import Lang
from grader.words.wording import worded, wording

Json = dict[str, object]


def results(marked: MarkedTeam, public: MarkedTeam, lang: Lang) -> Json:
    """`public` is the same work graded without the secret cases, so that nothing said of it can give one away."""
    story = story_of(marked)
    public_story = story_of(public)
    words = wording(marked.assignment, lang)
    public_results = {result.case.id: result for result in public.cases}
    tests: list[Json] = []
    for index, result in enumerate(marked.cases, 1):
        if result.case.id in public_results:
            output = case_as_text(public_story, public_results[result.case.id], lang)
            visibility = "visible"
        else:
            output = case_as_text(story, result, lang)
            visibility = "after_published"
        tests.append(_test(result, index, words.translated(result.case.title), output, visibility))
    notices = _for_review(public)
    if public is not marked:
        notices.append(say("secret-cases-to-come"))
        whole = _text(_for_review(marked), as_text(Writer(words).story(story)), lang)
        name = worded(say("every-case"), lang)
        tests.append({"name": name, "score": 0, "output": whole, "visibility": "after_published"})
    output = _text(notices, as_text(Writer(words).story(public_story)), lang)
    return {"score": marked.mark, "output": output, "tests": tests}


def _test(result: MarkedCase, index: int, name: str, output: str, visibility: str) -> Json:
    return {
        "name": name,
        "number": f"{result.part}.{index}",
        "score": round(result.mark, 4),
        "max_score": round(result.out_of, 4),
        "status": "passed" if result.outcome.verdict == "passed" else "failed",
        "output": output,
        "output_format": "text",
        "tags": [result.case.topic],
        "visibility": visibility,
    }


def _for_review(marked: MarkedTeam) -> list[Message]:
    if marked.held:
        return [say("marks-in-review", marks=marked.held)]
    if any(flag.kind in HOLDING for flag in marked.flags):
        return [say("work-in-review")]
    return []


def _text(notices: list[Message], story: str, lang: Lang) -> str:
    paragraphs = [worded(notice, lang) for notice in notices]
    return "\n\n".join([*paragraphs, story])


def no_result(problem: Message, lang: Lang) -> Json:
    """Gradescope takes no result without a score, so it gets one test that is out of nothing."""
    output = _text([say("work-in-review")], worded(say("no-mark-given", problem=problem), lang), lang)
    test: Json = {
        "name": worded(say("no-mark-yet"), lang),
        "status": "failed",
        "output": worded(say("not-a-zero"), lang),
        "score": 0,
        "max_score": 0,
    }
    return {"output": output, "tests": [test]}


def main(root: Path, seed: int, lang: Lang, secret: list[str]) -> None:
    began = time.monotonic()
    user = "nobody" if os.geteuid() == 0 else None

    def graded(exercise: Exercise) -> MarkedTeam:
        # Gradescope's default is 768 MB, which has room for the work's 512 only once.
        entry = single(root / "submission", exercise.assignment)
        return grade_alone(entry, exercise, seed, insist_on_sandbox=False, user=user, one_at_a_time=True)

    try:
        exercise = load_exercise()
        marked = graded(exercise)
        if marked.record and marked.record.sandbox == "none":
            print("This container offers no sandbox, so the work ran without one.")  # only staff see what is printed
        public = marked
        if secret:
            public = graded(exercise.with_rubric(exercise.rubric.without(secret)))
        body = results(marked, public, lang)
    except UserError as error:
        body = no_result(error.message, lang)
    body["execution_time"] = round(time.monotonic() - began)
    body |= {"output_format": "text", "visibility": "visible", "stdout_visibility": "hidden"}
    write_atomically(root / "results" / "results.json", json.dumps(body).encode())


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), cast(Lang, sys.argv[3]), sys.argv[4:])
