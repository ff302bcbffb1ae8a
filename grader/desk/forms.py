"""Turns what a form sent into an edit of the rulings. The rulings' own reader then says what is wrong with it."""

import re
from collections.abc import Mapping

from pydantic import TypeAdapter, ValidationError

from grader.desk.desk import Desk, EntryAt, RulingsEdit
from grader.errors import UserError
from grader.report.offers import work_of
from grader.rulings.lines import EntryKeys
from grader.text import printable

Form = Mapping[str, str]
_TAKE_NO_VALUE = ("forgive", "excused", "confirm", "ignore", "hold")
_ENTRIES = TypeAdapter(list[dict[str, str | list[str] | None]])
_PLACES = TypeAdapter(list[EntryAt])


def _typed(form: Form, name: str) -> str:
    return " ".join(printable(form.get(name, "")).split())


def _value(key: str, text: str) -> object:
    if key in _TAKE_NO_VALUE:
        return text or "true"
    return re.findall(r"[^\s,#\[\]]+", text) if key == "students" else text or None


def from_an_offer(form: Form) -> RulingsEdit:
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
    names = re.findall(r"[^\s,]+", _typed(form, "name"))
    entry: dict[str, object] = {}
    if about := _typed(form, "about"):
        entry[about] = _typed(form, "which") or "?"
    elif _typed(form, "which"):
        raise UserError(f"Say whether '{_typed(form, 'which')}' is a case, a topic or a finding.")
    entry[_typed(form, "ask")] = _value(_typed(form, "ask"), _typed(form, "value"))
    entry["reason"] = _typed(form, "reason")
    if form.get("whom") == "student":
        return RulingsEdit([{"student": name} | entry for name in names])
    return RulingsEdit([{"team": names[0] if len(names) == 1 else names} | entry])


def from_a_comment(form: Form, desk: Desk) -> RulingsEdit:
    """A comment is known by its text. Its cost is kept in one entry, for every line that it is made on."""
    text, cost = _typed(form, "comment"), _typed(form, "cost")
    if not text:
        raise UserError("Write a comment.")
    add: list[EntryKeys] = []
    if "team" in form:
        marked = next((each for each in desk.standing.teams if each.team.id == form["team"]), None)
        if marked is None:
            raise UserError("That team is no longer in the class.")
        where = {"file": form.get("file"), "line": _typed(form, "line")}
        add.append({"team": marked.team.id, **where, "comment": text, "work": work_of(marked)})
    prices = [ruling for ruling in desk.standing.rulings if ruling.is_a_price and ruling.comment == text]
    costs_now = {f"{price.cost or 0:g}" for price in prices} or {"0"}
    if not cost or costs_now == {cost.replace(",", ".")}:
        return RulingsEdit(add)
    return RulingsEdit([*add, {"comment": text, "cost": cost}], desk.places(prices))
