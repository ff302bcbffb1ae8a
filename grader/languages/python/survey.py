"""Finds which of the assignment's classes and methods a folder of Python declares, and where. Nothing in it is run."""

import ast
import re
from pathlib import PurePosixPath

from grader.languages.python.inheritance import Definitions, Function, Functions, doing_the_work
from grader.languages.python.repair import repaired
from grader.languages.source_facts import (
    Files,
    Line,
    NearMiss,
    Survey,
    comparable_name,
    line_at,
    spelling_of,
    spelling_of_method,
)
from grader.message import Message, say
from grader.model.assignment import MAIN, PROTOCOLS, Assignment, Class, Method

# How the name of a method begins if it makes a copy. probe/main.py has this list and the next too.
COPY_METHODS = ("copy", "clone", "deep", "from", "__copy__")
# How the name of a parameter begins if it is for the object to copy.
_ORIGINALS = ("other", "sol", "copy", "source", "orig")
# Such as _init_, __int__ and init__.
_MISSPELT_INIT = re.compile(r"_+ini?t_*|init_+|__innit__|__inti__")
_TOP_LEVEL_CLASS = re.compile(r"(?m)^class +(\w+)")
_CHOICES = ast.If | ast.IfExp | ast.Try | ast.Match | ast.BoolOp


def survey(files: Files, assignment: Assignment) -> Survey:
    found = Survey(files, assignment)
    for wanted in assignment.classes:
        _find_class(found, wanted)
    if assignment.banner:
        _find_class(found, assignment.banner)
    definitions = Definitions(files)
    for owner in assignment.classes:
        if owner.name not in found.homes:
            continue
        if repaired(files[found.homes[owner.name]]).text is None:
            _survey_unreadable(found, owner)
        else:
            _survey_class(found, owner, _functions_of(found, definitions, owner))
    return found


def stem(name: str) -> str:
    return PurePosixPath(name).stem


def _functions_of(found: Survey, definitions: Definitions, owner: Class) -> Functions:
    """The methods of a class, or the functions of its file if there is no such class."""
    file = found.homes[owner.name]
    methods = definitions.methods(file, found.spelling[owner.name])
    if owner.is_static:
        return methods | definitions.functions(file)
    return methods or definitions.functions(file)


def extra_parameters(init: ast.FunctionDef, wanted: Method) -> list[str]:
    """The parameters that come after self and the handout's own, and have no default."""
    required = init.args.args[: len(init.args.args) - len(init.args.defaults)]
    return [parameter.arg for parameter in required[1 + len(wanted.parameters) :]]


def _find_class(found: Survey, wanted: Class) -> None:
    """Records the file that holds a class, and what the team calls it."""

    def own_file_first(file: str) -> tuple[bool, int, str]:
        """A class's own file wins over an older copy."""
        return not _is_named_after(wanted, file), len(file), file

    for file in sorted(found.files, key=own_file_first):
        text = found.files[file]
        class_lines = {match[1]: line_at(text, match.start()) for match in _TOP_LEVEL_CLASS.finditer(text)}
        others = found.assignment.class_names - {wanted.name}
        theirs = spelling_of(wanted.name, wanted.key, class_lines.keys() - others)
        if theirs and not wanted.name.endswith(".py"):
            _record_class(found, wanted, theirs, Line(file, class_lines[theirs]))
            return
        if _is_named_after(wanted, file) or _has_its_first_function(text, wanted, found.assignment):
            _record_class(found, wanted, wanted.name, Line(file, 1))
            return
    if wanted.name.endswith(".py"):
        _find_module(found, wanted)


def _find_module(found: Survey, wanted: Class) -> None:
    """In a file of any name: the one with the most of its functions, or the only one that there is."""

    def count_in(file: str) -> int:
        declared = re.findall(r"(?m)^def +(\w+)", found.files[file])
        return len([method for method in wanted.methods if spelling_of_method(method, declared, found.assignment)])

    files = sorted(found.files.keys() - found.assignment.given_files.keys())
    if not files:
        return
    best = max(files, key=count_in)
    if len(files) == 1 or count_in(best) > 0:
        _record_class(found, wanted, wanted.name, Line(best, 1))


def _is_named_after(wanted: Class, file: str) -> bool:
    return comparable_name(stem(file)) in (comparable_name(wanted.name), comparable_name(stem(wanted.python_file)))


def _record_class(found: Survey, wanted: Class, theirs: str, line: Line) -> None:
    found.homes[wanted.name] = line.file
    found.spelling[wanted.name] = theirs
    found.lines[wanted.name] = line
    if theirs != wanted.name:
        message = say("class-misnamed", theirs=theirs, wanted=wanted.name)
        found.near_misses.append(NearMiss(None, line, message))


def _has_its_first_function(text: str, wanted: Class, assignment: Assignment) -> bool:
    """A class that has only static methods may be a plain module, of any name."""
    first = wanted.first_member
    if not wanted.is_static or wanted not in assignment.classes or first.key == MAIN:
        return False
    return bool(re.search(rf"(?m)^def (?:{first.key}|{first.name})\b", text))


def _survey_unreadable(found: Survey, owner: Class) -> None:
    """In a file that does not compile, any function that is declared is taken to be written."""
    declared = re.findall(r"\bdef +(\w+)", found.files[found.homes[owner.name]])
    for method in owner.methods:
        if PROTOCOLS.get(method.name) in declared or spelling_of(method.name, method.key, declared):
            found.written.add(method.key)
    if owner.constructors and "__init__" in declared:
        found.written.add(owner.constructors[0].key)


def _survey_class(found: Survey, owner: Class, functions: Functions) -> None:
    for method in owner.methods:
        _survey_method(found, method, functions)
    if owner == found.assignment.program:
        file = found.homes[owner.name]
        guard = re.search(r"(?m)^if __name__", found.files[file])
        number = line_at(found.files[file], guard.start()) if guard else 1
        found.lines.setdefault(MAIN, Line(file, number))
    if owner.constructors:
        _survey_constructors(found, owner, functions)


def _survey_method(found: Survey, wanted: Method, functions: Functions) -> None:
    protocol = PROTOCOLS.get(wanted.name)
    theirs = protocol if protocol in functions else spelling_of_method(wanted, functions, found.assignment)
    if wanted.is_a_property and wanted.parameters:
        if setter := functions.get(f"{wanted.name}.setter"):
            _survey_function(found, wanted.key, setter, functions)
        return
    if theirs is None:
        if wanted.name == "toString" and "__repr__" in functions:
            found.lines[wanted.key] = _line_of(functions["__repr__"])
        return
    found.spelling[wanted.key] = theirs
    _survey_function(found, wanted.key, functions[theirs], functions)
    if theirs != protocol and comparable_name(theirs) != comparable_name(wanted.name):
        _near_miss(found, wanted.key, say("method-misnamed", theirs=theirs, wanted=wanted.name))


def _survey_constructors(found: Survey, owner: Class, functions: Functions) -> None:
    """Python has one __init__ for all the constructors, so what is wrong with it is put down to the first."""
    first, *others = owner.constructors
    name = _name_of_init(functions)
    if name is None:
        return
    init = functions[name]
    found.lines[first.key] = _line_of(init)
    if name != "__init__":
        found.spelling["__init__"] = name
        _near_miss(found, first.key, say("method-misnamed", theirs=name, wanted="__init__"))
    copier = next((function for its_name, function in functions.items() if its_name.startswith(COPY_METHODS)), init)
    for other in others:
        found.lines[other.key] = _line_of(copier if other.is_copy_constructor else init)
    if first.parameters:  # one without any may have nothing to do
        _survey_function(found, first.key, init, functions)
        _note_extra_parameters(found, owner, first, init)
    elif not any(map(_does_something, init.node.body)):
        found.placeholders.add(first.key)
    # With no choice in it, one __init__ cannot serve for two kinds of argument.
    has_a_choice = any(isinstance(node, _CHOICES) for node in ast.walk(init.node))
    if copier is init and not has_a_choice:
        found.placeholders.update(other.key for other in others if other.is_copy_constructor)


def _name_of_init(functions: Functions) -> str | None:
    if "__init__" in functions:
        return "__init__"
    for name in functions:
        if _MISSPELT_INIT.fullmatch(name):
            return name
    return None


def _note_extra_parameters(found: Survey, owner: Class, constructor: Method, init: Function) -> None:
    extra = [name for name in extra_parameters(init.node, constructor) if not name.lower().startswith(_ORIGINALS)]
    if not extra:
        return
    parameters = [parameter.name for parameter in constructor.parameters]
    theirs = f"{owner.name}({', '.join(parameters + extra)})"
    wanted = f"{owner.name}({', '.join(parameters)})"
    _near_miss(found, constructor.key, say("signature-differs", theirs=theirs, wanted=wanted))


def _line_of(function: Function) -> Line:
    return Line(function.file, function.node.lineno)


def _survey_function(found: Survey, key: str, function: Function, functions: Functions) -> None:
    """Records where a function is, whether it is written, and whether it only returns a constant or a field."""
    found.lines[key] = _line_of(function)
    worker = doing_the_work(function, _helpers(functions, found.assignment))
    statements = [statement for statement in worker.node.body if _does_something(statement)]
    if statements:
        found.written.add(key)
    else:
        found.unwritten.add(key)
    if key == MAIN and all(_only_shows_the_banner(statement, found.assignment) for statement in statements):
        found.placeholders.add(key)
    match statements:
        case [] | [ast.Return(None | ast.Constant() | ast.List([]))]:
            found.idle.add(key)
        case [ast.Return(ast.Attribute())]:
            found.getters.add(key)


def _only_shows_the_banner(statement: ast.stmt, assignment: Assignment) -> bool:
    """The starter's main begins by calling a class that students are given."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)), [])):
            return name in [owner.name for owner in assignment.given]
    return False


def _helpers(functions: Functions, assignment: Assignment) -> Functions:
    """The functions that are private, or that the handout does not ask for."""
    asked_for = [comparable_name(key) for key in assignment.keys]
    helpers = {}
    for name, function in functions.items():
        if name[0] == "_" or comparable_name(name) not in asked_for:
            helpers[name] = function
    return helpers


def _near_miss(found: Survey, key: str, message: Message) -> None:
    found.near_misses.append(NearMiss(key, found.lines[key], message))


def _does_something(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return False
        case ast.Raise():
            return "NotImplementedError" not in ast.dump(statement)
    return True
