"""What needs a person, and the ways to settle each thing."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.mark.gradebook import Row
from grader.mark.marks import Marked
from grader.model.adjustments import EVERYONE
from grader.model.rubric import BY_HAND
from grader.report.offers import Offer, case_mark, credit_to, leave_as_it_is, ruling_on, ways_out_of
from grader.report.standing import Standing
from grader.text import number
from grader.words.wording import message_of

# In the order of the page. Each has the kinds of flag that it lists, and the word by which `checked` clears it.
_HEADINGS: dict[str, tuple[tuple[str, ...], str]] = {
    "Doubtful rulings": ((), ""),
    "Grade item": ((), "grade-item"),
    "Before you import": ((), "import"),
    "Edited by hand": ((), "edited"),
    "No mark": (("refused", "unreadable", "empty", "no-source", "no-jdk", "newer-java", "grader-error"), "no-mark"),
    "Not regraded": (("kept", "other-work", "outdated"), "not-regraded"),
    "Incomplete?": (("fragment", "unopened", "unattempted", "draft"), ""),
    "Several teams?": (("several-teams",), ""),
    "Another assignment?": (("other-assignment",), ""),
    "The original puzzle?": (("original-puzzle",), ""),
    "Faked work?": (("no-search", "reaches-for-grader"), ""),
    "To review": ((), ""),
    "Does not compile": (("compile",), "compile"),
    "Could not be tried": (("unproven",), "unproven"),
    "Whose work?": (("unmatched", "disagreement", "same-name", "two-teams", "placeholder", "by-name"), "whose"),
    "Missing": ((), "missing"),
    "Late": (("late", "late-upload", "undated"), "late"),
    "Help declared": (("help",), ""),
    "Unusual work": (("language", "copies"), "unusual"),
    "To mark by hand": ((), ""),
}


@dataclass(frozen=True)
class Item:
    who: str
    text: str
    marked: Marked | None = None
    offers: list[Offer] = field(default_factory=list)
    """The likeliest first."""

    def lines_to_paste(self, indent: int) -> str:
        """They begin with a line break, since a browser leaves the last one out of what is copied."""
        of_cases = [offer for offer in self.offers if offer.add and "case" in offer.add[0]]
        chosen = [offer for offer in of_cases or self.offers[:1] if not offer.remove]
        return "\n" + "".join(offer.as_lines(indent) for offer in chosen) if chosen else ""


def attention(standing: Standing) -> dict[str, list[Item]]:
    items: dict[str, list[Item]] = {heading: [] for heading in _HEADINGS}
    for heading, item in (*_of_the_class(standing), *_of_the_teams(standing), *_of_the_students(standing)):
        items[heading].append(item)
    items["Missing"].sort(key=lambda item: "named in" not in item.text)
    return {heading: found for heading, found in items.items() if found}


def leave_all(items: list[Item]) -> Offer | None:
    entries = [entry for item in items for offer in item.offers for entry in offer.add if "checked" in entry]
    return Offer(f"Leave all {len(entries)} as they are", entries) if len(entries) > 1 else None


def _was_checked(target: Marked | Row, heading: str) -> bool:
    return any(ruling.checked == _HEADINGS[heading][1] for ruling in target.rulings)


def _of_the_class(standing: Standing) -> Iterator[tuple[str, Item]]:
    roster = standing.roster
    if roster and roster.item.warning and not any(ruling.checked == "grade-item" for ruling in standing.rulings):
        offer = Offer("It is the right one", [{"team": EVERYONE, "checked": "grade-item"}])
        yield "Grade item", Item(roster.item.name, roster.item.warning, offers=[offer])
    if roster and not any(ruling.checked == "import" for ruling in standing.rulings):
        for warning in standing.import_warnings:
            offer = Offer("Import it as it is", [{"team": EVERYONE, "checked": "import"}])
            yield "Before you import", Item("grades.csv", warning, offers=[offer])
    for edit in standing.memory.hand_edits:
        row = standing.row_of.get(edit.student)
        if row and not _was_checked(row, "Edited by hand"):
            text = f"has “{edit.typed}” in {edit.kept_in}. grades.csv has {row.standing} until that is a ruling."
            offers = [ruling_on(row, "Set the mark", "mark", mark=edit.typed or None), leave_as_it_is(row, "edited")]
            yield "Edited by hand", Item(str(row.student), text, offers=offers)


def _of_the_teams(standing: Standing) -> Iterator[tuple[str, Item]]:
    for marked in standing.teams:
        id = marked.team.id
        for doubt in marked.doubts:
            yield "Doubtful rulings", Item(id, str(doubt), marked, ways_out_of(doubt, standing))
        for heading in _HEADINGS:
            if text := _flagged(marked, heading):
                yield heading, Item(id, text, marked, _ways_to_settle(marked, heading))
        held = [each for each in marked.cases if each.open_review] if marked.withheld else []
        if reviews := [each for each in held if each.case.check != BY_HAND]:
            text = f"{reviews[0].case.title}: {message_of(reviews[0].outcome)} "
            text += f"Marks held: {number(sum(each.out_of for each in reviews))}."
            offers = [ruling_on(marked, "Give every held mark", finding="review", forgive="true")]
            yield "To review", Item(id, text, marked, offers + [case_mark(marked, each) for each in reviews])
        if by_hand := [each for each in held if each.case.check == BY_HAND]:
            text = ", ".join(each.case.title for each in by_hand)
            yield "To mark by hand", Item(id, text, marked, [case_mark(marked, each) for each in by_hand])


def _flagged(marked: Marked, heading: str) -> str:
    """What is to be said under this heading, if anything."""
    flags = [flag for flag in marked.flags if flag.kind in _HEADINGS[heading][0]]
    if not flags or _was_checked(marked, heading):
        return ""
    has_a_whole_mark = any(ruling.sets_the_whole_mark for ruling in marked.rulings)
    if has_a_whole_mark and heading in ("No mark", "Does not compile", "Could not be tried", "Late"):
        return ""
    # A leftover placeholder is worth a look only if it may have hidden a partner.
    if {flag.kind for flag in flags} == {"placeholder"} and len(marked.team.students) > 1:
        return ""
    text = " ".join(flag.text for flag in flags)
    if heading == "Late" and marked.withheld == "late" and marked.mark is not None:
        text += f" It is left blank, and would have had {number(marked.mark)}."
    return text


def _ways_to_settle(marked: Marked, heading: str) -> list[Offer]:
    team, offers = marked.team, []
    whole_mark = ruling_on(marked, "Set the mark", "mark")
    if heading in ("No mark", "Not regraded", "Does not compile"):
        offers = [whole_mark]
    elif heading == "Could not be tried":
        return [ruling_on(marked, "Release the mark as it was graded", checked="unproven"), whole_mark]
    elif heading in ("Incomplete?", "Several teams?", "Another assignment?"):
        offers = [ruling_on(marked, "These files are the ones that count", confirm="true"), whole_mark]
        if team.fuller and team.fuller.attempt:
            offers.insert(0, ruling_on(marked, "Grade the earlier upload", attempt=team.fuller.attempt.folder))
    elif heading in ("The original puzzle?", "Faked work?"):
        offers = [ruling_on(marked, "Release the mark as it was graded", confirm="true"), whole_mark]
    elif heading == "Whose work?":
        offers = [credit_to(marked, []), ruling_on(marked, "Leave this work out", ignore="true")]
    elif heading == "Late" and any(flag.kind in ("late", "late-upload") for flag in marked.flags):
        offers = [ruling_on(marked, "Extend the deadline to", "due", "such as 2019-02-27 23:30")]
    elif heading == "Help declared":
        offers = [ruling_on(marked, "Deduct this percentage", "deduct_percent", "0 if it costs nothing")]
    if word := _HEADINGS[heading][1]:
        offers.append(leave_as_it_is(marked, word))
    return offers


def _of_the_students(standing: Standing) -> Iterator[tuple[str, Item]]:
    for row in standing.rows:
        for doubt in row.doubts:
            yield "Doubtful rulings", Item(str(row.student), str(doubt), offers=ways_out_of(doubt, standing))
        if row.blank != "missing" or _was_checked(row, "Missing"):
            continue
        naming = [marked for marked in standing.teams if row.student.key in marked.team.mentioned]
        text = f"no work, but named in {', '.join(each.team.id for each in naming[:3])}" if naming else "no work"
        offers = [credit_to(marked, [row.student.key]) for marked in naming[:1]]
        offers += [ruling_on(row, "Set the mark", "mark"), ruling_on(row, "Excuse them", excused="true")]
        yield "Missing", Item(str(row.student), text, offers=[*offers, leave_as_it_is(row, "missing")])
