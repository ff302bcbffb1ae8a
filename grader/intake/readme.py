"""What a team says about itself: student numbers, and help received."""

import re
from collections.abc import Iterator
from itertools import takewhile

from grader.model.assignment import Assignment
from grader.text import fold

_NUMBER = re.compile(
    r"(?<![0-9])(?<![0-9]\.)(?:[0-9]{9}|[0-9]{7}|[0-9]{3}[ \u00a0-][0-9]{3}[ \u00a0-][0-9]{3})(?![0-9])"
)
_EXAMPLES = {"3000000", "3000001", "1234567", "123456789"}
_HELP = re.compile(
    r"\bhelp(?:ed)? (?:from|by|of|us|me|with|received)\b|\b(?:got|had|received|some) help\b|\bhelp ?:"
    r"|\bthank(?:s| you)?\b(?: to\b|.*\bfor\b.*\b(?:hint|tip|help|idea|advice|explain|show))|\bcollaborated\b"
    r"|\b(?:worked|discussed|talked|consulted)\b.*\bwith\b|\b(?:copied|borrowed|adapted|taken|took)\b.*\bfrom\b"
    r"|\b(?:code|ideas?)\b.*\bfrom\b(?! (?:the )?(?:us|me|scratch|command|argum|starter|template|part))"
    r"|\b(?:showed|gave|explained)\b.* (?:us|me)\b|\bcollaborat(?:ors?|eurs?|ion) ?:[ *•-]*\w"
    r"|\baidee?s?\b|\bmerci a\b|\bcollabore avec\b|\binspires? d|\bcopie\b.*\bde\b"
    r"|stack ?overflow|github\.com|geeksforgeeks|chat ?gpt|copilot"
)
_DENIAL = re.compile(r"\b(?:no|not|none|never|nobody|without|n/a|aucune?|pas|sans|personne|neant)\b|n['’]t\b")
# The conditional wording of the integrity statement that the starter's README carries.
_STATEMENT = re.compile(
    r"\b(?:if|si) (?:you|i|we|vous|j)"
    r"|\b(?:will be deducted|please|veuillez|seront|proportion\w*|my partner|mon partenaire)\b"
)
_NEW_CLAUSE = re.compile(r";|\b(?:but|so|because|although|since|mais|alors|donc|car|parce)\b")
_LEADS_TO_HELPERS = re.compile(
    r"(?:\b(?:help\b|helped|aide|collabor(?!ation)|thanks\b|acknowledgements|remerci)|^\W*collaboration)"
    r".*(?::|\b(?:from|by|de|par))\s*$"
)
_ANOTHER_HEADING = re.compile(r"\s*(?:student|names?|noms?|numero|section|course?)\b[^:]*:|.*:\s*$")
_NOT_A_MEMBER = re.compile(
    r"\bthank(?:s| you) \w|\bmerci (?:a|pour|beaucoup)\b|(?:\bnot|n['’]t|\bnever|\bpas) (?:contribu|partici)"
    r"|\bdid nothing|\brien fait|\bdropped\b|\babandonn"
)
_SENTENCE_END = re.compile(r"\n|(?<=[.!?])\s")


def is_placeholder(number: str) -> bool:
    return number in _EXAMPLES or len(set(number[1:])) == 1


def numbers_in(text: str) -> list[str]:
    """Everything shaped like a student number, placeholders included, in order."""
    return list(dict.fromkeys(re.sub(r"\D", "", found) for found in _NUMBER.findall(text)))


def is_banner(file: str, assignment: Assignment) -> bool:
    """Is it the file of the class that prints whose work this is?"""
    if assignment.banner is None:
        return False
    name = file.rpartition("/")[2].lower().replace("_", "")
    return name.startswith((assignment.banner.key.lower(), assignment.banner.name.lower().replace("_", "")))


def rightly_named(name: str, assignment: Assignment) -> bool:
    found = re.fullmatch(rf"{assignment.prefix}(_[0-9]{{7}}|_[0-9]{{9}}){{2}}", name)
    return bool(found) and not any(map(is_placeholder, numbers_in(name)))


def declared_help(readme: str) -> list[str]:
    """The sentences that seem to declare help. A person decides."""
    unwrapped = re.sub(r"(?<![.\n])\n(?=[ \t]*[a-zà-ÿ])", " ", readme)
    lines = _lines(unwrapped)
    listed = _helpers_listed(lines)
    # A bare heading declares nothing until something stands under it.
    prose = (line for line in lines if len(line.split()) > 3 or not _LEADS_TO_HELPERS.search(fold(line)))
    sentences = filter(_declares, _SENTENCE_END.split("\n".join(prose)))
    return [" ".join(text.split())[:500] for text in (*sentences, *(lines[index] for index in listed))]


def about_the_team(readme: str) -> str:
    """The README without what it says of helpers and absent partners, who must not get the mark."""
    lines = _lines(readme)
    listed = set(_helpers_listed(lines))
    kept = (
        takewhile(lambda text: not _declares(text) and not _NOT_A_MEMBER.search(fold(text)), _SENTENCE_END.split(line))
        for index, line in enumerate(lines)
        if index not in listed
    )
    return "\n".join(map(" ".join, kept))


def _lines(text: str) -> list[str]:
    """A very long one is cut at a space, since some of the patterns are slow on it."""
    return [piece for line in text.split("\n") for piece in re.findall(r"(?s).{1,600}(?: |$)|.{1,600}", line) or [""]]


def _helpers_listed(lines: list[str]) -> Iterator[int]:
    """The lines under a heading such as "Help received:", up to a blank line, a "None" or another heading."""
    heading: int | None = None
    for index, line in enumerate(map(fold, lines)):
        if _LEADS_TO_HELPERS.search(line) and not _DENIAL.search(line):
            heading = index
        elif heading is None or (not line.strip() and index == heading + 1):
            continue
        elif not line.strip() or _DENIAL.match(line.strip(" \t-*•")) or _ANOTHER_HEADING.match(line):
            heading = None
        else:
            yield index


def _declares(sentence: str) -> bool:
    """A denial covers its own clause only: "it did not work, so we got help" declares it."""
    clauses = _NEW_CLAUSE.split(folded := fold(sentence))
    return not _STATEMENT.search(folded) and any(_HELP.search(c) and not _DENIAL.search(c) for c in clauses)
