"""Reads and compiles a folder of Python. Nothing in it is run here."""

import ast
import marshal
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

from grader.languages.base import (
    API,
    PROGRAM,
    QUEUE,
    SOLUTION,
    Build,
    Files,
    Survey,
    closest,
    plain,
    quote_line,
    renamed,
)
from grader.lexer import code_only

_PROTOCOLS = {"equals": "__eq__", "toString": "__str__"}
_COUNTED = ("enqueue", "dequeue", "stillpossible", "finish", "solve")
# What java.lang gives a Java team, and what only serves annotations.
_BUILT_IN = {"sys", "math", "builtins", "typing", "abc", "collections.abc", "__future__", "dataclasses"}
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


def survey(files: Files) -> Survey:
    found = Survey(files)
    for wanted in (*API, "StudentInfo"):
        # A class's own file wins over an older copy.
        for name in sorted(files, key=lambda name: (plain(name[:-3]) != plain(wanted), len(name), name)):
            theirs = closest(wanted, re.findall(r"(?m)^class +(\w+)", files[name]))
            solves = wanted == PROGRAM and re.search(r"(?m)^def solve\b", files[name])
            if theirs or solves or plain(name[:-3]) == plain(wanted):
                found.homes[wanted], found.spelling[wanted] = name, theirs or wanted
                if theirs and theirs != wanted:
                    found.slips.append(("classes", wanted, f"The class {theirs} should be named {wanted}."))
                break
    for owner in API.keys() & found.homes.keys():
        functions = _functions(files[found.homes[owner]], found.spelling[owner] if owner != PROGRAM else None)
        found.written.update([SOLUTION] if owner == SOLUTION and functions.get("__init__") else [])
        for name in API[owner]:
            protocol = _PROTOCOLS.get(name, "")
            if theirs := protocol if protocol in functions else closest(name, functions):
                found.spelling[name] = theirs
                (found.written if functions[theirs] else found.unwritten).add(name)
                if theirs != protocol and plain(theirs) != plain(name):
                    found.slips.append(("methods", name, f"{theirs} should be named {name}."))
    return found


def build(found: Survey, folder: Path) -> Build:
    result = Build()
    misspelt = {theirs: name for name, theirs in found.spelling.items() if any(slip[1] == name for slip in found.slips)}
    code: dict[str, CodeType] = {}
    errors = {}
    for name, text in found.files.items():
        try:
            code[name[:-3]] = _compile(name, renamed(text, misspelt))
        except _UNREADABLE as error:
            line = getattr(error, "lineno", None) or 0
            cause = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
            errors[name] = f"{name}:{line}: {cause}\n    {quote_line(found.files, name, line)}"
    banner = found.homes.get("StudentInfo", "student_info.py")
    if banner[:-3] not in code and plain(banner) == "studentinfo.py":
        result.repaired = errors.pop(banner, "")
        code[banner[:-3]] = _compile(banner, "display = print\nclass StudentInfo: display = print")
    if "solution_queue.py" not in found.files:
        code["solution_queue"] = _compile("solution_queue.py", "class SolutionQueue: pass")
    for owner in (SOLUTION, QUEUE, PROGRAM):
        needed = _needed(found.files, found.homes[owner]) if owner in found.homes else set()
        if messages := [text for name, text in errors.items() if name in needed]:
            result.errors[owner] = "\n".join(messages)
    homes = {owner: name[:-3] for owner, name in found.homes.items()}
    (folder / "part.marshal").write_bytes(marshal.dumps((code, homes)))
    if SOLUTION in homes and SOLUTION not in result.errors:
        result.libraries = _libraries(_parse(found.files[found.homes[SOLUTION]]), found)
    return result


def _parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(text)


def _compile(name: str, text: str) -> CodeType:
    tree = _parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name[0] != "_" and plain(node.name) in _COUNTED:
            size = [each.arg for each in node.args.args if each.arg not in ("self", "cls")][:2]
            if node.name != "solve" or len(size) == 2:
                arguments = ", ".join(size) if node.name == "solve" else ""
                call = _parse(f"_grader_tally.{plain(node.name)}({arguments})").body[0]
                node.body.insert(0, ast.increment_lineno(call, node.lineno - 1))
    with warnings.catch_warnings(action="ignore"):
        return compile(tree, name, "exec", dont_inherit=True)


def _functions(text: str, owner: str | None) -> dict[str, bool]:
    """The functions of a class, or of the whole file, and whether each has a body."""
    try:
        tree = _parse(text)
    except _UNREADABLE:
        return dict.fromkeys(re.findall(r"\bdef +(\w+)", text), True)
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef) and node.name == owner]
    return {
        node.name: any(map(_does_something, node.body))
        for node in ast.walk(classes[-1] if classes else tree)
        if isinstance(node, ast.FunctionDef)
    }


def _does_something(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return False
        case ast.Raise():
            return "NotImplementedError" not in ast.dump(statement)
    return True


def _needed(files: Files, start: str) -> set[str]:
    needed, waiting = set(), [start]
    while waiting:
        if (name := waiting.pop()) in files and name not in needed:
            needed.add(name)
            lines = re.findall(r"(?m)^(?:from +(\w+)|import +(.+))", code_only(files[name], ".py"))
            waiting += [f"{word}.py" for line in lines for word in re.findall(r"\w+", "".join(line))]
    return needed


def _libraries(tree: ast.Module, found: Survey) -> list[str]:
    classes = [n for n in tree.body if isinstance(n, ast.ClassDef) and n.name == found.spelling[SOLUTION]]
    used = {node.id for scope in classes for node in ast.walk(scope) if isinstance(node, ast.Name)}
    return sorted(
        {
            module
            for module, name in _imports(tree)
            if name in used and module not in _BUILT_IN and f"{module}.py" not in found.files
        }
    )


def _imports(tree: ast.Module) -> Iterator[tuple[str, str]]:
    """Each module, and the name that its import binds."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                yield getattr(node, "module", None) or alias.name, alias.asname or alias.name.split(".")[0]
