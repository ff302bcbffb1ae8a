"""Cuts one line of a script into its clauses, and reads the values in it. script.py gives them their meaning."""

import ast
import re
import warnings
from dataclasses import dataclass

from grader.model.types import Type
from grader.model.values import Collection, Other, Value, Variable, pairs_of, written

# Text in double or in single quotes.
_TEXT = r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'"""
# The word that starts a clause, such as `->` or `throws`.
# Text in quotes comes first, so that nothing inside it is taken for the start of a clause.
_CLAUSE = re.compile(rf"{_TEXT}|(->|(?<=[\s)])(?:typing|throws|prints exactly|prints|in any order)\b(?!\s*[(=]))")
# `a = `, or `List<String> names = `.
_KEPT = re.compile(r"(?:(?P<type>[\w<][\w<>\[\],?. ]*[\w>\]])\s+)?(?P<variable>[a-z]\w*)\s*=(?!=)\s*")
_WORDS: dict[str, Value] = {
    "true": True,
    "false": False,
    "null": Other.NULL,
    "nan": float("nan"),
    "inf": float("inf"),
    "_": Other.ANYTHING,
    "negative": Other.NEGATIVE,
    "positive": Other.POSITIVE,
}
# The kinds of type that take any value: Object, a type variable such as T, and a class that we do not know.
OPEN_KINDS = ("any", "variable", "unknown")
# A whole number that is much longer does not fit in a double.
_MOST_BITS_IN_A_DOUBLE = 1000
# Not counting the sign.
_BITS = {"int": 31, "long": 63}
_KINDS = {ast.List: "list", ast.Tuple: "tuple", ast.Set: "set"}


@dataclass(frozen=True)
class LineText:
    """`int n = a.size() -> 2` has the type `int`, the variable `n`, the action `a.size()`, and one clause."""

    type_name: str
    variable: str | None
    action: str
    clauses: dict[str, str]


def cut(line: str) -> LineText:
    marks = []
    ends = []  # where the action ends, and then where each clause does
    for found in _CLAUSE.finditer(line):
        if found[1]:  # otherwise it is text in quotes
            marks.append(found)
            ends.append(found.start())
    ends.append(len(line))
    clauses = {}
    for mark, end in zip(marks, ends[1:], strict=True):
        word = mark[1]
        if word in clauses:
            raise ValueError(f"'{word}' comes twice in '{line}'")
        clauses[word] = line[mark.end() : end].strip()
    action = line[: ends[0]].strip()
    kept = _KEPT.match(action)
    if not kept:
        return LineText("", None, action, clauses)
    parts = kept.groupdict(default="")
    return LineText(parts["type"], parts["variable"], action[kept.end() :], clauses)


def expression(text: str) -> ast.expr:
    """Calls and values are written as Python writes them, so its own parser reads them. Nothing is run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        if "\\" in text:
            raise ValueError(f"{text} has a backslash that cannot be read") from None
        raise ValueError(f"cannot read '{text}'. A line looks like 'a.method(2, true, \"text\") -> 4'") from None


def value_of(node: ast.expr) -> Value:
    match node:
        case ast.Constant(None):
            return Other.NULL
        case ast.Constant(bool() | int() | float() | str() as constant):
            return constant
        case ast.Name(name):
            return _WORDS.get(name.lower(), Variable(name))
        case ast.UnaryOp(ast.USub(), operand):
            number = value_of(operand)
            if isinstance(number, int | float):
                return -number
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return Collection(_KINDS[type(node)], tuple(map(value_of, items)))
        case ast.Dict(keys, items):
            return _map_of(keys, items)
        case ast.Call(ast.Name("set"), []):
            return Collection("set", ())
        case ast.Call(ast.Name("iter"), [ast.List(items)]):
            return Collection("iterator", tuple(map(value_of, items)))
    raise ValueError(f"cannot read '{ast.unparse(node)}' as a value")


def _map_of(keys: list[ast.expr | None], items: list[ast.expr]) -> Collection:
    pairs = []
    for key, item in zip(keys, items, strict=True):
        if key is None:
            raise ValueError(f"cannot read '**{ast.unparse(item)}' as a value")
        pairs.append(Collection("tuple", (value_of(key), value_of(item))))
    return Collection("map", tuple(pairs))


def text_in(clause: str) -> str:
    value = value_of(expression(clause))
    if not isinstance(value, str):
        raise ValueError(f"{clause} is not text. Put text in quotes")
    return value


def as_type(value: Value, wanted: Type, variables: dict[str, Type]) -> Value:
    """The value, as Java would take it: 2 becomes 2.0 for a double. Raises ValueError if it is of another type."""
    if wanted.kind in OPEN_KINDS or value is Other.ANYTHING:
        return value
    if isinstance(value, Variable):
        if value.name in variables:
            if _may_hold(wanted, variables[value.name]):
                return value
        elif wanted.kind == "object":
            raise ValueError(f"'{value.name}' is used before it is made")
    elif isinstance(value, Collection):
        if value.kind == wanted.kind.replace("array", "list"):
            return _with_items_as(value, wanted, variables)
    elif _is_of_the_type(value, wanted):
        return value
    elif type(value) is int and wanted.kind == "double" and value.bit_length() < _MOST_BITS_IN_A_DOUBLE:
        return float(value)
    message = f"{written(value, in_python=False)} is not of the type {wanted.in_java()}"
    if wanted.kind in ("text", "char"):
        message += ". Put text in quotes"
    raise ValueError(message)


def _may_hold(wanted: Type, held: Type) -> bool:
    """Can a variable of the type `held` be given where the other is wanted?"""
    if held.kind in ("any", "variable"):
        return True
    if wanted.kind == held.kind == "array":
        return _may_hold(wanted.item(), held.item())
    # Any object will do for any other, since we do not know which classes extend which.
    return wanted.kind in (held.kind, *OPEN_KINDS)


def _with_items_as(value: Collection, wanted: Type, variables: dict[str, Type]) -> Collection:
    if value.kind != "map":
        return Collection(value.kind, tuple(as_type(item, wanted.item(), variables) for item in value.items))
    pairs = []
    for key, item in pairs_of(value):
        pair = as_type(key, wanted.item(0), variables), as_type(item, wanted.item(1), variables)
        pairs.append(Collection("tuple", pair))
    return Collection("map", tuple(pairs))


def _is_of_the_type(value: Value, wanted: Type) -> bool:
    """For a value that is neither a collection nor a variable."""
    kind = wanted.kind
    if value is Other.NULL:
        return not wanted.is_primitive
    if value in (Other.NEGATIVE, Other.POSITIVE):
        return kind in ("int", "long", "double")
    if isinstance(value, bool):
        return kind == "boolean"
    if isinstance(value, int):
        if kind not in _BITS:
            return False
        limit: int = 2 ** _BITS[kind]
        return -limit <= value < limit
    if isinstance(value, str):
        if kind == "char":
            return len(value) == 1
        return kind == "text"
    if isinstance(value, float):
        return kind == "double"
    return False
