"""The edits that make a team's Java callable and measurable. None of them moves a line."""

import re

from grader.languages.base import Files, Survey, renamed
from grader.languages.java.inheritance import lineage, method_for
from grader.languages.java.source import Method, inserted, read, with_members
from grader.languages.java.survey import sized_constructors
from grader.lexer import blanked, code_only
from grader.model.assignment import API, NAMES, PROGRAM, SOLUTION

_COUNTED = ("enqueue", "dequeue", "stillPossible", "finish", "solve")
_SLEEP = re.compile(
    r"\b(?:(?:java\.lang\.)?Thread(?:\.currentThread\(\))?|(?:java\.util\.concurrent\.)?TimeUnit\.\w+)\.sleep\b"
)
_NEUTRAL = {"boolean": "false", "Boolean": "false", "char": "' '", "String": '""'}


def needed_files(survey: Survey) -> list[str]:
    """The files that the three classes need. Stray files are left out."""
    # A typo in a class's first line hides the class, but not its file.
    classless = [file for file, text in survey.files.items() if read(text).words and not read(text).types]
    homes = {file.removesuffix(".java"): file for file in classless} | survey.homes
    needed: list[str] = []
    waiting = list(API)
    while waiting:
        name = waiting.pop()
        if name in homes and homes[name] not in needed:
            needed.append(homes[name])
            source = read(survey.files[homes[name]])
            waiting += sorted(source.words.difference(source.types).intersection(homes))
    return needed


def misspellings(survey: Survey) -> dict[str, str]:
    """The handout's name for each class or method that the team calls something else."""
    names = {theirs: NAMES.get(role, role) for role, theirs in survey.spelling.items()}
    return {theirs: name for theirs, name in names.items() if theirs != name}


def needed_sources(survey: Survey) -> tuple[Files, dict[str, str]]:
    """What is compiled, and the name that each file had."""
    files = {file: _awake(survey.files[file]) for file in needed_files(survey)}
    sources, origins = as_compiled(survey, files, misspellings(survey))
    return _with_the_handouts_constructor(sources), origins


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
    """A pause changes no answer, so it is skipped: see GraderTally.sleep."""
    return _SLEEP.sub("GraderTally.sleep", text)


def _with_the_handouts_constructor(sources: Files) -> Files:
    """Adds Solution(int, int) where the team's nearest constructor takes more, or other numbers."""
    for name, text in sources.items():
        if SOLUTION not in read(text).types:
            continue
        if "void" in [each.returns for each in read(text).types[SOLUTION].methods if each.name == SOLUTION]:
            text = re.sub(rf"\bvoid(?=\s+{SOLUTION}\s*\()", lambda word: blanked(word[0]), text)
        constructors = sized_constructors(read(text).types[SOLUTION], SOLUTION)
        if constructors and constructors[0].takes != ["int", "int"]:
            text = with_members(text, SOLUTION, _adapter(constructors[0], sources))
        return sources | {name: text}
    return sources


def _adapter(theirs: Method, sources: Files) -> str:
    arguments = [f"({theirs.takes[0]}) width", f"({theirs.takes[1]}) height"]
    passed = _constants_passed(sources, len(theirs.takes))
    for index, kind in enumerate(theirs.takes[2:], 2):
        arguments.append(passed.get(index) or _neutral(kind))
    return f"public {SOLUTION}(int width, int height) {{ this({', '.join(arguments)}); }}"


def _constants_passed(sources: Files, count: int) -> dict[int, str]:
    """What the team's own program gives to the extra parameters, where that is a plain constant."""
    code = code_only(sources.get(f"{PROGRAM}.java", ""), ".java")
    for call in re.findall(rf"\bnew\s+{SOLUTION}\s*\(([^()]*)\)", code):
        arguments = [each.strip() for each in call.split(",")]
        if len(arguments) == count:
            return {index: each for index, each in enumerate(arguments) if re.fullmatch(r"-?\d+|true|false", each)}
    return {}


def _neutral(kind: str) -> str:
    if kind.endswith("[][]"):
        return f"new {kind.removesuffix('[][]')}[height][width]"
    if kind.endswith("[]"):
        return f"new {kind.removesuffix('[]')}[width * height]"
    if kind in _NEUTRAL:
        return _NEUTRAL[kind]
    return f"({kind}) 0" if kind.islower() or kind == "Integer" else f"({kind}) null"


def counted(sources: Files) -> Files:
    """Adds a call to the tally after the opening brace of each counted method."""
    insertions: dict[str, list[tuple[int, str]]] = {file: [] for file in sources}
    for owner, roles in API.items():
        ancestors = lineage(sources, owner)
        for role in sorted(set(roles).intersection(_COUNTED)):
            found = method_for(ancestors, role)
            if found is None or found.method.body is None or (role == "solve" and set(found.method.takes) != {"int"}):
                continue
            arguments = ",".join(found.method.parameters) if role == "solve" else ""
            insertions[found.holder.file].append(
                (found.method.body.start_byte + 1, f"GraderTally.{role}({arguments});")
            )
    return {file: inserted(text, insertions[file]) for file, text in sources.items()}
