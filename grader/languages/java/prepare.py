"""The edits that make a team's Java callable as the handout says. None of them moves a line."""

import re

from grader.languages.java.code import header
from grader.languages.java.source import JavaMethod, read, with_members
from grader.languages.java.survey import constructors_like
from grader.languages.source_facts import Files, Survey, renamed
from grader.lexer import blanked, code_only
from grader.model.assignment import Assignment, Method

_SLEEP = re.compile(
    r"\b(?:(?:java\.lang\.)?Thread(?:\.currentThread\(\))?|(?:java\.util\.concurrent\.)?TimeUnit\.\w+)\.sleep\b"
)
_NEUTRAL = {"boolean": "false", "Boolean": "false", "char": "' '", "String": '""'}


def needed_files(survey: Survey) -> list[str]:
    """The files that the assignment's classes need. Stray files are left out."""
    # A typo in a class's first line hides the class, but not its file.
    classless = [file for file, text in survey.files.items() if read(text).words and not read(text).types]
    homes = {file.removesuffix(".java"): file for file in classless} | survey.homes
    needed: list[str] = []
    waiting = [owner.name for owner in survey.assignment.classes]
    while waiting:
        name = waiting.pop()
        if name in homes and homes[name] not in needed:
            needed.append(homes[name])
            source = read(survey.files[homes[name]])
            waiting += sorted(source.words.difference(source.types).intersection(homes))
    return needed


def misspellings(survey: Survey) -> dict[str, str]:
    """The handout's name for each class or method that the team calls something else."""
    names = {theirs: survey.assignment.names.get(key, key) for key, theirs in survey.spelling.items()}
    return {theirs: name for theirs, name in names.items() if theirs != name}


def needed_sources(survey: Survey) -> tuple[Files, dict[str, str]]:
    """What is compiled, and the name that each file had."""
    files = {file: _awake(survey.files[file]) for file in needed_files(survey)}
    sources, origins = as_compiled(survey, files, misspellings(survey))
    for member in survey.assignment.members.values():
        if member.is_constructor and member.parameters and not member.is_copy_constructor:
            sources = _with_the_handouts_constructor(sources, member, survey.assignment)
    return sources, origins


def as_compiled(survey: Survey, files: Files, names: dict[str, str]) -> tuple[Files, dict[str, str]]:
    """The files with these names changed, out of any package, and named as the compiler wants. Also their old names."""
    packages = {package for text in files.values() if (package := read(text).package)}
    sources, origins = {}, {}
    for file, text in files.items():
        name = _class_of(survey, file)
        name = f"{names.get(name, name)}.java"
        sources[name] = _unpackaged(renamed(text, names), packages)
        origins[name] = file
    return sources, origins


def _class_of(survey: Survey, file: str) -> str:
    """The compiler wants a public class to be in a file of its name."""
    stem = file.removesuffix(".java")
    public = [name for name, declared in read(survey.files[file]).types.items() if declared.public]
    return public[0] if public and stem not in survey.homes else stem


def _unpackaged(text: str, packages: set[str]) -> str:
    for package in map(re.escape, packages):
        text = re.sub(rf"\bpackage[ \t]+{package}[ \t]*;|\bimport[ \t]+{package}\.[\w*]+[ \t]*;", "", text)
    return text


def _awake(text: str) -> str:
    """A pause changes no answer, so it is skipped: see GraderHooks.sleep."""
    return _SLEEP.sub("GraderHooks.sleep", text)


def _with_the_handouts_constructor(sources: Files, wanted: Method, assignment: Assignment) -> Files:
    """Adds it where the team's nearest constructor takes more, or takes other kinds of number."""
    owner = wanted.owner
    for name, text in sources.items():
        if owner not in read(text).types:
            continue
        if "void" in [each.returns for each in read(text).types[owner].methods if each.name == owner]:
            text = re.sub(rf"\bvoid(?=\s+{owner}\s*\()", lambda word: blanked(word[0]), text)
        constructors = constructors_like(wanted, read(text).types[owner], owner)
        if constructors and constructors[0].takes != wanted.types:
            program = sources.get(f"{assignment.program.name}.java", "") if assignment.program else ""
            text = with_members(text, owner, _adapter(wanted, constructors[0], program))
        return sources | {name: text}
    return sources


def _adapter(wanted: Method, theirs: JavaMethod, program: str) -> str:
    """The handout's constructor, which passes its parameters on to the team's."""
    constants = _constants_passed(program, theirs)
    arguments = []
    for index, kind in enumerate(theirs.takes):
        if index < len(wanted.parameters):
            arguments.append(f"({kind}) {wanted.parameters[index].name}")
        else:
            arguments.append(constants.get(index) or _neutral(kind, wanted))
    return f"{header(wanted)} {{ this({', '.join(arguments)}); }}"


def _constants_passed(program: str, constructor: JavaMethod) -> dict[int, str]:
    """What the team's own program gives to each parameter, where that is a plain constant."""
    for call in re.findall(rf"\bnew\s+{constructor.name}\s*\(([^()]*)\)", code_only(program, ".java")):
        arguments = [each.strip() for each in call.split(",")]
        if len(arguments) == len(constructor.takes):
            return {index: each for index, each in enumerate(arguments) if re.fullmatch(r"-?\d+|true|false", each)}
    return {}


def _neutral(kind: str, wanted: Method) -> str:
    """A value for a parameter that the handout does not have. An array takes its size from the handout's numbers."""
    sizes = [parameter.name for parameter in wanted.parameters if parameter.type == "int"]
    if kind.endswith("[][]") and len(sizes) == 2:
        return f"new {kind.removesuffix('[][]')}[{sizes[1]}][{sizes[0]}]"
    if kind.count("[]") == 1 and sizes:
        return f"new {kind.removesuffix('[]')}[{' * '.join(sizes)}]"
    if kind in _NEUTRAL:
        return _NEUTRAL[kind]
    if (kind.islower() and "[" not in kind) or kind == "Integer":
        return f"({kind}) 0"
    return f"({kind}) null"
