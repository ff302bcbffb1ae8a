"""grader verify: grades every entry of the catalogue, and says where the cases are wrong."""

import math
from pathlib import Path

from grader.batch.workers import choose_sandbox, cores, grade_all
from grader.errors import UserError
from grader.judge.runner import Job
from grader.lightsout.load_cases import load_rubric
from grader.mark.catalogue import costs_of, pin_costs, read_catalogue
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases, number
from grader.model.assignment import ASSIGNMENT
from grader.model.record import Flag
from grader.sandbox.sandbox import Sandbox
from grader.text import counted

_MOST_STRAIN = 0.2


def run(
    reference: Path, only: tuple[str, ...], no_sandbox: bool, cases: Path | None, seed: int, jobs: int | None, pin: bool
) -> int:
    if pin and (cases or seed):
        raise UserError("--pin records the costs of the built-in cases, so it takes neither --cases nor --seed.")
    rubric = load_rubric(cases)
    entries = [pair for pair in read_catalogue(reference) if not only or any(name in pair[0].name for name in only)]
    if not entries:
        raise UserError(f"No entry's name holds {' or '.join(only)}.")
    problems = []
    for part, asked in ASSIGNMENT.parts.items():
        marks = sum(rubric.worth[case.id] for case, its_part in rubric.every_case if its_part == part)
        if not math.isclose(marks, asked.total):
            problems.append(f"Part {part} is worth {number(marks)}, not the handout's {number(asked.total)}.")
    sandbox = Sandbox(choose_sandbox([work for _, work in entries], "none" if no_sandbox else None))
    # The costs in the catalogue are those of the built-in cases, on the default seed.
    priced = cases is None and seed == 0 and not pin
    ever_failed, costs = set(), {}
    for index, result in grade_all([Job(work, rubric, seed, sandbox) for _, work in entries], jobs or cores()):
        variant = entries[index][0]
        if isinstance(result, Flag):
            if result.kind == "no-jdk":
                raise UserError(result.text)
            problems.append(f"{variant.name}: {result}")
            continue
        marked = mark_cases(result, None, rubric)
        findings = findings_in(marked, result.places)
        complaints = variant.complaints(marked, findings, priced=priced)
        if not complaints:
            costs[variant.name] = costs_of(findings)
        problems += [f"{variant.name}: {complaint}" for complaint in complaints]
        ever_failed |= {each.case.id for each in marked if each.outcome.verdict not in ("passed", "skipped")}
        print(
            f"{'FAIL' if complaints else 'ok':4} {number(sum(each.mark for each in marked)):>6}  {variant.name}",
            flush=True,
        )
        if not variant.edits and result.strain > _MOST_STRAIN:
            print(
                f"Warning: {variant.name} needs {result.strain:.0%} of a time limit. Raise the limits in rubric.yaml."
            )
    if pin:
        pin_costs(reference, costs)
    if not only:
        problems += [f"No entry ever fails {id}. Add one that does." for id in rubric.cases if id not in ever_failed]
    right = sum(variant.is_right for variant, _ in entries)
    counts = f"{counted(len(entries) - right, 'fault')} and {counted(right, 'right answer')}"
    print(*problems, f"{counts}: {counted(len(problems), 'problem')}.", sep="\n")
    return int(bool(problems))
