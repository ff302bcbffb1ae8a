"""Finds the public functions, classes and methods of a solution in Python."""

import ast
import re
from collections.abc import Collection

from grader.authoring.declared import Declared, is_a_helper_class, summary_of, without_empty_values
from grader.authoring.python_signatures import (
    default_text,
    docstring_of,
    has_type_hints,
    parameters_of,
    return_type_of,
    type_hint,
)
from grader.errors import UserError
from grader.languages.python.inheritance import Definitions
from grader.languages.python.repair import parse
from grader.languages.source_facts import Files
from grader.lexer import code_only
from grader.model.assignment import MAIN

# Beside __init__, __eq__, __str__ and __repr__, no other special method is asked for.
_SPECIAL_METHODS = (
    "hash", "len", "bool", "iter", "abs", "int", "float", "neg", "ne", "lt", "le", "gt", "ge",
    "add", "sub", "mul", "truediv", "contains", "getitem", "setitem", "delitem",
)  # fmt: skip
# input(), sys.stdin or sys.argv
_READS_INPUT = re.compile(r"\binput\s*\(|\bstdin\b|\bargv\b")
# ValueError or Exception
_IS_AN_EXCEPTION = re.compile(r"(?:Error|Exception)$")
# >>> add(1, 2)
_DOCSTRING_EXAMPLE = re.compile(r"(?m)^\s*>>> (.*)")
# `self.width = ` or `self.width: int = `
_SETS_A_PUBLIC_ATTRIBUTE = re.compile(r"\bself\.([a-z]\w*)(?::[^=\n]+)? = ")


def read_python(files: Files, given: Collection[str]) -> Declared:
    """`given` names the files that students are handed."""
    declared = Declared("python")
    for file in given:
        declared.given_files[file] = files[file]
    trees = {file: _tree(file, text) for file, text in files.items()}
    for file, tree in trees.items():
        for node in _classes_in(tree):
            if _is_asked_for(node, tree):
                _declare_class(declared, file, node, Definitions(files))
    for file, tree in trees.items():
        if file not in given:
            _declare_functions(declared, file, tree)
    _drop_helper_classes(declared, files)
    _declare_the_program(declared, trees, given)
    declared.python_preamble = _preamble(list(trees.values()))
    declared.put_the_most_used_first()
    return declared


def _tree(file: str, text: str) -> ast.Module:
    try:
        return parse(text)
    except SyntaxError as error:
        raise UserError(f"The solution does not compile. {file}:{error.lineno}: {error.msg}.") from error


def _classes_in(tree: ast.Module) -> list[ast.ClassDef]:
    return [node for node in tree.body if isinstance(node, ast.ClassDef)]


def _bases_of(node: ast.ClassDef) -> list[str]:
    return [ast.unparse(base) for base in node.bases]


def _decorators_of(node: ast.ClassDef | ast.FunctionDef) -> str:
    return " ".join(map(ast.unparse, node.decorator_list))


def _is_an_exception(node: ast.ClassDef) -> bool:
    return any(_IS_AN_EXCEPTION.search(base) for base in _bases_of(node))


def _is_asked_for(node: ast.ClassDef, tree: ast.Module) -> bool:
    if _is_an_exception(node):
        return False
    if "abstractmethod" in ast.dump(node):
        return False
    return _is_public(node.name, tree)


def _is_public(name: str, tree: ast.Module) -> bool:
    """The file's `__all__` decides, if it has one."""
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name("__all__")], ast.List(names) | ast.Tuple(names)):
                return name in [each.value for each in names if isinstance(each, ast.Constant)]
    if name.startswith(("_", "test_")):
        return False
    return "helper" not in name.lower()


def _preamble(trees: list[ast.Module]) -> str:
    """What the starter begins with: the import that type hints need, and the solution's own exceptions."""
    parts = []
    if any(map(has_type_hints, trees)):
        parts.append("from __future__ import annotations")
    for tree in trees:
        for node in _classes_in(tree):
            if _is_an_exception(node):
                bases = ", ".join(_bases_of(node))
                parts.append(f"class {node.name}({bases}):\n    pass")
    return "\n\n\n".join(parts)


def _declare_functions(declared: Declared, file: str, tree: ast.Module) -> None:
    """A file's functions are declared as the methods of a class that has the file's name."""
    functions = {}
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            functions[statement.name] = statement  # a later one of the same name replaces it
    functions.pop(MAIN, None)
    for name, node in functions.items():
        if _is_public(name, tree):
            declared.classes.setdefault(file, {})
            _declare_method(declared, file, name, node, has_self=False)


def _declare_class(declared: Declared, file: str, node: ast.ClassDef, definitions: Definitions) -> None:
    owner = node.name
    written = {"python_file": file, "does": summary_of(docstring_of(node))}
    bases = _bases_of(node)
    if bases and bases[0] in declared.classes:
        written["extends"] = bases[0]
    declared.classes[owner] = without_empty_values(written)
    _note_examples(declared, docstring_of(node))

    methods = definitions.methods(file, owner)
    for name, method in methods.items():
        is_its_own = method.file == file and node.lineno <= method.node.lineno <= (node.end_lineno or 0)
        if is_its_own or name == "__init__" or "extends" not in written:
            _declare_member(declared, owner, name, method.node, has_str="__str__" in methods)

    if "dataclass" in _decorators_of(node):
        _declare_fields_of_a_dataclass(declared, node)
    elif "__init__" in methods and "extends" not in written:
        _declare_attributes(declared, owner, methods["__init__"].node)

    if _needs_a_default_constructor(declared, owner):
        declared.add_constructor(owner, {})


def _needs_a_default_constructor(declared: Declared, owner: str) -> bool:
    if "constructors" in declared.classes[owner]:
        return False
    return any(not method.get("static") for method in declared.methods_of(owner).values())


def _declare_member(declared: Declared, owner: str, name: str, node: ast.FunctionDef, *, has_str: bool) -> None:
    comment = docstring_of(node)
    if name == "__init__":
        declared.add_constructor(owner, {"takes": parameters_of(node, has_self=True)}, comment)
    elif name == "__eq__":
        declared.add_method(owner, "equals", {"takes": ["object other"], "returns": "bool"}, comment)
    elif name == "__str__":
        declared.add_method(owner, "toString", {"returns": "str"}, comment)
    elif name == "__repr__":
        if not has_str:  # then str() falls back on it
            declared.add_method(owner, "toString", {"returns": "str"}, comment)
    elif name.startswith("_"):
        if name.endswith("__") and name.strip("_") in _SPECIAL_METHODS:
            _declare_method(declared, owner, name, node, has_self=True)
    elif name.endswith(".setter"):
        takes = parameters_of(node, has_self=True)
        written = {"name": node.name, "takes": takes, "returns": "None", "property": True}
        declared.add_method(owner, f"set_{node.name}", written, comment)
    elif "helper" not in name.lower():
        _declare_ordinary_method(declared, owner, name, node)


def _declare_ordinary_method(declared: Declared, owner: str, name: str, node: ast.FunctionDef) -> None:
    decorators = _decorators_of(node)
    _declare_method(declared, owner, name, node, has_self="staticmethod" not in decorators)
    *_, written = declared.methods_of(owner).values()  # the one that was just added
    if "property" in decorators:
        written["property"] = True
    if "staticmethod" in decorators or "classmethod" in decorators:
        written["static"] = True


def _declare_method(declared: Declared, owner: str, name: str, node: ast.FunctionDef, *, has_self: bool) -> None:
    comment = docstring_of(node)
    written = {"takes": parameters_of(node, has_self=has_self), "returns": return_type_of(node)}
    declared.add_method(owner, name, written, comment)
    _note_examples(declared, comment)


def _note_examples(declared: Declared, docstring: str) -> None:
    lines = _DOCSTRING_EXAMPLE.findall(docstring)
    if lines:
        declared.examples.append(lines)


def _declare_fields_of_a_dataclass(declared: Declared, node: ast.ClassDef) -> None:
    """Each field is a parameter of the constructor, and a public one is a property too."""
    takes = []
    for statement in node.body:
        match statement:
            case ast.AnnAssign(ast.Name(name), annotation, default) if not isinstance(default, ast.Call):
                hint = type_hint(annotation)
                parameter = f"{hint} {name}"
                if default:
                    parameter += f" = {default_text(default)}"
                takes.append(parameter)
                if not name.startswith("_"):
                    declared.add_method(node.name, name, {"returns": hint, "property": True})
    if "constructors" not in declared.classes[node.name]:
        declared.add_constructor(node.name, {"takes": takes})


def _declare_attributes(declared: Declared, owner: str, init: ast.FunctionDef) -> None:
    """Where no method shows anything of an object, its public attributes must be what the exercise asks for."""
    for method in declared.methods_of(owner).values():
        if method["returns"] != "None":
            return
    names = _SETS_A_PUBLIC_ATTRIBUTE.findall(ast.unparse(init))
    for name in dict.fromkeys(names):  # each once, in order
        declared.add_method(owner, name, {"returns": "any", "property": True})


def _drop_helper_classes(declared: Declared, files: Files) -> None:
    """Classes with no members go too. A helper stays if it is all that there is."""
    code = code_only("\n".join(files.values()), ".py")
    for name in list(declared.classes):
        if not declared.members_of(name):
            del declared.classes[name]
        elif len(declared.classes) > 1 and _is_a_helper(declared, name, code):
            del declared.classes[name]


def _is_a_helper(declared: Declared, name: str, code: str) -> bool:
    if declared.classes[name].get("python_file") in declared.given_files:
        return False

    has_methods = False
    for key, method in declared.methods_of(name).items():
        if key in ("toString", "equals"):
            continue
        if not method.get("property"):
            has_methods = True

    other_code = re.sub(rf"\bclass {name}\b", "", code)
    return is_a_helper_class(name, has_methods, declared.signatures_outside(name), other_code)


def _declare_the_program(declared: Declared, trees: dict[str, ast.Module], given: Collection[str]) -> None:
    """Code that reads nothing is taken for the solution's own demonstration, unless it is all that there is."""
    for file, tree in trees.items():
        if file in given:
            continue
        if not _calls_something_when_run(tree):
            continue
        reads_input = _READS_INPUT.search(code_only(ast.unparse(tree), ".py"))
        if reads_input or not declared.classes:
            declared.classes.setdefault(file, {})
            written = {"takes": ["list[str] args"], "returns": "None"}
            declared.add_method(file, MAIN, written, _docstring_of_main(tree))
            return


def _calls_something_when_run(tree: ast.Module) -> bool:
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            continue
        for node in ast.walk(statement):
            if isinstance(node, ast.Call):
                return True
    return False


def _docstring_of_main(tree: ast.Module) -> str:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == MAIN:
            return docstring_of(node)
    return ""
