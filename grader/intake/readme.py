"""What a team says about itself: student numbers, and help received."""

import re

from grader.text import fold

_NUMBER = re.compile(
    r"(?<![0-9])(?<![0-9]\.)(?:[0-9]{9}|[0-9]{7}|[0-9]{3}[ \u00a0-][0-9]{3}[ \u00a0-][0-9]{3})(?![0-9])"
)
_EXAMPLES = {"3000000", "3000001", "1234567", "123456789"}
_HELP = re.compile(
    r"\bhelp(?:ed)? (?:from|by|of|us|me|with|received)\b|\b(?:got|had|received|some) help\b|\bhelp ?:"
    r"|\bthank(?:s| you)?\b(?: to\b|.*\bfor\b.*\b(?:hint|tip|help|idea|advice|explain|show))|\bcollaborated\b"
    r"|\b(?:worked|discussed|talked|consulted)\b.*\bwith\b|\b(?:copied|borrowed|adapted|taken|took)\b.*\bfrom\b"
    r"|\b(?:code|ideas?)\b.*\b(?:is|was|came|comes) from\b|\b(?:code|ideas?) from\b"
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
_HELP_HEADING = re.compile(r"(?i)\b(?:help|aide|collabora|thank|merci|acknowledg|remerci).*:\s*$")
_FIELD = re.compile(r"(?i)\s*(?:student|names?|noms?|num[ée]ro|section|course?)\b[^:]*:")
_NOT_A_MEMBER = re.compile(
    r"\bthank|\bmerci\b|(?:\bnot|n['’]t|\bnever|\bpas) (?:contribu|partici|work|travaill)"
    r"|\bdid nothing|\brien fait|\bdropped\b|\babandonn"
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
    return list(filter(_declares, _sentences(readme)))


def about_the_team(readme: str) -> str:
    """The README without what it says of helpers and absent partners, who must not get the mark."""
    return "\n".join(s for s in _sentences(readme) if not _declares(s) and not _NOT_A_MEMBER.search(fold(s)))


def _sentences(readme: str) -> list[str]:
    """A line that goes on in lower case was wrapped. Each line under a heading on help is read with that heading."""
    sentences, heading = [], ""
    for line in re.sub(r"(?<![.\n])\n(?=[ \t]*[a-zà-ÿ])", " ", readme).split("\n"):
        if not line.strip() or _FIELD.match(line):
            heading = ""
        if _HELP_HEADING.search(line):
            heading = "Help:" if _STATEMENT.search(fold(line)) else line
        else:
            sentences += [f"{heading} {each}" for each in re.split(r"(?<=[.!?])\s", line) if each.strip()]
    return [" ".join(sentence.split())[:500] for sentence in sentences]


def _declares(sentence: str) -> bool:
    """A denial covers its own clause only: "it did not work, so we got help" declares it."""
    clauses = _NEW_CLAUSE.split(folded := fold(sentence))
    return not _STATEMENT.search(folded) and any(_HELP.search(c) and not _DENIAL.search(c) for c in clauses)
