"""Makes the "Needs attention" list: everything that a TA must look at, under the headings of mark/concerns.py."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from grader.mark import concerns
from grader.mark.concerns import CONCERNS, Concern
from grader.mark.findings import MarkedCase
from grader.mark.gradebook import GradebookRow
from grader.mark.marks import MarkedTeam
from grader.model.rubric import BY_HAND
from grader.report import offers
from grader.report.offers import Offer, case_mark, credit_to, ruling_on
from grader.report.standing import Standing, item_id
from grader.rulings.doubts import Doubt
from grader.text import number
from grader.words.wording import wording


@dataclass(frozen=True)
class Item:
    """One entry of the list."""

    concern: Concern
    who: str
    text: str
    about: MarkedTeam | GradebookRow | None = None
    """A team, a student, or None for the whole class."""
    offers: list[Offer] = field(default_factory=list)
    """The ways to settle it, with the likeliest first."""
    remark: str = ""
    """Shown after the text. Unlike the text, it may change without making this a new item."""

    @property
    def marked(self) -> MarkedTeam | None:
        return self.about if isinstance(self.about, MarkedTeam) else None

    @property
    def is_marked_by_hand(self) -> bool:
        """At the desk, that is done beside the team's code, and not in the list."""
        return self.concern is concerns.BY_HAND

    def lines_to_paste(self, indent: int) -> str:
        """Lines for adjustments.yaml: the offers that mark one case each, or else the likeliest offer."""
        if not self.offers:
            return ""
        chosen = [offer for offer in self.offers if offer.is_about_one_case]
        if not chosen:
            chosen = [self.offers[0]]
        can_be_pasted = [offer for offer in chosen if not offer.remove]
        if not can_be_pasted:
            return ""
        # A line break comes first, since a browser leaves the last one out of what is copied.
        return "\n" + "".join(offer.as_lines(indent) for offer in can_be_pasted)


class _Doubted(NamedTuple):
    """A team or a student, and a doubt about one of their rulings."""

    target: MarkedTeam | GradebookRow
    doubt: Doubt


def attention(standing: Standing) -> dict[str, list[Item]]:
    """The items under each heading, without those that a ruling has cleared."""
    by_heading: dict[str, list[Item]] = {concern.heading: [] for concern in CONCERNS}
    for item in _every_item(standing):
        if not _cleared_by(item, standing):
            by_heading[item.concern.heading].append(_with_the_offer_to_leave_it(item))
    # Missing students whom some team names come first.
    by_heading[concerns.MISSING.heading].sort(key=lambda item: "named in" not in item.text)
    return {heading: items for heading, items in by_heading.items() if items}


def _with_the_offer_to_leave_it(item: Item) -> Item:
    leave_it = offers.leave_as_it_is(item.about, item.concern, item.text)
    if leave_it is None:
        return item
    if item.concern is concerns.NOT_TRIED:
        return replace(item, offers=[leave_it, *item.offers])
    return replace(item, offers=[*item.offers, leave_it])


def items_checked(standing: Standing) -> dict[str, list[str]]:
    """For each `checked` ruling that names no item, the ids of the items that it clears.

    Those are the items that were there when the ruling was first seen, so the memory has to keep them.
    """
    remembered = standing.memory.checked
    items_of: dict[str, list[str]] = {}
    for ruling in standing.rulings:
        if ruling.checked and not ruling.item:
            items_of[ruling.key] = remembered.get(ruling.key, [])
    new_keys = items_of.keys() - remembered.keys()
    if new_keys:
        for item in _every_item(standing):
            for key in new_keys.intersection(_cleared_by(item, standing)):
                items_of[key].append(item_id(item.text))
    return items_of


def leave_all(items: list[Item]) -> Offer | None:
    """One offer to leave all these items as they are, if at least two can be."""
    entries = []
    for item in items:
        for offer in item.offers:
            entries += [entry for entry in offer.add if "checked" in entry]
    if len(entries) < 2:
        return None
    return Offer(f"Leave all {len(entries)} as they are", entries)


def _cleared_by(item: Item, standing: Standing) -> list[str]:
    """The keys of the rulings that clear this item."""
    rulings = item.about.rulings if item.about else standing.for_all
    return [ruling.key for ruling in standing.that_clear(rulings, item.concern, item.text)]


def _every_item(standing: Standing) -> Iterator[Item]:
    yield from _doubtful_rulings(standing)
    yield from _import_problems(standing)
    yield from _hand_edits(standing)
    for marked in standing.teams:
        yield from _flags(marked, standing)
        yield from _holds(marked, marked.team.id, standing)
        yield from _cases_to_mark(marked)
    for row in standing.rows:
        yield from _holds(row, str(row.student), standing)
        if row.blank == "missing":
            yield _missing_student(row, standing)


def _doubtful_rulings(standing: Standing) -> Iterator[Item]:
    """One ruling may be in doubt for both partners, or for the whole class. It is listed only once."""
    by_text: dict[str, list[_Doubted]] = {}
    everyone: list[MarkedTeam | GradebookRow] = [*standing.teams, *standing.rows]
    for target in everyone:
        for doubt in target.doubts:
            by_text.setdefault(str(doubt), []).append(_Doubted(target, doubt))
    for text, doubted in by_text.items():
        target, doubt = doubted[0]
        who = target.team.id if isinstance(target, MarkedTeam) else str(target.student)
        ways = offers.ways_out_of(doubt, standing)
        if len(doubted) > 2:
            yield Item(concerns.DOUBTFUL_RULINGS, f"{who} and {len(doubted) - 1} more", text, offers=ways)
        else:
            remark = _where_uploaded(doubt.now.uploads, standing) if doubt.now else ""
            yield Item(concerns.DOUBTFUL_RULINGS, who, text, target, ways, remark)


def _where_uploaded(upload_keys: list[str], standing: Standing) -> str:
    places = []
    for marked in standing.teams:
        places += [standing.whence(upload) for upload in marked.team.uploads if upload.key in upload_keys]
    if not places:
        return ""
    return f"Uploaded: {'; '.join(places)}."


def _import_problems(standing: Standing) -> Iterator[Item]:
    for concern, problem in standing.imports.problems:
        remark = ""
        if problem.students:
            remark = "Until you settle this, their rows are left out of the files to import."
        yield Item(concern, "grades.csv", problem.text, remark=remark)


def _hand_edits(standing: Standing) -> Iterator[Item]:
    """Marks that somebody typed straight into a gradebook file."""
    for edit in standing.memory.hand_edits:
        row = standing.row_of.get(edit.student)
        if row is None:
            continue
        text = f"has “{edit.typed}” in {edit.kept_in}."
        remark = f"grades.csv has {row.standing} until that is a ruling."
        offer = ruling_on(row, "Set the mark", "mark", mark=edit.typed or None)
        yield Item(concerns.EDITED, str(row.student), text, row, [offer], remark)


def _flags(marked: MarkedTeam, standing: Standing) -> Iterator[Item]:
    if not marked.flags:
        return
    for concern in CONCERNS:
        text = _text_of_flags(marked, concern)
        if text:
            ways = offers.for_a_concern(marked, concern)
            yield Item(concern, marked.team.id, text, marked, ways, _remark(marked, concern, standing))


def _text_of_flags(marked: MarkedTeam, concern: Concern) -> str:
    """What the team's flags say under this heading. It is empty if there is nothing to look at."""
    has_a_whole_mark = any(ruling.sets_the_whole_mark for ruling in marked.rulings)
    if concern.ends_with_a_whole_mark and has_a_whole_mark:
        return ""
    flags = [flag for flag in marked.flags if flag.kind in concern.flags]
    kinds = {flag.kind for flag in flags}
    # A leftover placeholder is worth a look only if it may have hidden a partner.
    if kinds == {"placeholder"} and len(marked.team.students) > 1:
        return ""
    return " ".join(flag.text for flag in flags)


def _remark(marked: MarkedTeam, concern: Concern, standing: Standing) -> str:
    if concern is concerns.LATE and marked.withheld == "late" and marked.mark is not None:
        more = f", with up to {number(marked.held)} more that a person gives" if marked.held else ""
        return f"It is left blank, and would have had {number(marked.mark)}{more}."
    if "ignore" in concern.offers:
        return _where_uploaded([upload.key for upload in marked.team.uploads], standing)
    return ""


def _holds(target: MarkedTeam | GradebookRow, who: str, standing: Standing) -> Iterator[Item]:
    holds = [ruling for ruling in target.rulings if ruling.hold and not ruling.is_for_all]
    if not holds:
        return
    for hold in standing.as_written(holds):
        if hold.similar:
            text = f"Referred, for the likeness of {' and '.join(hold.similar)}. {hold.why}"
        else:
            text = hold.why
        yield Item(concerns.ON_HOLD, who, text, target, [offers.undo(hold, "Lift the hold")])


def _cases_to_mark(marked: MarkedTeam) -> Iterator[Item]:
    """The cases that wait for a person: those that the grader could not decide, and those always marked by hand."""
    if not marked.withheld:
        return
    waiting = [marked_case for marked_case in marked.cases if marked_case.open_review]
    undecided = [marked_case for marked_case in waiting if marked_case.case.check != BY_HAND]
    if undecided:
        yield _to_review(marked, undecided)
    by_hand = [marked_case for marked_case in marked.by_hand if marked_case.open_review]
    if by_hand and marked.record:  # work that could not be graded needs a whole mark instead
        titles = ", ".join(marked_case.case.title for marked_case in by_hand)
        ways = [case_mark(marked, marked_case) for marked_case in by_hand]
        yield Item(concerns.BY_HAND, marked.team.id, titles, marked, ways)


def _to_review(marked: MarkedTeam, cases: list[MarkedCase]) -> Item:
    first = cases[0]
    seen = wording(marked.assignment).what_was_seen(first.outcome)
    held = sum(marked_case.out_of for marked_case in cases)
    text = f"{first.case.title}: {seen} Marks held: {number(held)}."
    ways = [ruling_on(marked, "Give every held mark", finding="review", forgive="true")]
    ways += [case_mark(marked, marked_case) for marked_case in cases]
    return Item(concerns.TO_REVIEW, marked.team.id, text, marked, ways)


def _missing_student(row: GradebookRow, standing: Standing) -> Item:
    text = "no work"
    ways = [ruling_on(row, "Set the mark", "mark"), ruling_on(row, "Excuse them", excused="true")]
    named_in = [marked for marked in standing.teams if row.student.key in marked.team.mentioned]
    if named_in:
        team_ids = ", ".join(marked.team.id for marked in named_in[:3])
        text = f"no work, but named in {team_ids}"
    for marked in named_in[:3]:
        if len(marked.team.students) < marked.assignment.team_size:
            ways.insert(0, credit_to(marked, [row.student.key]))
        else:  # they could only take a member's place, which is less likely
            ways.append(credit_to(marked, [row.student.key]))
    return Item(concerns.MISSING, str(row.student), text, row, ways)
