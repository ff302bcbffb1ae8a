"""The edits that make a team's Java callable as the handout says. None of them moves a line."""

import re
from typing import NamedTuple

from grader.languages.java.code import header
from grader.languages.java.source import JavaMethod, read, with_members, with_plain_variables
from grader.languages.java.survey import constructors_like
from grader.languages.source_facts import Files, Survey, renamed
from grader.lexer import blanked, code_only
from grader.model.assignment import Assignment, Method

# Such as Thread.sleep or TimeUnit.SECONDS.sleep.
_SLEEP = re.compile(
    r"\b(?:(?:java\.lang\.)?Thread(?:\.currentThread\(\))?|(?:java\.util\.concurrent\.)?TimeUnit\.\w+)\.sleep\b"
)
_PLAIN_CONSTANT = re.compile(r"-?\d+|true|false")
_NEUTRAL = {"boolean": "false", "Boolean": "false", "char": "' '", "String": '""'}


class PreparedSources(NamedTuple):
    """A team's files as the compiler is given them."""

    sources: Files
    old_names: dict[str, str]
    """The name that the team gave each file, by its name in `sources`."""


def needed_files(survey: Survey) -> list[str]:
    """The files that the assignment's classes need. Stray files are left out."""
    homes = _files_with_no_class(survey.files) | survey.homes
    needed: list[str] = []
    waiting = [owner.name for owner in survey.assignment.classes]
    while waiting:
        name = waiting.pop()
        if name in homes and homes[name] not in needed:
            needed.append(homes[name])
            source = read(survey.files[homes[name]])
            declared_elsewhere = source.words.difference(source.types)
            waiting += sorted(declared_elsewhere.intersection(homes))
    return needed


def _files_with_no_class(files: Files) -> dict[str, str]:
    """A typo in a class's first line hides the class, so such a file is taken to hold the class it is named for."""
    homes = {}
    for file, text in files.items():
        source = read(text)
        if source.words and not source.types:
            homes[file.removesuffix(".java")] = file
    return homes


def misspellings(survey: Survey) -> dict[str, str]:
    """The handout's name for each class or method that the team calls something else."""
    names = {theirs: survey.assignment.names.get(key, key) for key, theirs in survey.spelling.items()}
    return {theirs: name for theirs, name in names.items() if theirs != name}


def needed_sources(survey: Survey) -> PreparedSources:
    """The needed files, with all the edits of this module."""
    files = {file: _without_pauses(survey.files[file]) for file in needed_files(survey)}
    sources, old_names = as_compiled(survey, files, misspellings(survey))
    for member in survey.assignment.members.values():
        if member.is_constructor and member.parameters and not member.is_copy_constructor:
            sources = _with_the_handouts_constructor(sources, member, survey.assignment)
    return PreparedSources(sources, old_names)


def as_compiled(survey: Survey, files: Files, names: dict[str, str]) -> PreparedSources:
    """The files with these names changed, out of any package, and named as the compiler wants."""
    packages = set()
    for text in files.values():
        if package := read(text).package:
            packages.add(package)
    sources = {}
    old_names = {}
    for file, text in files.items():
        class_name = _class_of(survey, file)
        new_name = f"{names.get(class_name, class_name)}.java"
        sources[new_name] = _unpackaged(renamed(text, names), packages)
        old_names[new_name] = file
    return PreparedSources(sources, old_names)


def _class_of(survey: Survey, file: str) -> str:
    """The class to name the file for. The compiler wants a public class to be in a file of its name."""
    stem = file.removesuffix(".java")
    public = [name for name, declared in read(survey.files[file]).types.items() if declared.public]
    if public and stem not in survey.homes:
        return public[0]
    return stem


def _unpackaged(text: str, packages: set[str]) -> str:
    for package in map(re.escape, packages):
        package_statement = rf"\bpackage[ \t]+{package}[ \t]*;"
        import_statement = rf"\bimport[ \t]+{package}\.[\w*]+[ \t]*;"
        text = re.sub(f"{package_statement}|{import_statement}", "", text)
    return text


def _without_pauses(text: str) -> str:
    """A pause changes no answer, so it is skipped: see GraderHooks.sleep."""
    return _SLEEP.sub("GraderHooks.sleep", text)


def _with_the_handouts_constructor(sources: Files, wanted: Method, assignment: Assignment) -> Files:
    """Adds this constructor where the team's nearest constructor takes more, or takes other kinds of number."""
    owner = wanted.owner
    for file, text in sources.items():
        if owner not in read(text).types:
            continue
        text = _without_void_on_constructors(text, owner)
        constructors = constructors_like(wanted, read(text).types[owner], owner)
        if constructors and with_plain_variables(str(constructors[0].takes)) != with_plain_variables(str(wanted.types)):
            program = ""
            if assignment.program:
                program = sources.get(f"{assignment.program.name}.java", "")
            text = with_members(text, owner, _adapter(wanted, constructors[0], program))
        return sources | {file: text}
    return sources


def _without_void_on_constructors(text: str, owner: str) -> str:
    """To Java, `public void Stack(int size)` is an ordinary method. The team meant a constructor."""
    for method in read(text).types[owner].methods:
        if method.name == owner and method.returns == "void":
            return re.sub(rf"\bvoid(?=\s+{owner}\s*\()", blanked("void"), text)
    return text


def _adapter(wanted: Method, theirs: JavaMethod, program: str) -> str:
    """The handout's constructor, which passes its parameters on to the team's."""
    constants = _constants_passed(program, theirs)
    arguments = []
    for index, type_name in enumerate(theirs.takes):
        if index < len(wanted.parameters):
            arguments.append(f"({type_name}) {wanted.parameters[index].name}")
        elif index in constants:
            arguments.append(constants[index])
        else:
            arguments.append(_neutral(type_name, wanted))
    return f"{header(wanted)} {{ this({', '.join(arguments)}); }}"


def _constants_passed(program: str, constructor: JavaMethod) -> dict[int, str]:
    """What the team's own program gives to each parameter, by position, where that is a plain constant."""
    call = rf"\bnew\s+{constructor.name}\s*\(([^()]*)\)"  # "new Stack(size, true)"
    for argument_list in re.findall(call, code_only(program, ".java")):
        arguments = [argument.strip() for argument in argument_list.split(",")]
        if len(arguments) == len(constructor.takes):
            return {index: argument for index, argument in enumerate(arguments) if _PLAIN_CONSTANT.fullmatch(argument)}
    return {}


def _neutral(type_name: str, wanted: Method) -> str:
    """A value for a parameter that the handout does not have. An array takes its size from the handout's numbers."""
    sizes = [parameter.name for parameter in wanted.parameters if parameter.type == "int"]
    if type_name.endswith("[][]") and len(sizes) == 2:
        return f"new {type_name.removesuffix('[][]')}[{sizes[1]}][{sizes[0]}]"
    if type_name.count("[]") == 1 and sizes:
        return f"new {type_name.removesuffix('[]')}[{' * '.join(sizes)}]"
    if type_name in _NEUTRAL:
        return _NEUTRAL[type_name]
    is_primitive = type_name.islower() and "[" not in type_name
    if is_primitive or type_name == "Integer":
        return f"({type_name}) 0"
    return f"({type_name}) null"
