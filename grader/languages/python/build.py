"""Compiles a folder of Python into one file that the probe imports from. Nothing in it is run here."""

import ast
import marshal
import re
from dataclasses import replace
from pathlib import Path

from grader.languages.instruments import Instruments
from grader.languages.python.inheritance import Program
from grader.languages.python.modules import imports_in, module_name, other_names, packages_of
from grader.languages.python.prepare import prepared
from grader.languages.python.repair import compiled, parse, repaired
from grader.languages.python.survey import PROTOCOLS, stem
from grader.languages.source_facts import Build, CompileError, Files, Line, Survey, plain, renamed, users_of
from grader.lexer import code_only
from grader.model.assignment import Assignment, Class

# What java.lang gives a Java team, and what only serves annotations.
_BUILT_IN = {"sys", "math", "builtins", "typing", "abc", "collections.abc", "__future__", "dataclasses"}


def build(survey: Survey, folder: Path, instruments: Instruments) -> Build:
    assignment = survey.assignment
    main_class = assignment.main_class.name
    result = Build(sources=_with_the_handouts_names(survey))
    homes = dict(survey.homes)
    _set_faults_aside(result, survey)
    for owner in assignment.replaceable_classes:
        if owner.name not in homes or owner.name in result.unusable:
            home = homes.setdefault(owner.name, owner.python_file)
            failure = "broken" if owner.name in result.unusable else "absent"
            result.sources[home] = f"class {owner.name}:\n    def __init__(self, *_): _grader.{failure}()"
    for owner in assignment.given:
        theirs = [name for name in survey.files if _is_the_file_of(owner, name)]
        for name in theirs or [owner.python_file]:
            result.sources.setdefault(name, _spare(owner))

    trees = {name: parse(text) for name, text in result.sources.items()}
    modules = [module_name(name) for name in trees]
    aliases = other_names(modules, [module for tree in trees.values() for module, _ in imports_in(tree)])
    if main_class not in result.unusable:
        own = {*modules, *packages_of(modules), *aliases}
        for file, node in Program(result.sources).lineage(homes[main_class], main_class):
            result.libraries = sorted({*result.libraries, *_libraries(trees[file], node, own)})
    program = trees.get(homes.get(assignment.program.name, "")) if assignment.program else None
    code = {}
    for name, tree in trees.items():
        edited = prepared(tree, name, replace(survey, homes=homes), program, instruments)
        code[module_name(name)] = compiled(edited, name)
    packages = packages_of([*modules, *aliases]) | {module_name(name) for name in trees if stem(name) == "__init__"}
    home_modules = {owner: module_name(name) for owner, name in homes.items()}
    folder.mkdir()
    (folder / "part.marshal").write_bytes(marshal.dumps((code, home_modules, packages, aliases)))
    return result


def _is_the_file_of(owner: Class, file: str) -> bool:
    return plain(stem(file)) == plain(stem(owner.python_file))


def _spare(given: Class) -> str:
    """A source for a class that the starter supplies. Its methods may be imported alone too, and do next to nothing."""
    if given.is_interface:
        return f"class {given.name}: pass"
    methods = "; ".join(f"{method.name} = print" for method in given.methods)
    return f"{methods}\nclass {given.name}: {methods}"


def _with_the_handouts_names(survey: Survey) -> Files:
    """The probe finds a method by its name, in camelCase or in snake_case, so any other spelling is changed."""
    names = {}
    for key, theirs in survey.spelling.items():
        wanted = survey.assignment.names.get(key, key)
        is_found_as_it_is = theirs == wanted
        if key in survey.assignment.methods:
            is_found_as_it_is = plain(theirs) == plain(wanted) or theirs == PROTOCOLS.get(wanted)
        if not is_found_as_it_is:
            names[theirs] = wanted
    return {name: renamed(text, names) for name, text in survey.files.items()}


def _set_faults_aside(result: Build, survey: Survey) -> None:
    """Only a file that the assignment's classes need is charged for. Any other is a stray."""
    assignment = survey.assignment
    present = [owner for owner in assignment.classes if owner.name in survey.homes]
    needs = {owner: needed_files(survey, owner.name) for owner in present}
    for file, text in list(result.sources.items()):
        mended = repaired(text)
        users = [owner for owner in present if file in needs[owner]]
        is_given = any(_is_the_file_of(owner, file) for owner in assignment.given)
        replaceable = [owner for owner in assignment.replaceable_classes if survey.homes.get(owner.name) == file]
        if mended.text is not None:
            result.sources[file] = mended.text
        else:
            del result.sources[file]
            holds_the_program = assignment.program and survey.homes.get(assignment.program.name) == file
            lost = replaceable if replaceable and not holds_the_program else users
            if not is_given:
                result.unusable.update(owner.name for owner in lost)
        for fault in mended.faults if users else ():
            methods: tuple[str, ...] = ()
            if mended.text is None:
                methods = tuple(owner.first_member.key for owner in replaceable)
            elif fault.function and not is_given:
                methods = _users(mended.text, fault.function, users, assignment)
            result.errors.append(CompileError(Line(file, fault.line), fault.text, methods))
    main_class = assignment.main_class.name
    if main_class in survey.homes and survey.homes[main_class] not in result.sources:
        result.unusable.add(main_class)


def _users(text: str, function: str, classes_that_need_it: list[Class], assignment: Assignment) -> tuple[str, ...]:
    """The keys of the methods that depend on this function of a file."""
    by_name = {}
    for method in assignment.methods.values():
        by_name[plain(method.name)] = method.key
        by_name[plain(PROTOCOLS.get(method.name, method.name))] = method.key
    for owner in (*classes_that_need_it, *assignment.replaceable_classes):
        if owner.constructors:
            by_name.setdefault("init", owner.constructors[0].key)
    functions = {node.name: node for node in ast.walk(parse(text)) if isinstance(node, ast.FunctionDef)}
    keys = {name: by_name[plain(name)] for name in functions if plain(name) in by_name}
    return users_of(function, {name: ast.unparse(node) for name, node in functions.items()}, keys)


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
