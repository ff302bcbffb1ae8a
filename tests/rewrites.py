"""Rewrites of the references that change nothing in what they do. Each takes one part's files, and returns new ones."""

import ast
import re

from grader.languages.java.source import read, text_of
from grader.lexer import tokens
from grader.text import snake_case

SOLUTION_METHODS = ("setNext", "isReady", "isSuccessful", "stillPossible", "finish")
QUEUE_METHODS = ("enqueue", "dequeue", "isEmpty")
QUEUE = "ArrayListSolutionQueue"
QUEUE_PY = "array_list_solution_queue.py"
OTHER_NAMES = {"pressed": "grid", "filled": "cursor", "width": "w", "height": "h", "queue": "items", "isLit": "on"}


def renamed(text, names, suffix):
    for kind, word, start in reversed(list(tokens(text, suffix))):
        if kind == "name" and word in names:
            text = text[:start] + names[word] + text[start + len(word) :]
    return text


# Java


def java_methods(files, owner):
    return read(files[f"{owner}.java"]).types[owner].methods


def header_of(method):
    return text_of(method.node).removesuffix(text_of(method.body)).replace("@Override", "").strip()


def call_to(name, method):
    returns = "" if method.returns in ("void", "") else "return "
    return f"{{ {returns}{name}({', '.join(method.parameters)}); }}"


def java_base_class(files, owner="Solution", base="Board", overridden=(), parents=""):
    members = []
    for method in java_methods(files, owner):
        if method.name == owner:
            members.append(f"{header_of(method)} {call_to('super', method)}")
        elif method.name in overridden:
            members.append(f"{header_of(method)} {call_to(f'super.{method.name}', method)}")
    subclass = f"public class {owner} extends {base} {parents}{{\n" + "\n".join(members) + "\n}\n"
    return files | {f"{base}.java": renamed(files[f"{owner}.java"], {owner: base}, ".java"), f"{owner}.java": subclass}


def java_overrides_that_call_super(files):
    return java_base_class(files, overridden=SOLUTION_METHODS)


def java_queue_base_class(files):
    return java_base_class(files, QUEUE, "Line")


def java_generic_queue(files):
    files = java_base_class(files, QUEUE, "Line", parents="implements SolutionQueue ")
    generic = renamed(files["Line.java"], {"Solution": "T"}, ".java").replace(" implements SolutionQueue", "<T>")
    return files | {"Line.java": generic, f"{QUEUE}.java": files[f"{QUEUE}.java"].replace("s Line", "s Line<Solution>")}


def java_program_base_class(files):
    return java_base_class(files, "LightsOut", "Solver")


def java_default_methods(files):
    for owner, names in (("Solution", ("isReady", "stillPossible", "finish")), (QUEUE, ("isEmpty",))):
        text, defaults = files[f"{owner}.java"], []
        for method in (each for each in java_methods(files, owner) if each.name in names):
            header = header_of(method)
            own = header.replace(f"{method.name}(", f"{method.name}Here(")
            text = text.replace(header, own)
            defaults.append(f"{own}; {header.replace('public', 'default')} {call_to(f'{method.name}Here', method)}")
        parent = " extends SolutionQueue" if owner == QUEUE else ""
        text = re.sub(rf"class {owner}\b[^{{]*", f"class {owner} implements {owner}Ways ", text, count=1)
        interface = f"interface {owner}Ways{parent} {{\n" + "\n".join(defaults) + "\n}\n"
        files = files | {f"{owner}.java": text, f"{owner}Ways.java": interface}
    return files


def java_helpers_pulled_out(files):
    for owner in ("Solution", QUEUE, "LightsOut"):
        text = files[f"{owner}.java"]
        for method in java_methods(files, owner):
            if method.name in (*SOLUTION_METHODS, *QUEUE_METHODS, "equals", "toString", "solve"):
                header, helper = header_of(method), f"{method.name}Helper"
                private = header.replace("public", "private").replace(f"{method.name}(", f"{helper}(")
                text = text.replace(header, f"{header} {call_to(helper, method)}\n{private}")
        files = files | {f"{owner}.java": text}
    return files


def java_members_reversed(files):
    for owner in ("Solution", QUEUE, "LightsOut"):
        text, methods = files[f"{owner}.java"], [text_of(each.node) for each in java_methods(files, owner)]
        for method in methods:
            text = text.replace(method, "")
        opening = text.index("{", text.index(f"class {owner}")) + 1
        files = files | {f"{owner}.java": text[:opening] + "\n".join(reversed(methods)) + text[opening:]}
    return files


def java_other_names(files):
    return {name: renamed(text, OTHER_NAMES, ".java") for name, text in files.items()}


def java_on_one_line(files):
    return {name: re.sub(r"\s*\n\s*", " ", re.sub(r"(?m)^\s*//.*", "", text)) for name, text in files.items()}


# Python


def python_class(files, file):
    tree = ast.parse(files[file])
    return tree, next(node for node in tree.body if isinstance(node, ast.ClassDef))


def functions_named(owner, names):
    return [node for node in owner.body if isinstance(node, ast.FunctionDef) and node.name in names]


def python_base_class(files):
    board = renamed(files["solution.py"], {"Solution": "Board"}, ".py")
    return files | {"board.py": board, "solution.py": "from board import Board\n\n\nclass Solution(Board):\n    pass\n"}


def python_class_under_another_name(files):
    board = renamed(files["solution.py"], {"Solution": "Board"}, ".py")
    return files | {"solution.py": f"{board}\n\nSolution = Board\n"}


def python_queue_base_class(files):
    return files | {QUEUE_PY: f"{files[QUEUE_PY].replace(QUEUE, 'Line')}\n\nclass {QUEUE}(Line):\n    pass\n"}


def python_mixin(files):
    tree, owner = python_class(files, "solution.py")
    moved = functions_named(owner, ("isSuccessful", "stillPossible", "finish"))
    owner.body = [node for node in owner.body if node not in moved]
    owner.bases.append(ast.Name("Questions"))
    tree.body.insert(tree.body.index(owner), ast.ClassDef("Questions", [], [], moved, []))
    return files | {"solution.py": ast.unparse(tree)}


def python_aliases(files):
    """The program calls the methods by their new names."""
    names = {"enqueue": "push", "dequeue": "take", "stillPossible": "may", "finish": "run_on", "setNext": "put"}
    for file in ("solution.py", QUEUE_PY):
        tree, owner = python_class(files, file)
        for function in functions_named(owner, names):
            owner.body += ast.parse(f"{function.name} = {names[function.name]}").body
            function.name = names[function.name]
        files = files | {file: ast.unparse(tree)}
    return files | {"lights_out.py": renamed(files["lights_out.py"], names, ".py")}


def python_methods_attached_afterwards(files):
    tree, owner = python_class(files, "solution.py")
    for function in functions_named(owner, SOLUTION_METHODS):
        owner.body.remove(function)
        tree.body += [function, *ast.parse(f"Solution.{function.name} = {function.name}").body]
    return files | {"solution.py": ast.unparse(tree)}


def python_helpers_pulled_out(files):
    for file in ("solution.py", QUEUE_PY):
        tree, owner = python_class(files, file)
        for function in functions_named(owner, (*SOLUTION_METHODS, *QUEUE_METHODS)):
            parameters = [each.arg for each in function.args.args]
            call = f"self._do_{function.name}({', '.join(parameters[1:])})"
            owner.body += ast.parse(f"def {function.name}({', '.join(parameters)}): return {call}").body
            function.name = f"_do_{function.name}"
        files = files | {file: ast.unparse(tree)}
    return files


def python_both_spellings(files):
    for file in ("solution.py", QUEUE_PY):
        tree, owner = python_class(files, file)
        for function in functions_named(owner, ("setNext", "stillPossible", "isEmpty")):
            forward = f"def {snake_case(function.name)}(self, *given): return self.{function.name}(*given)"
            owner.body += ast.parse(forward).body
        files = files | {file: ast.unparse(tree)}
    names = {name: snake_case(name) for name in ("setNext", "stillPossible", "isEmpty")}
    return files | {"lights_out.py": renamed(files["lights_out.py"], names, ".py")}


def python_search_in_its_own_file(files):
    search, _, guard = files["lights_out.py"].partition("if __name__")
    return files | {
        "search.py": search,
        "lights_out.py": f"import sys\nfrom search import main, solve\nif __name__{guard}",
    }


def python_other_names(files):
    methods = {name: snake_case(name) for name in (*SOLUTION_METHODS, *QUEUE_METHODS)}
    classes = {name: renamed(files[name], OTHER_NAMES | methods, ".py") for name in ("solution.py", QUEUE_PY)}
    users = {name: renamed(files[name], methods, ".py") for name in ("lights_out.py", "solution_queue.py")}
    return files | classes | users


REWRITES = {
    "java": [
        java_base_class, java_overrides_that_call_super, java_queue_base_class, java_generic_queue,
        java_program_base_class, java_default_methods, java_helpers_pulled_out, java_members_reversed,
        java_other_names, java_on_one_line,
    ],
    "python": [
        python_base_class, python_class_under_another_name, python_queue_base_class, python_mixin, python_aliases,
        python_methods_attached_afterwards, python_helpers_pulled_out, python_both_spellings,
        python_search_in_its_own_file, python_other_names,
    ],
}  # fmt: skip


def rewritten(files, rewrite):
    """Every part of a submission."""
    result = {name: text for name, text in files.items() if "/" not in name}
    for folder in sorted({name[:3] for name in files if "/" in name}):
        part = {name[3:]: text for name, text in files.items() if name.startswith(folder)}
        result |= {folder + name: text for name, text in rewrite(part).items()}
    return result
