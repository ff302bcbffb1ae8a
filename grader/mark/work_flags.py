"""The flags that tell the TA about a team's graded work. concerns.py says which of them hold the mark."""

from grader.intake.layout import Submission
from grader.mark.findings import MarkedCase
from grader.message import say
from grader.model.assignment import Assignment
from grader.model.record import Flag, Record
from grader.model.rubric import Rubric
from grader.teams.other_assignment import signs_of_another_assignment
from grader.teams.team import Team
from grader.text import number
from grader.words.wording import open_flag, worded, wording

_MOST_NOT_TRIED = 1 / 5
"""A share of the marks, bonus aside."""


def layout_and_language_flags(team: Team, record: Record | None, rubric: Rubric) -> list[Flag]:
    """For a part that was graded from an unexpected folder, and for a language that the course does not accept."""
    flags = []
    parts = team.counted.assignment.parts
    if record and team.counted.assignment.has_parts:
        for part, folder in record.served_by.items():
            if part in parts and folder != parts[part].folder:
                sentence = "part-graded-from-the-top" if folder == "." else "part-graded-from"
                flags.append(open_flag("layout", say(sentence, part=part, folder=folder)))
    submission = team.counted.submission
    if submission and submission.language not in rubric.settings.languages:
        flags.append(open_flag("language", say("language-not-accepted", language=submission.language.title())))
    return flags


def compile_flags(cases: list[MarkedCase]) -> list[Flag]:
    """One flag for all the files that do not compile, if there are any."""
    outcomes = [marked.outcome for marked in cases if marked.case.topic == "compile"]
    broken = [outcome for outcome in outcomes if outcome.verdict not in ("passed", "skipped", "review", "error")]
    if not broken:
        return []
    files = dict.fromkeys(outcome.place.file for outcome in broken if outcome.place)
    return [Flag(kind="compile", text=f"This does not compile or load: {', '.join(files) or 'see its report'}.")]


def not_tried_flags(cases: list[MarkedCase], assignment: Assignment, *, is_accepted: bool) -> list[Flag]:
    """One flag for the marks lost in cases that a fault kept from being judged.

    If they are many, the mark waits for a person, unless a ruling has accepted it.
    """
    not_tried = [marked for marked in cases if marked.was_not_tried]
    marks = sum(marked.out_of - marked.mark for marked in not_tried if not marked.ruling)
    if not marks:
        return []
    text = f"{number(marks)} marks were lost because the work behind them could not be tried. Some of it may be right."
    if marks > _MOST_NOT_TRIED * assignment.marks_without_bonus and not is_accepted:
        return [Flag(kind="unproven", text=text)]
    return [Flag(kind="not-judged", text=text)]


def wrong_work_flags(team: Team, record: Record | None) -> list[Flag]:
    """Signs that what was graded is not all of the team's work, or was not written for this assignment."""
    upload = team.counted
    flags = []
    if team.fuller and team.fuller.attempt:
        text = f"An earlier upload has far more code: {team.fuller.attempt.folder}."
        flags.append(Flag(kind="fragment", text=text))
    if upload.submission:
        flags += _wrong_contents_flags(upload.submission)
    if upload.attempt and upload.attempt.is_draft:
        flags.append(Flag(kind="draft", text="It is a draft, which was never handed in."))
    if record:
        for sign in record.of_the_original:
            flags.append(open_flag("original-puzzle", sign, upload.assignment))
    if upload.submission and _may_have_unopened_parts(upload.submission, upload.assignment):
        why = " ".join(map(worded, upload.submission.unopened[:3]))
        flags.append(Flag(kind="unopened", text=f"Parts may be missing. {why} Unpack it by hand, or ask for a zip."))
    elif record and not record.served_by:
        what = "No part" if upload.assignment.has_parts else "Nothing"
        flags.append(Flag(kind="unattempted", text=f"{what} seems to have been attempted. Look at the source."))
    return flags


def _wrong_contents_flags(submission: Submission) -> list[Flag]:
    flags = []
    signs = signs_of_another_assignment(submission)
    if signs:
        flags.append(Flag(kind="other-assignment", text=f"It looks like another assignment: {'; '.join(signs)}."))
    inside = submission.teams_inside
    if inside:
        text = f"It holds {len(inside)} teams' work, such as {' and '.join(inside[:2])}, and only one was graded."
        flags.append(Flag(kind="several-teams", text=f"{text} Unpack it, and give each team a folder of its own."))
    return flags


def _may_have_unopened_parts(submission: Submission, assignment: Assignment) -> bool:
    """Is a part missing, while the upload holds an archive that could not be opened?"""
    if not submission.unopened:
        return False
    parts_found = {folder.part for folder in submission.folders}
    return not parts_found.issuperset(assignment.parts)


def faking_flags(cases: list[MarkedCase], record: Record | None, assignment: Assignment) -> list[Flag]:
    """Signs that the code gives answers without working them out, or tampers with the grader."""
    flags = []
    faked_parts = set()
    for marked in cases:
        if marked.outcome.is_faked and not marked.ruling:
            faked_parts.add(marked.part)
    if faked_parts:
        where = " and ".join(f"part {part}" for part in sorted(faked_parts))
        text = wording(assignment).of(say("faked-work", where=where))
        flags.append(Flag(kind="no-search", text=text))
    if record and record.reaches_for_the_grader:
        places = ", ".join(f"{place.file}:{place.line}" for place in record.reaches_for_the_grader[:3])
        text = f"The code names the grader, or looks into the process that runs it: {places}."
        flags.append(Flag(kind="reaches-for-grader", text=text))
    return flags
