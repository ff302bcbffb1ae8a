"""Finds the classic first-year slips in Java. Each finder errs on the side of saying nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from grader.languages.java.source import JavaMethod, JavaType, code_in, descendants, modifiers_of, read, text_of
from grader.languages.source_facts import Files, Line, Slip
from grader.message import say
from grader.model.assignment import Assignment
from grader.text import squeeze

_BOXED = ("Integer", "Long", "Short", "Double", "Float")
_CONSTANT = re.compile(r'true|false|null|-?\d+|"[^"]*"|new ArrayList(?:<\w*>)?\(\)')
_DEFAULTS = ("", "0", "false", "null")
_CHANGES_A_LIST = ("add", "remove", "clear", "append")


@dataclass
class MethodScope:
    """One method, and what is known of the names in it."""

    file: str
    method: JavaMethod
    fields: dict[str, str]
    """The type of each of its class's fields."""
    method_names: set[str]
    """Those of every class, less any that is also the name of a field."""
    assignment: Assignment

    @cached_property
    def nodes(self) -> dict[str, list[Node]]:
        by_kind: dict[str, list[Node]] = {}
        for node in descendants(self.method.node):
            by_kind.setdefault(node.type, []).append(node)
        return by_kind

    def all(self, kind: str) -> list[Node]:
        return self.nodes.get(kind, [])

    @cached_property
    def locals(self) -> dict[str, str]:
        types = dict(zip(self.method.parameters, self.method.takes, strict=True))
        for node in self.all("local_variable_declaration"):
            types |= _declared_in(node)
        for node in self.all("enhanced_for_statement"):
            types[_part(node, "name")] = _part(node, "type")
        return types

    @cached_property
    def assigned(self) -> set[str]:
        """The left side of each assignment, with its indexes emptied: this.cells[r] gives this.cells[]."""
        return {re.sub(r"\[[^\]]*\]", "[]", squeeze(_part(each, "left"))) for each in self.all("assignment_expression")}

    def type_of(self, node: Node | None) -> str:
        """Empty where that takes more than a look at a declaration."""
        indexes = 0
        while node and node.type == "array_access":
            node, indexes = node.child_by_field_name("array"), indexes + 1
        kind = ""
        if node and node.type == "identifier":
            kind = self.locals.get(text_of(node)) or self.fields.get(text_of(node), "")
        elif node and node.type == "field_access":
            kind = self.fields.get(_part(node, "field"), "")
        elif node and node.type == "method_invocation" and _part(node, "name") == "toString":
            kind = "String"
        return kind[: len(kind) - 2 * indexes] if kind.count("[]") >= indexes else ""

    def line(self, node: Node) -> Line:
        return Line(self.file, node.start_point[0] + 1)


def slips(files: Files, assignment: Assignment) -> list[Slip]:
    classes = [(file, declared) for file, text in files.items() for declared in read(text).types.values()]
    method_names = {method.name for _, declared in classes for method in declared.methods if method.returns}
    method_names -= {name for _, declared in classes for name in _fields(declared)}
    found: list[Slip] = []
    for file, declared in classes:
        fields = _fields(declared)
        scopes = [MethodScope(file, method, fields, method_names, assignment) for method in declared.methods]
        found += _static_state(file, declared, scopes)
        for scope in scopes:
            for finder in _FINDERS:
                found += finder(scope)
    return found


def _part(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def _declared_in(declaration: Node) -> dict[str, str]:
    types = {}
    for each in declaration.children_by_field_name("declarator"):
        types[_part(each, "name")] = squeeze(_part(declaration, "type") + _part(each, "dimensions"))
    return types


def _fields(declared: JavaType) -> dict[str, str]:
    return {name: kind for field in declared.fields for name, kind in _declared_in(field).items()}


def _static_state(file: str, declared: JavaType, scopes: list[MethodScope]) -> Iterator[Slip]:
    changed: set[str] = set()
    for scope in scopes:
        targets = [*scope.assigned, *map(text_of, scope.all("update_expression"))]
        targets += [_part(c, "object") for c in scope.all("method_invocation") if _part(c, "name") in _CHANGES_A_LIST]
        for target in targets:
            name = target.partition("[")[0].strip("+- ")
            if name not in scope.locals:
                changed.add(name.rpartition(".")[2])
    has_objects = any("static" not in method.modifiers for method in declared.methods)
    for field in declared.fields:
        if "static" in [word.type for word in modifiers_of(field)]:
            for name, kind in _declared_in(field).items():
                if name not in changed and not re.search("List|Queue", kind):
                    continue
                message = say("slip-static", name=name) if has_objects else say("slip-outlives-call", name=name)
                yield Slip(Line(file, field.start_point[0] + 1), message, name, "shared-data")


def _assigned_to_itself(scope: MethodScope) -> Iterator[Slip]:
    for node in scope.all("assignment_expression"):
        left, right = squeeze(_part(node, "left")), squeeze(_part(node, "right"))
        name = left.removeprefix("this.")
        if _part(node, "operator") != "=":
            continue
        if right in (f"{left}++", f"{left}--"):
            yield Slip(scope.line(node), say("slip-increment-lost", code=text_of(node)), name)
        elif name not in scope.fields or name != right.removeprefix("this."):
            continue
        elif left == name and name in scope.method.parameters and not scope.method.returns:
            yield Slip(scope.line(node), say("slip-parameter-set", code=text_of(node), name=name, this="this"), name)
        elif left == right or name not in scope.locals:
            yield Slip(scope.line(node), say("slip-set-to-itself", code=text_of(node)), name)


def _local_hides_field(scope: MethodScope) -> Iterator[Slip]:
    """In a constructor, or where the local is never read. Elsewhere it is most often a harmless loop counter."""
    for node in scope.all("local_variable_declaration"):
        if node.parent and node.parent.type == "for_statement":
            continue
        for each in node.children_by_field_name("declarator"):
            name, value = _part(each, "name"), squeeze(_part(each, "value"))
            if name not in scope.fields or f"this.{name}" in scope.assigned or value == f"this.{name}":
                continue
            uses = [use for use in scope.all("identifier") if text_of(use) == name and not _follows_a_dot(use)]
            never_read = len(uses) == 1
            meant_for_the_field = never_read if scope.method.returns else value not in _DEFAULTS
            if meant_for_the_field:
                yield Slip(scope.line(node), say("slip-local-hides-field", name=name), name)


def _follows_a_dot(name: Node) -> bool:
    return name.prev_sibling is not None and name.prev_sibling.type == "."


def _compares_references(scope: MethodScope) -> Iterator[Slip]:
    for node in scope.all("binary_expression"):
        left, right, operator = (
            node.child_by_field_name("left"),
            node.child_by_field_name("right"),
            _part(node, "operator"),
        )
        kind = scope.type_of(left)
        if operator not in ("==", "!=") or kind != scope.type_of(right) or _is_a_short_cut(node):
            continue
        if kind.endswith("[]"):
            yield Slip(scope.line(node), say("slip-arrays-compared", operator=operator))
        elif kind == "String":
            yield Slip(scope.line(node), say("slip-objects-compared", operator=operator))
        elif kind in _BOXED and left and left.type != "array_access":
            yield Slip(scope.line(node), say("slip-boxed", operator=operator, type=kind), shows_as="large-numbers")
    for node in scope.all("method_invocation"):
        if _part(node, "name") != "equals" or _is_a_short_cut(node):
            continue
        if scope.type_of(node.child_by_field_name("object")).endswith("[]"):
            yield Slip(scope.line(node), say("slip-arrays-compared", operator=".equals"))
        elif _part(node, "object").endswith("Arrays") and scope.type_of(_first_argument(node)).endswith("[][]"):
            yield Slip(scope.line(node), say("slip-rows-compared"))


def _is_a_short_cut(test: Node) -> bool:
    """As in `if (a == b) return true;` with a real comparison to follow."""
    statement = test.parent.parent if test.parent else None
    if statement is None or statement.type != "if_statement":
        return False
    later = statement.parent and any(each.type.endswith("for_statement") for each in descendants(statement.parent))
    leaves = squeeze(_part(statement, "consequence")).strip("{}") in ("returntrue;", "continue;")
    return leaves and bool(later)


def _first_argument(call: Node) -> Node | None:
    return next(iter(code_in(call.child_by_field_name("arguments"))), None)


def _copies_shallowly(scope: MethodScope) -> Iterator[Slip]:
    replaces_the_rows = any(target.count("[]") == 1 for target in scope.assigned)
    for node in scope.all("method_invocation"):
        name = _part(node, "name")
        copied = node.child_by_field_name("object") if name == "clone" else _first_argument(node)
        if (
            name in ("clone", "copyOf", "arraycopy")
            and scope.type_of(copied).endswith("[][]")
            and not replaces_the_rows
        ):
            yield Slip(scope.line(node), say("slip-outer-copy", how=f"{name}()"))
    for node in scope.all("assignment_expression"):
        right = node.child_by_field_name("right")
        of_another = re.match(r"(?!this\b)\w+\.", text_of(right))
        if not scope.method.returns and of_another and scope.type_of(right).endswith("[]"):
            yield Slip(scope.line(node), say("slip-array-shared", code=text_of(right)), shows_as="shallow-copy")


def _named_but_not_called(scope: MethodScope) -> Iterator[Slip]:
    for node in scope.all("identifier"):
        name, parent = text_of(node), node.parent
        if name not in scope.method_names or name in scope.locals or parent is None:
            continue
        declares_or_calls = parent.child_by_field_name("name") == node
        if not declares_or_calls and parent.type not in ("method_reference", "ERROR") and name != "length":
            yield Slip(scope.line(node), say("slip-not-called", name=name))


def _prints_its_result(scope: MethodScope) -> Iterator[Slip]:
    method = scope.method
    wanted = scope.assignment.methods.get(scope.assignment.keys.get(method.name, ""))
    if wanted is None or wanted.returns == "void":
        return
    returned = {" ".join(map(text_of, code_in(node))) for node in scope.all("return_statement")}
    prints = [call for call in scope.all("method_invocation") if _part(call, "object") == "System.out"]
    if prints and len(returned) <= 1 and all(not each or _CONSTANT.fullmatch(each) for each in returned):
        yield Slip(scope.line(prints[0]), say("slip-prints", name=method.name))


def _misleading_punctuation(scope: MethodScope) -> Iterator[Slip]:
    for node in (*scope.all("if_statement"), *scope.all("while_statement"), *scope.all("for_statement")):
        keyword = node.children[0].type
        body = node.child_by_field_name("consequence" if keyword == "if" else "body")
        if body and body.type == ";" and node.next_named_sibling and node.next_named_sibling.type == "block":
            yield Slip(scope.line(body), say("slip-stray-semicolon", keyword=keyword))
        for test in code_in(node.child_by_field_name("condition")):
            if test.type == "assignment_expression" and _part(test, "right") in ("true", "false"):
                yield Slip(scope.line(test), say("slip-assigns-in-test", code=text_of(test)))


_FINDERS = (
    _assigned_to_itself,
    _local_hides_field,
    _compares_references,
    _copies_shallowly,
    _named_but_not_called,
    _prints_its_result,
    _misleading_punctuation,
)
