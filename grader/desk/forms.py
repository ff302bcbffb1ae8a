"""Turns what a form sent into an edit of the rulings. The rulings' own reader then says what is wrong with it."""

import re
from collections.abc import Mapping

from pydantic import TypeAdapter, ValidationError

from grader.desk.desk import Desk, EntryAt, RulingsEdit
from grader.errors import UserError
from grader.report.offers import work_of
from grader.rulings.lines import EntryKeys
from grader.rulings.ruling import Ruling
from grader.text import printable

Form = Mapping[str, str]
_TAKE_NO_VALUE = ("forgive", "excused", "confirm", "ignore", "hold")
_ENTRIES = TypeAdapter(list[dict[str, str | list[str] | None]])
_PLACES = TypeAdapter(list[EntryAt])
_STUDENT = re.compile(r"[^\s,#\[\]]+")  # each number in "[#300000001, #300000002]"


def _typed(form: Form, name: str) -> str:
    """What was typed in a field, on one line."""
    return " ".join(printable(form.get(name, "")).split())


def _value(key: str, text: str) -> object:
    """What to write after `key:` in the entry."""
    if key in _TAKE_NO_VALUE:
        return text or "true"
    if key == "students":
        return _STUDENT.findall(text)
    return text or None


def from_an_offer(form: Form) -> RulingsEdit:
    """An offer's form carries its entries ready made. The TA may fill in the reason, and the key that `ask` names."""
    try:
        add = [dict[str, object](entry) for entry in _ENTRIES.validate_json(form.get("add", "[]"))]
        remove = _PLACES.validate_json(form.get("remove", "[]"))
    except ValidationError as error:
        raise UserError("That form is not one of the desk's. Load the page again.") from error
    if add and "ask" in form:
        add[0][form["ask"]] = _value(form["ask"], _typed(form, "value"))
    if add and "reason" in form:
        add[0]["reason"] = _typed(form, "reason")
    return RulingsEdit(list(add), remove)


def from_the_general_form(form: Form) -> RulingsEdit:
    """For the form in which the TA can make any ruling, on any teams or students."""
    about = _typed(form, "about")  # "case", "topic" or "finding"
    which = _typed(form, "which")
    action = _typed(form, "ask")
    entry: dict[str, object] = {}
    if about:
        entry[about] = which or "?"
    elif which:
        raise UserError(f"Say whether '{which}' is a case, a topic or a finding.")
    entry[action] = _value(action, _typed(form, "value"))
    entry["reason"] = _typed(form, "reason")

    names = _typed(form, "name").replace(",", " ").split()
    if form.get("whom") == "student":
        return RulingsEdit([{"student": name} | entry for name in names])
    team = names[0] if len(names) == 1 else names
    return RulingsEdit([{"team": team} | entry])


def from_a_comment(form: Form, desk: Desk) -> RulingsEdit:
    """Adds a comment on a line, changes what a comment costs, or both.

    A comment is known by its text. Its cost is kept in one entry, its price, for every line that it is made on.
    """
    text = _typed(form, "comment")
    cost = _typed(form, "cost")
    if not text:
        raise UserError("Write a comment.")
    add: list[EntryKeys] = []
    if "team" in form:
        add.append(_comment_on_a_line(form, text, desk))
    prices = [ruling for ruling in desk.standing.rulings if ruling.is_a_price and ruling.comment == text]
    if not cost or _already_costs(cost, prices):
        return RulingsEdit(add)
    add.append({"comment": text, "cost": cost})
    return RulingsEdit(add, remove=desk.places(prices))


def _comment_on_a_line(form: Form, text: str, desk: Desk) -> EntryKeys:
    for marked in desk.standing.teams:
        if marked.team.id == form["team"]:
            return {
                "team": marked.team.id,
                "file": form.get("file"),
                "line": _typed(form, "line"),
                "comment": text,
                "work": work_of(marked),
            }
    raise UserError("That team is no longer in the class.")


def _already_costs(typed: str, prices: list[Ruling]) -> bool:
    cost = typed.replace(",", ".")
    if not prices:
        return cost == "0"
    return all(f"{price.cost or 0:g}" == cost for price in prices)
