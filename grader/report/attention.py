"""Lists what needs a person, under the headings of mark/concerns.py."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from grader.mark import concerns
from grader.mark.concerns import CONCERNS, Concern
from grader.mark.gradebook import Row
from grader.mark.marks import Marked
from grader.model.rubric import BY_HAND
from grader.report import offers
from grader.report.offers import Offer, case_mark, credit_to, ruling_on
from grader.report.standing import Standing, item_id
from grader.rulings.doubts import Doubt
from grader.text import number
from grader.words.wording import wording


@dataclass(frozen=True)
class Item:
    concern: Concern
    who: str
    text: str
    about: Marked | Row | None = None
    """None for the whole class."""
    offers: list[Offer] = field(default_factory=list)
    """The likeliest first."""
    remark: str = ""
    """Shown after the text. It may change without the item being a new one."""

    @property
    def marked(self) -> Marked | None:
        return self.about if isinstance(self.about, Marked) else None

    def lines_to_paste(self, indent: int) -> str:
        """They begin with a line break, since a browser leaves the last one out of what is copied."""
        of_cases = [offer for offer in self.offers if offer.add and "case" in offer.add[0]]
        chosen = [offer for offer in of_cases or self.offers[:1] if not offer.remove]
        return "\n" + "".join(offer.as_lines(indent) for offer in chosen) if chosen else ""


def attention(standing: Standing) -> dict[str, list[Item]]:
    """By heading, without those that a ruling has cleared."""
    items: dict[str, list[Item]] = {concern.heading: [] for concern in CONCERNS}
    for item in _every_item(standing):
        if not _cleared_by(item, standing):
            as_it_is = offers.leave_as_it_is(item.about, item.concern, item.text)
            ways = as_it_is + item.offers if item.concern is concerns.NOT_TRIED else item.offers + as_it_is
            items[item.concern.heading].append(replace(item, offers=ways))
    items[concerns.MISSING.heading].sort(key=lambda item: "named in" not in item.text)
    return {heading: found for heading, found in items.items() if found}


def items_checked(standing: Standing) -> dict[str, list[str]]:
    """For the memory: the items that each `checked` means, where it does not say so itself."""
    unsaid = [ruling for ruling in standing.rulings if ruling.checked and not ruling.item]
    new: dict[str, list[str]] = {ruling.key: [] for ruling in unsaid if ruling.key not in standing.memory.checked}
    for item in _every_item(standing) if new else ():
        for key in set(_cleared_by(item, standing)) & new.keys():
            new[key].append(item_id(item.text))
    return {ruling.key: standing.memory.checked.get(ruling.key, []) for ruling in unsaid} | new


def leave_all(items: list[Item]) -> Offer | None:
    entries = [entry for item in items for offer in item.offers for entry in offer.add if "checked" in entry]
    return Offer(f"Leave all {len(entries)} as they are", entries) if len(entries) > 1 else None


def _cleared_by(item: Item, standing: Standing) -> list[str]:
    rulings = item.about.rulings if item.about else standing.for_all
    return [ruling.key for ruling in standing.that_clear(rulings, item.concern, item.text)]


def _every_item(standing: Standing) -> Iterator[Item]:
    yield from _doubts(standing)
    yield from _of_the_class(standing)
    for marked in standing.teams:
        yield from _of_a_team(marked, standing)
    for row in standing.rows:
        yield from _of_a_student(row, standing)


def _doubts(standing: Standing) -> Iterator[Item]:
    """One ruling may be in doubt for both partners, or for the whole class. It is one item all the same."""
    alike: dict[str, list[tuple[Marked | Row, Doubt]]] = {}
    everyone: list[Marked | Row] = [*standing.teams, *standing.rows]
    for target in everyone:
        for doubt in target.doubts:
            alike.setdefault(str(doubt), []).append((target, doubt))
    for text, found in alike.items():
        target, doubt = found[0]
        who = target.team.id if isinstance(target, Marked) else str(target.student)
        ways = offers.ways_out_of(doubt, standing)
        if len(found) > 2:
            yield Item(concerns.DOUBTFUL_RULINGS, f"{who} and {len(found) - 1} more", text, offers=ways)
        else:
            uploads = _uploads_of(doubt.now.uploads, standing) if doubt.now else ""
            yield Item(concerns.DOUBTFUL_RULINGS, who, text, target, ways, uploads)


def _uploads_of(keys: list[str], standing: Standing) -> str:
    places = []
    for marked in standing.teams:
        places += [standing.whence(upload) for upload in marked.team.uploads if upload.key in keys]
    return f"Uploaded: {'; '.join(places)}." if places else ""


def _of_the_class(standing: Standing) -> Iterator[Item]:
    for concern, problem in standing.imports.problems:
        remark = "Until you settle this, their rows are left out of the files to import." if problem.students else ""
        yield Item(concern, "grades.csv", problem.text, remark=remark)
    for edit in standing.memory.hand_edits:
        if row := standing.row_of.get(edit.student):
            text, remark = (
                f"has “{edit.typed}” in {edit.kept_in}.",
                f"grades.csv has {row.standing} until that is a ruling.",
            )
            offer = ruling_on(row, "Set the mark", "mark", mark=edit.typed or None)
            yield Item(concerns.EDITED, str(row.student), text, row, [offer], remark)


def _of_a_team(marked: Marked, standing: Standing) -> Iterator[Item]:
    id = marked.team.id
    for concern in CONCERNS if marked.flags else ():
        if text := _flagged(marked, concern):
            yield Item(
                concern, id, text, marked, offers.for_a_concern(marked, concern), _remark(marked, concern, standing)
            )
    yield from _holds(marked, id, standing)
    waiting = [each for each in marked.cases if each.open_review] if marked.withheld else []
    if reviews := [each for each in waiting if each.case.check != BY_HAND]:
        text = f"{reviews[0].case.title}: {wording(marked.assignment).what_was_seen(reviews[0].outcome)} "
        text += f"Marks held: {number(sum(each.out_of for each in reviews))}."
        ways = [ruling_on(marked, "Give every held mark", finding="review", forgive="true")]
        yield Item(concerns.TO_REVIEW, id, text, marked, ways + [case_mark(marked, each) for each in reviews])
    if by_hand := [each for each in waiting if each.case.check == BY_HAND]:
        text = ", ".join(each.case.title for each in by_hand)
        yield Item(concerns.BY_HAND, id, text, marked, [case_mark(marked, each) for each in by_hand])


def _flagged(marked: Marked, concern: Concern) -> str:
    """What is to be said under this heading, if anything."""
    flags = [flag for flag in marked.flags if flag.kind in concern.flags]
    if concern.ends_with_a_whole_mark and any(ruling.sets_the_whole_mark for ruling in marked.rulings):
        return ""
    # A leftover placeholder is worth a look only if it may have hidden a partner.
    if {flag.kind for flag in flags} == {"placeholder"} and len(marked.team.students) > 1:
        return ""
    return " ".join(flag.text for flag in flags)


def _remark(marked: Marked, concern: Concern, standing: Standing) -> str:
    if concern is concerns.LATE and marked.withheld == "late" and marked.mark is not None:
        return f"It is left blank, and would have had {number(marked.mark)}."
    if "ignore" in concern.offers:
        return _uploads_of([upload.key for upload in marked.team.uploads], standing)
    return ""


def _holds(target: Marked | Row, who: str, standing: Standing) -> Iterator[Item]:
    """A Marked that was kept may have its rulings at older lines, so they are looked up again."""
    for key in dict.fromkeys(ruling.key for ruling in target.rulings if ruling.hold and not ruling.is_for_all):
        ruling = next(each for each in standing.rulings if each.key == key)
        yield Item(concerns.ON_HOLD, who, ruling.reason, target, [offers.undo(ruling, "Lift the hold")])


def _of_a_student(row: Row, standing: Standing) -> Iterator[Item]:
    yield from _holds(row, str(row.student), standing)
    if row.blank == "missing":
        naming = [marked for marked in standing.teams if row.student.key in marked.team.mentioned]
        text = f"no work, but named in {', '.join(each.team.id for each in naming[:3])}" if naming else "no work"
        ways = [credit_to(marked, [row.student.key]) for marked in naming[:1]]
        ways += [ruling_on(row, "Set the mark", "mark"), ruling_on(row, "Excuse them", excused="true")]
        yield Item(concerns.MISSING, str(row.student), text, row, ways)
