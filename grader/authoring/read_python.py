"""Finds the public functions, classes and methods of a solution in Python."""

import ast
import re
from collections.abc import Collection

from grader.authoring.declared import Declared, Written, is_a_helper_class, summary_of
from grader.errors import UserError
from grader.languages.python.inheritance import Program
from grader.languages.python.repair import parse
from grader.languages.source_facts import Files
from grader.lexer import code_only
from grader.model.assignment import MAIN
from grader.model.types import read_type

# No other special method is asked for.
_SPECIAL = (
    """hash len bool iter abs int float neg ne lt le gt ge add sub mul truediv contains getitem setitem delitem"""
)
_READS_INPUT = re.compile(r"\binput\s*\(|\bstdin\b|\bargv\b")
_IS_AN_EXCEPTION = re.compile(r"(?:Error|Exception)$")


def read_python(files: Files, given: Collection[str]) -> Declared:
    declared = Declared("python", given_files={file: files[file] for file in given})
    trees = {file: _tree(file, text) for file, text in files.items()}
    classes = [(file, node) for file, tree in trees.items() for node in tree.body if isinstance(node, ast.ClassDef)]
    preamble = []
    for file, node in classes:
        bases = [ast.unparse(base) for base in node.bases]
        if any(map(_IS_AN_EXCEPTION.search, bases)):
            preamble.append(f"class {node.name}({', '.join(bases)}):\n    pass")
        elif _is_public(node.name, trees[file]) and "abstractmethod" not in ast.dump(node):
            _declare_class(declared, file, node, Program(files))
    for file, tree in trees.items():
        if file not in given:
            _declare_functions(declared, file, tree)
    _drop_helper_classes(declared, files)
    _declare_the_program(declared, trees, given)
    if any(isinstance(node, ast.arg) and node.annotation for tree in trees.values() for node in ast.walk(tree)):
        preamble.insert(0, "from __future__ import annotations")
    elif any(getattr(node, "returns", None) for tree in trees.values() for node in ast.walk(tree)):
        preamble.insert(0, "from __future__ import annotations")
    declared.python_preamble = "\n\n\n".join(preamble)
    declared.put_the_most_used_first()
    return declared


def _tree(file: str, text: str) -> ast.Module:
    try:
        return parse(text)
    except SyntaxError as error:
        raise UserError(f"The solution does not compile. {file}:{error.lineno}: {error.msg}.") from error


def _is_public(name: str, tree: ast.Module) -> bool:
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name("__all__")], ast.List(names) | ast.Tuple(names)):
                return name in [each.value for each in names if isinstance(each, ast.Constant)]
    return not name.startswith(("_", "test_")) and "helper" not in name.lower()


def _declare_functions(declared: Declared, file: str, tree: ast.Module) -> None:
    functions = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}
    for name, node in functions.items():
        if name != MAIN and _is_public(name, tree):
            declared.classes.setdefault(file, {})
            _declare_method(declared, file, name, node, skip=0)


def _declare_class(declared: Declared, file: str, node: ast.ClassDef, program: Program) -> None:
    owner = node.name
    written = {"python_file": file, "does": summary_of(ast.get_docstring(node) or "")}
    if node.bases and ast.unparse(node.bases[0]) in declared.classes:
        written["extends"] = ast.unparse(node.bases[0])
    declared.classes[owner] = {key: value for key, value in written.items() if value}
    _note_examples(declared, ast.get_docstring(node) or "")
    methods = {name: function.node for name, function in program.methods(file, owner).items()}
    is_a_dataclass = any("dataclass" in ast.unparse(decorator) for decorator in node.decorator_list)
    for name, function in methods.items():
        _declare_member(declared, owner, name, function, has_str="__str__" in methods)
    members = declared.classes[owner].get("methods", {})
    if is_a_dataclass:
        _declare_fields_of_a_dataclass(declared, node)
    elif "__init__" in methods and not any(member["returns"] != "None" for member in members.values()):
        _declare_attributes(declared, owner, methods["__init__"])
    has_objects = any(not member.get("static") for member in declared.classes[owner].get("methods", {}).values())
    if has_objects and "constructors" not in declared.classes[owner]:
        declared.add(owner, "constructors", "constructor", {}, "")


def _declare_member(declared: Declared, owner: str, name: str, node: ast.FunctionDef, *, has_str: bool) -> None:
    decorators = " ".join(ast.unparse(decorator) for decorator in node.decorator_list)
    comment = ast.get_docstring(node) or ""
    if name == "__init__":
        declared.add(owner, "constructors", "constructor", {"takes": _takes(node, skip=1)}, comment)
    elif name == "__eq__":
        declared.add(owner, "methods", "equals", {"takes": ["object other"], "returns": "bool"}, comment)
    elif name == "__str__" or (name == "__repr__" and not has_str):
        declared.add(owner, "methods", "toString", {"returns": "str"}, comment)
    elif name.startswith("_"):
        if name.strip("_") in _SPECIAL.split() and name.endswith("__"):
            _declare_method(declared, owner, name, node, skip=1)
    elif name.endswith(".setter"):
        written = {"name": node.name, "takes": _takes(node, skip=1), "returns": "None", "property": True}
        declared.add(owner, "methods", f"set_{node.name}", written, comment)
    elif "helper" not in name:
        _declare_method(declared, owner, name, node, skip=0 if "staticmethod" in decorators else 1)
        written = declared.classes[owner]["methods"][name]
        if "property" in decorators:
            written["property"] = True
        if "staticmethod" in decorators or "classmethod" in decorators:
            written["static"] = True


def _declare_method(declared: Declared, owner: str, name: str, node: ast.FunctionDef, *, skip: int) -> None:
    comment = ast.get_docstring(node) or ""
    returns = _hint(node.returns)
    gives_a_value = any(
        isinstance(inner, ast.Return | ast.Yield | ast.YieldFrom) and inner.value for inner in ast.walk(node)
    )
    if returns == "any" and not gives_a_value:
        returns = "None"
    declared.add(owner, "methods", name, {"takes": _takes(node, skip), "returns": returns}, comment)
    _note_examples(declared, comment)


def _note_examples(declared: Declared, docstring: str) -> None:
    if lines := re.findall(r"(?m)^\s*>>> (.*)", docstring):
        declared.examples.append(lines)


def _takes(node: ast.FunctionDef, skip: int) -> list[str]:
    """`skip` is 1 for `self`. A default that only a recursive call fills in is the solution's own affair."""
    parameters = [*node.args.posonlyargs, *node.args.args]
    defaults: list[ast.expr | None] = [None] * (len(parameters) - len(node.args.defaults))
    is_recursive = bool(re.search(rf"\b{node.name}\(", "\n".join(map(ast.unparse, node.body))))
    comment = ast.get_docstring(node) or ""
    takes = []
    for parameter, default in list(zip(parameters, defaults + node.args.defaults, strict=True))[skip:]:
        text = f"{_hint(parameter.annotation)} {parameter.arg}"
        if default is not None:
            is_undocumented = not re.search(rf"\b{parameter.arg}\b", comment)
            if parameter.arg.startswith("_") or (is_recursive and is_undocumented):
                break
            text += f" = {ast.unparse(default) if isinstance(default, ast.Constant | ast.UnaryOp) else None}"
        takes.append(text)
    return takes


def _hint(annotation: ast.expr | None) -> str:
    if annotation is None:
        return "any"
    text = re.sub("[\"']", "", ast.unparse(annotation))
    try:
        read_type(text)
    except ValueError:
        return "any"
    return text


def _declare_fields_of_a_dataclass(declared: Declared, node: ast.ClassDef) -> None:
    takes = []
    for statement in node.body:
        match statement:
            case ast.AnnAssign(ast.Name(name), annotation, default) if not isinstance(default, ast.Call):
                takes.append(f"{_hint(annotation)} {name}" + (f" = {ast.unparse(default)}" if default else ""))
                if not name.startswith("_"):
                    declared.add(node.name, "methods", name, {"returns": _hint(annotation), "property": True}, "")
    if "constructors" not in declared.classes[node.name]:
        declared.add(node.name, "constructors", "constructor", {"takes": takes}, "")


def _declare_attributes(declared: Declared, owner: str, init: ast.FunctionDef) -> None:
    """Where no method shows anything of an object, its public attributes must be what the exercise asks for."""
    for name in dict.fromkeys(re.findall(r"\bself\.([a-z]\w*)(?::[^=\n]+)? = ", ast.unparse(init))):
        declared.add(owner, "methods", name, {"returns": "any", "property": True}, "")


def _drop_helper_classes(declared: Declared, files: Files) -> None:
    code = code_only("\n".join(files.values()), ".py")
    for name, written in list(declared.classes.items()):
        methods: dict[str, Written] = written.get("methods", {})
        others = [each for other in declared.classes if other != name for each in _members_of(declared.classes[other])]
        signatures = str([(each.get("takes"), each.get("returns")) for each in others])
        has_methods = any(
            not method.get("property") and key not in ("toString", "equals") for key, method in methods.items()
        )
        is_given = written.get("python_file") in declared.given_files
        other_code = re.sub(rf"\bclass {name}\b", "", code)
        is_a_helper = not is_given and is_a_helper_class(name, has_methods, signatures, other_code)
        if not _members_of(written) or (is_a_helper and len(declared.classes) > 1):
            del declared.classes[name]


def _members_of(written: Written) -> list[Written]:
    return [*written.get("constructors", {}).values(), *written.get("methods", {}).values()]


def _declare_the_program(declared: Declared, trees: dict[str, ast.Module], given: Collection[str]) -> None:
    """Code that reads nothing is taken for the solution's own demonstration, unless it is all that there is."""
    for file, tree in trees.items():
        statements = [node for node in tree.body if not isinstance(node, ast.FunctionDef | ast.ClassDef)]
        does_something = any(isinstance(inner, ast.Call) for node in statements for inner in ast.walk(node))
        reads = _READS_INPUT.search(code_only(ast.unparse(tree), ".py"))
        if file not in given and does_something and (reads or not declared.classes):
            declared.classes.setdefault(file, {})
            mains = [node for node in tree.body if isinstance(node, ast.FunctionDef) and node.name == MAIN]
            comment = ast.get_docstring(mains[0]) if mains else None
            declared.add(file, "methods", MAIN, {"takes": ["list[str] args"], "returns": "None"}, comment or "")
            return
