"""Makes a team's report as a web page.

The page holds every sentence in both English and French. Two radio buttons choose which is shown, with no script.
"""

from dataclasses import dataclass
from functools import lru_cache, partial
from html import escape

from markupsafe import Markup

from grader.intake.layout import Folder, Submission
from grader.mark.findings import MarkedCase, marks_differ
from grader.mark.marks import MarkedTeam
from grader.message import Message, MessageValue, say
from grader.model.assignment import Assignment
from grader.model.record import MendedLine, Place, Record
from grader.report import listings, replays
from grader.report.card_costs import change
from grader.report.pages import render
from grader.report.story import Story, story_of
from grader.teams.mends import mends_in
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
# Most sentences recur from team to team, so their HTML is remembered.
_html_of_sentences: dict[tuple[Assignment, Lang, str, str], Markup] = {}


@dataclass
class SourceFile:
    """One of the team's files, as it is listed at the end of the report."""

    paths: list[str]
    """A file that is the same in several folders is shown once."""
    text: str
    on_a_card: bool = False
    marked: frozenset[int] = frozenset()
    """The numbers of the lines that are at fault."""
    comments: tuple[listings.Comment, ...] = ()


def team_page(marked: MarkedTeam, lang: Lang, *, has_personal_rulings: bool = False) -> str:
    """`lang` is the language that it opens in."""
    story = story_of(marked)
    files = _graded_files(marked, story)
    file_numbers = {}
    for number, file in enumerate(files, 1):
        for path in file.paths:
            file_numbers[path] = number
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
        mended_by_staff=_mended_by_staff(marked),
        file_numbers=file_numbers,
        not_compiled=_kept_from_compiling(story),
        case_row=partial(_case_row, marked.assignment, lang),
        change=change,
        listings=listings,
        replays=replays,
        staff_links=Markup(_STAFF_LINKS),
    )


def with_staff_links(page: str, marked: MarkedTeam) -> str:
    """Adds links to the class page and the source, for the copy that stays in the TA's folder."""
    return page.replace(_STAFF_LINKS, render("staff_links.html", team=marked.team), 1)


def _in_both_languages(
    assignment: Assignment, shown: Lang, message: Message | str, /, **values: MessageValue
) -> Markup:
    """The templates call this `t`. It takes a message, or an id and its values."""
    if isinstance(message, str):
        key = (assignment, shown, message, repr(values))
    else:
        key = (assignment, shown, message.id, repr(message.values))
    if key not in _html_of_sentences:
        if isinstance(message, str):
            message = say(message, **values)
        _html_of_sentences[key] = _span_for_each_language(assignment, shown, message)
    return _html_of_sentences[key]


def _span_for_each_language(assignment: Assignment, shown: Lang, message: Message) -> Markup:
    texts = {lang: escape(wording(assignment, lang).of(message)) for lang in LANGS}
    if len(set(texts.values())) == 1:  # it reads the same in both
        return Markup(texts[shown])
    spans = []
    for lang, text in texts.items():
        hidden = "" if lang == shown else " hidden"
        spans.append(f'<span lang="{lang}"{hidden}>{text}</span>')
    return Markup("".join(spans))


def _case_row(assignment: Assignment, lang: Lang, marked_case: MarkedCase) -> Markup:
    """One row of the table of every case."""
    outcome = marked_case.outcome
    note = ""
    if marked_case.ruling:
        note = _in_both_languages(assignment, lang, "as-written", text=marked_case.ruling.reason)
    elif outcome.not_charged:
        note = Markup(" ").join(_in_both_languages(assignment, lang, message) for message in outcome.says)
    return _rendered_row(
        assignment,
        lang,
        id=marked_case.case.id,
        title=marked_case.case.title,
        result=_result(marked_case),
        passed=outcome.passed,
        mark=marked_case.mark,
        out_of=marked_case.out_of,
        note=note,
    )


@lru_cache(maxsize=4096, typed=True)
def _rendered_row(assignment: Assignment, lang: Lang, **values: str | float) -> Markup:
    """Most rows recur from team to team. The cache is `typed`, since a str is escaped and an equal Markup is not."""
    return Markup(render("case_row.html", t=partial(_in_both_languages, assignment, lang), **values))


def _notice(marked: MarkedTeam) -> Message | None:
    """Why the mark is not in the gradebook, if it is not."""
    if not marked.withheld:
        return None
    if marked.withheld == "review":
        return say("held-for-review", marks=marked.held)
    return say(_NOTICES[marked.withheld])


def _result(marked_case: MarkedCase) -> str:
    """The id of the word that says how the case went."""
    if marked_case.ruling:
        before_the_ruling = marked_case.out_of - marked_case.lost
        if marks_differ(before_the_ruling, marked_case.mark) or marked_case.outcome.verdict == "review":
            return "result-ruled"
    if marked_case.outcome.not_charged:
        return "result-not-charged"
    if marked_case.charge and marked_case.charge.kind == "knock-on":
        return "result-knock-on"
    return _RESULTS.get(marked_case.outcome.verdict, "result-failed")


def _kept_from_compiling(story: Story) -> set[str]:
    """The ids of the cases that failed only because the code does not compile. They share one row of the table."""
    case_ids = set()
    for card in story.cards:
        if card.examples[0].marked.case.topic != "compile":
            continue
        shown = [example.marked for example in card.examples]
        for marked_case in card.finding.cases:
            if marked_case not in shown and not marked_case.ruling:
                case_ids.add(marked_case.case.id)
    return case_ids


def _commented(marked: MarkedTeam) -> dict[str, Markup]:
    """For each file that the staff commented on, the lines around the comments."""
    submission = marked.team.counted.submission
    if submission is None:
        return {}
    by_file = {}
    for path, text in submission.source.items():
        comments = listings.comments_in(path, marked.rulings)
        if comments:
            by_file[path] = listings.around_comments(path, text, comments)
    return by_file


def _mended_by_staff(marked: MarkedTeam) -> list[MendedLine]:
    submission = marked.team.counted.submission
    lines = []
    for mend in mends_in(marked.rulings):
        assert submission
        typed = submission.line(mend.file, mend.line) or ""
        lines.append(MendedLine(places=[Place(file=mend.file, line=mend.line)], typed=typed, read=mend.text))
    return lines


def _graded_files(marked: MarkedTeam, story: Story) -> list[SourceFile]:
    submission = marked.team.counted.submission
    if submission is None or marked.record is None:
        return []
    if any(flag.kind == "other-work" for flag in marked.flags):  # these are not the files that were graded
        return []
    quoted = _quoted_paths(marked, story)
    files: dict[tuple[str, str], SourceFile] = {}
    for folder in _folders_to_list(submission, marked.record, quoted):
        for name, text in sorted(folder.files.items()):
            path = folder.path_of(name)
            file = files.setdefault((name, text), SourceFile([], text))
            file.paths.append(path)
            file.comments += listings.comments_in(path, marked.rulings)
            file.marked |= _lines_at_fault(path, story)
            if path in quoted:
                file.on_a_card = True
    return list(files.values())


def _quoted_paths(marked: MarkedTeam, story: Story) -> set[str]:
    """The files that a card quotes, or that the staff commented on."""
    paths = {ruling.file for ruling in marked.rulings if ruling.file}
    for card in story.cards:
        paths.update(excerpt.file for excerpt in card.code.excerpts)
    return paths


def _folders_to_list(submission: Submission, record: Record, quoted: set[str]) -> list[Folder]:
    """The folders that were graded, and any other that holds a quoted file."""
    folders = []
    for folder in sorted(submission.folders, key=lambda folder: folder.path):
        is_quoted = any(folder.path_of(name) in quoted for name in folder.files)
        if is_quoted or folder.path in record.served_by.values():
            folders.append(folder)
    return folders


def _lines_at_fault(path: str, story: Story) -> set[int]:
    lines = set()
    for card in story.cards:
        for place in card.code.marked:
            if place.file == path and place.line:
                lines.add(place.line)
    return lines
