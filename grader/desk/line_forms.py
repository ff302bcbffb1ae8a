"""Turns the forms on a line of code into edits of the rulings: a comment, and a mend.

A comment is known by its text. Its usual cost is kept in one entry, its price, so that the cost can be changed for
everyone at once. A line where the marker typed another cost keeps that as its own.
"""

from collections import Counter
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.desk.desk import Desk
from grader.desk.edits import Refusal, RulingsEdit
from grader.desk.forms import Form, marks_typed, required, signed, team_in, typed
from grader.intake.layout import Submission
from grader.mark.marks import MarkedTeam
from grader.model.record import Place
from grader.report.standing import Standing
from grader.rulings.lines import EntryKeys
from grader.rulings.ruling import Ruling
from grader.text import number, printable


class UsedComment(NamedTuple):
    text: str
    cost: float
    uses: int
    at_their_own_cost: int


def comments_so_far(standing: Standing) -> list[UsedComment]:
    """The comments that have a price, or were made on lines of code. The commonest come first."""
    costs = {}
    uses: Counter[str] = Counter()
    own_costs: Counter[str] = Counter()
    for ruling in standing.rulings:
        if ruling.comment and ruling.is_a_price:
            costs[ruling.comment] = ruling.cost or 0
            uses.setdefault(ruling.comment, 0)
        elif ruling.comment and ruling.file:
            uses[ruling.comment] += 1
            own_costs[ruling.comment] += ruling.cost is not None
    return [UsedComment(text, costs.get(text, 0), count, own_costs[text]) for text, count in uses.most_common()]


def from_a_comment(form: Form, desk: Desk) -> RulingsEdit:
    """Adds a comment on a line, or rewrites the one that `replaces` names. It costs what was typed beside it."""
    marked = team_in(form, desk.standing)
    text = required(form, "comment", "Write a comment.")
    cost = _cost(form)
    entry = _on_the_line(marked, _place_in(form, marked)) | {"comment": text}
    prices = _prices_of(text, desk.standing)
    price = prices[0].cost if prices else 0
    add: list[EntryKeys] = []
    if cost != price:
        if prices or _uses_of(text, desk.standing):
            entry["cost"] = number(cost)  # for this line alone
        else:
            add.append(_price(text, cost, form))  # its first use sets its price
    add.append(signed(entry, form))
    replaced = typed(form, "replaces").split()
    return RulingsEdit(add, replaced + _prices_left_unused(replaced, text, desk))


def _prices_left_unused(replaced: list[str], new_text: str, desk: Desk) -> list[str]:
    """To reword a comment's last use is to delete it, so its price goes too. Both lists are of ids."""
    unused = []
    for ruling in desk.entries.with_ids(replaced):
        if ruling.comment != new_text:
            unused += prices_deleted_with(ruling, desk.standing)
    return desk.entries.ids_of(unused)


def from_a_price(form: Form, desk: Desk) -> RulingsEdit:
    """Changes a comment's usual cost."""
    text = typed(form, "comment")
    cost = _cost(form)
    prices = _prices_of(text, desk.standing)
    if [price.cost for price in prices] == [cost]:
        return RulingsEdit()
    return RulingsEdit([_price(text, cost, form)], desk.entries.ids_of(prices))


def _price(text: str, cost: float, form: Form) -> EntryKeys:
    return signed({"comment": text, "cost": number(cost)}, form)


def prices_deleted_with(ruling: Ruling, standing: Standing) -> list[Ruling]:
    """When the last use of a comment is deleted, it takes its price along."""
    if ruling.comment and len(_uses_of(ruling.comment, standing)) == 1:
        return _prices_of(ruling.comment, standing)
    return []


def _prices_of(text: str, standing: Standing) -> list[Ruling]:
    return [ruling for ruling in standing.rulings if ruling.comment == text and ruling.is_a_price]


def _uses_of(text: str, standing: Standing) -> list[Ruling]:
    return [ruling for ruling in standing.rulings if ruling.comment == text and not ruling.is_a_price]


def from_a_mend(form: Form, desk: Desk) -> RulingsEdit:
    """Mends one line, and if the marker wishes, the same line in the other parts. The cost is charged once."""
    marked = team_in(form, desk.standing)
    place = _place_in(form, marked)
    submission = marked.team.counted.submission
    assert submission and place.line
    was = submission.line(place.file, place.line) or ""
    mended = printable(form.get("mend", ""))
    if mended == was:
        raise Refusal("This is the line as they wrote it. Change it first.", "mend")
    reason = required(form, "reason", "Give a reason.")
    places = [place]
    if form.get("everywhere"):
        places += _copies_of(place, submission)

    earlier = []
    costs: dict[Place, float] = {}
    for ruling in desk.standing.as_written(marked.rulings):
        mended_place = Place(file=ruling.file or "", line=ruling.line)
        if ruling.mend is not None and mended_place in places:
            earlier.append(ruling)
            # The form shows only this line's cost, so an empty field says nothing of a cost on another copy.
            if ruling.cost and not typed(form, "cost"):
                costs[mended_place] = ruling.cost
    costs[place] = _cost(form)

    add = []
    for each in places:
        entry = _on_the_line(marked, each) | {"was": was, "mend": mended, "reason": reason}
        if costs.get(each):
            entry["cost"] = number(costs[each])
        add.append(signed(entry, form))
    return RulingsEdit(add, desk.entries.ids_of(earlier))


def _copies_of(place: Place, submission: Submission) -> list[Place]:
    """The same line in the other files of that name. A line such as "}" counts only where its neighbours match too."""
    assert place.line
    lines = submission.source[place.file].split("\n")
    copies = []
    for path, text in submission.source.items():
        if path == place.file or PurePosixPath(path).name != PurePosixPath(place.file).name:
            continue
        index = _index_of_copy(lines, place.line - 1, text.split("\n"))
        if index is not None:
            copies.append(Place(file=path, line=index + 1))
    return copies


def _index_of_copy(lines: list[str], index: int, other_lines: list[str]) -> int | None:
    line = lines[index]
    found = [at for at, other in enumerate(other_lines) if other == line]
    if len(found) > 1 or lines.count(line) > 1:
        found = [at for at in found if _around(at, other_lines) == _around(index, lines)]
    if len(found) == 1:
        return found[0]
    return None


def _around(index: int, lines: list[str]) -> list[str]:
    return lines[max(0, index - 2) : index + 3]


def _place_in(form: Form, marked: MarkedTeam) -> Place:
    submission = marked.team.counted.submission
    file = form.get("file", "")
    line = typed(form, "line")
    if submission is None or not line.isdecimal() or submission.line(file, int(line)) is None:
        raise Refusal("Choose a line of their code first.")
    return Place(file=file, line=int(line))


def _on_the_line(marked: MarkedTeam, place: Place) -> dict[str, object]:
    return {"team": marked.team.id, "work": marked.team.counted.work, "file": place.file, "line": place.line}


def _cost(form: Form) -> float:
    """An empty field costs nothing."""
    if not typed(form, "cost"):
        return 0
    return marks_typed(form, "cost")
