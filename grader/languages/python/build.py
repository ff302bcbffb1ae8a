"""Compiles a folder of Python into one file that the probe imports from. Nothing in it is run here."""

import ast
import marshal
import re
from dataclasses import replace
from pathlib import Path

from grader.languages.base import Build, CompileError, Files, Line, Survey, plain, renamed, users_of
from grader.languages.python.inheritance import Program
from grader.languages.python.modules import imports_in, module_name, other_names, packages_of
from grader.languages.python.prepare import constants_passed, prepared
from grader.languages.python.repair import compiled, parse, repaired
from grader.languages.python.survey import PROTOCOLS, stem
from grader.lexer import code_only
from grader.model.assignment import (
    API,
    BANNER,
    CONSTRUCTOR,
    INTERFACE,
    METHODS,
    NAMES,
    PROGRAM,
    PYTHON_FILES,
    QUEUE,
    SOLUTION,
)
from grader.text import snake_case

# What java.lang gives a Java team, and what only serves annotations.
_BUILT_IN = {"sys", "math", "builtins", "typing", "abc", "collections.abc", "__future__", "dataclasses"}
_GIVEN = {
    f"{snake_case(BANNER)}.py": f"display = print\nclass {BANNER}: display = print",
    f"{snake_case(INTERFACE)}.py": f"class {INTERFACE}: pass",
}


def build(survey: Survey, folder: Path) -> Build:
    result = Build(sources=_with_the_handouts_names(survey))
    homes = dict(survey.homes)
    _set_faults_aside(result, survey)
    if QUEUE not in homes or QUEUE in result.unusable:
        home = homes.setdefault(QUEUE, PYTHON_FILES[QUEUE])
        failure = "broken" if QUEUE in result.unusable else "absent"
        result.sources[home] = f"class {QUEUE}:\n    def __init__(self): _grader.{failure}()"
    for file, text in _GIVEN.items():
        broken = [name for name in survey.files if plain(stem(name)) == plain(stem(file))]
        for name in broken or [file]:
            result.sources.setdefault(name, text)

    trees = {name: parse(text) for name, text in result.sources.items()}
    modules = [module_name(name) for name in trees]
    aliases = other_names(modules, [module for tree in trees.values() for module, _ in imports_in(tree)])
    if SOLUTION not in result.unusable:
        own = {*modules, *packages_of(modules), *aliases}
        for file, node in Program(result.sources).lineage(homes[SOLUTION], SOLUTION):
            result.libraries = sorted({*result.libraries, *_libraries(trees[file], node, own)})
    constants = constants_passed(trees[homes[PROGRAM]]) if homes.get(PROGRAM) in trees else {}
    code = {}
    for name, tree in trees.items():
        code[module_name(name)] = compiled(prepared(tree, name, replace(survey, homes=homes), constants), name)
    packages = packages_of([*modules, *aliases]) | {module_name(name) for name in trees if stem(name) == "__init__"}
    home_modules = {owner: module_name(name) for owner, name in homes.items()}
    folder.mkdir()
    (folder / "part.marshal").write_bytes(marshal.dumps((code, home_modules, packages, aliases)))
    return result


def _with_the_handouts_names(survey: Survey) -> Files:
    """The probe finds a method by its name, in camelCase or in snake_case, so any other spelling is changed."""
    names = {}
    for role, theirs in survey.spelling.items():
        wanted = NAMES.get(role, role)
        same = theirs == wanted if role not in METHODS else plain(theirs) == plain(wanted)
        if not same and theirs != PROTOCOLS.get(role):
            names[theirs] = wanted
    return {name: renamed(text, names) for name, text in survey.files.items()}


def _set_faults_aside(result: Build, survey: Survey) -> None:
    """Only a file that the three classes need is charged for. Any other is a stray."""
    needs = {owner: needed_files(survey, owner) for owner in API if owner in survey.homes}
    for name, text in list(result.sources.items()):
        mended = repaired(text)
        users = [owner for owner, needed in needs.items() if name in needed]
        is_given = plain(stem(name)) in [plain(stem(file)) for file in _GIVEN]
        if mended.text is None:
            del result.sources[name]
            # The program imports the queue, and can still be tried with a stand-in for it.
            lost = [QUEUE] if name == survey.homes.get(QUEUE) != survey.homes.get(PROGRAM) else users
            result.unusable.update([] if is_given else lost)
        else:
            result.sources[name] = mended.text
        for fault in mended.faults if users else ():
            methods: tuple[str, ...] = (QUEUE,) if mended.text is None and name == survey.homes.get(QUEUE) else ()
            if mended.text and fault.function and not is_given:
                methods = _users(mended.text, fault.function, name in needs.get(SOLUTION, ()))
            result.errors.append(CompileError(Line(name, fault.line), fault.text, methods))
    if SOLUTION in needs and survey.homes[SOLUTION] not in result.sources:
        result.unusable.add(SOLUTION)


def _users(text: str, function: str, in_solution: bool) -> tuple[str, ...]:
    functions = {node.name: node for node in ast.walk(parse(text)) if isinstance(node, ast.FunctionDef)}
    by_name = {plain(NAMES[role]): role for role in METHODS}
    by_name |= {plain(name): role for role, name in PROTOCOLS.items()}
    by_name["init"] = CONSTRUCTOR if in_solution else QUEUE
    roles = {name: by_name[plain(name)] for name in functions if plain(name) in by_name}
    return users_of(function, {name: ast.unparse(node) for name, node in functions.items()}, roles)


def needed_files(survey: Survey, owner: str) -> set[str]:
    """The file that holds this class, and those that it imports, directly or not."""
    files = survey.files
    needed, waiting = set(), [survey.homes[owner]]
    while waiting:
        name = waiting.pop()
        if name in needed:
            continue
        needed.add(name)
        statements = re.findall(r"(?m)^\s*(?:from|import)\b.*|^.*\bimport .*", code_only(files[name], ".py"))
        words = set(re.findall(r"\w+", " ".join(statements)))
        waiting += [other for other in files if module_name(other).rpartition(".")[2] in words]
    return needed


def _libraries(tree: ast.Module, owner: ast.ClassDef, own_modules: set[str]) -> set[str]:
    used = {node.id for node in ast.walk(owner) if isinstance(node, ast.Name)}
    return {module for module, name in imports_in(tree) if name in used} - _BUILT_IN - own_modules
