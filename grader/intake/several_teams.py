"""Notices an upload that holds the work of several teams, in a layout that did not show it to be a class."""

import os

from grader.intake.copies import staleness
from grader.intake.names import Parts, is_key_file, is_source, part_index
from grader.intake.readme import is_banner, is_placeholder, numbers_in
from grader.intake.unpack import Contents
from grader.model.assignment import Assignment
from grader.text_file import decode

_MORE_THAN_A_TEAM_KEEPS = 5


def several_teams(contents: Contents, assignment: Assignment) -> list[str]:
    """Their folders: those with different student numbers, or else more copies than one team would keep."""
    keys = [path for path in contents.texts if is_key_file(path[-1], assignment)]
    tops = sorted(
        {path[:-1] if part_index(path, assignment) is None else path[: part_index(path, assignment)] for path in keys}
    )
    if len(tops) < 2:
        return []
    shared = len(os.path.commonprefix(tops))
    teams: list[Parts] = []
    seen: set[str] = set()
    for top in tops:
        numbers = _numbers_of(top, shared, contents, assignment)
        if numbers and numbers.isdisjoint(seen):
            teams.append(top)
        seen |= numbers
    if not seen:
        teams = [top for top in tops if not staleness(top)]
    enough = 2 if seen else _MORE_THAN_A_TEAM_KEEPS
    return ["/".join(top[shared:]) or "." for top in teams] if len(teams) >= enough else []


def _numbers_of(top: Parts, shared: int, contents: Contents, assignment: Assignment) -> set[str]:
    texts = list(top[shared:])
    for path, data in contents.texts.items():
        its_readme = path[:-1] == top and not is_source(path[-1])
        if its_readme or (path[: len(top)] == top and len(path) <= len(top) + 2 and is_banner(path[-1], assignment)):
            texts.append(decode(data))
    return {number for number in numbers_in("\n".join(texts)) if not is_placeholder(number)}
