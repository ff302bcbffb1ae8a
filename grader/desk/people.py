"""Finds the students and teams that a marker has typed, by name, number or username."""

import re

from grader.desk.edits import Refusal
from grader.intake.roster import Student, words_of
from grader.report.standing import Standing
from grader.rulings.ruling import EVERYONE
from grader.text import did_you_mean

_MOST_LISTED = 5


def students_named(text: str, standing: Standing, field: str) -> list[str]:
    """Their keys. A name that fits nobody, or more than one student, is refused beside `field`."""
    keys = [_one_student(name, standing, field).key for name in _names_in(text, standing)]
    return list(dict.fromkeys(keys))


def teams_named(text: str, standing: Standing) -> list[str]:
    """Their ids. A student stands for their team."""
    if text.casefold() == EVERYONE:
        return [EVERYONE]
    ids = []
    for name in _names_in(text, standing):
        if name in standing.team_of:
            ids.append(name)
        else:
            ids.append(_team_of(_one_student(name, standing, "name"), standing))
    return list(dict.fromkeys(ids))


def _names_in(text: str, standing: Standing) -> list[str]:
    """Commas part the names, except in one such as "Sample, Ada". Numbers and teams may be parted by spaces."""
    if _with_exactly_this_name(text, standing):
        return [text]
    names: list[str] = []
    for piece in re.split("[,;]", text.strip("[]")):
        words = piece.split()
        if all(_is_an_id(word, standing) for word in words):
            names += words
        else:
            names.append(piece.strip())
    return names


def _is_an_id(word: str, standing: Standing) -> bool:
    return word in standing.team_of or _with_this_id(word, standing) is not None


def _with_this_id(id: str, standing: Standing) -> Student | None:
    if standing.roster:
        return standing.roster.find(id)
    row = standing.row_of.get(id.lstrip("#"))
    return row.student if row else None


def _with_exactly_this_name(name: str, standing: Standing) -> list[Student]:
    if standing.roster is None or re.search(r"\d", name):
        return []
    return standing.roster.named(name)


def _with_these_words_in_their_name(name: str, standing: Standing) -> list[Student]:
    words = set(words_of(name).split())
    if not words or re.search(r"\d", name):
        return []
    return [row.student for row in standing.rows if words.issubset(words_of(row.student.name).split())]


def _one_student(name: str, standing: Standing, field: str) -> Student:
    student = _with_this_id(name, standing)
    if student:
        return student
    found = _with_exactly_this_name(name, standing)
    if not found:
        found = _with_these_words_in_their_name(name, standing)
    if len(found) == 1:
        return found[0]
    if found:
        listed = " or ".join(str(student) for student in found[:_MOST_LISTED])
        raise Refusal(f"“{name}” could be {listed}. Type the number.", field)
    names = [row.student.name for row in standing.rows]
    suggestion = did_you_mean(name, names) or "."
    raise Refusal(f"Nobody in the class is called “{name}”{suggestion}", field)


def _team_of(student: Student, standing: Standing) -> str:
    ids = [marked.team.id for marked in standing.row_of[student.key].teams]
    if not ids:
        raise Refusal(f"{student} has no work. To rule on them alone, choose “One student”.", "name")
    if len(ids) > 1:
        raise Refusal(f"{student} is in {' and '.join(ids)}. Type the one that you mean.", "name")
    return ids[0]
