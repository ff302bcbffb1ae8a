"""A script's call of an added method, such as `a.count(2, true) -> 4`, and the step that a probe gets for it.

The step is `call TARGET ROLE RETURNS ARGUMENTS...`. Each argument is `type:value`, with text in hexadecimal.
"""

import ast
import math
import re

from grader.model.assignment import METHODS, NAMES

Value = bool | int | float | str
STATIC = "-"
"""The target of a call on the program."""
_LITERAL = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^\s,()"';]+"""
_CALL = re.compile(rf"\s*(\w+)\.\w+\s*\(((?:\s*(?:{_LITERAL})\s*(?:,|(?=\))))*)\s*\)\s*(?:->\s*({_LITERAL}))?\s*;?\s*")
_BITS = {"int": 31, "long": 63}


def parse_call(line: str, role: str) -> tuple[str, Value | None]:
    """The step, and the result that it expects."""
    method, name = METHODS[role], NAMES[role]
    found = _CALL.fullmatch(line)
    if not found:
        raise ValueError(f"cannot read '{line}'. A call looks like 'a.{name}(2, true, \"text\") -> 4'")
    target, arguments, result = found[1], re.findall(_LITERAL, found[2]), found[3]
    if len(arguments) != len(method.takes):
        raise ValueError(f"{name} takes ({', '.join(method.takes)}), and this gives it {len(arguments)}")
    if result and method.returns == "void":
        raise ValueError(f"{name} returns nothing, so it takes no '->'")
    words = ["call", STATIC if method.static else target, role, method.returns]
    for kind, text in zip(method.types, arguments, strict=True):
        value = _value(kind, text)
        words.append(f"{kind}:{value.encode().hex() if isinstance(value, str) else str(value).lower()}")
    return " ".join(words), _value(method.returns, result) if result else None


def arguments_of(words: list[str]) -> list[tuple[str, Value]]:
    """Each argument of a step, with its type."""
    arguments: list[tuple[str, Value]] = []
    for word in words[4:]:
        kind, _, text = word.partition(":")
        arguments.append((kind, bytes.fromhex(text).decode() if kind in ("String", "char") else _value(kind, text)))
    return arguments


def is_the_result(expected: Value, got: object) -> bool:
    """A double need only be close. True is not 1, though Python thinks so."""
    if isinstance(got, bool) or isinstance(expected, bool):
        return got is expected
    if isinstance(expected, float) and isinstance(got, int | float):
        return abs(got) < 1e308 and math.isclose(got, expected, rel_tol=1e-6, abs_tol=1e-6)
    return got == expected


def _value(kind: str, text: str) -> Value:
    if kind == "boolean" and text.lower() in ("true", "false"):
        return text.lower() == "true"
    if kind in _BITS and re.fullmatch(r"-?[0-9]{1,19}", text) and int(text).bit_length() <= _BITS[kind]:
        return int(text)
    if kind == "double" and re.fullmatch(r"-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]{1,2})?", text):
        return float(text)
    if kind in ("String", "char") and text[0] in "\"'":
        try:
            value = str(ast.literal_eval(text))
        except SyntaxError as error:
            raise ValueError(f"{text} has a backslash that cannot be read") from error
        if kind == "String" or len(value) == 1:
            return value
    advice = ". Put text in quotes" if kind in ("String", "char") else ""
    raise ValueError(f"{text} is not of the type {kind}{advice}")
