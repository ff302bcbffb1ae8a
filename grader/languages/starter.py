"""Writes the skeleton that students start from. It is made from the declared classes, and compiles as it is."""

from itertools import zip_longest
from pathlib import PurePosixPath

from grader.languages.java.code import JAVA_UTIL, header
from grader.languages.python.survey import PROTOCOLS
from grader.languages.source_facts import Files
from grader.message import say
from grader.model.assignment import MAIN, Assignment, Class, Method
from grader.words.lang import Lang
from grader.words.wording import Wording, wording

_BANNER_WIDTH = 60


def starter_source(assignment: Assignment, language: str, lang: Lang = "en") -> Files:
    """Every part's files, by their paths."""
    words = wording(assignment, lang)
    files = {}
    for number, part in assignment.parts.items():
        for owner in (*assignment.classes, *assignment.given):
            if language == "java":
                files[f"{part.folder}/{owner.name}.java"] = _java_class(owner, number, assignment, words)
            elif not owner.is_interface:
                files[f"{part.folder}/{owner.python_file}"] = _python_module(owner, number, assignment, words)
    return files


def starter_readme(assignment: Assignment, lang: Lang) -> str:
    return wording(assignment, lang).of(say("starter-readme")) + "\n"


def _indented(lines: list[str]) -> list[str]:
    return [f"    {line}".rstrip() for line in lines]


def _banner_lines(words: Wording) -> list[str]:
    lines = ["*" * _BANNER_WIDTH]
    for message in (say("starter-your-names"), say("starter-your-numbers")):
        lines.append(f"* {words.of(message).ljust(_BANNER_WIDTH - 4)} *")
    return [*lines, "*" * _BANNER_WIDTH]


def _banner_call(assignment: Assignment) -> str | None:
    if assignment.banner is None:
        return None
    return f"{assignment.banner.name}.{assignment.banner.first_member.name}()"


# Java.


def _java_class(owner: Class, part: int, assignment: Assignment, words: Wording) -> str:
    body = list(owner.java_fields)
    for member in owner.members:
        if member.part <= part:
            body += ["", *_java_member(member, owner, assignment, words)]
    declarations = [*owner.java_fields, *map(header, owner.members)]
    libraries = set(JAVA_UTIL.findall(" ".join(declarations))) - set(assignment.keys)
    lines = [f"import java.util.{library};" for library in sorted(libraries)]
    if lines:
        lines.append("")
    if owner.does:
        lines.append(f"/** {words.translated(owner.does)} */")
    kind = "interface" if owner.is_interface else "class"
    implements = f" implements {owner.implements}" if owner.implements else ""
    lines += [f"public {kind} {owner.name}{implements} {{", *_indented(body), "}"]
    return "\n".join(lines) + "\n"


def _java_member(member: Method, owner: Class, assignment: Assignment, words: Wording) -> list[str]:
    if owner.is_interface:
        return [header(member).removeprefix("public ") + ";"]
    lines = []
    if member.does:
        lines.append(f"/** {words.translated(member.does)} */")
    if member.name in PROTOCOLS:
        lines.append("@Override")
    body = [f'throw new UnsupportedOperationException("{words.of(say("starter-not-written"))}");']
    if owner == assignment.banner:
        body = [f'System.out.println("{line}");' for line in _banner_lines(words)]
    elif member.is_constructor:
        body = []
    elif member.key == MAIN and _banner_call(assignment):
        body = [f"{_banner_call(assignment)};"]
    return [*lines, f"{header(member)} {{", *_indented(body), "}"]


# Python.


def _python_module(owner: Class, part: int, assignment: Assignment, words: Wording) -> str:
    functions = []
    if owner.constructors:
        functions.append(_python_init(owner, words))
    is_a_plain_module = owner.is_static and owner != assignment.banner
    for method in owner.methods:
        if method.part <= part:
            function = _python_function(method, owner, assignment, words)
            if method.is_static and not is_a_plain_module:
                function.insert(0, "@staticmethod")
            functions.append(function)
    lines = []
    if is_a_plain_module:
        if owner == assignment.program:
            functions = [
                _python_imports(assignment),
                *functions,
                ['if __name__ == "__main__":', "    main(sys.argv[1:])"],
            ]
        for function in functions:
            lines += [*function, "", ""]
    else:
        lines.append(f"class {owner.name}:")
        if owner.does:
            lines += _indented([f'"""{words.translated(owner.does)}"""', ""])
        for function in functions:
            lines += _indented([*function, ""])
    return "\n".join(lines).rstrip() + "\n"


def _python_imports(assignment: Assignment) -> list[str]:
    """The program may use every other class."""
    imports = []
    for owner in (*assignment.classes, *assignment.given):
        if owner == assignment.banner or not (owner.is_static or owner.is_interface):
            imports.append(f"from {PurePosixPath(owner.python_file).stem} import {owner.name}")
    return ["import sys", "", *sorted(imports)]


def _python_init(owner: Class, words: Wording) -> list[str]:
    """Python has one constructor, so it must do for all those that are declared."""
    parameters = ["self"]
    for forms in zip_longest(*(constructor.parameters for constructor in owner.constructors)):
        name = next(form.name for form in forms if form)
        parameters.append(name if all(forms) else f"{name}=None")
    comments = []
    for constructor in owner.constructors:
        if constructor.does:
            names = ", ".join(parameter.name for parameter in constructor.parameters)
            comments.append(f"# {owner.name}({names}): {words.translated(constructor.does)}")
    return [f"def __init__({', '.join(parameters)}):", *_indented([*comments, "raise NotImplementedError"])]


def _python_function(method: Method, owner: Class, assignment: Assignment, words: Wording) -> list[str]:
    parameters = [parameter.name for parameter in method.parameters]
    if not method.is_static:
        parameters.insert(0, "self")
    body = ["raise NotImplementedError"]
    if owner == assignment.banner:
        body = [f'print("{line}")' for line in _banner_lines(words)]
    elif method.key == MAIN and (call := _banner_call(assignment)):
        body = [call]
    if method.does:
        body.insert(0, f'"""{words.translated(method.does)}"""')
    return [f"def {PROTOCOLS.get(method.name, method.name)}({', '.join(parameters)}):", *_indented(body)]
