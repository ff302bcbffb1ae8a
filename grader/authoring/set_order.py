"""A copy of the solution whose sets, and hash maps, come out backwards. What changes then must not be asked for."""

import ast
import re

from grader.languages.python.repair import parse
from grader.languages.source_facts import Files

_BACKWARDS_IN_JAVA = """
class Backwards implements java.util.Comparator<Object> {
    public int compare(Object one, Object other) {
        if (java.util.Objects.equals(one, other)) return 0;
        int first = java.util.Objects.hashCode(one), second = java.util.Objects.hashCode(other);
        int order = Integer.compare((second ^ second >>> 16) & 15, (first ^ first >>> 16) & 15);
        order = order != 0 ? order : Integer.compare(second, first);
        return order != 0 ? order : String.valueOf(other).compareTo(String.valueOf(one));
    }
}
class BackwardsSet<E> extends java.util.TreeSet<E> {
    BackwardsSet() { super(new Backwards()); }
    BackwardsSet(int capacity) { this(); }
    BackwardsSet(java.util.Collection<? extends E> items) { this(); addAll(items); }
}
class BackwardsMap<K, V> extends java.util.TreeMap<K, V> {
    BackwardsMap() { super(new Backwards()); }
    BackwardsMap(int capacity) { this(); }
    BackwardsMap(java.util.Map<? extends K, ? extends V> items) { this(); putAll(items); }
}
"""
_BACKWARDS_IN_PYTHON = """
def _backwards(value):
    return list(value)[::-1] if isinstance(value, (set, frozenset)) else value
"""
# These go through a set that they are given.
_READ_IN_ORDER = "list tuple str repr print max min sorted iter enumerate zip map filter join extend format".split()
# `set(items)`, `Set[int]`, or an operator that may make a set, as in `a.keys() & b.keys()`.
_SIGN_OF_A_SET = re.compile(r"\b(?:frozen)?[Ss]et\b|[&|^]")
# `new HashSet` or `new java.util.HashMap`.
_MAKES_A_HASH_TABLE = re.compile(r"\bnew\s+(?:java\.util\.)?Hash(?:Set|Map)\b")
_DECLARES_A_HASH_TABLE = re.compile(r"\bclass Hash(?:Set|Map)\b")
_HASH_TABLE = r"\b(?:java\.util\.)?Hash(Set|Map)\b"
# Each table is made as one of ours, and is declared by its interface, so that it can still be passed any other.
_JAVA_EDITS = (
    (rf"\bimport {_HASH_TABLE};", ""),
    (rf"\({_HASH_TABLE}[^()]*\)\s*([\w.]+)\.clone\(\)", r"new Backwards\1<>(\2)"),  # an interface has no clone()
    (rf"\b(new|extends)\s+{_HASH_TABLE}", r"\1 Backwards\2"),
    (rf"{_HASH_TABLE}::new", r"Backwards\1::new"),
    (_HASH_TABLE, r"java.util.\1"),
)


def with_sets_backwards(files: Files) -> Files | None:
    """The changed copy of the files, or None if the solution has no set."""
    for file in files:
        if file.endswith(".py"):
            return _python_files_backwards(files)
    return _java_files_backwards(files)


def _java_files_backwards(files: Files) -> Files | None:
    code = "\n".join(files.values())
    if not _MAKES_A_HASH_TABLE.search(code):
        return None
    if _DECLARES_A_HASH_TABLE.search(code):  # then the order is the solution's own
        return None
    backwards = {}
    for file, text in files.items():
        for pattern, replacement in _JAVA_EDITS:
            text = re.sub(pattern, replacement, text)
        backwards[file] = text
    backwards["Backwards.java"] = _BACKWARDS_IN_JAVA
    return backwards


def _python_files_backwards(files: Files) -> Files | None:
    if not any(map(_may_have_a_set, files.values())):
        return None
    return {file: _python_backwards(text) for file, text in files.items()}


def _may_have_a_set(text: str) -> bool:
    for node in ast.walk(parse(text)):
        if isinstance(node, ast.Set | ast.SetComp):
            return True
    return bool(_SIGN_OF_A_SET.search(text))


def _python_backwards(text: str) -> str:
    """Wraps whatever the code goes through in a call: `for x in items` becomes `for x in _backwards(items)`."""
    tree = parse(text)
    for node in list(ast.walk(tree)):
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _backwards(node.iter)
            case ast.Starred(ctx=ast.Load()) | ast.FormattedValue():
                node.value = _backwards(node.value)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _READ_IN_ORDER:
                for index, argument in enumerate(node.args):
                    if not isinstance(argument, ast.Starred):
                        node.args[index] = _backwards(argument)
    tree.body.insert(_after_the_future_imports(tree), parse(_BACKWARDS_IN_PYTHON).body[0])
    return ast.unparse(tree) + "\n"


def _after_the_future_imports(tree: ast.Module) -> int:
    """The first place for a new statement, since none may come before a `from __future__ import`."""
    place = 0
    for index, node in enumerate(tree.body):
        if isinstance(node, ast.ImportFrom) and node.module == "__future__":
            place = index + 1
    return place


def _backwards(value: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("_backwards", ast.Load()), [value], [])
