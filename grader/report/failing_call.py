"""The call that a case failed on, and what was expected of it, with nothing in them that a student wrote.

An outcome is full of a team's own text: what it printed, returned or threw, and even how it spells a method. Any of
that could hold a name. So this takes only what is known to come from the cases, and leaves out whatever is in doubt.
"""

import re
from dataclasses import dataclass

from grader.languages.source_facts import comparable_name
from grader.message import Message
from grader.model.assignment import Assignment
from grader.model.record import Outcome
from grader.words.wording import wording

_COMMENT = re.compile(r"  (?://|#) ")
_TEXT_IN_QUOTES = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'""")
# Matches size in "a.size()", in "a.size" and in "size(a)", but not a class that is made with `new`.
_NAME_OF_A_METHOD = re.compile(r"(?<=\.)[^\W\d][\w$]*|(?<![\w$])(?<!new )[^\W\d][\w$]*(?=\()")
# What the grader itself writes in a call, besides the assignment's own names.
_OUR_WORDS = """out println print py tostring deeptostring tochararray aslist of fill get clear foreachremaining
    list set str repr hash len bool abs int float object""".split()
# The game compares a board with another of the same team's, so its expected value may be the team's own text.
_ONLY_CELLS = re.compile(r"(?i)(?:true|false|null|none|[\[\], ])+|[a-z]")
_PRINTED = re.compile(r"(?:print|System\.out\.println)\((?P<call>.*)\);?")
_LONGEST_IN_A_SENTENCE = 60


@dataclass(frozen=True)
class FailingCall:
    """Any of these may be empty."""

    code: str = ""
    typed: str = ""
    """The lines that were typed at the program."""
    expected: str = ""
    expected_output: str = ""

    @property
    def in_one_line(self) -> str:
        """Such as `longest([], 1)`. Empty unless the whole of it is one short call."""
        printed = _PRINTED.fullmatch(self.code)
        if printed is None or len(printed["call"]) > _LONGEST_IN_A_SENTENCE:
            return ""
        return printed["call"]


def failing_call(outcome: Outcome, assignment: Assignment) -> FailingCall:
    # In the oldest records, the comment at the end of the code quotes what the team's code returned.
    code = _COMMENT.split(outcome.code)[0]
    if not code or not _has_only_our_names(code, assignment):
        return FailingCall()
    typed = ""
    for message in outcome.says:
        if message.id == "with-typing":
            typed = str(message.values["lines"])
    return FailingCall(code, typed, _expected(outcome.remark, assignment), outcome.expected_output.strip("\n"))


def _has_only_our_names(code: str, assignment: Assignment) -> bool:
    """A call is written with the team's own spelling of each method, which may be anything near the right one."""
    ours = set(_OUR_WORDS)
    ours.update(comparable_name(name) for name in assignment.class_names)
    ours.update(comparable_name(member.name) for member in assignment.members.values())
    names = _NAME_OF_A_METHOD.findall(_TEXT_IN_QUOTES.sub("", code))
    return all(comparable_name(name) in ours for name in names)


def _expected(remark: Message | None, assignment: Assignment) -> str:
    if remark is None:
        return ""
    words = wording(assignment)
    if remark.id == "remark-should-throw":
        return f"throws {remark.values['wanted']}"
    if remark.id == "remark-solutions":
        return words.of(remark).removeprefix("expected ")
    expected = remark.values.get("expected", "")
    if isinstance(expected, Message):  # only a script's own answer comes as a message
        return words.of(expected)
    if _ONLY_CELLS.fullmatch(str(expected)):
        return str(expected)
    return ""
