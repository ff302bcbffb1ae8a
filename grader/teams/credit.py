"""Whose work is this? A mark never goes to someone on a guess."""

import re
from dataclasses import dataclass, field

from grader.intake.layout import Submission
from grader.intake.names import ARCHIVE
from grader.intake.readme import about_the_team, is_banner, is_placeholder, numbers_in
from grader.intake.roster import Roster, Student
from grader.intake.upload import Upload
from grader.lexer import tokens
from grader.model.record import Flag

_LARGEST_TEAM = 2
_BETWEEN_NAMES = re.compile(r"[\n,;:()&/|*\"\d\t]| - |\.(?=\s|$)|\b(?:and|et)\b")


@dataclass
class Credit:
    students: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    doubtful: bool = False
    """A person must confirm it before the mark is released."""
    by_name: bool = False
    by_a_member: bool = True
    """False if the uploader's name is plainly nobody's in the team, even though it is not on the roster."""
    mentioned: set[str] = field(default_factory=set)
    """Everyone on the roster whom it names, in whatever role."""

    def flag(self, kind: str, text: str) -> None:
        self.flags.append(Flag(kind=kind, text=text))


def credit(upload: Upload, roster: Roster | None) -> Credit:
    result = Credit()
    readme = about_the_team(upload.readme)
    banner = _banner(upload.submission) if upload.submission else ""
    stems = dict.fromkeys(ARCHIVE.sub("", name) for name in reversed(upload.names))
    named = [(name, numbers) for name in stems if (numbers := numbers_in(name))]
    written = [*((f"the name {name}", numbers) for name, numbers in named), ("README.txt", numbers_in(readme))]
    if upload.assignment.banner:
        written.append((upload.assignment.banner.name, numbers_in(banner)))
    if upload.attempt:
        written.append(("the uploader's name", numbers_in(upload.attempt.name)))

    def real(number: str) -> bool:
        return bool(roster and roster.find(number)) or not is_placeholder(number)

    if unfilled := dict.fromkeys(source for source, numbers in written if not all(map(real, numbers))):
        result.flag("placeholder", f"There is a placeholder number in {' and '.join(unfilled)}.")
    claims = [(source, [n for n in numbers if real(n)]) for source, numbers in written]
    claims = [(source, numbers) for source, numbers in claims if numbers and (roster is None or roster.has_numbers)]
    if roster:
        for number in dict.fromkeys(n for _, numbers in claims for n in numbers if not roster.find(n)):
            result.flag("unmatched", f"{number} is not on the roster.{_perhaps(roster.near(number))}")
    claimed = [_keys(numbers, roster) for _, numbers in claims]
    usable = [keys for keys in claimed if 0 < len(keys) <= _LARGEST_TEAM]
    result.students = usable[0] if usable else []
    # One number says nothing of a partner, unless the name gives it twice, as for work done alone.
    works_alone = False
    if named:
        name, (first_number, *_) = named[0]
        works_alone = name.count(first_number) > 1 and real(first_number)
    if not works_alone:
        disowned = _keys([n for n in numbers_in(upload.readme) if n not in numbers_in(readme)], roster)
        fuller = (keys for keys in usable if set(result.students) < set(keys) - set(disowned))
        result.students = next(fuller, result.students)
    if any(not set(keys).issubset(result.students) for keys in claimed):
        said = "; ".join(f"{source} gives {', '.join(numbers)}" for source, numbers in claims)
        result.flag("disagreement", f"The student numbers disagree: {said}.")
    if roster:
        _use_names(result, upload, roster, f"{readme}\n{banner}")
        everything = "\n".join([*upload.names, upload.readme, banner])
        result.mentioned = {*_keys(numbers_in(everything), roster)}
        result.mentioned |= {student.key for name in _names_in(everything) for student in roster.named(name)}
    if not result.students:
        result.flag("unmatched", "Nothing in it says for certain whose work it is.")
    return result


def _keys(numbers: list[str], roster: Roster | None) -> list[str]:
    return [student.key for number in numbers if (student := roster.find(number))] if roster else numbers


def _use_names(result: Credit, upload: Upload, roster: Roster, text: str) -> None:
    name = upload.attempt.name if upload.attempt else upload.name
    owners = list(filter(None, map(roster.find, upload.attempt.owners))) if upload.attempt else []
    uploaders = owners or roster.named(name)
    if result.students:
        if upload.attempt and not any(student.key in result.students for student in uploaders):
            members = [student for key in result.students if (student := roster.find(key))]
            result.by_a_member = not uploaders and any(each.resembles(name) for each in members)
        if upload.attempt and uploaders and not result.by_a_member:
            result.flag("disagreement", f"It was uploaded by {name}, who is not one of {', '.join(result.students)}.")
            # A mistyped number may well be the uploader's, and leaves the partner's mark in no doubt.
            mistyped = len(result.students) == 1 and any(flag.kind == "unmatched" for flag in result.flags)
            result.doubtful = not mistyped
        elif left_out := [str(owner) for owner in owners if owner.key not in result.students]:
            result.flag(
                "disagreement", f"The group {name} also has {' and '.join(left_out)}, whom the work does not name."
            )
        return
    named = [tuple(roster.named(each)) for each in (name, *_names_in(text))]
    # The roster has said who uploaded it, so a namesake of theirs is no puzzle.
    named = [(owner,) for owner in owners] + [found for found in named if set(found).isdisjoint(owners)]
    matches = [found for found in dict.fromkeys(named) if found]
    for found in matches:
        if len(found) > 1:
            result.flag("same-name", f"These students share a name: {' and '.join(map(str, found))}.")
    unique = [found[0].key for found in matches if len(found) == 1]
    if len(unique) <= _LARGEST_TEAM:
        result.students = unique
    elif len(uploaders) == 1:  # too many are named to tell who the partner is
        result.students = unique[:1]
    elif owners:
        result.students = [owner.key for owner in owners]
    result.by_name = bool(result.students)
    if owners and result.students == [owner.key for owner in owners]:
        return
    if result.students:
        result.flag("by-name", f"With no usable number, it went by exact name to {' and '.join(result.students)}.")
    elif not matches and (near := roster.near(name)):
        result.flag("unmatched", f"Nobody on the roster is named {name}.{_perhaps(near)}")


def _names_in(text: str) -> list[str]:
    return [piece for piece in _BETWEEN_NAMES.split(text) if len(piece.split()) > 1]


def _perhaps(students: list[Student]) -> str:
    return f" Perhaps {' or '.join(map(str, students))}?" if students else ""


def _banner(submission: Submission) -> str:
    """The text that the banner prints. Its comments may name the course's staff."""
    files = {
        (text, name[name.rindex(".") :])
        for name, text in submission.source.items()
        if is_banner(name, submission.assignment)
    }
    printed = []
    for text, suffix in sorted(files):
        before = ""
        for kind, word, _ in tokens(text, suffix):
            # To the lexer a triple-quoted string is a docstring. It is not, where it is given to something.
            is_a_value = word.startswith(('"""', "'''")) and before in ("(", "[", "=", ",", "+", "return", "f", "r")
            if kind in ("string", "number") or is_a_value:
                printed.append(word)
            before = before if kind == "comment" and not is_a_value else word
    return "\n".join(printed)
