"""Cuts one line of a script into its clauses, and reads the values in it. script.py gives them their meaning."""

import ast
import re
import warnings
from dataclasses import dataclass

from grader.model.types import Type
from grader.model.values import Collection, Other, Value, Variable, pairs_of, written

_TEXT = r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'"""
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
    marks = [found for found in _CLAUSE.finditer(line) if found[1]]
    ends = [mark.start() for mark in marks] + [len(line)]
    clauses = {}
    for mark, end in zip(marks, ends[1:], strict=True):
        if mark[1] in clauses:
            raise ValueError(f"'{mark[1]}' comes twice in '{line}'")
        clauses[mark[1]] = line[mark.end() : end].strip()
    action = line[: ends[0]].strip()
    kept = _KEPT.match(action)
    if not kept:
        return LineText("", None, action, clauses)
    return LineText(kept["type"] or "", kept["variable"], action[kept.end() :], clauses)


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
        case ast.UnaryOp(ast.USub(), operand) if isinstance(number := value_of(operand), int | float):
            return -number
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return Collection(_KINDS[type(node)], tuple(map(value_of, items)))
        case ast.Dict(keys, items):
            pairs = [ast.Tuple([key, item]) for key, item in zip(keys, items, strict=True) if key]
            return Collection("map", tuple(map(value_of, pairs)))
        case ast.Call(ast.Name("set"), []):
            return Collection("set", ())
        case ast.Call(ast.Name("iter"), [ast.List(items)]):
            return Collection("iterator", tuple(map(value_of, items)))
    raise ValueError(f"cannot read '{ast.unparse(node)}' as a value")


def text_in(clause: str) -> str:
    value = value_of(expression(clause))
    if not isinstance(value, str):
        raise ValueError(f"{clause} is not text. Put text in quotes")
    return value


def as_type(value: Value, wanted: Type, variables: dict[str, Type]) -> Value:
    """The value, as Java would take it: 2 becomes 2.0 for a double. Raises ValueError if it is of another type."""
    if wanted.kind in ("any", "variable", "unknown") or value is Other.ANYTHING:
        return value
    if isinstance(value, Variable) and value.name in variables and _may_hold(wanted, variables[value.name]):
        return value
    if value is Other.NULL and not wanted.is_primitive:
        return value
    if isinstance(value, Collection) and value.kind == wanted.kind.replace("array", "list"):
        return _with_items_as(value, wanted, variables)
    if wanted.kind == "double" and type(value) is int and value.bit_length() < 1000:
        return float(value)
    if _is_a(wanted.kind, value):
        return value
    if isinstance(value, Variable) and value.name not in variables and wanted.kind == "object":
        raise ValueError(f"'{value.name}' is used before it is made")
    advice = ". Put text in quotes" if wanted.kind in ("text", "char") else ""
    raise ValueError(f"{written(value, in_python=False)} is not of the type {wanted.in_java()}{advice}")


def _may_hold(wanted: Type, held: Type) -> bool:
    if held.kind in ("any", "variable") or wanted.kind == held.kind == "object":
        return True  # we do not know which classes extend which
    if wanted.kind == "array":
        return held.kind == "array" and _may_hold(wanted.item(), held.item())
    return wanted.kind in (held.kind, "any", "variable", "unknown")


def _with_items_as(value: Collection, wanted: Type, variables: dict[str, Type]) -> Collection:
    if value.kind != "map":
        return Collection(value.kind, tuple(as_type(item, wanted.item(), variables) for item in value.items))
    pairs = []
    for key, item in pairs_of(value):
        pair = as_type(key, wanted.item(0), variables), as_type(item, wanted.item(1), variables)
        pairs.append(Collection("tuple", pair))
    return Collection("map", tuple(pairs))


def _is_a(kind: str, value: Value) -> bool:
    if value in (Other.NEGATIVE, Other.POSITIVE):
        return kind in ("int", "long", "double")
    if isinstance(value, bool):
        return kind == "boolean"
    if isinstance(value, int):
        return kind in _BITS and -(1 << _BITS[kind]) <= value < 1 << _BITS[kind]
    if isinstance(value, str):
        return kind == "text" or (kind == "char" and len(value) == 1)
    return isinstance(value, float) and kind == "double"
