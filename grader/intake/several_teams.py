"""Notices an upload that holds the work of several teams, in a layout that did not show it to be a class."""

import os

from grader.intake.backups import staleness
from grader.intake.names import Parts, is_inside, is_key_file, is_source, part_index
from grader.intake.readme import is_banner, real_numbers_in
from grader.intake.unpack import Contents
from grader.model.assignment import Assignment
from grader.text_file import decode

_MORE_THAN_A_TEAM_KEEPS = 5


def several_teams(contents: Contents, assignment: Assignment) -> list[str]:
    """Their folders: those with different student numbers, or else more copies than one team would keep."""
    key_files = [path for path in contents.texts if is_key_file(path[-1], assignment)]
    tops = sorted({_top_folder(path, assignment) for path in key_files})
    if len(tops) < 2:
        return []
    shared_depth = len(os.path.commonprefix(tops))
    teams: list[Parts] = []
    numbers_seen: set[str] = set()
    for top in tops:
        numbers = _numbers_of(top, shared_depth, contents, assignment)
        if numbers and numbers.isdisjoint(numbers_seen):
            teams.append(top)
        numbers_seen |= numbers
    if numbers_seen:
        enough = 2
    else:
        teams = [top for top in tops if not staleness(top)]
        enough = _MORE_THAN_A_TEAM_KEEPS
    if len(teams) < enough:
        return []
    return ["/".join(top[shared_depth:]) or "." for top in teams]


def _top_folder(path: Parts, assignment: Assignment) -> Parts:
    """The folder above this file's part, or the file's own folder if it is in no part."""
    index = part_index(path, assignment)
    if index is None:
        return path[:-1]
    return path[:index]


def _numbers_of(top: Parts, shared_depth: int, contents: Contents, assignment: Assignment) -> set[str]:
    """The student numbers in this folder's name, in its README, and in the class that prints whose work it is."""
    texts = list(top[shared_depth:])
    for path, data in contents.texts.items():
        if not is_inside(path, top):
            continue
        depth = len(path) - len(top)
        is_its_readme = depth == 1 and not is_source(path[-1])
        is_its_banner = depth <= 2 and is_banner(path[-1], assignment)
        if is_its_readme or is_its_banner:
            texts.append(decode(data))
    return real_numbers_in("\n".join(texts))
