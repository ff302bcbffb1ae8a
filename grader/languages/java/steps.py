"""Makes a build that tells GraderSteps.java of each statement that it reaches. Every line keeps its number."""

from collections.abc import Mapping

from tree_sitter import Node

from grader.languages.java.build import compile_sources
from grader.languages.java.compiler import HOOKS
from grader.languages.java.source import JavaMethod, code_in, descendants, inserted, modifiers_of, read, text_of
from grader.languages.language import Workshop
from grader.languages.source_facts import Build, Line, Piece, Watchable

_HOLD_STATEMENTS = ("block", "constructor_body", "switch_block_statement_group")
_HOLD_A_BLOCK = (
    "try_statement", "try_with_resources_statement", "catch_clause", "finally_clause", "synchronized_statement",
    "switch_expression", "switch_block", "switch_rule", "labeled_statement",
)  # fmt: skip
# Nothing may stand before a call of this(...) or super(...), and the others are no steps.
_NO_STEPS = ("explicit_constructor_invocation", "switch_label", "block", "class_declaration")
_ZEROS = {"boolean": "false"} | dict.fromkeys(("int", "long", "short", "byte", "char", "double", "float"), "0")


def watchable(build: Build, directory: str, pieces: Mapping[str, Piece], workshop: Workshop) -> Watchable | None:
    """None if it does not compile with our edits."""
    sources = dict(build.sources)
    statements: set[Line] = set()
    for file, text in build.sources.items():
        editor = _Editor(file)
        for class_name, declared in read(text).types.items():
            for method in declared.methods:
                line = Line(file, method.line)
                for name, piece in pieces.items():
                    if piece.holds(line):
                        editor.edit(method, class_name, name)
        sources[file] = inserted(text, editor.insertions)
        statements |= editor.statements
    compiled = compile_sources(sources, workshop, HOOKS.with_name("GraderSteps.java"))
    if compiled.errors:
        return None
    directory += "-steps"
    compiled.save_in(workshop.root / directory)
    return Watchable(directory, statements)


class _Editor:
    """Gathers the insertions for one file."""

    def __init__(self, file: str) -> None:
        self.insertions: list[tuple[int, str]] = []
        self.statements: set[Line] = set()
        self._file = file
        self._piece = ""
        self._owner = ""

    def edit(self, method: JavaMethod, class_name: str, piece: str) -> None:
        self._piece = piece
        self._owner = f"{class_name}.class" if "static" in method.modifiers else "this"
        if method.body:
            self._look_inside(method.body, method.parameters)

    def _look_inside(self, node: Node, variables: list[str]) -> None:
        """`variables` are the local ones that are sure to have a value, since Java lets us read no other."""
        if node.type in _HOLD_STATEMENTS:
            for statement in code_in(node):
                self._note(statement, variables)
                self._look_inside(statement, variables)
                variables = variables + self._variables_made_by(statement)
        elif node.type in _HOLD_A_BLOCK:
            for child in code_in(node):
                self._look_inside(child, variables)
        else:
            if node.type == "enhanced_for_statement":
                variables = [*variables, text_of(node.child_by_field_name("name"))]
            for start in node.children_by_field_name("init"):
                variables = variables + self._variables_made_by(start)
            for body in _bodies_of(node):
                self._look_inside_a_body(body, variables)

    def _variables_made_by(self, statement: Node) -> list[str]:
        """One that is declared with no value is given one. The team's code compiles, so it never reads that."""
        if statement.type != "local_variable_declaration":
            return []
        is_final = any(word.type == "final" for word in modifiers_of(statement))
        names = []
        for declarator in statement.children_by_field_name("declarator"):
            if not declarator.child_by_field_name("value"):
                if is_final:
                    continue
                type_name = text_of(statement.child_by_field_name("type"))
                type_name += text_of(declarator.child_by_field_name("dimensions"))
                self.insertions.append((declarator.end_byte, f" = {_ZEROS.get(type_name, 'null')}"))
            names.append(text_of(declarator.child_by_field_name("name")))
        return names

    def _look_inside_a_body(self, body: Node, variables: list[str]) -> None:
        """One that has no braces gets them, to hold our statement too."""
        if body.type == "block":
            self._look_inside(body, variables)
            return
        self.insertions.append((body.start_byte, "{"))
        self._note(body, variables)
        self._look_inside(body, variables)
        self.insertions.append((body.end_byte, "}"))

    def _note(self, statement: Node, variables: list[str]) -> None:
        if statement.type in _NO_STEPS:
            return
        position = statement.start_byte
        if statement.type == "labeled_statement":
            statement = code_in(statement)[-1]
        names = _names_read_by(statement)
        local = [name for name in names if name in variables]
        others = [name for name in names if name not in variables]
        number = statement.start_point.row + 1
        arguments = f'"{self._piece}", {number}, {self._owner}, "{" ".join(local + others)}"'
        call = f"GraderSteps.at({arguments}, new Object[] {{{', '.join(local)}}}); "
        self.insertions.append((position, call))
        self.statements.add(Line(self._file, number))


def _bodies_of(statement: Node) -> list[Node]:
    """Of an `if` or a loop."""
    if not statement.type.endswith("_statement"):
        return []
    bodies = [statement.child_by_field_name(name) for name in ("consequence", "alternative", "body")]
    return [body for body in bodies if body]


def _names_read_by(statement: Node) -> list[str]:
    """Those in its heading alone, if it has a body. `this.size` counts as a name, and `other.size` gives `other`."""
    if statement.type in _HOLD_A_BLOCK:
        heading = [statement.child_by_field_name("condition")]
    else:
        heading = [child for child in code_in(statement) if child not in _bodies_of(statement)]
    names = []
    being_set = []
    for part in filter(None, heading):
        for node in descendants(part):
            if node.type == "variable_declarator":
                being_set.append(text_of(node.child_by_field_name("name")))
            elif node.type == "field_access" and text_of(node.child_by_field_name("object")) == "this":
                names.append(f"this.{text_of(node.child_by_field_name('field'))}")
            elif node.type == "identifier" and _is_read(node):
                names.append(text_of(node))
    for start in statement.children_by_field_name("init"):  # as in `for (i = 0; i < n; i++)`
        being_set.append(text_of(start.child_by_field_name("left")))
    return [name for name in dict.fromkeys(names) if name not in being_set]


def _is_read(identifier: Node) -> bool:
    """It is not if it names a method, or a field of some object, or a variable that is being declared or set."""
    parent = identifier.parent
    if parent is None:
        return False
    if text_of(parent.child_by_field_name("operator")) == "=" and identifier == parent.child_by_field_name("left"):
        return False
    return identifier not in (parent.child_by_field_name("name"), parent.child_by_field_name("field"))
