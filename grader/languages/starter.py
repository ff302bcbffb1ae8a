"""Writes the skeleton that students start from. It is made from the declared classes, and compiles as it is."""

from itertools import zip_longest
from pathlib import PurePosixPath

from grader.languages.java.code import JAVA_UTIL, header, zero_of
from grader.languages.java.source import read
from grader.languages.source_facts import Files
from grader.message import say
from grader.model.assignment import MAIN, PROTOCOLS, Assignment, Class, Method, Parameter, without_generics
from grader.words.lang import Lang
from grader.words.wording import Wording, wording

_BANNER_WIDTH = 60


def starter_source(assignment: Assignment, language: str, lang: Lang = "en") -> Files:
    """Every part's files, by their paths."""
    words = wording(assignment, lang)
    files: Files = {}
    for number, part in assignment.parts.items():
        if language == "java":
            texts = _java_files(number, assignment, words)
        else:
            texts = _python_files(number, assignment, words)
        suffix = ".java" if language == "java" else ".py"
        texts |= {name: text for name, text in assignment.given_files.items() if name.endswith(suffix)}
        files |= {part.path_of(name): text for name, text in texts.items()}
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


def _java_files(part: int, assignment: Assignment, words: Wording) -> Files:
    owners = (*assignment.classes, *assignment.given)
    return {f"{owner.name}.java": _java_class(owner, part, assignment, words) for owner in owners}


def _java_comment(text: str, words: Wording) -> str:
    return "/** " + words.translated(text).replace("*/", "* /") + " */"


def _java_class(owner: Class, part: int, assignment: Assignment, words: Wording) -> str:
    body = list(owner.java_fields)
    for member in owner.members:
        if member.part <= part:
            body += ["", *_java_member(member, owner, assignment, words)]
    lines = _java_imports(owner, assignment)
    if lines:
        lines.append("")
    if owner.does:
        lines.append(_java_comment(owner.does, words))
    kind = "interface" if owner.is_interface else "class"
    declaration = f"public {kind} {owner.name}{owner.generic}"
    if owner.extends:
        declaration += f" extends {owner.extends}"
    if owner.implements:
        declaration += f" implements {owner.implements}"
    lines += [f"{declaration} {{", *_indented(body), "}"]
    return "\n".join(lines) + "\n"


def _java_imports(owner: Class, assignment: Assignment) -> list[str]:
    declarations = [owner.implements or "", *owner.java_fields, *map(header, owner.members)]
    libraries = set(JAVA_UTIL.findall(" ".join(declarations))) - assignment.class_names
    return [f"import java.util.{library};" for library in sorted(libraries)]


def _java_member(member: Method, owner: Class, assignment: Assignment, words: Wording) -> list[str]:
    if owner.is_interface:
        return [header(member).removeprefix("public ") + ";"]
    lines = []
    if member.does:
        lines.append(_java_comment(member.does, words))
    if (member.name, member.types) in (("equals", ["Object"]), ("toString", [])):
        lines.append("@Override")
    body = _java_body(member, owner, assignment, words)
    return [*lines, f"{header(member)} {{", *_indented(body), "}"]


def _java_body(member: Method, owner: Class, assignment: Assignment, words: Wording) -> list[str]:
    if owner == assignment.banner:
        return [f'System.out.println("{line}");' for line in _banner_lines(words)]
    if member.is_constructor:
        return _call_of_super(member, owner, assignment)
    banner_call = _banner_call(assignment)
    if member.key == MAIN and banner_call:
        return [f"{banner_call};"]
    not_written = words.of(say("starter-not-written"))
    return [f'throw new UnsupportedOperationException("{not_written}");']


def _call_of_super(constructor: Method, owner: Class, assignment: Assignment) -> list[str]:
    """A constructor does not compile without one, if its base class has only constructors that take something."""
    base = without_generics(owner.extends or "")
    takes = []
    for parent in assignment.classes:
        if parent.name == base and parent.constructors:
            takes = [parent.constructors[0].types]
    if f"{base}.java" in assignment.given_files:
        declared = read(assignment.given_files[f"{base}.java"]).types[base]
        takes = [method.takes for method in declared.methods if method.name == base]
    if not takes or [] in takes:
        return []
    if constructor.types[: len(takes[0])] == takes[0]:
        arguments = [parameter.name for parameter in constructor.parameters[: len(takes[0])]]
    else:
        arguments = [zero_of(assignment.type_of(type_name)) for type_name in takes[0]]
    return [f"super({', '.join(arguments)});"]


# Python.


def _python_files(part: int, assignment: Assignment, words: Wording) -> Files:
    """Several classes may share a file."""
    owners_by_file: dict[str, list[Class]] = {}
    for owner in _in_order_of_definition(assignment):
        if not owner.is_interface:
            owners_by_file.setdefault(owner.python_file, []).append(owner)
    files = {}
    for file, owners in owners_by_file.items():
        blocks = []
        if assignment.python_preamble:
            blocks.append(assignment.python_preamble.strip() + "\n")
        if imports := _imports_of_base_classes(owners, assignment):
            blocks.append("\n".join(imports) + "\n")
        for owner in owners:
            blocks.append(_python_module(owner, part, assignment, words))
        files[file] = "\n\n".join(blocks)
    return files


def _in_order_of_definition(assignment: Assignment) -> list[Class]:
    """A base class comes before its subclasses, and the program comes last."""
    ordered: list[Class] = []
    for owner in sorted((*assignment.classes, *assignment.given), key=lambda owner: owner == assignment.program):
        bases = assignment.lineage_of(owner.name)[1:]
        ordered += [*reversed(bases), owner]
    return list(dict.fromkeys(ordered))


def _imports_of_base_classes(owners: list[Class], assignment: Assignment) -> list[str]:
    """`owners` are the classes of one file."""
    parents = {owner.extends for owner in owners}
    imports = []
    for other in assignment.classes:
        if other.name in parents and other not in owners:
            imports.append(_import_of(other))
    return imports


def _import_of(owner: Class) -> str:
    return f"from {PurePosixPath(owner.python_file).stem} import {owner.name}"


def _docstring(text: str, words: Wording) -> str:
    return '"""' + words.translated(text).replace("\\", "\\\\").replace('"', '\\"') + '"""'


def _python_parameter(parameter: Parameter, assignment: Assignment) -> str:
    has_a_hint = assignment.is_for_python and parameter.type != "any"
    text = parameter.name
    if has_a_hint:
        text += f": {parameter.type}"
    if parameter.default is not None:
        text += f" = {parameter.default}" if has_a_hint else f"={parameter.default}"
    return text


def _python_module(owner: Class, part: int, assignment: Assignment, words: Wording) -> str:
    is_a_plain_module = assignment.is_a_module(owner)
    functions = []
    if owner.constructors:
        functions.append(_python_init(owner, assignment, words))
    for method in owner.methods:
        if method.part <= part:
            function = _python_function(method, owner, assignment, words)
            if method.is_static and not is_a_plain_module:
                function.insert(0, "@staticmethod")
            if method.is_a_property:
                function.insert(0, f"@{method.name}.setter" if method.parameters else "@property")
            functions.append(function)
    if is_a_plain_module:
        lines = _as_a_plain_module(functions, owner, assignment)
    else:
        lines = _as_a_class(functions, owner, words)
    return "\n".join(lines).rstrip() + "\n"


def _as_a_plain_module(functions: list[list[str]], owner: Class, assignment: Assignment) -> list[str]:
    blocks = list(functions)
    if owner == assignment.program and assignment.is_for_python:
        blocks.append(['if __name__ == "__main__":', "    main()"])
    elif owner == assignment.program:
        blocks.insert(0, _python_imports(assignment))
        blocks.append(['if __name__ == "__main__":', "    main(sys.argv[1:])"])
    lines = []
    for block in blocks:
        lines += [*block, "", ""]
    return lines


def _as_a_class(functions: list[list[str]], owner: Class, words: Wording) -> list[str]:
    lines = [f"class {owner.name}({owner.extends}):" if owner.extends else f"class {owner.name}:"]
    if owner.does:
        lines += _indented([_docstring(owner.does, words), ""])
    for function in functions:
        lines += _indented([*function, ""])
    return lines


def _python_imports(assignment: Assignment) -> list[str]:
    """The program may use every other class."""
    imports = []
    for owner in (*assignment.classes, *assignment.given):
        has_objects = not owner.is_static and not owner.is_interface
        if has_objects or owner == assignment.banner:
            imports.append(_import_of(owner))
    return ["import sys", "", *sorted(imports)]


def _python_init(owner: Class, assignment: Assignment, words: Wording) -> list[str]:
    """Python has one constructor, so it must do for all those that are declared."""
    parameters = ["self"]
    parameter_lists = [constructor.parameters for constructor in owner.constructors]
    for at_this_position in zip_longest(*parameter_lists):
        present = [parameter for parameter in at_this_position if parameter]
        if len(present) == len(parameter_lists):
            parameters.append(_python_parameter(present[0], assignment))
        else:  # some constructor does without it
            parameters.append(f"{present[0].name}=None")
    comments = []
    for constructor in owner.constructors:
        if constructor.does:
            names = ", ".join(parameter.name for parameter in constructor.parameters)
            comments.append(f"# {owner.name}({names}): {words.translated(constructor.does)}")
    return [f"def __init__({', '.join(parameters)}):", *_indented([*comments, "raise NotImplementedError"])]


def _python_function(method: Method, owner: Class, assignment: Assignment, words: Wording) -> list[str]:
    parameters = [_python_parameter(parameter, assignment) for parameter in method.parameters]
    if method.key == MAIN and assignment.is_for_python:
        parameters = []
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
        body.insert(0, _docstring(method.does, words))
    name = PROTOCOLS.get(method.name, method.name)
    hint = ""
    if assignment.is_for_python and method.returns != "any":
        hint = f" -> {method.returns}"
    return [f"def {name}({', '.join(parameters)}){hint}:", *_indented(body)]
