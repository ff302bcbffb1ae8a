"""A team's report. It holds both languages, and a switch that is only a pair of radio buttons."""

from dataclasses import dataclass, field
from functools import partial

from markupsafe import Markup

from grader.mark.findings import MarkedCase
from grader.mark.marks import Marked
from grader.message import Message, Value, say
from grader.report import listings
from grader.report.cards import change
from grader.report.pages import render
from grader.report.story import Story, story_of
from grader.words.language import LANGS, Lang
from grader.words.wording import worded

_STAFF_LINKS = "<!-- links -->"
_NOTICES = {"no mark": "not-a-zero", "late": "late-not-recorded", "unconfirmed": "not-confirmed"}
_RESULTS = {"passed": "result-passed", "skipped": "result-skipped", "review": "result-review", "error": "result-error"}


@dataclass
class SourceFile:
    paths: list[str]
    """A file that is the same in several folders is shown once."""
    text: str
    on_a_card: bool = False
    marked: set[int] = field(default_factory=set)


def team_page(marked: Marked, lang: Lang) -> str:
    """`lang` is the language that it opens in."""
    story = story_of(marked)
    files = _graded_files(marked, story)
    return render(
        "team.html",
        lang=lang,
        t=partial(_in_both_languages, lang),
        marked=marked,
        story=story,
        notice=_notice(marked),
        files=files,
        file_numbers={path: number for number, file in enumerate(files, 1) for path in file.paths},
        not_compiled=_kept_from_compiling(story),
        result_of=_result,
        change=change,
        listings=listings,
        staff_links=Markup(_STAFF_LINKS),
    )


def with_staff_links(page: str, marked: Marked) -> str:
    """For the copy that stays in the TA's folder."""
    return page.replace(_STAFF_LINKS, render("staff_links.html", team=marked.team), 1)


def _in_both_languages(shown: Lang, message: Message | str, /, **values: Value) -> Markup:
    """Takes a message, or an id and its values."""
    if isinstance(message, str):
        message = say(message, **values)
    texts = {lang: worded(message, lang) for lang in LANGS}
    if len(set(texts.values())) == 1:
        return Markup.escape(texts[shown])
    span = Markup('<span lang="{}"{}>{}</span>')
    return Markup().join(span.format(lang, "" if lang == shown else " hidden", text) for lang, text in texts.items())


def _notice(marked: Marked) -> Message | None:
    if marked.withheld == "review":
        return say("held-for-review", marks=marked.held)
    return say(_NOTICES[marked.withheld]) if marked.withheld else None


def _result(marked: MarkedCase) -> Message:
    if marked.not_charged:
        return say("result-not-charged")
    if marked.charge and marked.charge.kind == "knock-on":
        return say("result-knock-on")
    return say(_RESULTS.get(marked.outcome.verdict, "result-failed"))


def _kept_from_compiling(story: Story) -> set[str]:
    """The cases that are only symptoms of code that does not compile. They share one row of the table."""
    symptoms = set()
    for card in story.cards:
        if card.examples[0].marked.case.topic == "compile":
            shown = [example.marked for example in card.examples]
            symptoms |= {each.case.id for each in card.finding.cases if each not in shown and not each.ruling}
    return symptoms


def _graded_files(marked: Marked, story: Story) -> list[SourceFile]:
    submission, record = marked.team.counted.submission, marked.record
    if submission is None or record is None or any(flag.kind == "other-work" for flag in marked.flags):
        return []
    on_cards = {excerpt.file for card in story.cards for excerpt in card.code.excerpts}
    marks = [place for card in story.cards for place in card.code.marked]
    files: dict[tuple[str, str], SourceFile] = {}
    for folder in sorted(submission.folders, key=lambda folder: folder.path):
        if folder.path in record.served_by.values() or on_cards.intersection(map(folder.path_of, folder.files)):
            for name, text in sorted(folder.files.items()):
                file, path = files.setdefault((name, text), SourceFile([], text)), folder.path_of(name)
                file.paths.append(path)
                file.on_a_card |= path in on_cards
                file.marked |= {place.line for place in marks if place.file == path and place.line}
    return list(files.values())
