"""Finds the classic first-year slips in Java, such as comparing strings with ==.

Each finder looks for one kind of slip in one method, and says nothing when in doubt. To add one, write it and list
it in `_FINDERS`.
"""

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
# Such as false, -1, "" or new ArrayList<>().
_CONSTANT = re.compile(r'true|false|null|-?\d+|"[^"]*"|new ArrayList(?:<\w*>)?\(\)')
_DEFAULTS = ("", "0", "false", "null")
_CHANGES_A_LIST = ("add", "remove", "clear", "append")
_COPIES_AN_ARRAY = ("clone", "copyOf", "arraycopy")
_INDEX = re.compile(r"\[[^\]]*\]")  # "[row + 1]"
_OF_ANOTHER_OBJECT = re.compile(r"(?!this\b)\w+\.")  # "other.cells", but not "this.cells"


@dataclass
class MethodScope:
    """One method, and what is known of the names in it."""

    file: str
    method: JavaMethod
    fields: dict[str, str]
    """The type of each of its class's fields."""
    method_names: set[str]
    """The names of every class's methods, less any that is also the name of a field."""
    assignment: Assignment

    @cached_property
    def nodes(self) -> dict[str, list[Node]]:
        by_kind: dict[str, list[Node]] = {}
        for node in descendants(self.method.node):
            by_kind.setdefault(node.type, []).append(node)
        return by_kind

    def all(self, kind: str) -> list[Node]:
        """The method's nodes of one kind, such as "if_statement"."""
        return self.nodes.get(kind, [])

    @cached_property
    def locals(self) -> dict[str, str]:
        """The type of each parameter and local variable."""
        types = dict(zip(self.method.parameters, self.method.takes, strict=True))
        for node in self.all("local_variable_declaration"):
            types |= _declared_in(node)
        for node in self.all("enhanced_for_statement"):
            types[_part(node, "name")] = _part(node, "type")
        return types

    @cached_property
    def assigned(self) -> set[str]:
        """The left side of each assignment, with its indexes emptied: this.cells[r] gives this.cells[]."""
        return {_INDEX.sub("[]", squeeze(_part(node, "left"))) for node in self.all("assignment_expression")}

    def type_of(self, node: Node | None) -> str:
        """The type of an expression. Empty where it takes more than a look at a declaration to tell."""
        if node is None:
            return ""
        indexes = 0
        while node.type == "array_access":
            indexes += 1
            node = node.child_by_field_name("array")
            if node is None:
                return ""
        type_name = self._declared_type(node)
        if type_name.count("[]") < indexes:
            return ""
        return type_name[: len(type_name) - len("[]") * indexes]

    def _declared_type(self, node: Node) -> str:
        if node.type == "identifier":
            name = text_of(node)
            return self.locals.get(name) or self.fields.get(name, "")
        if node.type == "field_access":
            return self.fields.get(_part(node, "field"), "")
        if node.type == "method_invocation" and _part(node, "name") == "toString":
            return "String"
        return ""

    def line(self, node: Node) -> Line:
        return Line(self.file, node.start_point[0] + 1)


def slips(files: Files, assignment: Assignment) -> list[Slip]:
    method_names = _method_names(files)
    found: list[Slip] = []
    for file, text in files.items():
        for declared in read(text).types.values():
            fields = _fields(declared)
            scopes = [MethodScope(file, method, fields, method_names, assignment) for method in declared.methods]
            found += _static_state(file, declared, scopes)
            for scope in scopes:
                for finder in _FINDERS:
                    found += finder(scope)
    return found


def _method_names(files: Files) -> set[str]:
    """The names that can only mean a method, since no field has them."""
    methods: set[str] = set()
    fields: set[str] = set()
    for text in files.values():
        for declared in read(text).types.values():
            methods.update(method.name for method in declared.methods if not method.is_constructor)
            fields.update(_fields(declared))
    return methods - fields


def _part(node: Node, name: str) -> str:
    """The text of one part of a node, such as the "left" of an assignment."""
    return text_of(node.child_by_field_name(name))


def _declared_in(declaration: Node) -> dict[str, str]:
    """The type of each variable in a declaration, which may have several: `int a, b[];`."""
    types = {}
    for variable in declaration.children_by_field_name("declarator"):
        types[_part(variable, "name")] = squeeze(_part(declaration, "type") + _part(variable, "dimensions"))
    return types


def _fields(declared: JavaType) -> dict[str, str]:
    types: dict[str, str] = {}
    for field in declared.fields:
        types |= _declared_in(field)
    return types


def _static_state(file: str, declared: JavaType, scopes: list[MethodScope]) -> Iterator[Slip]:
    """A static field that changes. All objects share it, and it keeps its value from one call to the next."""
    changed: set[str] = set()
    for scope in scopes:
        changed |= _fields_changed_by(scope)
    has_objects = any("static" not in method.modifiers for method in declared.methods)
    for field in declared.fields:
        modifiers = [word.type for word in modifiers_of(field)]
        if "static" not in modifiers:
            continue
        for name, type_name in _declared_in(field).items():
            if name not in changed and not re.search("List|Queue", type_name):
                continue
            if has_objects:
                message = say("slip-static", name=name)
            else:
                message = say("slip-outlives-call", name=name)
            yield Slip(Line(file, field.start_point[0] + 1), message, name, "shared-data")


def _fields_changed_by(scope: MethodScope) -> set[str]:
    targets = list(scope.assigned)
    for update in scope.all("update_expression"):
        targets.append(text_of(update))
    for call in scope.all("method_invocation"):
        if _part(call, "name") in _CHANGES_A_LIST:
            targets.append(_part(call, "object"))
    fields = set()
    for target in targets:
        variable = target.partition("[")[0].strip("+- ")  # "++this.counts[i]" gives "this.counts"
        if variable not in scope.locals:
            fields.add(variable.rpartition(".")[2])
    return fields


def _assigned_to_itself(scope: MethodScope) -> Iterator[Slip]:
    """An assignment that leaves a field as it was: `size = size;`, `size = this.size;` or `count = count++;`."""
    for node in scope.all("assignment_expression"):
        if _part(node, "operator") != "=":
            continue
        left = squeeze(_part(node, "left"))
        right = squeeze(_part(node, "right"))
        name = left.removeprefix("this.")
        if right in (f"{left}++", f"{left}--"):
            yield Slip(scope.line(node), say("slip-increment-lost", code=text_of(node)), name)
            continue
        if name not in scope.fields or name != right.removeprefix("this."):
            continue
        if scope.method.is_constructor and left == name and name in scope.method.parameters:
            yield Slip(scope.line(node), say("slip-parameter-set", code=text_of(node), name=name, this="this"), name)
        elif left == right or name not in scope.locals:
            yield Slip(scope.line(node), say("slip-set-to-itself", code=text_of(node)), name)


def _local_hides_field(scope: MethodScope) -> Iterator[Slip]:
    """`int size = 5;` where `size = 5;` was meant."""
    for node in scope.all("local_variable_declaration"):
        if node.parent and node.parent.type == "for_statement":
            continue
        for variable in node.children_by_field_name("declarator"):
            name = _part(variable, "name")
            value = squeeze(_part(variable, "value"))
            if _is_meant_for_the_field(scope, name, value):
                yield Slip(scope.line(node), say("slip-local-hides-field", name=name), name)


def _is_meant_for_the_field(scope: MethodScope, name: str, value: str) -> bool:
    """Only in a constructor, or where the local is never read. Elsewhere it is most often a harmless loop counter."""
    if name not in scope.fields:
        return False
    if f"this.{name}" in scope.assigned or value == f"this.{name}":
        return False
    if scope.method.is_constructor:
        return value not in _DEFAULTS
    mentions = [node for node in scope.all("identifier") if text_of(node) == name]
    of_the_local = [node for node in mentions if not _follows_a_dot(node)]
    return len(of_the_local) == 1  # which is its declaration


def _follows_a_dot(name: Node) -> bool:
    return name.prev_sibling is not None and name.prev_sibling.type == "."


def _compares_references(scope: MethodScope) -> Iterator[Slip]:
    """== or != between two arrays, strings or boxed numbers."""
    for node in scope.all("binary_expression"):
        operator = _part(node, "operator")
        if operator not in ("==", "!="):
            continue
        left = node.child_by_field_name("left")
        right = node.child_by_field_name("right")
        type_name = scope.type_of(left)
        if type_name != scope.type_of(right) or _is_a_short_cut(node):
            continue
        if type_name.endswith("[]"):
            yield Slip(scope.line(node), say("slip-arrays-compared", operator=operator))
        elif type_name == "String":
            yield Slip(scope.line(node), say("slip-objects-compared", operator=operator))
        elif type_name in _BOXED and left and left.type != "array_access":
            yield Slip(scope.line(node), say("slip-boxed", operator=operator, type=type_name), shows_as="large-numbers")


def _calls_equals_on_arrays(scope: MethodScope) -> Iterator[Slip]:
    """`a.equals(b)` on arrays, or `Arrays.equals(a, b)` on arrays of rows. Neither looks at the cells."""
    for call in scope.all("method_invocation"):
        if _part(call, "name") != "equals" or _is_a_short_cut(call):
            continue
        if scope.type_of(call.child_by_field_name("object")).endswith("[]"):
            yield Slip(scope.line(call), say("slip-arrays-compared", operator=".equals"))
        elif _part(call, "object").endswith("Arrays") and scope.type_of(_first_argument(call)).endswith("[][]"):
            yield Slip(scope.line(call), say("slip-rows-compared"))


def _is_a_short_cut(test: Node) -> bool:
    """As in `if (a == b) return true;`, with a loop beside it that makes the real comparison."""
    brackets = test.parent
    if brackets is None:
        return False
    statement = brackets.parent
    if statement is None or statement.type != "if_statement":
        return False
    consequence = squeeze(_part(statement, "consequence")).strip("{}")
    if consequence not in ("returntrue;", "continue;"):
        return False
    block = statement.parent
    if block is None:
        return False
    return any(node.type.endswith("for_statement") for node in descendants(block))


def _first_argument(call: Node) -> Node | None:
    arguments = code_in(call.child_by_field_name("arguments"))
    if not arguments:
        return None
    return arguments[0]


def _copies_only_the_outer_array(scope: MethodScope) -> Iterator[Slip]:
    """`cells.clone()` on an array of rows. The copy shares its rows with the original."""
    replaces_the_rows = any(target.count("[]") == 1 for target in scope.assigned)
    if replaces_the_rows:
        return
    for call in scope.all("method_invocation"):
        name = _part(call, "name")
        if name not in _COPIES_AN_ARRAY:
            continue
        if name == "clone":
            copied = call.child_by_field_name("object")
        else:
            copied = _first_argument(call)
        if scope.type_of(copied).endswith("[][]"):
            yield Slip(scope.line(call), say("slip-outer-copy", how=f"{name}()"))


def _shares_an_array(scope: MethodScope) -> Iterator[Slip]:
    """`cells = other.cells;` in a constructor."""
    if not scope.method.is_constructor:
        return
    for node in scope.all("assignment_expression"):
        right = node.child_by_field_name("right")
        if _OF_ANOTHER_OBJECT.match(text_of(right)) and scope.type_of(right).endswith("[]"):
            yield Slip(scope.line(node), say("slip-array-shared", code=text_of(right)), shows_as="shallow-copy")


def _named_but_not_called(scope: MethodScope) -> Iterator[Slip]:
    """`stack.size` where `stack.size()` was meant."""
    for node in scope.all("identifier"):
        name = text_of(node)
        if name not in scope.method_names or name in scope.locals:
            continue
        if name == "length":  # every array has a field of this name
            continue
        parent = node.parent
        if parent is None or parent.type in ("method_reference", "ERROR"):
            continue
        declares_or_calls = parent.child_by_field_name("name") == node
        if not declares_or_calls:
            yield Slip(scope.line(node), say("slip-not-called", name=name))


def _prints_its_result(scope: MethodScope) -> Iterator[Slip]:
    """A method that should return its answer, but prints it."""
    key = scope.assignment.keys.get(scope.method.name, "")
    wanted = scope.assignment.methods.get(key)
    if wanted is None or wanted.returns == "void":
        return
    prints = [call for call in scope.all("method_invocation") if _part(call, "object") == "System.out"]
    if prints and not _returns_an_answer(scope):
        yield Slip(scope.line(prints[0]), say("slip-prints", name=scope.method.name))


def _returns_an_answer(scope: MethodScope) -> bool:
    """It does not if it returns nothing, or always the same constant."""
    returned = set()
    for statement in scope.all("return_statement"):
        returned.add(" ".join(text_of(node) for node in code_in(statement)))
    if not returned:
        return False
    if len(returned) > 1:
        return True
    value = returned.pop()
    return value != "" and not _CONSTANT.fullmatch(value)


def _misleading_punctuation(scope: MethodScope) -> Iterator[Slip]:
    """`if (a); { ... }`, and `if (a = true)`. Likewise in loops."""
    for node in (*scope.all("if_statement"), *scope.all("while_statement"), *scope.all("for_statement")):
        keyword = node.children[0].type
        body = node.child_by_field_name("consequence" if keyword == "if" else "body")
        if body and body.type == ";" and _is_followed_by_a_block(node):
            yield Slip(scope.line(body), say("slip-stray-semicolon", keyword=keyword))
        for test in code_in(node.child_by_field_name("condition")):
            if test.type == "assignment_expression" and _part(test, "right") in ("true", "false"):
                yield Slip(scope.line(test), say("slip-assigns-in-test", code=text_of(test)))


def _is_followed_by_a_block(statement: Node) -> bool:
    following = statement.next_named_sibling
    return following is not None and following.type == "block"


_FINDERS = (
    _assigned_to_itself,
    _local_hides_field,
    _compares_references,
    _calls_equals_on_arrays,
    _copies_only_the_outer_array,
    _shares_an_array,
    _named_but_not_called,
    _prints_its_result,
    _misleading_punctuation,
)
