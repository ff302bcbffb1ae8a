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


def with_sets_backwards(files: Files) -> Files | None:
    """None if the solution has no set."""
    code = "\n".join(files.values())
    if any(file.endswith(".py") for file in files):
        has_a_set = any(
            isinstance(node, ast.Set | ast.SetComp) for text in files.values() for node in ast.walk(parse(text))
        )
        if not has_a_set and not re.search(r"\b(?:frozen)?[Ss]et\b|[&|^]", code):
            return None
        return {file: _python_backwards(text) for file, text in files.items()}
    if not re.search(r"\bnew\s+(?:java\.util\.)?Hash(?:Set|Map)\b", code) or re.search(
        r"\bclass Hash(?:Set|Map)\b", code
    ):
        return None
    without_imports = {file: re.sub(r"\bimport java\.util\.Hash(?:Set|Map);", "", text) for file, text in files.items()}
    turned = {
        file: re.sub(r"\b(?:java\.util\.)?Hash(Set|Map)\b", r"Backwards\1", text)
        for file, text in without_imports.items()
    }
    return turned | {"Backwards.java": _BACKWARDS_IN_JAVA}


def _python_backwards(text: str) -> str:
    tree = parse(text)
    for node in list(ast.walk(tree)):
        match node:
            case ast.For() | ast.comprehension():
                node.iter = _backwards(node.iter)
            case ast.Starred(ctx=ast.Load()) | ast.FormattedValue():
                node.value = _backwards(node.value)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) if name in _READ_IN_ORDER:
                node.args = [each if isinstance(each, ast.Starred) else _backwards(each) for each in node.args]
    after_the_imports = [
        index + 1
        for index, node in enumerate(tree.body)
        if isinstance(node, ast.ImportFrom) and node.module == "__future__"
    ]
    tree.body.insert(max(after_the_imports, default=0), parse(_BACKWARDS_IN_PYTHON).body[0])
    return ast.unparse(tree) + "\n"


def _backwards(value: ast.expr) -> ast.expr:
    return ast.Call(ast.Name("_backwards", ast.Load()), [value], [])
