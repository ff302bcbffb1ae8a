"""Holds every entry of the catalogue to its findings and costs, as `grader verify` does, in less time."""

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


def graded(entries, rubric):
    """Each entry, its work, the cases that were run, and what is wrong with its findings."""
    jobs = [Job(work, rubric, 0, default_sandbox()) for _, work in entries]
    for index, record in grade_all(jobs, cores()):
        entry, work = entries[index]
        cases = [each for each in mark_cases(record, None, RUBRIC) if each.case.id in rubric.cases]
        yield entry, work, cases, entry.complaints(cases, findings_in(cases, record.places), priced=True)


def test_every_entry_gives_its_findings_at_their_costs_and_every_case_catches_one():
    """An entry that leaves the search alone skips the large boards, unless its cost is not reached without them."""
    entries = read_catalogue(REFERENCE)
    in_full = [(entry, work) for entry, work in entries if is_about_the_search(entry) or entry.most]
    others = [pair for pair in entries if pair not in in_full]
    seen, wrong = [], {}
    for entry, work, cases, complaints in graded(others, small_boards()):
        seen += cases
        if complaints:
            in_full.append((entry, work))
    for entry, _, cases, complaints in graded(in_full, RUBRIC):
        seen += cases
        if complaints:
            wrong[entry.name] = complaints
    assert wrong == {}
    assert {each.case.id for each in seen if each.outcome.verdict not in ("passed", "skipped")} == set(RUBRIC.cases)
