"""Works out which students an upload belongs to. A mark never goes to someone on a guess.

Student numbers come first. They are looked for in the names of the zip and its folders, the README, the banner that
the program prints, and the uploader's name. With no usable number, an exact match of a name on the roster will do.
Anything odd is flagged for the TA.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from grader.intake.layout import Submission
from grader.intake.names import ARCHIVE
from grader.intake.readme import about_the_team, is_banner, is_placeholder, numbers_in
from grader.intake.roster import Roster, Student
from grader.intake.upload import Upload
from grader.lexer import tokens
from grader.model.record import Flag

# What may stand between two people's names, such as the colon and the "and" in "Authors: Ann Lee and Bo Roy".
_BETWEEN_NAMES = re.compile(r"[\n,;:()&/|*\"\d\t]| - |\.(?=\s|$)|\b(?:and|et)\b")
_TRIPLE_QUOTES = ('"""', "'''")
# A triple-quoted string that follows one of these is a value, as in print("""..."""), and not a docstring.
_BEFORE_A_VALUE = ("(", "[", "=", ",", "+", "return", "f", "r")


@dataclass
class Credit:
    """Whose an upload seems to be, before any ruling."""

    students: list[str] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    doubtful: bool = False
    """A person must confirm it before the mark is released."""
    by_name: bool = False
    """The students were found by their names, for want of a usable number."""
    by_a_member: bool = True
    """False if the uploader is plainly not one of the students, even where the uploader is not on the roster."""
    mentioned: set[str] = field(default_factory=set)
    """Everyone on the roster whom it names, whether as an author or not."""

    def flag(self, kind: str, text: str) -> None:
        self.flags.append(Flag(kind=kind, text=text))


class _Claim(NamedTuple):
    """The student numbers that are written in one place, such as README.txt."""

    source: str
    numbers: list[str]


def credit(upload: Upload, roster: Roster | None) -> Credit:
    result = Credit()
    readme = about_the_team(upload.readme)
    banner = ""
    if upload.submission:
        banner = _banner(upload.submission)
    _credit_by_number(result, upload, roster, readme, banner)
    if roster:
        if result.students:
            _check_the_uploader(result, upload, roster)
        else:
            _credit_by_name(result, upload, roster, f"{readme}\n{banner}")
        result.mentioned = _mentioned_in("\n".join([*upload.names, upload.readme, banner]), roster)
    if not result.students:
        result.flag("unmatched", "Nothing in it says for certain whose work it is.")
    return result


def _credit_by_number(result: Credit, upload: Upload, roster: Roster | None, readme: str, banner: str) -> None:
    """`readme` is only the part of the README that is about the team."""
    claims = _claims_in(upload, readme, banner)
    _flag_placeholders(result, claims, roster)
    if roster and not roster.has_numbers:
        return
    claims = _without_placeholders(claims, roster)
    if roster:
        _flag_unknown_numbers(result, claims, roster)
    claimed_teams = [_student_keys(claim.numbers, roster) for claim in claims]
    result.students = _likeliest_team(claimed_teams, upload, roster, readme)
    if any(not set(team).issubset(result.students) for team in claimed_teams):
        said = "; ".join(f"{claim.source} gives {', '.join(claim.numbers)}" for claim in claims)
        result.flag("disagreement", f"The student numbers disagree: {said}.")


def _claims_in(upload: Upload, readme: str, banner: str) -> list[_Claim]:
    """The most trusted first."""
    claims = [_Claim(f"the name {name}", numbers_in(name)) for name in _numbered_names(upload)]
    claims.append(_Claim("README.txt", numbers_in(readme)))
    if upload.assignment.banner:
        claims.append(_Claim(upload.assignment.banner.name, numbers_in(banner)))
    if upload.attempt:
        claims.append(_Claim("the uploader's name", numbers_in(upload.attempt.name)))
    return claims


def _numbered_names(upload: Upload) -> list[str]:
    """The names of its folders and archives that have a student number in them, innermost first."""
    stems = [ARCHIVE.sub("", name) for name in reversed(upload.names)]
    return [stem for stem in dict.fromkeys(stems) if numbers_in(stem)]


def _is_real(number: str, roster: Roster | None) -> bool:
    """A number that looks like a placeholder is real all the same if it is on the roster."""
    if roster and roster.find(number):
        return True
    return not is_placeholder(number)


def _flag_placeholders(result: Credit, claims: list[_Claim], roster: Roster | None) -> None:
    sources = []
    for claim in claims:
        if not all(_is_real(number, roster) for number in claim.numbers):
            sources.append(claim.source)
    if sources:
        result.flag("placeholder", f"There is a placeholder number in {' and '.join(dict.fromkeys(sources))}.")


def _without_placeholders(claims: list[_Claim], roster: Roster | None) -> list[_Claim]:
    """A claim that is left with no number is dropped."""
    kept = []
    for claim in claims:
        numbers = [number for number in claim.numbers if _is_real(number, roster)]
        if numbers:
            kept.append(_Claim(claim.source, numbers))
    return kept


def _flag_unknown_numbers(result: Credit, claims: list[_Claim], roster: Roster) -> None:
    numbers = []
    for claim in claims:
        numbers += claim.numbers
    for number in dict.fromkeys(numbers):
        if not roster.find(number):
            result.flag("unmatched", f"{number} is not on the roster.{_perhaps(roster.near(number))}")


def _likeliest_team(claimed_teams: list[list[str]], upload: Upload, roster: Roster | None, readme: str) -> list[str]:
    """The first team of a possible size, unless a later one adds a partner to it."""
    possible = [team for team in claimed_teams if 0 < len(team) <= upload.assignment.team_size]
    if not possible:
        return []
    first = possible[0]
    if _is_named_as_solo_work(upload, roster):
        return first
    # The rest of the README is about people who gave help, and partners who took no part.
    in_the_rest = [number for number in numbers_in(upload.readme) if number not in numbers_in(readme)]
    not_members = set(_student_keys(in_the_rest, roster))
    for team in possible:
        if set(first) < set(team) - not_members:
            return team
    return first


def _is_named_as_solo_work(upload: Upload, roster: Roster | None) -> bool:
    """One number does not rule out a partner, unless the name gives it twice, as in a2_300000001_300000001."""
    names = _numbered_names(upload)
    if not names:
        return False
    number = numbers_in(names[0])[0]
    return names[0].count(number) > 1 and _is_real(number, roster)


def _student_keys(numbers: list[str], roster: Roster | None) -> list[str]:
    """With no roster, every number is taken to be a student's."""
    if roster is None:
        return numbers
    return [student.key for student in _on_the_roster(numbers, roster)]


def _on_the_roster(keys: Iterable[str], roster: Roster) -> list[Student]:
    students = []
    for key in keys:
        student = roster.find(key)
        if student:
            students.append(student)
    return students


def _check_the_uploader(result: Credit, upload: Upload, roster: Roster) -> None:
    """Flags an upload whose numbers do not agree with who uploaded it."""
    if upload.attempt is None:
        return
    name = upload.attempt.name
    owners = _on_the_roster(upload.attempt.owners, roster)
    uploaders = owners or roster.named(name)
    if not uploaders:
        members = _on_the_roster(result.students, roster)
        result.by_a_member = any(member.resembles(name) for member in members)
        return
    result.by_a_member = any(uploader.key in result.students for uploader in uploaders)
    if not result.by_a_member:
        result.flag("disagreement", f"It was uploaded by {name}, who is not one of {', '.join(result.students)}.")
        # A mistyped number may well be the uploader's, and leaves the partner's mark in no doubt.
        has_an_unknown_number = any(flag.kind == "unmatched" for flag in result.flags)
        is_mistyped = has_an_unknown_number and len(result.students) == 1
        result.doubtful = not is_mistyped
        return
    left_out = [str(owner) for owner in owners if owner.key not in result.students]
    if left_out:
        result.flag("disagreement", f"The group {name} also has {' and '.join(left_out)}, whom the work does not name.")


def _is_the_usual_way(result: Credit, upload: Upload, uploaders: list[Student]) -> bool:
    """Where the handout asks for no student number, work simply goes to whoever uploaded it."""
    if upload.assignment.prefix or upload.attempt is None:
        return False
    return result.students == [student.key for student in uploaders]


def _credit_by_name(result: Credit, upload: Upload, roster: Roster, text: str) -> None:
    """For work with no usable number: goes by the uploader's name, and by the names in `text`."""
    name = upload.name
    owners: list[Student] = []
    if upload.attempt:
        name = upload.attempt.name
        owners = _on_the_roster(upload.attempt.owners, roster)
    uploaders = owners or roster.named(name)
    owner_keys = [owner.key for owner in owners]

    matches = _matches_for([name, *_names_in(text)], owners, roster)
    identified = []
    for namesakes in matches:
        if len(namesakes) == 1:
            identified.append(namesakes[0].key)
        else:
            result.flag("same-name", f"These students share a name: {' and '.join(map(str, namesakes))}.")

    if len(identified) <= upload.assignment.team_size:
        result.students = identified
    elif len(uploaders) == 1:  # too many are named to tell who the partner is
        result.students = [identified[0]]
    else:
        result.students = owner_keys
    result.by_name = bool(result.students)

    if result.students:
        if result.students != owner_keys and not _is_the_usual_way(result, upload, uploaders):
            result.flag("by-name", f"With no usable number, it went by exact name to {' and '.join(result.students)}.")
    elif not matches:
        near = roster.near(name)
        if near:
            result.flag("unmatched", f"Nobody on the roster is named {name}.{_perhaps(near)}")


def _matches_for(names: list[str], owners: list[Student], roster: Roster) -> list[tuple[Student, ...]]:
    """Each owner alone, and then, for each name that is on the roster, all the students who have it."""
    matches: list[tuple[Student, ...]] = [(owner,) for owner in owners]
    for name in names:
        namesakes = tuple(roster.named(name))
        # The roster has said who uploaded it, so it does not matter if another student has an owner's name.
        if namesakes and set(namesakes).isdisjoint(owners):
            matches.append(namesakes)
    return list(dict.fromkeys(matches))


def _mentioned_in(text: str, roster: Roster) -> set[str]:
    mentioned = set(_student_keys(numbers_in(text), roster))
    for name in _names_in(text):
        for student in roster.named(name):
            mentioned.add(student.key)
    return mentioned


def _names_in(text: str) -> list[str]:
    """The pieces of the text that could be a person's name: those of two words or more."""
    return [piece for piece in _BETWEEN_NAMES.split(text) if len(piece.split()) > 1]


def _perhaps(students: list[Student]) -> str:
    if not students:
        return ""
    return f" Perhaps {' or '.join(map(str, students))}?"


def _banner(submission: Submission) -> str:
    """The text that the banner prints. Its comments are left out, since they may name the course's staff."""
    files = set()  # the parts often have the same file
    for name, text in submission.source.items():
        if is_banner(name, submission.assignment):
            files.add((text, PurePosixPath(name).suffix))
    printed = []
    for text, suffix in sorted(files):
        printed += _literals_in(text, suffix)
    return "\n".join(printed)


def _literals_in(code: str, suffix: str) -> list[str]:
    """Its strings and numbers."""
    literals = []
    previous = ""
    for kind, word, _ in tokens(code, suffix):
        # The lexer calls every triple-quoted string a comment, though only a docstring is one.
        if word.startswith(_TRIPLE_QUOTES) and previous in _BEFORE_A_VALUE:
            kind = "string"
        if kind in ("string", "number"):
            literals.append(word)
        if kind != "comment":
            previous = word
    return literals
