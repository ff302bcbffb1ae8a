"""grader check: the student's self-check. It runs the same cases and code as `grade`."""

from dataclasses import replace
from pathlib import Path

from platformdirs import user_cache_path

from grader.batch.out_folder import write_atomically
from grader.commands.exercises import load_exercise
from grader.commands.grade_alone import grade_alone
from grader.commands.watch import check_on_each_save
from grader.errors import UserError
from grader.intake.own_work import own_work
from grader.mark.marks import Marked
from grader.message import Message, say
from grader.model.rubric import Rubric
from grader.report import terminal
from grader.report.story import Story, story_of
from grader.text import snake_case
from grader.words.lang import Lang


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
    rubric, assignment = exercise.rubric, exercise.assignment
    topics = dict.fromkeys(case.topic for case in rubric.cases.values())
    only = tuple(_topic_or_case(name, rubric) for name in only)
    for name in only:
        if name not in topics and name not in rubric.cases:
            raise UserError(say("no-such-topic", name=name, topics=", ".join(topics)))
    if part and part not in assignment.parts:
        raise UserError(say("no-such-part", part=part))
    if html and html.exists() and html.suffix.lower() not in (".html", ".htm"):
        raise UserError(say("would-overwrite", path=str(html)))
    part = part or own_work(path, assignment)[1]
    shown = {
        id
        for id, case in rubric.cases.items()
        if part in (None, rubric.part_of[id]) and (not only or id in only or case.topic in only)
    }
    if not shown:
        raise UserError(say("no-such-case-in-part", part=part or 1, names=list(only)))

    def check() -> tuple[Marked, Story]:
        # The whole rubric is judged even so, because what a case costs can depend on an earlier part.
        cache = user_cache_path("lightsout-grader", appauthor=False)
        marked = grade_alone(own_work(path, assignment)[0], exercise, seed, insist_on_sandbox=False, keep_in=cache)
        if html:
            from grader.report.team_page import team_page

            write_atomically(html, team_page(marked, lang).encode())
        story = story_of(marked, shown)
        terminal.show(replace(story, notes=_notes(marked, story.notes)), lang)
        return marked, story

    if watch:
        check_on_each_save(path, lambda: check()[1], lang, assignment)
    marked, _ = check()
    return int(any(each.mark < each.out_of for each in marked.cases if each.case.id in shown))


def _topic_or_case(name: str, rubric: Rubric) -> str:
    """A method's name, such as stillPossible, will do for its topic."""
    key = rubric.assignment.key_for(name)
    as_a_topic = snake_case(key).replace("_", "-")
    if as_a_topic in rubric.assignment.topics or as_a_topic in rubric.cases:
        return as_a_topic
    return next((case.topic for case in rubric.cases.values() if case.about == key), as_a_topic)


def _notes(marked: Marked, in_the_report: list[Message]) -> list[Message]:
    """Adds what is still worth a warning before the work is handed in."""
    notes, kinds = list(in_the_report), {flag.kind for flag in marked.flags}
    if submission := marked.team.counted.submission:
        notes += [rival for rival in submission.rivals if rival not in notes]
        if submission.zipped_as is None and "name" in kinds:
            notes.append(say("name-the-zip", prefix=marked.assignment.prefix))
    if "other-assignment" in kinds:
        notes.append(say("another-assignment"))
    return [*notes, say("seed-may-differ")]
