"""Holds every entry of the catalogue to its findings and costs, as `grader verify` does, in less time."""

from dataclasses import replace

from helpers import REFERENCE, default_sandbox, small_boards

from grader.batch.workers import cores, grade_all
from grader.judge.runner import Job
from grader.lightsout.load_cases import load_rubric
from grader.mark.catalogue import read_catalogue
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases

RUBRIC = load_rubric()


def is_about_the_search(entry):
    written_afresh = not entry.edits or entry.base.startswith("variants")
    dear = any(cost > 3.5 for cause, cost in entry.findings.items() if cause != "equals")
    return written_afresh or dear or entry.findings.keys() & {"stillPossible", "finish"}


def cases_that_matter(entry):
    """Those of the parts that it edits, and the large boards only if it is about the search."""
    folders = {edit.file[:3] for edit in entry.edits}
    rubric = RUBRIC if is_about_the_search(entry) else small_boards()
    if not entry.findings or not folders <= {"01/", "02/", "03/"} or any(edit.copy_to for edit in entry.edits):
        return rubric
    parts = {int(folder[1]) for folder in folders} or {1}
    kept = {id: case for id, case in rubric.cases.items() if RUBRIC.part_of[id] in parts or case.topic == "compile"}
    return replace(rubric, cases=kept)


def graded(entries, rubrics):
    """Each entry, its work, the cases that were run, and what is wrong with its findings."""
    jobs = [Job(work, rubric, 0, default_sandbox()) for (_, work), rubric in zip(entries, rubrics, strict=True)]
    for index, record in grade_all(jobs, cores()):
        entry, work = entries[index]
        cases = [each for each in mark_cases(record, None, RUBRIC) if each.case.id in record.outcomes]
        yield entry, work, cases, entry.complaints(cases, findings_in(cases, record.places), priced=True)


def test_every_entry_gives_its_findings_at_their_costs_and_every_case_catches_one():
    """An entry whose cost is not reached on the cases that seem to matter is graded again on all of them."""
    entries = read_catalogue(REFERENCE)
    rubrics = [RUBRIC if entry.most else cases_that_matter(entry) for entry, _ in entries]
    seen, again = [], []
    for entry, work, cases, complaints in graded(entries, rubrics):
        seen += cases
        if complaints:
            again.append((entry, work))
    wrong = {}
    for entry, _, cases, complaints in graded(again, [RUBRIC] * len(again)):
        seen += cases
        if complaints:
            wrong[entry.name] = complaints
    assert wrong == {}
    assert {each.case.id for each in seen if each.outcome.verdict not in ("passed", "skipped")} == set(RUBRIC.cases)
