"""Grades each entry of the catalogue once, on all the cases. Checks its findings and costs, and reads its report."""

import difflib
import fcntl
import json
import os
import re
from typing import NamedTuple

import pytest
from card_claims import false_claims
from helpers import ASSIGNMENT, GAME, REFERENCE, default_sandbox, marked_work, visible

from grader.commands.verify import wrongly_held
from grader.judge.runner import Job, grade
from grader.mark.catalogue import costs_of, read_catalogue, read_files
from grader.mark.catalogue_edits import edited
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases
from grader.model.symptom import Symptom
from grader.report.story import story_of
from grader.report.team_page import team_page

RUBRIC = GAME.rubric
ENTRIES = read_catalogue(REFERENCE, ASSIGNMENT)
FIELD = re.compile(r"private \w+ (\w+);")
QUICK = "equals throws on null"
NO_WRONG_ANSWER = (Symptom.TOO_MUCH_WORK, Symptom.SKIPS_A_CALL)


class Graded(NamedTuple):
    complaints: list
    costs: dict
    failed_cases: list
    shows_a_changed_line: bool | None
    """None where its first card is about no wrong answer."""


def grade_entry(entry, work):
    record = grade(Job(work, GAME, 0, default_sandbox()))
    cases = mark_cases(record, None, RUBRIC)
    findings = findings_in(cases, record.places, ASSIGNMENT)
    marked = marked_work(work, record, RUBRIC)
    complaints = entry.complaints(ASSIGNMENT, cases, findings, priced=True)
    complaints += wrongly_held(entry, record) + faults_of_the_report(entry, marked)
    failed_cases = [id for id, outcome in record.outcomes.items() if outcome.verdict not in ("passed", "skipped")]
    return Graded(complaints, costs_of(findings), failed_cases, shows_a_changed_line(entry, marked))


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    """Gives an entry's result. The workers share these through files, so the last tests grade nothing again."""
    folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        folder = folder.parent  # each worker's own folder lies in that of the whole run

    def result_of(index):
        with open(folder / f"entry-{index}.json", "a+") as file:
            fcntl.flock(file, fcntl.LOCK_EX)  # waits, if another worker is grading this entry
            if not file.seek(0, os.SEEK_END):
                json.dump(grade_entry(*ENTRIES[index]), file)
            file.seek(0)
            return Graded(*json.load(file))

    return result_of


def faults_of_the_report(entry, marked):
    page = team_page(marked, "en")
    cards = re.findall(r'(?s)<section class="card loss.*?</section>', page)
    ledger = visible(page[page.index('id="summary"') : page.index("</section>")])
    lost = round(sum(each.out_of for each in marked.cases) - marked.mark, 2)
    faults = false_claims(marked)
    if round(sum(map(float, re.findall(r"\u2212([\d.]+)", ledger))), 2) != lost:
        faults.append("the summary does not add up")
    if round(sum(cost_in(card[: card.index("</h3>")]) for card in cards), 2) != lost:
        faults.append("the cards do not add up")
    for card in filter(lambda card: "split" in card, cards):
        if round(cost_in(card[card.index('<table class="list split') :]), 2) != cost_in(card[: card.index("</h3>")]):
            faults.append("a card's parts do not add up")
    changed = edited_lines(entry)
    about_the_work = [card for card in cards if 'id="part-' not in card[:80] or 'id="part-folders' in card[:80]]
    if changed and entry.findings and about_the_work:
        rows = re.findall(r"(?s)<b>\d+ </b>(.*?)\n", about_the_work[0])
        rows += re.findall(r"(?s)<dd><pre[^>]*>(.*?)</pre>", about_the_work[0])
        if changed.isdisjoint(visible(row) for row in rows):
            faults.append("the first card does not hold an edited line")
    return faults


def shows_a_changed_line(entry, marked):
    """Is one marked as having run, or as the fault, on the card of a wrong answer?"""
    changed = edited_lines(entry)
    cards = [card for card in story_of(marked).cards if card.finding.cause in entry.findings]
    if not changed or not cards:
        return None
    outcome = cards[0].examples[0].marked.outcome
    if (
        outcome.verdict != "failed"
        or not outcome.code
        or outcome.symptom in NO_WRONG_ANSWER
        or cards[0].code.is_missing
    ):
        return None
    places = [*cards[0].lines_to_look_at, *(cards[0].replay.ran if cards[0].replay else [])]
    source = marked.team.counted.submission.source
    lines = [source[place.file].split("\n")[place.line - 1] for place in places if place.line]
    return any(" ".join(line[:200].split()) in changed for line in lines)


def cost_in(piece):
    return sum(map(float, re.findall(r"\u2212([\d.]+)", visible(piece))))


def edited_lines(entry):
    """Where an edit takes a whole line away, the lines on either side stand for it. For a field, so do its uses."""
    before = read_files(REFERENCE / entry.base, ASSIGNMENT)
    lines = set()
    for edit in entry.edits:
        after = edited(before, edit, ASSIGNMENT)
        for name in before.keys() & after.keys():
            old, new = ([" ".join(line[:200].split()) for line in files[name].split("\n")] for files in (before, after))
            for kind, _, _, start, end in difflib.SequenceMatcher(None, old, new, False).get_opcodes():
                if kind != "equal":
                    lines.update(new[start:end] if any(new[start:end]) else new[max(0, start - 1) : end + 1])
            for field in set(FIELD.findall(before[name])) - set(FIELD.findall(after[name])):
                lines.update(line for line in new if field in line)
        before = after
    return {line for line in lines if len(line) > 1}


@pytest.mark.parametrize(
    "index",
    [
        pytest.param(index, id=entry.name, marks=[pytest.mark.quick] if entry.name == QUICK else [])
        for index, (entry, _) in enumerate(ENTRIES)
    ],
)
def test_the_entry_gives_its_findings_and_costs_in_a_sound_report(graded, index):
    entry, _ = ENTRIES[index]
    assert None not in entry.findings.values(), "Record its costs with `grader verify --pin`."
    assert graded(index).complaints == []


@pytest.fixture
def every_result(graded):
    return {entry.name: graded(index) for index, (entry, _) in enumerate(ENTRIES)}


def test_every_case_catches_an_entry(every_result):
    assert {id for result in every_result.values() for id in result.failed_cases} == set(RUBRIC.cases)


def test_no_single_faulty_method_costs_more_than_35_unless_all_else_rests_on_it(every_result):
    dear = set()
    for entry, _ in ENTRIES:
        for cause, cost in every_result[entry.name].costs.items():
            if cause in entry.findings and ASSIGNMENT.name_of(cause) and cost > 35:
                dear.add(cause)
    assert dear <= {"constructor", "setNext"}


def test_nine_in_ten_wrong_answers_show_the_line_that_was_changed(every_result):
    missed = [name for name, result in every_result.items() if result.shows_a_changed_line is False]
    shown = [name for name, result in every_result.items() if result.shows_a_changed_line]
    print(f"Shown in {len(shown)}, and not in {len(missed)}: {missed}")
    assert len(shown) >= 9 * len(missed) and len(shown) > 50
