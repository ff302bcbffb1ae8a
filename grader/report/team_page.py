"""A team's report. It holds both languages, and a switch that is only a pair of radio buttons."""

from dataclasses import dataclass
from functools import lru_cache, partial
from html import escape

from markupsafe import Markup

from grader.mark.findings import MarkedCase
from grader.mark.marks import Marked
from grader.message import Message, MessageValue, say
from grader.model.assignment import Assignment
from grader.report import listings
from grader.report.cards import change
from grader.report.pages import render
from grader.report.story import Story, story_of
from grader.words.lang import LANGS, Lang
from grader.words.wording import wording

_STAFF_LINKS = "<!-- links -->"
_NOTICES = {
    "no mark": "not-a-zero",
    "late": "late-not-recorded",
    "unconfirmed": "not-confirmed",
    "held": "not-confirmed",
}
_RESULTS = {"passed": "result-passed", "skipped": "result-skipped", "review": "result-review", "error": "result-error"}
_worded: dict[tuple[Assignment, Lang, str, str], Markup] = {}


@dataclass
class SourceFile:
    paths: list[str]
    """A file that is the same in several folders is shown once."""
    text: str
    on_a_card: bool = False
    marked: frozenset[int] = frozenset()
    comments: tuple[listings.Comment, ...] = ()


def team_page(marked: Marked, lang: Lang, *, has_personal_rulings: bool = False) -> str:
    """`lang` is the language that it opens in."""
    story = story_of(marked)
    files = _graded_files(marked, story)
    return render(
        "team.html",
        assignment=marked.assignment,
        lang=lang,
        t=partial(_in_both_languages, marked.assignment, lang),
        marked=marked,
        story=story,
        notice=_notice(marked),
        has_personal_rulings=has_personal_rulings,
        files=files,
        commented=_commented(marked),
        file_numbers={path: number for number, file in enumerate(files, 1) for path in file.paths},
        not_compiled=_kept_from_compiling(story),
        case_row=partial(_case_row, marked.assignment, lang),
        change=change,
        listings=listings,
        staff_links=Markup(_STAFF_LINKS),
    )


def with_staff_links(page: str, marked: Marked) -> str:
    """For the copy that stays in the TA's folder."""
    return page.replace(_STAFF_LINKS, render("staff_links.html", team=marked.team), 1)


def _in_both_languages(
    assignment: Assignment, shown: Lang, message: Message | str, /, **values: MessageValue
) -> Markup:
    """Takes a message, or an id and its values. Most recur from team to team, so they are remembered."""
    key = (
        (assignment, shown, message, repr(values))
        if isinstance(message, str)
        else (assignment, shown, message.id, repr(message.values))
    )
    if key not in _worded:
        if isinstance(message, str):
            message = say(message, **values)
        texts = {lang: escape(wording(assignment, lang).of(message)) for lang in LANGS}
        spans = [
            f'<span lang="{lang}"{"" if lang == shown else " hidden"}>{text}</span>' for lang, text in texts.items()
        ]
        _worded[key] = Markup(texts[shown] if len(set(texts.values())) == 1 else "".join(spans))
    return _worded[key]


def _case_row(assignment: Assignment, lang: Lang, marked: MarkedCase) -> Markup:
    note = marked.ruling.reason if marked.ruling else ""
    if marked.outcome.not_charged and not marked.ruling:
        note = Markup(" ").join(_in_both_languages(assignment, lang, message) for message in marked.outcome.says)
    case, passed = marked.case, marked.outcome.passed
    return _rendered_row(
        assignment, lang, case.id, case.title, _result(marked), passed, marked.mark, marked.out_of, note
    )


@lru_cache(maxsize=4096, typed=True)
def _rendered_row(
    assignment: Assignment,
    lang: Lang,
    id: str,
    title: str,
    result: str,
    passed: bool,
    mark: float,
    out_of: float,
    note: str,
) -> Markup:
    values = {
        "id": id,
        "title": title,
        "result": result,
        "passed": passed,
        "mark": mark,
        "out_of": out_of,
        "note": note,
    }
    return Markup(render("case_row.html", t=partial(_in_both_languages, assignment, lang), **values))


def _notice(marked: Marked) -> Message | None:
    if marked.withheld == "review":
        return say("held-for-review", marks=marked.held)
    return say(_NOTICES[marked.withheld]) if marked.withheld else None


def _result(marked: MarkedCase) -> str:
    changed = abs(marked.out_of - marked.lost - marked.mark) > 0.005
    if marked.ruling and (changed or marked.outcome.verdict == "review"):
        return "result-ruled"
    if marked.outcome.not_charged:
        return "result-not-charged"
    if marked.charge and marked.charge.kind == "knock-on":
        return "result-knock-on"
    return _RESULTS.get(marked.outcome.verdict, "result-failed")


def _kept_from_compiling(story: Story) -> set[str]:
    """The cases that are only symptoms of code that does not compile. They share one row of the table."""
    symptoms = set()
    for card in story.cards:
        if card.examples[0].marked.case.topic == "compile":
            shown = [example.marked for example in card.examples]
            symptoms |= {each.case.id for each in card.finding.cases if each not in shown and not each.ruling}
    return symptoms


def _commented(marked: Marked) -> dict[str, Markup]:
    source = marked.team.counted.submission.source if marked.team.counted.submission else {}
    by_file = {name: listings.comments_in(name, marked.rulings) for name in source}
    return {name: listings.around_comments(name, source[name], found) for name, found in by_file.items() if found}


def _graded_files(marked: Marked, story: Story) -> list[SourceFile]:
    submission, record = marked.team.counted.submission, marked.record
    if submission is None or record is None or any(flag.kind == "other-work" for flag in marked.flags):
        return []
    on_cards = {excerpt.file for card in story.cards for excerpt in card.code.excerpts}
    on_cards |= {ruling.file for ruling in marked.rulings if ruling.file}
    marks = [place for card in story.cards for place in card.code.marked]
    files: dict[tuple[str, str], SourceFile] = {}
    for folder in sorted(submission.folders, key=lambda folder: folder.path):
        if folder.path in record.served_by.values() or on_cards.intersection(map(folder.path_of, folder.files)):
            for name, text in sorted(folder.files.items()):
                file, path = files.setdefault((name, text), SourceFile([], text)), folder.path_of(name)
                file.paths.append(path)
                file.comments += listings.comments_in(path, marked.rulings)
                file.on_a_card |= path in on_cards
                file.marked |= {place.line for place in marks if place.file == path and place.line}
    return list(files.values())
