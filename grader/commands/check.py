"""grader check: the student's self-check. It runs the same cases and code as `grade`."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from grader.batch.out_folder import write_atomically
from grader.commands.exercises import load_exercise
from grader.commands.grade_alone import grade_alone
from grader.commands.watch import check_on_each_save
from grader.errors import UserError
from grader.intake.own_work import own_work
from grader.mark.marks import MarkedTeam
from grader.message import Message, say
from grader.model.rubric import Rubric
from grader.report import terminal
from grader.report.story import Story, story_of
from grader.text import snake_case
from grader.words.lang import Lang


class _Checked(NamedTuple):
    marked: MarkedTeam
    story: Story


def run(
    path: Path,
    part: int | None,
    only: tuple[str, ...],
    html: Path | None,
    cases: Path | None,
    seed: int,
    slow: bool,
    lang: Lang,
    watch: bool,
) -> int:
    exercise = load_exercise(cases, slow=slow)
    rubric = exercise.rubric
    assignment = exercise.assignment
    only = tuple(_topic_or_case(name, rubric) for name in only)
    _refuse_unknown_names(only, rubric)
    if part and part not in assignment.parts:
        raise UserError(say("no-such-part", part=part))
    if html and _is_another_kind_of_file(html):
        raise UserError(say("would-overwrite", path=str(html)))
    if not part:
        _, part = own_work(path, assignment)
    shown = _cases_to_show(rubric, part, only)

    def check() -> _Checked:
        # The whole rubric is judged, whatever is shown, because what a case costs can depend on an earlier part.
        cache = user_cache_path("lightsout-grader", appauthor=False)
        work, _ = own_work(path, assignment)
        marked = grade_alone(work, exercise, seed, insist_on_sandbox=False, keep_in=cache)
        if html:
            from grader.report.team_page import team_page

            write_atomically(html, team_page(marked, lang).encode())
        story = story_of(marked, shown)
        terminal.show(replace(story, notes=_notes(marked, story.notes)), lang)
        return _Checked(marked, story)

    if watch:
        check_on_each_save(path, lambda: check().story, lang, assignment)
    for result in check().marked.cases:
        if result.case.id in shown and result.mark < result.out_of:
            return 1
    return 0


def _refuse_unknown_names(names: tuple[str, ...], rubric: Rubric) -> None:
    topics = dict.fromkeys(case.topic for case in rubric.cases.values())
    for name in names:
        if name not in topics and name not in rubric.cases:
            raise UserError(say("no-such-topic", name=name, topics=", ".join(topics)))


def _is_another_kind_of_file(html: Path) -> bool:
    return html.exists() and html.suffix.lower() not in (".html", ".htm")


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


def _topic_or_case(name: str, rubric: Rubric) -> str:
    """A method's name, such as stillPossible, will do for its topic."""
    key = rubric.assignment.key_for(name)
    as_a_topic = snake_case(key).replace("_", "-")
    if as_a_topic in rubric.assignment.topics or as_a_topic in rubric.cases:
        return as_a_topic
    for case in rubric.cases.values():
        if case.about == key:
            return case.topic
    return as_a_topic


def _notes(marked: MarkedTeam, in_the_report: list[Message]) -> list[Message]:
    """Adds what is still worth a warning before the work is handed in."""
    notes = list(in_the_report)
    kinds = {flag.kind for flag in marked.flags}
    submission = marked.team.counted.submission
    if submission:
        notes += [rival for rival in submission.rivals if rival not in notes]
        if submission.zipped_as is None and "name" in kinds:
            notes.append(say("name-the-zip", prefix=marked.assignment.prefix))
    if "other-assignment" in kinds:
        notes.append(say("another-assignment"))
    return [*notes, say("seed-may-differ")]
