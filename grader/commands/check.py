"""grader check: the student's self-check. It runs the same cases and code as `grade`."""

import re
from dataclasses import replace
from pathlib import Path

from grader.batch.out_folder import write_atomically
from grader.commands.grade_alone import grade_alone
from grader.errors import UserError
from grader.intake.own_work import own_work
from grader.lightsout.load_cases import load_rubric
from grader.model.assignment import ASSIGNMENT
from grader.report import terminal

_CAVEAT = "Staff may grade with another seed, and may add cases."


def run(
    path: Path, part: int | None, only: tuple[str, ...], html: Path | None, cases: Path | None, seed: int, slow: bool
) -> int:
    rubric = load_rubric(cases, slow=slow)
    topics = dict.fromkeys(case.topic for case in rubric.cases.values())
    only = tuple(re.sub("(?<=[a-z])(?=[A-Z])|_", "-", name).lower() for name in only)  # stillPossible is a topic too
    for name in only:
        if name not in topics and name not in rubric.cases:
            raise UserError(f"--only: '{name}' is neither a case nor a topic. The topics are {', '.join(topics)}.")
    if html and html.exists() and html.suffix.lower() not in (".html", ".htm"):
        raise UserError(f"--html would overwrite {html}. Give a name that ends in .html.")
    entry, own_part = own_work(path)
    part = part or own_part
    shown = {
        id
        for id, case in rubric.cases.items()
        if part in (None, rubric.part_of[id]) and (not only or id in only or case.topic in only)
    }
    if not shown:
        raise UserError(f"Part {part} has no case of {' or '.join(only)}.")
    # The whole rubric runs even so, because what a case costs can depend on an earlier part.
    marked = grade_alone(entry, rubric, seed, insist_on_sandbox=False)
    if html:
        from grader.report.pages import team_page

        write_atomically(html, team_page(marked).encode())
    narrowed = replace(marked, cases=[each for each in marked.cases if each.case.id in shown])
    notes = [
        flag.text
        for flag in marked.flags
        if flag.kind in ("language", "layout", "copies", "unopened", "other-assignment")
    ]
    submission = marked.team.counted.submission
    if submission and submission.zipped_as is None and any(flag.kind == "name" for flag in marked.flags):
        name = f"{ASSIGNMENT.prefix}_<number>_<number>"
        notes.append(f"The zip that you hand in must hold a folder named {name}. `grader pack` builds it.")
    terminal.show(narrowed, [*notes, _CAVEAT])
    return int(any(each.mark < each.out_of for each in narrowed.cases))
