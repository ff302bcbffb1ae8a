"""Says in a beginner's words what an exception or a compiler's message means."""

import re

from grader.message import Message, say

# Each pattern leads to the id of a message, and the first one that is found in the error decides. Its named groups are
# the message's values: "Index 3 out of bounds for length 3" gives "advice-index", with index=3 and length=3.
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
    # class java.lang.String cannot be cast to class java.lang.Integer
    r"cannot be cast to (?:class )?+(?:[\w.]+\.)?(?P<wanted>\w+)": "advice-cast",
    r"NumberFormatException|invalid literal for int": "advice-not-a-number",
    r"by zero|ZeroDivisionError": "advice-zero",
    r"ConcurrentModification": "advice-changed-in-loop",
    r"'(?P<owner>\w+)' object has no attribute '(?P<name>\w+)'": "advice-no-attribute",
    # NameError: name 'row' is not defined
    r"(?:NameError: name|UnboundLocalError: .*? variable) '(?P<name>\w+)'": "advice-no-variable",
    r"No module named '(?P<name>[\w.]+)'": "advice-no-module",
    r"positional arguments? but \d+ (?:was|were) given": "advice-too-many-arguments",
    r"missing \d+ required positional": "advice-too-few-arguments",
    r"object is not callable": "advice-not-callable",
    # 'int' object is not subscriptable
    r"'(?P<type>\w+)' object (?:is not subscriptable|is not iterable|does not support item)": "advice-not-a-list",
    r"or slices, not float|'float' object cannot be interpreted|non-int of type 'float'": "advice-float-index",
    r"unsupported operand type|can only concatenate|not supported between|bad operand type": "advice-mixed-types",
    r"returned non-string": "advice-not-text",
    # error: ';' expected
    r"error: (?P<symbol>'.') expected": "advice-expected",
    r"SyntaxError: expected (?P<symbol>'.')": "advice-expected",
    # cannot find symbol, and on a later line, symbol:   variable row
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
    for pattern, message_id in _MEANINGS.items():
        found = re.search(pattern, error)
        if found:
            return [say(message_id, **found.groupdict())]
    return []
