"""What run_autograder runs: one submission in, Gradescope's results.json out."""

import json
import sys
import time
from pathlib import Path

from grader.batch.out_folder import write_atomically
from grader.commands.grade_alone import grade_alone
from grader.errors import UserError
from grader.intake.discover import single
from grader.lightsout.load_cases import load_rubric
from grader.mark.marks import Marked, number
from grader.report.terminal import case_as_text
from grader.report.wording import message_of


def results(marked: Marked) -> dict[str, object]:
    notes = [flag.text for flag in marked.flags if flag.kind in ("layout", "language")]
    if marked.held:
        notes.append(f"REVIEW: {number(marked.held)} marks are held until a person has looked.")
    if marked.record and marked.record.sandbox == "none":
        notes.append("This container offers no sandbox, so the work ran without one.")
    tests = [
        {
            "name": each.case.title,
            "number": f"{each.part}.{index}",
            "score": round(each.mark, 4),
            "max_score": round(each.out_of, 4),
            "status": "passed" if each.outcome.verdict == "passed" else "failed",
            "output": message_of(each.outcome) if each.outcome.verdict in ("passed", "skipped") else case_as_text(each),
            "output_format": "text",
            "tags": [each.case.topic],
            "visibility": "visible",
        }
        for index, each in enumerate(marked.cases, 1)
    ]
    return {"score": marked.mark, "output": "\n".join(notes), "tests": tests}


def main(root: Path, seed: int) -> int:
    began = time.monotonic()
    try:
        body = results(grade_alone(single(root / "submission"), load_rubric(), seed, insist_on_sandbox=False))
    except UserError as error:
        # No score at all, so that Gradescope shows a failed run and not a zero.
        body = {"output": f"No mark could be given. {error}"}
    body |= {"execution_time": round(time.monotonic() - began), "output_format": "text", "visibility": "visible"}
    write_atomically(root / "results" / "results.json", json.dumps(body | {"stdout_visibility": "hidden"}).encode())
    return int("score" not in body)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2])))
