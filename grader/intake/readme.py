"""What a team says about itself: student numbers, and help received."""

import re

from grader.text import fold

_NUMBER = re.compile(
    r"(?<![0-9])(?<![0-9]\.)(?:[0-9]{9}|[0-9]{7}|[0-9]{3}[ \u00a0-][0-9]{3}[ \u00a0-][0-9]{3})(?![0-9])"
)
_EXAMPLES = {"3000000", "3000001", "1234567", "123456789"}
_HELP = re.compile(
    r"\bhelp(?:ed)? (?:from|by|of|us|me|with)\b|\b(?:got|had|received|some) help\b|\bhelp ?:"
    r"|\bthanks to\b|\bcollaborated\b"
    r"|\b(?:worked|discussed|talked|consulted)\b.*\bwith\b|\b(?:copied|borrowed|adapted|taken|took|code|idea)\b.*\bfrom\b"
    r"|\b(?:showed|gave|explained)\b.* (?:us|me)\b|\bcollaborat(?:ors?|eurs?|ion) ?: *\w"
    r"|\baidee?s?\b|\bmerci a\b|\bcollabore avec\b|\binspires? d|\bcopie\b.*\bde\b"
    r"|stack ?overflow|github\.com|geeksforgeeks|chat ?gpt|copilot"
)
# Denials, and the conditional wording of the integrity statement that the starter's README carries.
_NO_HELP = re.compile(
    r"\b(?:no|not|none|never|nobody|without|n/a|aucune?|pas|sans|personne|neant)\b|n['’]t\b"
    r"|\b(?:if|si) (?:you|i|we|vous|j)"
    r"|\b(?:will be deducted|please|veuillez|seront|proportion\w*|my partner|mon partenaire)\b"
)


def is_placeholder(number: str) -> bool:
    return number in _EXAMPLES or len(set(number[1:])) == 1


def numbers_in(text: str) -> list[str]:
    """Everything shaped like a student number, placeholders included, in order."""
    return list(dict.fromkeys(re.sub(r"\D", "", found) for found in _NUMBER.findall(text)))


def rightly_named(name: str) -> bool:
    found = re.fullmatch(r"a2_([0-9]{7}|[0-9]{9})_([0-9]{7}|[0-9]{9})", name)
    return bool(found) and not any(map(is_placeholder, numbers_in(name)))


def declared_help(readme: str) -> list[str]:
    """The sentences that seem to declare help. A person decides."""
    # A line that goes on in lower case was wrapped, and a list under a heading belongs to it.
    joined = re.sub(r"(?<![.\n])\n(?=[ \t]*[a-zà-ÿ])|(?<=:)[ \t]*\n[ \t]*[-*•]", " ", readme)
    sentences = (" ".join(sentence.split())[:500] for sentence in re.split(r"\n|(?<=[.!?])\s", joined))
    return [text for text in sentences if _HELP.search(fold(text)) and not _NO_HELP.search(fold(text))]


def about_the_team(readme: str) -> str:
    """The README without its lines on helpers, whose names and numbers must not earn them the mark."""
    return "\n".join(line for line in readme.split("\n") if not declared_help(line))
