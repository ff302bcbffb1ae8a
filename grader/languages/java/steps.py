"""Makes a build that tells GraderSteps.java of each statement that it reaches. Every line keeps its number."""

from collections.abc import Mapping

from tree_sitter import Node

from grader.languages.java.build import compile_sources
from grader.languages.java.compiler import HOOKS
from grader.languages.java.source import JavaMethod, code_in, descendants, inserted, read, text_of
from grader.languages.language import Workshop
from grader.languages.source_facts import Build, Line, Piece, Watchable

_HOLD_STATEMENTS = ("block", "constructor_body", "switch_block_statement_group")
_HOLD_A_BLOCK = (
    "try_statement", "try_with_resources_statement", "catch_clause", "finally_clause", "synchronized_statement",
    "switch_expression", "switch_block", "switch_rule", "labeled_statement",
)  # fmt: skip
# Nothing may stand before a call of this(...) or super(...), and the others are no steps.
_NO_STEPS = ("explicit_constructor_invocation", "switch_label", "block", "class_declaration")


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
                variables = variables + _given_a_value_by(statement)
        elif node.type in _HOLD_A_BLOCK:
            for child in code_in(node):
                self._look_inside(child, variables)
        else:
            for body in _bodies_of(node):
                self._look_inside_a_body(body, variables + _made_by_the_heading_of(node))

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
        names = _names_read_by(statement)
        local = [name for name in names if name in variables]
        others = [name for name in names if name not in variables]
        number = statement.start_point.row + 1
        arguments = f'"{self._piece}", {number}, {self._owner}, "{" ".join(local + others)}"'
        call = f"GraderSteps.at({arguments}, new Object[] {{{', '.join(local)}}}); "
        self.insertions.append((statement.start_byte, call))
        self.statements.add(Line(self._file, number))


def _bodies_of(statement: Node) -> list[Node]:
    """Of an `if` or a loop."""
    if not statement.type.endswith("_statement"):
        return []
    bodies = [statement.child_by_field_name(name) for name in ("consequence", "alternative", "body")]
    return [body for body in bodies if body]


def _given_a_value_by(statement: Node) -> list[str]:
    if statement.type != "local_variable_declaration":
        return []
    names = []
    for declarator in statement.children_by_field_name("declarator"):
        if declarator.child_by_field_name("value"):
            names.append(text_of(declarator.child_by_field_name("name")))
    return names


def _made_by_the_heading_of(statement: Node) -> list[str]:
    if statement.type == "enhanced_for_statement":
        return [text_of(statement.child_by_field_name("name"))]
    names = []
    for start in statement.children_by_field_name("init"):
        names += _given_a_value_by(start)
    return names


def _names_read_by(statement: Node) -> list[str]:
    """Those in its heading alone, if it has a body. `this.size` counts as a name, and `other.size` gives `other`."""
    if statement.type in _HOLD_A_BLOCK:
        heading = [statement.child_by_field_name("condition")]
    else:
        heading = [child for child in code_in(statement) if child not in _bodies_of(statement)]
    declared_here = _made_by_the_heading_of(statement)
    names = []
    for part in filter(None, heading):
        for node in descendants(part):
            if node.type == "field_access" and text_of(node.child_by_field_name("object")) == "this":
                names.append(f"this.{text_of(node.child_by_field_name('field'))}")
            elif node.type == "identifier" and _is_read(node):
                names.append(text_of(node))
    return [name for name in dict.fromkeys(names) if name not in declared_here]


def _is_read(identifier: Node) -> bool:
    """It is not if it names a method, or a field of some object, or the variable that is being declared."""
    parent = identifier.parent
    if parent is None:
        return False
    return identifier not in (parent.child_by_field_name("name"), parent.child_by_field_name("field"))
