"""What an exception or a compiler's error is said to mean."""

import re

from claims.sentence import checks

_MEANT_BY = {
    "advice-index": r"Index {index} out of bounds for length {length}\b",
    "advice-nothing-next": r"NoSuchElement",
    "advice-empty": r"length 0\b|empty",
    "advice-no-position": r"IndexOutOfBounds|IndexError",
    "advice-negative-size": r"NegativeArraySize",
    "advice-field-unset": r'"this\.\w+" is null',
    "advice-null": r"NullPointer",
    "advice-none": r"NoneType",
    "advice-cast": r"cast to (?:class )?[\w.]*\b{wanted}\b",
    "advice-not-a-number": r"NumberFormat|invalid literal",
    "advice-zero": r"(?i)zero",
    "advice-recursion": r"StackOverflow|Recursion",
    "advice-keyboard": r"No line found|EOFError",
    "advice-changed-in-loop": r"ConcurrentModification",
    "advice-no-attribute": r"'{owner}' object has no attribute '{name}'",
    "advice-no-variable": r"(?:NameError|UnboundLocalError).*'{name}'",
    "advice-no-module": r"No module named '{name}'",
    "advice-too-many-arguments": r"takes .* but \d+ .*given",
    "advice-too-few-arguments": r"missing \d+ required",
    "advice-not-callable": r"not callable",
    "advice-not-a-list": r"TypeError: .*'{type}' object",
    "advice-float-index": r"TypeError: .*float",
    "advice-mixed-types": r"TypeError: .*(?:operand|concatenate|between)",
    "advice-not-text": r"non-string",
    "advice-expected": r"{symbol} expected|expected {symbol}",
    "advice-unknown-name": r"(?s)cannot find symbol.*\b{name}\b",
    "advice-no-return": r"missing return",
    "advice-wrong-type": r"{given} (?:cannot be converted )?to {wanted}",
    "advice-unbalanced": r"end of file|closed|unmatched|unterminated",
    "advice-lost-its-way": r"illegal start|not a statement|expected|invalid syntax",
    "advice-unset": r"{name} might not have been",
    "advice-needs-object": r"non-static \w+ {name}",
    "advice-overrides-nothing": r"does not override or implement",
    "advice-lacks-method": r"abstract method {name}",
    "advice-declared-twice": r"already defined",
    "advice-unreachable": r"unreachable",
    "advice-other-arguments": r"cannot be applied|no suitable",
    "advice-private": r"private access",
    "advice-indentation": r"IndentationError|TabError",
}
"""Each of these sentences puts an error into plain words. This is what the error must then say."""


@checks(*_MEANT_BY)
def the_error_means_that(said):
    messages = said.outcome.says
    if said.place:
        messages = [note.message for note in said.card.code.compiler_errors if note.place == said.place]
    errors = "\n".join(message.values.get("error", "") for message in messages)
    values = {name: re.escape(value) for name, value in said.message.values.items()}
    assert re.search(_MEANT_BY[said.id].format(**values), errors)
