"""What a folder of Python declares. Nothing in it is run here."""

import ast
import re
from pathlib import PurePosixPath

from grader.languages.python.inheritance import Function, Functions, Program, doing_the_work
from grader.languages.python.repair import repaired
from grader.languages.source_facts import Files, Line, NearMiss, Survey, line_at, plain, spelling_of
from grader.message import Message, say
from grader.model.assignment import MAIN, Assignment, Class, Method

PROTOCOLS = {"equals": "__eq__", "toString": "__str__"}
# The probe knows the copy by the same names.
COPY_METHODS = ("copy", "clone", "deep", "from", "__copy__")
_ORIGINALS = ("other", "sol", "copy", "source", "orig")
_MISSPELT_INIT = re.compile(r"_+ini?t_*|init_+|__innit__|__inti__")


def survey(files: Files, assignment: Assignment) -> Survey:
    found = Survey(files, assignment)
    for wanted in assignment.classes:
        _find_class(found, wanted)
    if assignment.banner:
        _find_class(found, assignment.banner)
    program = Program(files)
    for owner in assignment.classes:
        if owner.name not in found.homes:
            continue
        if repaired(files[found.homes[owner.name]]).text is None:
            _survey_unreadable(found, owner)
        else:
            _survey_class(found, owner, _functions_of(found, program, owner))
    return found


def stem(name: str) -> str:
    return PurePosixPath(name).stem


def _functions_of(found: Survey, program: Program, owner: Class) -> Functions:
    """The methods of a class, or the functions of its file if there is no such class."""
    file = found.homes[owner.name]
    methods = program.methods(file, found.spelling[owner.name])
    if owner.is_static:
        return methods | program.functions(file)
    return methods or program.functions(file)


def extra_parameters(init: ast.FunctionDef, wanted: Method) -> list[str]:
    """Those after self and the handout's own that have no default."""
    required = init.args.args[: len(init.args.args) - len(init.args.defaults)]
    return [each.arg for each in required[1 + len(wanted.parameters) :]]


def _find_class(found: Survey, wanted: Class) -> None:
    own_stems = plain(wanted.name), plain(stem(wanted.python_file))
    # A class's own file wins over an older copy.
    for file in sorted(found.files, key=lambda file: (plain(stem(file)) not in own_stems, len(file), file)):
        text = found.files[file]
        classes = {each[1]: line_at(text, each.start()) for each in re.finditer(r"(?m)^class +(\w+)", text)}
        theirs = spelling_of(wanted.name, wanted.key, classes)
        if theirs or plain(stem(file)) in own_stems or _has_its_first_function(text, wanted, found.assignment):
            found.homes[wanted.name] = file
            found.spelling[wanted.name] = theirs or wanted.name
            found.lines[wanted.name] = Line(file, classes.get(theirs or "", 1))
            if theirs and theirs != wanted.name:
                message = say("class-misnamed", theirs=theirs, wanted=wanted.name)
                found.near_misses.append(NearMiss(None, found.lines[wanted.name], message))
            return


def _has_its_first_function(text: str, wanted: Class, assignment: Assignment) -> bool:
    """A class that has only static methods may be a plain module, of any name."""
    first = wanted.first_member
    if not wanted.is_static or wanted not in assignment.classes or first.key == MAIN:
        return False
    return bool(re.search(rf"(?m)^def (?:{first.key}|{first.name})\b", text))


def _survey_unreadable(found: Survey, owner: Class) -> None:
    """A function that is declared is taken to be written."""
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
        found.lines.setdefault(MAIN, Line(file, line_at(found.files[file], guard.start()) if guard else 1))
    if owner.constructors:
        _survey_constructors(found, owner, functions)


def _survey_method(found: Survey, wanted: Method, functions: Functions) -> None:
    protocol = PROTOCOLS.get(wanted.name)
    theirs = protocol if protocol in functions else spelling_of(wanted.name, wanted.key, functions)
    if theirs is None:
        if wanted.name == "toString" and "__repr__" in functions:
            found.lines[wanted.key] = _line_of(functions["__repr__"])
        return
    found.spelling[wanted.key] = theirs
    _survey_function(found, wanted.key, functions[theirs], functions)
    if theirs != protocol and plain(theirs) != plain(wanted.name):
        _near_miss(found, wanted.key, say("method-misnamed", theirs=theirs, wanted=wanted.name))


def _survey_constructors(found: Survey, owner: Class, functions: Functions) -> None:
    """Python has one __init__ for all of them, so what is wrong with it is put down to the first."""
    first, *others = owner.constructors
    name = "__init__" if "__init__" in functions else next(filter(_MISSPELT_INIT.fullmatch, functions), None)
    if name is None:
        return
    found.lines[first.key] = _line_of(functions[name])
    if name != "__init__":
        found.spelling["__init__"] = name
        _near_miss(found, first.key, say("method-misnamed", theirs=name, wanted="__init__"))
    copier = next((each for each in functions if each.startswith(COPY_METHODS)), name)
    for other in others:
        found.lines[other.key] = _line_of(functions[copier if other.is_copy_constructor else name])
    if not first.parameters:  # it may have nothing to do
        return
    _survey_function(found, first.key, functions[name], functions)
    wanted = [parameter.name for parameter in first.parameters]
    extra = [each for each in extra_parameters(functions[name].node, first) if not each.lower().startswith(_ORIGINALS)]
    if extra:
        theirs = f"{owner.name}({', '.join([*wanted, *extra])})"
        message = say("signature-differs", theirs=theirs, wanted=f"{owner.name}({', '.join(wanted)})")
        _near_miss(found, first.key, message)


def _line_of(function: Function) -> Line:
    return Line(function.file, function.node.lineno)


def _survey_function(found: Survey, key: str, function: Function, functions: Functions) -> None:
    found.lines[key] = _line_of(function)
    handouts = [plain(name) for name in found.assignment.keys]
    helpers = {name: each for name, each in functions.items() if name[0] == "_" or plain(name) not in handouts}
    statements = list(filter(_does_something, doing_the_work(function, helpers).node.body))
    if statements:
        found.written.add(key)
    else:
        found.unwritten.add(key)
    match statements:
        case [] | [ast.Return(None | ast.Constant() | ast.List([]))]:
            found.idle.add(key)
        case [ast.Return(ast.Attribute())]:
            found.getters.add(key)


def _near_miss(found: Survey, key: str, message: Message) -> None:
    found.near_misses.append(NearMiss(key, found.lines[key], message))


def _does_something(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return False
        case ast.Raise():
            return "NotImplementedError" not in ast.dump(statement)
    return True
