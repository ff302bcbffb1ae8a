"""grader check: the student's self-check. It runs the same cases and code as `grade`."""

import json
from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from grader.batch.out_folder import write_atomically
from grader.commands.exercises import load_exercise
from grader.commands.grade_alone import grade_alone
from grader.commands.watch import Checked, check_on_each_save
from grader.errors import UserError
from grader.intake.own_work import own_work
from grader.languages.source_facts import PYTHONS_OWN_NAMES, comparable_name
from grader.mark.findings import MarkedCase
from grader.mark.marks import MarkedTeam
from grader.message import Message, say
from grader.model.assignment import Assignment
from grader.model.rubric import BY_HAND, Rubric
from grader.report import terminal
from grader.report.checklist import MOST_LINES, checklist
from grader.report.junit import junit_xml
from grader.report.progress import progress_of
from grader.report.story import Story, story_of
from grader.report.tables import submission_json
from grader.text import snake_case
from grader.words.lang import Lang
from grader.words.wording import wording


def run(
    path: Path,
    part: int | None,
    only: tuple[str, ...],
    every_card: bool,
    so_far: bool,
    as_json: bool,
    html: Path | None,
    junit: Path | None,
    cases: Path | None,
    seed: int,
    slow: bool,
    lang: Lang,
    watch: bool,
) -> int:
    exercise = load_exercise(cases, slow=slow)
    rubric = exercise.rubric
    assignment = exercise.assignment
    only = tuple(wanted for name in only for wanted in _topics_or_case(name, rubric))
    _refuse_unknown_names(only, rubric)
    if part and part not in assignment.parts:
        raise UserError(say("no-such-part", part=part))
    _refuse_to_overwrite(html, ".html", ".htm")
    _refuse_to_overwrite(junit, ".xml")
    if as_json and watch:
        raise UserError(say("json-or-watch"))
    if not part:
        _, part = own_work(path, assignment)
    shown = _cases_to_show(rubric, part, only)
    screen = terminal.Screen(wording(assignment, lang))

    def check() -> Checked:
        # The whole rubric is judged, whatever is shown, because what a case costs can depend on an earlier part.
        cache = user_cache_path("lightsout-grader", appauthor=False)
        work, _ = own_work(path, assignment)
        marked = grade_alone(work, exercise, seed, insist_on_sandbox=False, keep_in=cache)
        story = story_of(marked, shown)
        story = replace(story, notes=_notes(marked, story))
        if html:
            from grader.report.team_page import team_page

            write_atomically(html, team_page(marked, lang).encode())
        if junit:
            write_atomically(junit, junit_xml(story, _among(shown, marked), lang))
        return Checked(marked, story, progress_of(marked, story))

    def show(checked: Checked, most_lines: int = MOST_LINES) -> None:
        if every_card or only:
            screen.show(screen.writer.story(checked.story))
        else:
            screen.show(checklist(screen.writer, checked.story, checked.progress, most_lines))

    if watch:
        check_on_each_save(path, check, show, screen, assignment)
    checked = check()
    if as_json:
        print(_as_json(checked.marked))
    else:
        show(checked)
    if so_far:
        return int(bool(checked.progress.faults))
    return int(any(case.mark < case.out_of for case in _among(shown, checked.marked)))


def _among(shown: set[str], marked: MarkedTeam) -> list[MarkedCase]:
    return [marked_case for marked_case in marked.cases if marked_case.case.id in shown]


def _as_json(marked: MarkedTeam) -> str:
    """Its entry of results.json, in ASCII so that any terminal can take it. There is no report to point to."""
    submission = marked.team.counted.submission
    entry = json.loads(submission_json(marked, submission.digest if submission else None))
    return json.dumps(entry | {"report": None})


def _refuse_unknown_names(names: tuple[str, ...], rubric: Rubric) -> None:
    topics = dict.fromkeys(case.topic for case in rubric.cases.values())
    for name in names:
        if name not in topics and name not in rubric.cases:
            raise UserError(say("no-such-topic", name=name, topics=", ".join(topics)))


def _refuse_to_overwrite(path: Path | None, *suffixes: str) -> None:
    """A slip such as `--html Solution.java` must not cost the student their work."""
    if path and path.exists() and path.suffix.lower() not in suffixes:
        raise UserError(say("would-overwrite", path=str(path), suffix=suffixes[0]))


def _cases_to_show(rubric: Rubric, part: int | None, only: tuple[str, ...]) -> set[str]:
    """The ids of the cases that --part and --only ask for. Raises UserError if there are none."""
    shown = set()
    for id, case in rubric.cases.items():
        if part not in (None, rubric.part_of[id]):
            continue
        if not only or id in only or case.topic in only:
            shown.add(id)
    if not shown:
        raise UserError(say("no-such-case-in-part", part=part or 1, names=list(only)))
    return shown


def _topics_or_case(name: str, rubric: Rubric) -> list[str]:
    """The name of a method or a class stands for the topics that judge it."""
    assignment = rubric.assignment
    if name in assignment.topics or name in rubric.cases:
        return [name]
    topics: list[str] = []
    for key in _methods_named(name, assignment):
        subjects = assignment.keys_that_judge(key)
        topics += [case.topic for case in rubric.cases.values() if case.about in subjects]
    as_a_topic = snake_case(assignment.key_for(name)).replace("_", "-")
    return list(dict.fromkeys(topics)) or [as_a_topic]


def _methods_named(name: str, assignment: Assignment) -> list[str]:
    """In any form that a card has, such as is_ready, Book.equals, __eq__ or add(int)."""
    wanted = comparable_name(name.replace(" ", ""))
    if name.startswith("__"):
        wanted = comparable_name(PYTHONS_OWN_NAMES.get(wanted, wanted))
    keys = []
    for key, member in assignment.members.items():
        spellings = [key, member.name, member.owner, f"{member.owner}.{member.name}", assignment.full_name_of(key)]
        if wanted in [comparable_name(spelling.replace(" ", "")) for spelling in spellings]:
            keys.append(key)
    return keys


def _notes(marked: MarkedTeam, story: Story) -> list[Message]:
    """Adds what is still worth a warning before the work is handed in."""
    notes = list(story.notes)
    kinds = {flag.kind for flag in marked.flags}
    submission = marked.team.counted.submission
    if submission:
        notes += [rival for rival in submission.rivals if rival not in notes]
        if submission.zipped_as is None and "name" in kinds:
            notes.append(say("name-the-zip", prefix=marked.assignment.prefix))
    if "other-assignment" in kinds:
        notes.append(say("another-assignment"))
    return [*notes, *_left_to_a_person(marked), say("seed-may-differ")]


def _left_to_a_person(marked: MarkedTeam) -> list[Message]:
    notes = []
    held = 0.0
    for marked_case in marked.cases:
        if marked_case.case.check == BY_HAND:
            notes.append(say("left-to-a-person", title=marked_case.case.title, marks=marked_case.out_of))
        elif marked_case.open_review:
            held += marked_case.out_of
    if held:
        notes.append(say("held-for-a-person", marks=held))
    return notes
