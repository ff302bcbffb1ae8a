"""Holds every entry of the catalogue to its findings, and most to their costs, and reads its report."""

import difflib
import re
from dataclasses import replace
from functools import cache

import pytest
from card_claims import false_claims
from helpers import (
    ASSIGNMENT,
    REFERENCE,
    default_sandbox,
    game_with,
    load_rubric,
    marked_work,
    small_boards,
    visible,
    with_cheaper_boards,
)

from grader.judge.runner import Job, grade
from grader.mark.catalogue import edited, read_catalogue, read_files
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases
from grader.model.symptom import Symptom
from grader.report.story import story_of
from grader.report.team_page import team_page

RUBRIC = load_rubric()
ENTRIES = read_catalogue(REFERENCE, ASSIGNMENT)
FIELD = re.compile(r"private \w+ (\w+);")
QUICK = ("the Java reference", "equals throws on null")
PART_ONE = replace(RUBRIC, cases={id: case for id, case in small_boards().cases.items() if RUBRIC.part_of[id] == 1})
NO_WRONG_ANSWER = (Symptom.TOO_MUCH_WORK, Symptom.SKIPS_A_CALL)
CHANGED_LINE_IS_SHOWN = {}
"""For each entry that has been graded. None where its first card is about no wrong answer."""


def boards_for(entry):
    written_afresh = entry.is_right and (not entry.edits or entry.base.startswith("variants"))
    if written_afresh:
        return RUBRIC
    dear = any(cost > 3.5 for cause, cost in entry.findings.items() if cause != "equals")
    return with_cheaper_boards() if dear or entry.findings.keys() & {"stillPossible", "finish"} else small_boards()


def cases_that_matter(entry):
    """Those of the parts that it edits, and the large boards only if it is about the search."""
    folders = {edit.file[:3] for edit in entry.edits}
    rubric = boards_for(entry)
    if not entry.findings or not folders <= {"01/", "02/", "03/"} or any(edit.copy_to for edit in entry.edits):
        return rubric
    parts = {int(folder[1]) for folder in folders} or {1}
    kept = {id: case for id, case in rubric.cases.items() if RUBRIC.part_of[id] in parts or case.topic == "compile"}
    return replace(rubric, cases=kept)


def part_one_will_do(index, entry):
    """Four in five of the faults that lie in part 1, and were copied into the others, are tried there alone."""
    in_every_part = entry.edits and not any(edit.file.startswith("0") or edit.remove for edit in entry.edits)
    of_part_one = entry.findings and entry.findings.keys().isdisjoint(["stillPossible", "finish"])
    return bool(in_every_part and of_part_one and index % 5)


def graded_on(rubric, entry, work):
    """The cases that were run, and what is wrong with its findings or its report."""
    record = grade(Job(work, game_with(rubric), 0, default_sandbox()))
    cases = [each for each in mark_cases(record, None, RUBRIC) if each.case.id in record.outcomes]
    findings = findings_in(cases, record.places, ASSIGNMENT)
    complaints = entry.complaints(ASSIGNMENT, cases, findings, priced=rubric is not PART_ONE)
    marked = marked_work(work, record, rubric)
    CHANGED_LINE_IS_SHOWN[entry.name] = shows_a_changed_line(entry, marked)
    return cases, complaints or faults_of_the_report(entry, marked)


@cache
def graded(index):
    """The cases that it fails, and the complaints. If the cases that seem to matter will not do, all are run."""
    entry, work = ENTRIES[index]
    rubric = with_cheaper_boards() if entry.most else cases_that_matter(entry)
    cases, complaints = graded_on(PART_ONE if part_one_will_do(index, entry) else rubric, entry, work)
    if complaints:
        cases, complaints = graded_on(RUBRIC, entry, work)
    return {each.case.id for each in cases if each.outcome.verdict not in ("passed", "skipped")}, complaints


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
        pytest.param(index, id=entry.name, marks=[pytest.mark.quick] if entry.name in QUICK else [])
        for index, (entry, _) in enumerate(ENTRIES)
    ],
)
def test_the_entry_gives_its_findings_in_a_sound_report(index):
    assert graded(index)[1] == []


def test_every_case_catches_an_entry():
    assert {id for index in range(len(ENTRIES)) for id in graded(index)[0]} == set(RUBRIC.cases)


def test_nine_in_ten_wrong_answers_show_the_line_that_was_changed():
    for index in range(len(ENTRIES)):
        graded(index)
    missed = [name for name, is_shown in CHANGED_LINE_IS_SHOWN.items() if is_shown is False]
    shown = [name for name, is_shown in CHANGED_LINE_IS_SHOWN.items() if is_shown]
    print(f"Shown in {len(shown)}, and not in {len(missed)}: {missed}")
    assert len(shown) >= 9 * len(missed) and len(shown) > 50
