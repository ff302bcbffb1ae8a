"""Compiles a folder of Python into one file that the probe imports from. Nothing in it is run here."""

import ast
import marshal
import re
from dataclasses import replace
from pathlib import Path
from types import CodeType

from grader.languages.instruments import Instruments
from grader.languages.python.inheritance import Definitions
from grader.languages.python.modules import imports_in, last_part, module_name, names_in, other_names, packages_of
from grader.languages.python.prepare import prepared
from grader.languages.python.repair import Repaired, compiled, parse, repaired
from grader.languages.python.survey import stem
from grader.languages.source_facts import Build, CompileError, Files, Line, Survey, comparable_name, renamed, users_of
from grader.lexer import code_only
from grader.model.assignment import PROTOCOLS, Assignment, Class

# These are not counted as libraries: they do what Java needs no import for, or only serve type hints.
_BUILT_IN = {"sys", "math", "builtins", "typing", "abc", "collections.abc", "__future__", "dataclasses"}
# A line that imports, such as `from model import Board` or `try: import board`.
_IMPORT_LINE = re.compile(r"(?m)^\s*(?:from|import)\b.*|^.*\bimport .*")


def build(survey: Survey, folder: Path, instruments: Instruments) -> Build:
    """Writes part.marshal in a new folder. What does not compile is set aside, so that the rest can be graded."""
    assignment = survey.assignment
    result = Build(sources=_with_the_handouts_names(survey))
    homes = dict(survey.homes)
    _set_faults_aside(result, survey)
    _stub_missing_classes(result, homes, assignment)
    _supply_given_classes(result, survey)

    trees = {file: parse(text) for file, text in result.sources.items()}
    modules = [module_name(file) for file in trees]
    aliases = other_names(modules, _imported_modules(trees))
    main_class = assignment.main_class.name
    if main_class not in result.unusable:
        own_modules = {*modules, *packages_of(modules), *aliases}
        libraries: set[str] = set()
        for ancestor in Definitions(result.sources).lineage(homes[main_class], main_class):
            libraries |= _libraries(trees[ancestor.file], ancestor.node, own_modules)
        result.libraries = sorted(libraries)

    code = _compile_modules(trees, replace(survey, homes=homes), instruments)
    packages = packages_of([*modules, *aliases])
    packages |= {module_name(file) for file in trees if stem(file) == "__init__"}
    home_modules = {owner: module_name(file) for owner, file in homes.items()}
    folder.mkdir()
    (folder / "part.marshal").write_bytes(marshal.dumps((code, home_modules, packages, aliases)))
    return result


def _stub_missing_classes(result: Build, homes: dict[str, str], assignment: Assignment) -> None:
    """Puts a stub in place of each replaceable class that is absent or broken, so that other files can import it."""
    for owner in assignment.replaceable_classes:
        if owner.name in result.unusable:
            failure = "broken"
        elif owner.name not in homes:
            failure = "absent"
        else:
            continue
        home = homes.setdefault(owner.name, owner.python_file)
        stub = f"class {owner.name}:\n    def __init__(self, *_): _grader.{failure}()"
        shares_its_file = list(homes.values()).count(home) > 1
        if shares_its_file and home in result.sources:
            stub = f"{result.sources[home]}\n{stub}"
        result.sources[home] = stub


def _supply_given_classes(result: Build, survey: Survey) -> None:
    """Fills in each file of the starter that the team left out, or that does not compile."""
    for owner in survey.assignment.given:
        files = [file for file in survey.files if _is_the_file_of(owner, file)]
        if not files:
            files = [owner.python_file]
        for file in files:
            result.sources.setdefault(file, _spare(owner))


def _imported_modules(trees: dict[str, ast.Module]) -> list[str]:
    modules = []
    for tree in trees.values():
        modules += [imported.module for imported in imports_in(tree)]
    return modules


def _compile_modules(trees: dict[str, ast.Module], survey: Survey, instruments: Instruments) -> dict[str, CodeType]:
    """The code of each file, with the grader's edits, by the name of its module."""
    program = None
    if survey.assignment.program:
        program = trees.get(survey.homes.get(survey.assignment.program.name, ""))
    code = {}
    for file, tree in trees.items():
        edited = prepared(tree, file, survey, program, instruments)
        code[module_name(file)] = compiled(edited, file)
    return code


def _is_the_file_of(owner: Class, file: str) -> bool:
    return comparable_name(stem(file)) == comparable_name(stem(owner.python_file))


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
            is_found_as_it_is = comparable_name(theirs) == comparable_name(wanted) or theirs == PROTOCOLS.get(wanted)
        if not is_found_as_it_is:
            names[theirs] = wanted
    return {file: renamed(text, names) for file, text in survey.files.items()}


def _set_faults_aside(result: Build, survey: Survey) -> None:
    """Takes what does not compile out of the sources: one function if that is enough, or else the whole file.

    An error is recorded only if one of the assignment's classes needs the file. Any other file is a stray.
    """
    assignment = survey.assignment
    present = [owner for owner in assignment.classes if owner.name in survey.homes]
    needs = {owner: needed_files(survey, owner.name) for owner in present}
    for file, text in list(result.sources.items()):
        repair = repaired(text)
        users = [owner for owner in present if file in needs[owner]]
        if repair.text is None:
            del result.sources[file]
            result.unusable.update(owner.name for owner in _classes_lost_with(file, users, survey))
        else:
            result.sources[file] = repair.text
        if users:
            result.errors += _compile_errors(file, repair, users, survey)
    main_class = assignment.main_class.name
    if main_class in survey.homes and survey.homes[main_class] not in result.sources:
        result.unusable.add(main_class)


def _is_given(file: str, assignment: Assignment) -> bool:
    return any(_is_the_file_of(owner, file) for owner in assignment.given)


def _replaceable_classes_in(file: str, survey: Survey) -> list[Class]:
    return [owner for owner in survey.assignment.replaceable_classes if survey.homes.get(owner.name) == file]


def _classes_lost_with(file: str, users: list[Class], survey: Survey) -> list[Class]:
    """The classes that cannot be used once this whole file is set aside. `users` are those that need the file."""
    if _is_given(file, survey.assignment):
        return []  # a spare takes its place
    program = survey.assignment.program
    if program and survey.homes.get(program.name) == file:
        return users
    replaceable = _replaceable_classes_in(file, survey)
    if replaceable:
        return replaceable  # stubs take their place, so the classes that import them still load
    return users


def _compile_errors(file: str, repair: Repaired, users: list[Class], survey: Survey) -> list[CompileError]:
    """Each fault of a file, with the methods that were set aside because of it."""
    errors = []
    for fault in repair.faults:
        methods: tuple[str, ...] = ()
        if repair.text is None:
            methods = tuple(owner.first_member.key for owner in _replaceable_classes_in(file, survey))
        elif fault.function and not _is_given(file, survey.assignment):
            methods = _methods_that_use(fault.function, repair.text, users, survey.assignment)
        errors.append(CompileError(Line(file, fault.line), fault.text, methods))
    return errors


def _methods_that_use(function: str, text: str, users: list[Class], assignment: Assignment) -> tuple[str, ...]:
    """The keys of the methods that depend on this function of a file. `users` are the classes that need the file."""
    key_by_name = {}
    for method in assignment.methods.values():
        key_by_name[comparable_name(method.name)] = method.key
        key_by_name[comparable_name(PROTOCOLS.get(method.name, method.name))] = method.key
    for owner in (*users, *assignment.replaceable_classes):
        if owner.constructors:
            key_by_name.setdefault("init", owner.constructors[0].key)
    functions = {node.name: node for node in ast.walk(parse(text)) if isinstance(node, ast.FunctionDef)}
    keys = {name: key_by_name[comparable_name(name)] for name in functions if comparable_name(name) in key_by_name}
    bodies = {name: ast.unparse(node) for name, node in functions.items()}
    return users_of(function, bodies, keys)


def needed_files(survey: Survey, owner: str) -> set[str]:
    """The file that holds this class, and those that it imports, directly or not."""
    needed = set()
    waiting = [survey.homes[owner]]
    while waiting:
        file = waiting.pop()
        if file in needed:
            continue
        needed.add(file)
        import_lines = _IMPORT_LINE.findall(code_only(survey.files[file], ".py"))
        words = set(re.findall(r"\w+", " ".join(import_lines)))
        waiting += [other for other in survey.files if last_part(module_name(other)) in words]
    return needed


def _libraries(tree: ast.Module, owner: ast.ClassDef, own_modules: set[str]) -> set[str]:
    """The modules that a class uses, other than the team's own and the language's core."""
    used = names_in(owner)
    modules = {imported.module for imported in imports_in(tree) if imported.name in used}
    return modules - _BUILT_IN - own_modules
