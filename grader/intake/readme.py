"""Reads what a team says about itself: student numbers, and help received.

The patterns for words cover English and French. They are tried on folded text, which is in lower case with no accents.
"""

import re
from collections.abc import Iterator

from grader.model.assignment import Assignment
from grader.text import fold

# 3001234, 300123456 or 300 123 456, but not as a piece of a longer number.
_NUMBER = re.compile(
    r"(?<![0-9])(?<![0-9]\.)(?:[0-9]{9}|[0-9]{7}|[0-9]{3}[ \u00a0-][0-9]{3}[ \u00a0-][0-9]{3})(?![0-9])"
)
_EXAMPLES = {"3000000", "3000001", "1234567", "123456789"}
# "We got help from Jo", "adapted from the notes", "merci a Jo", or the name of a site.
_HELP = re.compile(
    r"\bhelp(?:ed)? (?:from|by|of|us|me|with|received)\b|\b(?:got|had|received|some) help\b|\bhelp ?:"
    r"|\bthank(?:s| you)?\b(?: to\b|.*\bfor\b.*\b(?:hint|tip|help|idea|advice|explain|show))|\bcollaborated\b"
    r"|\b(?:worked|discussed|talked|consulted)\b.*\bwith\b|\b(?:copied|borrowed|adapted|taken|took)\b.*\bfrom\b"
    r"|\b(?:code|ideas?)\b.*\bfrom\b(?! (?:the )?(?:us|me|scratch|command|argum|starter|template|part))"
    r"|\b(?:showed|gave|explained)\b.* (?:us|me)\b|\bcollaborat(?:ors?|eurs?|ion) ?:[ *•-]*\w"
    r"|\baidee?s?\b|\bmerci a\b|\bcollabore avec\b|\binspires? d|\bcopie\b.*\bde\b"
    r"|stack ?overflow|github\.com|geeksforgeeks|chat ?gpt|copilot"
)
# "No help", "we didn't", "aucune aide".
_DENIAL = re.compile(r"\b(?:no|not|none|never|nobody|without|n/a|aucune?|pas|sans|personne|neant)\b|n['’]t\b")
# The conditional wording of the integrity statement that the starter's README carries.
_STATEMENT = re.compile(
    r"\b(?:if|si) (?:you|i|we|vous|j)"
    r"|\b(?:will be deducted|please|veuillez|seront|proportion\w*|my partner|mon partenaire)\b"
)
_NEW_CLAUSE = re.compile(r";|\b(?:but|so|because|although|since|mais|alors|donc|car|parce)\b")
# A line that a list of helpers would follow: "Help received:", or "We were helped by".
_LEADS_TO_HELPERS = re.compile(
    r"(?:\b(?:help\b|helped|aide|collabor(?!ation)|thanks\b|acknowledgements|remerci)|^\W*collaboration)"
    r".*(?::|\b(?:from|by|de|par))\s*$"
)
# "Student name: Jo", or any line that ends in a colon.
_ANOTHER_HEADING = re.compile(r"\s*(?:student|names?|noms?|numero|section|course?)\b[^:]*:|.*:\s*$")
# "Thanks Jo", "Jo did not contribute", "Jo dropped the course".
_NOT_A_MEMBER = re.compile(
    r"\bthank(?:s| you) \w|\bmerci (?:a|pour|beaucoup)\b|(?:\bnot|n['’]t|\bnever|\bpas) (?:contribu|partici)"
    r"|\bdid nothing|\brien fait|\bdropped\b|\babandonn"
)
_SENTENCE_END = re.compile(r"\n|(?<=[.!?])\s")
# A line break in the middle of a sentence: no full stop before it, and a small letter after it.
_WRAPPED_LINE = re.compile(r"(?<![.\n])\n(?=[ \t]*[a-zà-ÿ])")
# Up to 600 characters, ending at a space if there is one.
_PIECE_OF_A_LINE = re.compile(r"(?s).{1,600}(?: |$)|.{1,600}")


def is_placeholder(number: str) -> bool:
    """Is it an example such as 1234567, or a filler such as 300000000?"""
    return number in _EXAMPLES or len(set(number[1:])) == 1


def numbers_in(text: str) -> list[str]:
    """Everything shaped like a student number, placeholders included, in order."""
    return list(dict.fromkeys(re.sub(r"\D", "", found) for found in _NUMBER.findall(text)))


def real_numbers_in(text: str) -> set[str]:
    return {number for number in numbers_in(text) if not is_placeholder(number)}


def is_banner(file: str, assignment: Assignment) -> bool:
    """Is it the file of the class that prints whose work this is?"""
    if assignment.banner is None:
        return False
    name = file.rpartition("/")[2].lower().replace("_", "")
    return name.startswith((assignment.banner.key.lower(), assignment.banner.name.lower().replace("_", "")))


def rightly_named(name: str, assignment: Assignment) -> bool:
    """Is it the prefix and two real student numbers, as in a2_300123456_300654321?"""
    if not re.fullmatch(rf"{assignment.prefix}(_[0-9]{{7}}|_[0-9]{{9}}){{2}}", name):
        return False
    return not any(is_placeholder(number) for number in numbers_in(name))


def declared_help(readme: str) -> list[str]:
    """The sentences that seem to declare help. A person decides."""
    lines = _lines(_WRAPPED_LINE.sub(" ", readme))
    prose = "\n".join(line for line in lines if not _is_a_bare_heading(line))
    declarations = [sentence for sentence in _SENTENCE_END.split(prose) if _declares_help(sentence)]
    declarations += [lines[index] for index in _helpers_listed(lines)]
    return [" ".join(text.split())[:500] for text in declarations]


def _is_a_bare_heading(line: str) -> bool:
    """A line such as "Help received:" declares nothing until something stands under it."""
    return len(line.split()) <= 3 and bool(_LEADS_TO_HELPERS.search(fold(line)))


def about_the_team(readme: str) -> str:
    """The README without what it says of helpers and absent partners, who must not get the mark."""
    lines = _lines(readme)
    listed = set(_helpers_listed(lines))
    return "\n".join(_before_others_are_named(line) for index, line in enumerate(lines) if index not in listed)


def _before_others_are_named(line: str) -> str:
    """The line, up to its first sentence about a helper or an absent partner."""
    kept = []
    for sentence in _SENTENCE_END.split(line):
        if _declares_help(sentence) or _NOT_A_MEMBER.search(fold(sentence)):
            break
        kept.append(sentence)
    return " ".join(kept)


def _lines(text: str) -> list[str]:
    """A very long line is cut into pieces, since some of the patterns are slow on it."""
    lines = []
    for line in text.split("\n"):
        if line:
            lines += _PIECE_OF_A_LINE.findall(line)
        else:
            lines.append("")
    return lines


def _helpers_listed(lines: list[str]) -> Iterator[int]:
    """The indexes of the lines under a heading such as "Help received:"."""
    heading: int | None = None
    for index, as_written in enumerate(lines):
        line = fold(as_written)
        if _LEADS_TO_HELPERS.search(line) and not _DENIAL.search(line):
            heading = index
        elif heading is None:
            continue
        elif index == heading + 1 and not line.strip():  # the list may begin after one blank line
            continue
        elif _ends_the_list(line):
            heading = None
        else:
            yield index


def _ends_the_list(line: str) -> bool:
    """A blank line does, and so does a "None" or another heading."""
    if not line.strip():
        return True
    without_bullet = line.strip(" \t-*•")
    return bool(_DENIAL.match(without_bullet) or _ANOTHER_HEADING.match(line))


def _declares_help(sentence: str) -> bool:
    """A denial covers its own clause only: "it did not work, so we got help" declares it."""
    folded = fold(sentence)
    if _STATEMENT.search(folded):
        return False
    for clause in _NEW_CLAUSE.split(folded):
        if _HELP.search(clause) and not _DENIAL.search(clause):
            return True
    return False
