"""Says in a beginner's words what an exception or a compiler's message means."""

import re

from grader.message import Message, say

# The first pattern that is found decides. Its named groups are the message's values.
_MEANINGS = {
    r"StackOverflow|RecursionError": "advice-recursion",
    r"NoSuchElementException: No line|EOFError": "advice-keyboard",
    r"NoSuchElementException": "advice-nothing-next",
    r"out of bounds for length 0|from (?:an )?empty (?:list|deque)": "advice-empty",
    r"Index (?P<index>-?\d+) out of bounds for length (?P<length>\d+)": "advice-index",
    r"IndexOutOfBounds|IndexError": "advice-no-position",
    r"NegativeArraySize": "advice-negative-size",
    r'"this\.\w+" is null': "advice-field-unset",
    r"NullPointer": "advice-null",
    r"'NoneType' object": "advice-none",
    r"cannot be cast to (?:class )?(?:[\w.]+\.)?(?P<wanted>\w+)": "advice-cast",
    r"NumberFormatException|invalid literal for int": "advice-not-a-number",
    r"by zero|ZeroDivisionError": "advice-zero",
    r"ConcurrentModification": "advice-changed-in-loop",
    r"'(?P<owner>\w+)' object has no attribute '(?P<name>\w+)'": "advice-no-attribute",
    r"(?:NameError: name|UnboundLocalError: .*? variable) '(?P<name>\w+)'": "advice-no-variable",
    r"No module named '(?P<name>[\w.]+)'": "advice-no-module",
    r"positional arguments? but \d+ (?:was|were) given": "advice-too-many-arguments",
    r"missing \d+ required positional": "advice-too-few-arguments",
    r"object is not callable": "advice-not-callable",
    r"'(?P<type>\w+)' object (?:is not subscriptable|is not iterable|does not support item)": "advice-not-a-list",
    r"or slices, not float|'float' object cannot be interpreted|non-int of type 'float'": "advice-float-index",
    r"unsupported operand type|can only concatenate|not supported between|bad operand type": "advice-mixed-types",
    r"returned non-string": "advice-not-text",
    r"error: (?P<symbol>'.') expected": "advice-expected",
    r"SyntaxError: expected (?P<symbol>'.')": "advice-expected",
    r"cannot find symbol\s+symbol: +\w+ (?P<name>\w+)": "advice-unknown-name",
    r"missing return statement": "advice-no-return",
    r"incompatible types: (?P<given>\S+) cannot be converted to (?P<wanted>\S+)": "advice-wrong-type",
    r"lossy conversion from (?P<given>\w+) to (?P<wanted>\w+)": "advice-wrong-type",
    r"reached end of file|unclosed|never closed|unmatched|unterminated": "advice-unbalanced",
    r"variable (?P<name>\w+) might not have been initialized": "advice-unset",
    r"non-static \w+ (?P<name>\w+)": "advice-needs-object",
    r"does not override or implement": "advice-overrides-nothing",
    r"does not override abstract method (?P<name>\w+)": "advice-lacks-method",
    r"is already defined": "advice-declared-twice",
    r"unreachable statement": "advice-unreachable",
    r"cannot be applied to given types|no suitable (?:method|constructor)": "advice-other-arguments",
    r"has private access": "advice-private",
    r"IndentationError|TabError": "advice-indentation",
    r"error: (?:illegal start|not a statement|.* expected)|SyntaxError: invalid syntax": "advice-lost-its-way",
}


def in_plain_words(error: str) -> list[Message]:
    """Empty for an error that is not known, such as one that the team's code makes itself."""
    for pattern, id in _MEANINGS.items():
        if found := re.search(pattern, error):
            return [say(id, **found.groupdict())]
    return []
