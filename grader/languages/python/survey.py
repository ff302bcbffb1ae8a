"""What a folder of Python declares. Nothing in it is run here."""

import ast
import re
from pathlib import PurePosixPath

from grader.languages.base import Files, Line, NearMiss, Survey, line_at, plain, spelling_of
from grader.languages.python.inheritance import Function, Functions, Program, doing_the_work
from grader.languages.python.repair import parse, repaired
from grader.message import Message, say
from grader.model.assignment import ADDED, API, BANNER, CONSTRUCTOR, COPY, NAMES, PROGRAM, PYTHON_FILES, QUEUE, SOLUTION

PROTOCOLS = {"equals": "__eq__", "toString": "__str__"}
# The probe and the stand-ins know the copy by the same names.
_COPY_METHODS = ("copy", "clone", "deep", "from", "__copy__")
_ORIGINALS = ("other", "sol", "copy", "source", "orig")
_MISSPELT_INIT = re.compile(r"_+ini?t_*|init_+|__innit__|__inti__")


def survey(files: Files) -> Survey:
    found = Survey(files)
    for wanted in (*API, BANNER):
        _find_class(found, wanted)
    program = Program(files)
    for owner in API:
        if owner not in found.homes:
            continue
        if repaired(files[found.homes[owner]]).text is None:
            _survey_unreadable(found, owner)
        else:
            _survey_class(found, owner, functions_of(found, program, owner))
    if SOLUTION in found.homes and PROGRAM in found.homes:
        _survey_other_members_used(found, program)
    return found


def stem(name: str) -> str:
    return PurePosixPath(name).stem


def functions_of(found: Survey, program: Program, owner: str) -> Functions:
    """The methods of a class, or the functions of its file if there is no such class."""
    file = found.homes[owner]
    methods = program.methods(file, found.spelling[owner])
    return methods | program.functions(file) if owner == PROGRAM else methods or program.functions(file)


def extra_parameters(init: ast.FunctionDef) -> list[str]:
    """The parameters after the width and the height that have no default."""
    required = init.args.args[: len(init.args.args) - len(init.args.defaults)]
    return [each.arg for each in required[3:]]


def is_original(parameter: str) -> bool:
    return parameter.lower().startswith(_ORIGINALS)


def _find_class(found: Survey, wanted: str) -> None:
    own_stems = plain(wanted), plain(stem(PYTHON_FILES.get(wanted, wanted)))
    # A class's own file wins over an older copy.
    for name in sorted(found.files, key=lambda name: (plain(stem(name)) not in own_stems, len(name), name)):
        text = found.files[name]
        classes = {each[1]: line_at(text, each.start()) for each in re.finditer(r"(?m)^class +(\w+)", text)}
        theirs = spelling_of(wanted, classes)
        solves = wanted == PROGRAM and re.search(rf"(?m)^def (?:solve|{NAMES['solve']})\b", text)
        if theirs or solves or plain(stem(name)) in own_stems:
            found.homes[wanted], found.spelling[wanted] = name, theirs or wanted
            found.lines[wanted] = Line(name, classes.get(theirs or "", 1))
            if theirs and theirs != wanted:
                message = say("class-misnamed", theirs=theirs, wanted=wanted)
                found.near_misses.append(NearMiss("classes", None, found.lines[wanted], message))
            return


def _survey_unreadable(found: Survey, owner: str) -> None:
    """A function that is declared is taken to be written."""
    declared = re.findall(r"\bdef +(\w+)", found.files[found.homes[owner]])
    for role in API[owner]:
        if PROTOCOLS.get(role) in declared or spelling_of(NAMES[role], declared):
            found.written.add(role)
    if owner == SOLUTION and "__init__" in declared:
        found.written.add(CONSTRUCTOR)


def _survey_class(found: Survey, owner: str, functions: Functions) -> None:
    file = found.homes[owner]
    for role in API[owner]:
        name = NAMES[role]
        theirs = PROTOCOLS[role] if PROTOCOLS.get(role) in functions else spelling_of(name, functions)
        if theirs is None and role == "toString" and "__repr__" in functions:
            found.lines[role] = _line_of(functions["__repr__"])
        if theirs is None:
            continue
        found.spelling[role] = theirs
        _survey_function(found, role, functions[theirs], functions)
        if theirs != PROTOCOLS.get(role) and plain(theirs) != plain(name):
            _near_miss(found, role, say("method-misnamed", theirs=theirs, wanted=name))
    if owner == PROGRAM:
        guard = re.search(r"(?m)^if __name__", found.files[file])
        found.lines.setdefault("main", Line(file, line_at(found.files[file], guard.start()) if guard else 1))
    else:
        _survey_constructor(found, owner, functions)


def _survey_constructor(found: Survey, owner: str, functions: Functions) -> None:
    role = CONSTRUCTOR if owner == SOLUTION else QUEUE
    name = "__init__" if "__init__" in functions else next(filter(_MISSPELT_INIT.fullmatch, functions), None)
    if name is None:
        return
    found.lines[role] = _line_of(functions[name])
    if name != "__init__":
        found.spelling["__init__"] = name
        _near_miss(found, role, say("method-misnamed", theirs=name, wanted="__init__"))
    if owner == QUEUE:
        return
    _survey_function(found, role, functions[name], functions)
    copier = next((each for each in functions if each.startswith(_COPY_METHODS)), name)
    found.lines[COPY] = _line_of(functions[copier])
    if extra := [each for each in extra_parameters(functions[name].node) if not is_original(each)]:
        theirs = f"{SOLUTION}(width, height, {', '.join(extra)})"
        _near_miss(found, role, say("signature-differs", theirs=theirs, wanted=f"{SOLUTION}(width, height)"))


def _line_of(function: Function) -> Line:
    return Line(function.file, function.node.lineno)


def _survey_function(found: Survey, role: str, function: Function, functions: Functions) -> None:
    found.lines[role] = _line_of(function)
    handouts = [plain(name) for name in NAMES.values()]
    helpers = {name: each for name, each in functions.items() if name[0] == "_" or plain(name) not in handouts}
    statements = list(filter(_does_something, doing_the_work(function, helpers).node.body))
    if statements:
        found.written.add(role)
    else:
        found.unwritten.add(role)
    match statements:
        case [] | [ast.Return(None | ast.Constant() | ast.List([]))]:
            found.idle.add(role)
        case [ast.Return(ast.Attribute())]:
            found.getters.add(role)


def _near_miss(found: Survey, role: str, message: Message) -> None:
    found.near_misses.append(NearMiss("methods", role, found.lines[role], message))


def _does_something(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()):
            return False
        case ast.Raise():
            return "NotImplementedError" not in ast.dump(statement)
    return True


def _survey_other_members_used(found: Survey, program: Program) -> None:
    text = repaired(found.files[found.homes[PROGRAM]]).text
    if not text:
        return
    methods = {
        name: each.node for name, each in program.methods(found.homes[SOLUTION], found.spelling[SOLUTION]).items()
    }
    code = "\n".join(map(ast.unparse, methods.values()))
    fields = set(re.findall(r"\bself\.(\w+) *(?::.*)?=", code))
    used = {node.attr for node in ast.walk(parse(text)) if isinstance(node, ast.Attribute)}
    handouts = [methods.get(theirs) for role, theirs in found.spelling.items() if role not in ADDED]
    for name in used:
        is_another_method = name in methods and methods[name] not in handouts
        if name in fields or (is_another_method and not name.startswith(("__", *_COPY_METHODS))):
            found.reads_inside = True
            found.writes_inside |= _stores(methods[name] if name in methods else parse(text))


def _stores(code: ast.AST) -> bool:
    """Does it assign to a field or to an item of a list?"""
    targets = (node for node in ast.walk(code) if isinstance(node, ast.Attribute | ast.Subscript))
    return any(isinstance(node.ctx, ast.Store) for node in targets)
