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
    lines = _java_imports(owner, assignment)
    if lines:
        lines.append("")
    if owner.does:
        lines.append(f"/** {words.translated(owner.does)} */")
    kind = "interface" if owner.is_interface else "class"
    declaration = f"public {kind} {owner.name}"
    if owner.implements:
        declaration += f" implements {owner.implements}"
    lines += [f"{declaration} {{", *_indented(body), "}"]
    return "\n".join(lines) + "\n"


def _java_imports(owner: Class, assignment: Assignment) -> list[str]:
    declarations = [*owner.java_fields, *map(header, owner.members)]
    libraries = set(JAVA_UTIL.findall(" ".join(declarations))) - set(assignment.keys)
    return [f"import java.util.{library};" for library in sorted(libraries)]


def _java_member(member: Method, owner: Class, assignment: Assignment, words: Wording) -> list[str]:
    if owner.is_interface:
        return [header(member).removeprefix("public ") + ";"]
    lines = []
    if member.does:
        lines.append(f"/** {words.translated(member.does)} */")
    if member.name in PROTOCOLS:
        lines.append("@Override")
    body = _java_body(member, owner, assignment, words)
    return [*lines, f"{header(member)} {{", *_indented(body), "}"]


def _java_body(member: Method, owner: Class, assignment: Assignment, words: Wording) -> list[str]:
    if owner == assignment.banner:
        return [f'System.out.println("{line}");' for line in _banner_lines(words)]
    if member.is_constructor:
        return []
    banner_call = _banner_call(assignment)
    if member.key == MAIN and banner_call:
        return [f"{banner_call};"]
    not_written = words.of(say("starter-not-written"))
    return [f'throw new UnsupportedOperationException("{not_written}");']


# Python.


def _python_module(owner: Class, part: int, assignment: Assignment, words: Wording) -> str:
    # A static class becomes a module of plain functions. The banner stays a class, since main calls it by that name.
    is_a_plain_module = owner.is_static and owner != assignment.banner
    functions = []
    if owner.constructors:
        functions.append(_python_init(owner, words))
    for method in owner.methods:
        if method.part <= part:
            function = _python_function(method, owner, assignment, words)
            if method.is_static and not is_a_plain_module:
                function.insert(0, "@staticmethod")
            functions.append(function)
    if is_a_plain_module:
        lines = _as_a_plain_module(functions, owner, assignment)
    else:
        lines = _as_a_class(functions, owner, words)
    return "\n".join(lines).rstrip() + "\n"


def _as_a_plain_module(functions: list[list[str]], owner: Class, assignment: Assignment) -> list[str]:
    blocks = list(functions)
    if owner == assignment.program:
        blocks.insert(0, _python_imports(assignment))
        blocks.append(['if __name__ == "__main__":', "    main(sys.argv[1:])"])
    lines = []
    for block in blocks:
        lines += [*block, "", ""]
    return lines


def _as_a_class(functions: list[list[str]], owner: Class, words: Wording) -> list[str]:
    lines = [f"class {owner.name}:"]
    if owner.does:
        lines += _indented([f'"""{words.translated(owner.does)}"""', ""])
    for function in functions:
        lines += _indented([*function, ""])
    return lines


def _python_imports(assignment: Assignment) -> list[str]:
    """The program may use every other class."""
    imports = []
    for owner in (*assignment.classes, *assignment.given):
        has_objects = not owner.is_static and not owner.is_interface
        if has_objects or owner == assignment.banner:
            imports.append(f"from {PurePosixPath(owner.python_file).stem} import {owner.name}")
    return ["import sys", "", *sorted(imports)]


def _python_init(owner: Class, words: Wording) -> list[str]:
    """Python has one constructor, so it must do for all those that are declared."""
    parameters = ["self"]
    parameter_lists = [constructor.parameters for constructor in owner.constructors]
    for at_this_position in zip_longest(*parameter_lists):
        present = [parameter for parameter in at_this_position if parameter]
        if len(present) == len(parameter_lists):
            parameters.append(present[0].name)
        else:  # some constructor does without it
            parameters.append(f"{present[0].name}=None")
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
    banner_call = _banner_call(assignment)
    if owner == assignment.banner:
        body = [f'print("{line}")' for line in _banner_lines(words)]
    elif method.key == MAIN and banner_call:
        body = [banner_call]
    else:
        body = ["raise NotImplementedError"]
    if method.does:
        body.insert(0, f'"""{words.translated(method.does)}"""')
    name = PROTOCOLS.get(method.name, method.name)
    return [f"def {name}({', '.join(parameters)}):", *_indented(body)]
