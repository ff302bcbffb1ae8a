"""Adds a switch to the top of each method, so that GraderStandIn.java can answer in its place.

A switch is a statement such as `if (GraderStandIn.isReady && ...) return grader$.full();`. While it is off, the team's
own code runs.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from grader.languages.java import repair
from grader.languages.java.inheritance import (
    Ancestor,
    InheritedMethod,
    classes_of,
    doing_the_work,
    extends_a_library_class,
    lineage,
    method_for,
)
from grader.languages.java.source import JavaMethod, code_in, inserted, modifiers_of, read, text_of, with_members
from grader.languages.java.survey import constructors_like, copy_constructor
from grader.languages.source_facts import Files, users_of
from grader.lightsout.keys import CONSTRUCTOR, METHODS_OF, QUEUE, SOLUTION, is_added
from grader.model.assignment import Assignment, Class


class _Insertion(NamedTuple):
    file: str
    offset: int
    code: str


class _JavaField(NamedTuple):
    type: str
    first_value: str


Insertions = Iterator[_Insertion]
# What each stand-in returns. {0} is the method's parameter.
_ANSWERS = {
    "isReady": "grader$.full()",
    "isSuccessful": "grader$.works()",
    "toString": "grader$.text()",
    "equals": "grader$.sameAs({0} instanceof {owner} ? (({owner}) {0}).grader$ : null)",
    "stillPossible": "grader$.allows({0})",
    "finish": "grader$.finish()",
}
# The name in "return ready;" or in "return this.ready = ...".
_RETURNED_NAME = re.compile(r"\breturn\s+(?:this\.)?(\w+)\s*[;=](?!=)")
_TYPES_THAT_HOLD_AN_ARRAY_LIST = ("ArrayList", "List", "Collection", "Iterable")


def with_switches(sources: Files, assignment: Assignment) -> Files:
    for owner in assignment.classes:
        sources = repair.with_methods(sources, owner, _bodies_to_add(sources, owner, assignment), assignment)
    sources = {file: _without_final_fields(text) for file, text in sources.items()}
    solution, queue, program = (lineage(sources, owner.name) for owner in assignment.classes)
    switches = [
        *_constructor_switches(solution, assignment),
        *_solution_switches(solution, assignment),
        *_queue_switches(queue, assignment),
        *_solve_switch(program, assignment),
    ]
    for file in sources:
        in_this_file = [(switch.offset, switch.code) for switch in switches if switch.file == file]
        sources[file] = inserted(sources[file], in_this_file)
    # In the topmost class, the field is set before any of the team's constructors runs.
    for key, ancestors in ((SOLUTION, solution), (QUEUE, queue)):
        classes = classes_of(ancestors)
        if classes:
            top = classes[-1]
            field = _added_field(key, assignment)
            declaration = f"final {field.type} grader$ = {field.first_value};"
            sources[top.file] = with_members(sources[top.file], top.name, declaration)
    return sources


def _added_field(class_key: str, assignment: Assignment) -> _JavaField:
    """The field `grader$`, in which the stand-ins keep what they know."""
    if class_key == SOLUTION:
        return _JavaField("GraderStandIn", "new GraderStandIn(this)")
    return _JavaField(f"GraderStandIn.Queue<{assignment.names[SOLUTION]}>", "new GraderStandIn.Queue<>()")


def _bodies_to_add(sources: Files, owner: Class, assignment: Assignment) -> dict[str, str]:
    """Every method needs a body to put a switch in. One that comes from Java's own classes goes on working."""
    bodies = dict.fromkeys(repair.missing_members(sources, owner, assignment), repair.ABSENT)
    bodies.pop("equals", None)
    if "toString" in bodies:
        bodies["toString"] = "{ return super.toString(); }"
    if "isEmpty" in bodies and extends_a_library_class(lineage(sources, owner.name)):
        bodies["isEmpty"] = f"{{ return super.{assignment.names['isEmpty']}(); }}"
    return bodies


def _without_final_fields(text: str) -> str:
    """Blanks out `final` on fields that a constructor sets, since one that is stood in for returns before that."""
    code = bytearray(text.encode(errors="replace"))
    for declared in read(text).types.values():
        for field in declared.fields:
            modifiers = {word.type: word for word in modifiers_of(field)}
            if "final" in modifiers and "=" not in text_of(field):
                code[modifiers["final"].start_byte : modifiers["final"].end_byte] = b"     "
    return code.decode(errors="replace")


def _around(found: InheritedMethod, before: str, after: str = "") -> Insertions:
    """Runs `before` first, and `after` however the body ends."""
    file = found.holder.file
    body = found.method.body
    if body is None:
        return
    start = body.start_byte + 1
    delegation = _delegation_in(found.method)
    if delegation:
        start = delegation.end_byte
    yield _Insertion(file, start, before)
    if after:
        yield _Insertion(file, start, "try {")
        yield _Insertion(file, body.end_byte - 1, f"}} finally {{ {after} }}")


def _delegation_in(method: JavaMethod) -> Node | None:
    """The `this(...)` or `super(...)` that a constructor begins with. Java allows nothing before it."""
    statements = code_in(method.body)
    if statements and statements[0].type == "explicit_constructor_invocation":
        return statements[0]
    return None


def _field_in_reach(found: InheritedMethod, class_key: str, assignment: Assignment) -> Insertions:
    """An interface has no fields, so its default method borrows the class's."""
    if found.holder.declared.is_interface:
        field = _added_field(class_key, assignment)
        yield from _around(found, f"{field.type} grader$ = (({assignment.names[class_key]}) this).grader$;")


def _leave(method: JavaMethod) -> str:
    """A return statement for a method that should be void, and may not be."""
    if method.returns in ("void", ""):
        return "return;"
    if method.returns.lower() == "boolean":
        return "return true;"
    return "return null;"


def _constructor_switches(ancestors: list[Ancestor], assignment: Assignment) -> Insertions:
    for holder in classes_of(ancestors):
        sized = constructors_like(assignment.members[CONSTRUCTOR], holder.declared, holder.name)
        copy = copy_constructor(holder.declared, holder.name)
        for method in sized:
            if method is not copy:
                yield from _around(InheritedMethod(holder, method), _begin(method))
        if copy is None:
            continue
        name = next(name for name, kind in zip(copy.parameters, copy.takes, strict=True) if kind != "int")
        original = f"(({classes_of(ancestors)[-1].name}) {name}).grader$"
        # One constructor may do for both, with null for the original.
        otherwise = f"else {{ {_begin(copy)} }}" if copy in sized else ""
        before = f"if ({name} != null) {{ if (grader$.beginCopy({original})) return; }} {otherwise}"
        yield from _around(InheritedMethod(holder, copy), before, f"if ({name} != null) grader$.follow({original});")
        yield from _skip_delegated_size(holder.file, copy)


def _begin(constructor: JavaMethod) -> str:
    width, height = constructor.parameters[:2]
    return f"if (grader$.begin({width}, {height})) return;"


def _skip_delegated_size(file: str, copy: JavaMethod) -> Insertions:
    """`this(other.cells.length, ...)` runs before any switch can, and may be the very thing that throws."""
    delegation = _delegation_in(copy)
    if delegation is None:
        return
    arguments = code_in(delegation.child_by_field_name("arguments"))
    if len(arguments) == 2:
        for argument in arguments:
            yield _Insertion(file, argument.start_byte, "GraderStandIn.copy ? 2 : ")


def _solution_switches(ancestors: list[Ancestor], assignment: Assignment) -> Insertions:
    for wanted in assignment.main_class.methods:
        found = method_for(ancestors, wanted, assignment)
        if found is None or is_added(wanted.key) or "static" in found.method.modifiers:
            continue
        yield from _field_in_reach(found, SOLUTION, assignment)
        if wanted.key == "setNext":
            yield from _set_next_switch(found)
        else:
            yield from _question_switch(wanted.key, found, ancestors, assignment)


def _set_next_switch(found: InheritedMethod) -> Insertions:
    """The move is recorded whether or not the team's own code runs."""
    before = f"boolean grader$move = {found.method.parameters[0]};"
    before += f"if (GraderStandIn.solution) {{ grader$.add(grader$move); {_leave(found.method)} }}"
    return _around(found, before, "grader$.add(grader$move);")


def _question_switch(key: str, found: InheritedMethod, ancestors: list[Ancestor], assignment: Assignment) -> Insertions:
    """For a method of Solution that returns an answer."""
    answer = _ANSWERS[key].format(*found.method.parameters, owner=assignment.names[SOLUTION])
    if key == "isReady":
        flag = _flag_set_by(doing_the_work(ancestors, found, assignment).method)
        if flag:
            answer = f"{flag} = {answer}"
    before = f'if (GraderStandIn.{key} && grader$.answers("{key}")) return {answer};'
    if key == "stillPossible":  # it may try a move with setNext, and undo it by hand
        return _around(found, before + "int grader$count = grader$.count;", "grader$.count = grader$count;")
    if key == "finish" and not _finish_calls_set_next(ancestors, assignment):
        return _around(found, before + "grader$.watch();", "grader$.stopWatching();")
    return _around(found, before)


def _flag_set_by(is_ready: JavaMethod) -> str | None:
    """The field in which isReady keeps its answer, if it does. Others read it, so the stand-in must set it too."""
    body = " ".join(is_ready.statements)
    for name in _RETURNED_NAME.findall(body):
        is_assigned = re.search(rf"\b{name}\s*=(?!=)", body)
        is_a_local = re.search(rf"(?i)\bboolean\s+{name}\b", body)
        if is_assigned and not is_a_local:
            return str(name)
    return None


def _finish_calls_set_next(ancestors: list[Ancestor], assignment: Assignment) -> bool:
    bodies = {}
    for ancestor in reversed(ancestors):  # from the top down, so that an override wins
        for method in ancestor.declared.methods:
            if method.body:
                bodies[method.name] = " ".join(method.statements)
    keys = {assignment.names.get(key, key): key for key in METHODS_OF[SOLUTION] if key != "setNext"}
    return "finish" in users_of(assignment.names["setNext"], bodies, keys)


def _queue_switches(ancestors: list[Ancestor], assignment: Assignment) -> Insertions:
    for holder in classes_of(ancestors):
        for method in holder.declared.methods:
            if method.name == holder.name:
                yield from _around(InheritedMethod(holder, method), "if (GraderStandIn.queue) return;")
    for key in ("enqueue", "dequeue", "isEmpty"):
        found = method_for(ancestors, assignment.methods[key], assignment)
        if found is None:
            continue
        method = found.method
        if key == "enqueue":
            action = f"grader$.add(({assignment.names[SOLUTION]}) {method.parameters[0]}); {_leave(method)}"
        elif key == "dequeue":
            action = f"return ({method.returns}) grader$.take();"
        else:
            action = "return grader$.isEmpty();"
        yield from _field_in_reach(found, QUEUE, assignment)
        yield from _around(found, f"if (GraderStandIn.queue) {{ {action} }}")


def _solve_switch(ancestors: list[Ancestor], assignment: Assignment) -> Insertions:
    found = method_for(ancestors, assignment.methods["solve"], assignment)
    if found and found.method.returns in _TYPES_THAT_HOLD_AN_ARRAY_LIST:
        size = ", ".join(found.method.parameters)
        answer = f"GraderStandIn.solve({assignment.names[SOLUTION]}.class, {size})"
        yield from _around(found, f"if (GraderStandIn.solves({size})) return {answer};")
