"""Turns what a form sent into an edit of the rulings, for the offers and for the form that makes any ruling."""

import re
from collections.abc import Mapping

from pydantic import TypeAdapter, ValidationError

from grader.desk.desk import Desk
from grader.desk.earlier_marks import earlier_marks_on, earlier_whole_marks
from grader.desk.edits import Refusal, RulingsEdit
from grader.desk.people import students_named, teams_named
from grader.mark.marks import MarkedTeam
from grader.report.standing import Standing
from grader.rulings.lines import EntryKeys
from grader.rulings.ruling import EVERYONE, ONLY_WORDS
from grader.text import printable

Form = Mapping[str, str]
WHAT_TO_DO = {
    "mark": "Set the mark to",
    "forgive": "Give back what it lost",
    "add_marks": "Add marks",
    "deduct_marks": "Deduct marks",
    "deduct_percent": "Deduct a percentage",
    "excused": "Excuse the student",
    "due": "Extend the deadline to",
    "students": "Credit the work to",
    "attempt": "Grade the upload in the folder",
    "confirm": "Release the mark as it was graded",
    "ignore": "Leave this work out",
    "hold": "Hold the mark and the report",
    "comment": "Comment, for the students",
    "note": "Note, for staff",
}
"""What the form for any ruling can do, by the key that it writes."""
_TAKE_NO_VALUE = ("forgive", "excused", "confirm", "ignore", "hold")
_ENTRIES = TypeAdapter(list[dict[str, str | list[str] | dict[str, str] | None]])
_IDS = TypeAdapter(list[str])
_MARKS = re.compile(r"\d{1,4}([.,]\d*)?|[.,]\d+")  # 2, 2.5, 2,5 or .5
_TYPED_NUMBER = re.compile(r"[^\s,#\[\]]+")  # each number in "[#300000001, #300000002]"


def typed(form: Form, name: str) -> str:
    """What was typed in a field, on one line."""
    return " ".join(printable(form.get(name, "")).split())


def required(form: Form, name: str, advice: str) -> str:
    text = typed(form, name)
    if not text:
        raise Refusal(advice, name)
    return text


def marks_typed(form: Form, name: str) -> float:
    text = typed(form, name)
    if not _MARKS.fullmatch(text):
        raise Refusal(f"“{text}” is not a number of marks. Type one such as 0.5, with no sign.", name)
    return round(float(text.replace(",", ".")), 2)


def signed(entry: EntryKeys, form: Form) -> EntryKeys:
    """Adds the marker's name. If they have given none, the preview asks for it before anything is saved."""
    if not typed(form, "by"):
        return entry
    return {**entry, "by": typed(form, "by")}


def team_in(form: Form, standing: Standing) -> MarkedTeam:
    """The team whose page the form was on, provided that its work is still what that page showed."""
    marked = standing.team_of.get(form.get("team", ""))
    if marked is None:
        raise Refusal("A ruling has just left this work out, so nothing was saved.")
    if form.get("work") != marked.team.counted.work:
        raise Refusal("Another upload now counts for them, so nothing was saved. Load the page again to see it.")
    return marked


def from_an_offer(form: Form, desk: Desk) -> RulingsEdit:
    """An offer's form carries its entries ready made. The TA may fill in the reason, and the key that `ask` names."""
    try:
        add = [dict[str, object](entry) for entry in _ENTRIES.validate_json(form.get("add", "[]"))]
        remove = _IDS.validate_json(form.get("remove", "[]"))
    except ValidationError as error:
        raise Refusal("That form is not one of the desk's. Load the page again.") from error
    if remove:
        # An undo, or an offer to keep a ruling. That adds a copy of what it removes, which keeps its author.
        return RulingsEdit(list(add), remove)
    if add and "ask" in form:
        add[0][form["ask"]] = _value(form["ask"], form, desk.standing)
    for entry in add:
        if "reason" in entry and "reason" in form:
            entry["reason"] = required(form, "reason", "Give a reason.")
    return RulingsEdit([signed(entry, form) for entry in add])


def from_the_general_form(form: Form, desk: Desk) -> RulingsEdit:
    """For the form in which the TA can make any ruling, on any teams or students."""
    standing = desk.standing
    action = form.get("ask", "")
    if action not in WHAT_TO_DO:
        raise Refusal("Choose what to do.", "ask")
    is_for_students = form.get("whom", "").startswith("student")
    entry = _about(form, action, is_for_students=is_for_students)
    entry[action] = _value(action, form, standing)
    if action not in ONLY_WORDS or typed(form, "reason"):
        entry["reason"] = required(form, "reason", "Give a reason.")

    # On a team's own page, `whom` is such as "student 300000001". On the class page, the names are typed.
    names = form.get("whom", "").partition(" ")[2] or required(form, "name", "Say whom it is for.")
    if is_for_students:
        students = students_named(names, standing, "name")
        replaced = []
        for key in students:
            if action == "mark" and key in standing.row_of:
                replaced += earlier_whole_marks(standing.row_of[key], desk)
        add = [signed({"student": key} | entry, form) for key in students]
        return RulingsEdit(add, desk.entries.ids_of(replaced))
    if action == "excused":
        raise Refusal("A student is excused, and not a team. Choose the student.", "whom")
    teams = teams_named(names, standing)
    team = teams[0] if len(teams) == 1 else teams
    return RulingsEdit([signed({"team": team} | entry, form)], _replaced_for(teams, entry, desk))


def _replaced_for(teams: list[str], entry: EntryKeys, desk: Desk) -> list[str]:
    """The ids of the teams' earlier marks for the same thing as this entry. A ruling on the class replaces none."""
    case_ids = []
    for case, _ in desk.classroom.rubric.every_case:
        if case.id == entry.get("case") or case.topic == entry.get("topic"):
            case_ids.append(case.id)
    replaced = []
    for team in teams:
        if team == EVERYONE:
            continue
        marked = desk.standing.team_of[team]
        if case_ids:
            replaced += earlier_marks_on(case_ids, marked, desk)
        elif "mark" in entry:
            replaced += earlier_whole_marks(marked, desk)
    return desk.entries.ids_of(replaced)


def _about(form: Form, action: str, *, is_for_students: bool) -> dict[str, object]:
    """The key that names a case, a topic or a finding. The field holds such as "case readme", or nothing."""
    kind, _, name = form.get("about", "").partition(" ")
    if not kind:
        if action == "forgive":
            raise Refusal("Choose the finding, topic or case whose marks are given back.", "about")
        return {}
    if is_for_students:
        raise Refusal("A ruling on one student is about their whole mark.", "about")
    if kind == "finding" and action != "forgive":
        raise Refusal("A finding's marks can only be given back. For a part of them, add to the whole mark.", "ask")
    if action not in ("mark", "forgive"):
        raise Refusal(f"A {kind} can have its mark set, or what it lost given back.", "ask")
    return {kind: name}


def _value(key: str, form: Form, standing: Standing) -> object:
    """What to write after `key:` in the entry."""
    if key in _TAKE_NO_VALUE:
        if typed(form, "value"):
            raise Refusal(f"“{WHAT_TO_DO[key]}” takes no value. Leave this empty.", "value")
        return "true"
    text = required(form, "value", "Fill this in.")
    if key != "students":
        return text
    if standing.roster is None:
        return _TYPED_NUMBER.findall(text)
    return students_named(text, standing, "value")
