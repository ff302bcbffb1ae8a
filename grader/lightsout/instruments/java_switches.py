"""Adds a switch to the top of each method, so that GraderStandIn.java can answer in its place."""

import re
from collections.abc import Iterator

from grader.languages.java import repair
from grader.languages.java.inheritance import (
    Ancestor,
    Found,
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

Insertions = Iterator[tuple[str, int, str]]
"""Each is a file, an offset in it, and the code to put there."""
_ANSWERS = {
    "isReady": "grader$.full()",
    "isSuccessful": "grader$.works()",
    "toString": "grader$.text()",
    "equals": "grader$.sameAs({0} instanceof {owner} ? (({owner}) {0}).grader$ : null)",
    "stillPossible": "grader$.allows({0})",
    "finish": "grader$.finish()",
}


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
        sources[file] = inserted(sources[file], [(offset, code) for where, offset, code in switches if where == file])
    # In the topmost class, the field is set before any of the team's constructors runs.
    for key, ancestors in ((SOLUTION, solution), (QUEUE, queue)):
        kind, value = _added_field(key, assignment)
        for top in classes_of(ancestors)[-1:]:
            sources[top.file] = with_members(sources[top.file], top.name, f"final {kind} grader$ = {value};")
    return sources


def _added_field(class_key: str, assignment: Assignment) -> tuple[str, str]:
    """The type and the first value of the field `grader$`, in which the stand-ins keep what they know."""
    if class_key == SOLUTION:
        return "GraderStandIn", "new GraderStandIn(this)"
    return f"GraderStandIn.Queue<{assignment.names[SOLUTION]}>", "new GraderStandIn.Queue<>()"


def _bodies_to_add(sources: Files, owner: Class, assignment: Assignment) -> dict[str, str]:
    """Every method needs a body to put a switch in. One that comes from Java's own classes goes on working."""
    bodies = dict.fromkeys(repair.missing_members(sources, owner), repair.ABSENT)
    bodies.pop("equals", None)
    if "toString" in bodies:
        bodies["toString"] = "{ return super.toString(); }"
    if "isEmpty" in bodies and extends_a_library_class(lineage(sources, owner.name)):
        bodies["isEmpty"] = f"{{ return super.{assignment.names['isEmpty']}(); }}"
    return bodies


def _without_final_fields(text: str) -> str:
    """A constructor that is stood in for returns before it has set them."""
    code = bytearray(text.encode(errors="replace"))
    for declared in read(text).types.values():
        for field in declared.fields:
            modifiers = {word.type: word for word in modifiers_of(field)}
            if "final" in modifiers and "=" not in text_of(field):
                code[modifiers["final"].start_byte : modifiers["final"].end_byte] = b"     "
    return code.decode(errors="replace")


def _around(found: Found, before: str, after: str = "") -> Insertions:
    """Runs `before` first, and `after` however the body ends."""
    file, body = found.holder.file, found.method.body
    if body is None:
        return
    start = body.start_byte + 1
    for first in code_in(body)[:1]:
        if first.type == "explicit_constructor_invocation":
            start = first.end_byte
    yield file, start, before
    if after:
        yield file, start, "try {"
        yield file, body.end_byte - 1, f"}} finally {{ {after} }}"


def _field_in_reach(found: Found, class_key: str, assignment: Assignment) -> Insertions:
    """An interface has no fields, so its default method borrows the class's."""
    if found.holder.declared.is_interface:
        kind, _ = _added_field(class_key, assignment)
        yield from _around(found, f"{kind} grader$ = (({assignment.names[class_key]}) this).grader$;")


def _leave(method: JavaMethod) -> str:
    """A return statement for a method that should be void, and may not be."""
    if method.returns in ("void", ""):
        return "return;"
    return "return true;" if method.returns.lower() == "boolean" else "return null;"


def _constructor_switches(ancestors: list[Ancestor], assignment: Assignment) -> Insertions:
    for holder in classes_of(ancestors):
        sized = constructors_like(assignment.members[CONSTRUCTOR], holder.declared, holder.name)
        copy = copy_constructor(holder.declared, holder.name)
        for method in sized:
            if method is not copy:
                yield from _around(Found(holder, method), _begin(method))
        if copy is None:
            continue
        name = next(name for name, kind in zip(copy.parameters, copy.takes, strict=True) if kind != "int")
        original = f"(({classes_of(ancestors)[-1].name}) {name}).grader$"
        # One constructor may do for both, with null for the original.
        otherwise = f"else {{ {_begin(copy)} }}" if copy in sized else ""
        before = f"if ({name} != null) {{ if (grader$.beginCopy({original})) return; }} {otherwise}"
        yield from _around(Found(holder, copy), before, f"if ({name} != null) grader$.follow({original});")
        yield from _skip_delegated_size(holder.file, copy)


def _begin(constructor: JavaMethod) -> str:
    width, height = constructor.parameters[:2]
    return f"if (grader$.begin({width}, {height})) return;"


def _skip_delegated_size(file: str, copy: JavaMethod) -> Insertions:
    """`this(other.cells.length, ...)` runs before any switch can, and may be the very thing that throws."""
    for first in code_in(copy.body)[:1]:
        arguments = code_in(first.child_by_field_name("arguments"))
        if first.type == "explicit_constructor_invocation" and len(arguments) == 2:
            for argument in arguments:
                yield file, argument.start_byte, "GraderStandIn.copy ? 2 : "


def _solution_switches(ancestors: list[Ancestor], assignment: Assignment) -> Insertions:
    for wanted in assignment.main_class.methods:
        key, found = wanted.key, method_for(ancestors, wanted)
        if found is None or is_added(key) or "static" in found.method.modifiers:
            continue
        method = found.method
        yield from _field_in_reach(found, SOLUTION, assignment)
        if key == "setNext":
            before = f"boolean grader$move = {method.parameters[0]};"
            before += f"if (GraderStandIn.solution) {{ grader$.add(grader$move); {_leave(method)} }}"
            yield from _around(found, before, "grader$.add(grader$move);")
            continue
        answer = _ANSWERS[key].format(*method.parameters, owner=assignment.names[SOLUTION])
        if key == "isReady" and (flag := _flag_set_by(doing_the_work(ancestors, found, assignment).method)):
            answer = f"{flag} = {answer}"
        before = f'if (GraderStandIn.{key} && grader$.answers("{key}")) return {answer};'
        if key == "stillPossible":  # it may try a move with setNext, and undo it by hand
            yield from _around(found, before + "int grader$count = grader$.count;", "grader$.count = grader$count;")
        elif key == "finish" and not _finish_calls_set_next(ancestors, assignment):
            yield from _around(found, before + "grader$.watch();", "grader$.stopWatching();")
        else:
            yield from _around(found, before)


def _flag_set_by(is_ready: JavaMethod) -> str | None:
    """The field in which isReady keeps its answer, if it does. Others read it, so the stand-in must set it too."""
    body = " ".join(is_ready.statements)
    for name in re.findall(r"\breturn\s+(?:this\.)?(\w+)\s*[;=](?!=)", body):
        if re.search(rf"\b{name}\s*=(?!=)", body) and not re.search(rf"(?i)\bboolean\s+{name}\b", body):
            return str(name)
    return None


def _finish_calls_set_next(ancestors: list[Ancestor], assignment: Assignment) -> bool:
    methods = [method for each in reversed(ancestors) for method in each.declared.methods if method.body]
    bodies = {method.name: " ".join(method.statements) for method in methods}
    keys = {assignment.names.get(key, key): key for key in METHODS_OF[SOLUTION] if key != "setNext"}
    return "finish" in users_of(assignment.names["setNext"], bodies, keys)


def _queue_switches(ancestors: list[Ancestor], assignment: Assignment) -> Insertions:
    for holder in classes_of(ancestors):
        for method in holder.declared.methods:
            if method.name == holder.name:
                yield from _around(Found(holder, method), "if (GraderStandIn.queue) return;")
    for key in ("enqueue", "dequeue", "isEmpty"):
        found = method_for(ancestors, assignment.methods[key])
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
    found = method_for(ancestors, assignment.methods["solve"])
    if found and re.fullmatch("ArrayList|List|Collection|Iterable", found.method.returns):
        size = ", ".join(found.method.parameters)
        answer = f"GraderStandIn.solve({assignment.names[SOLUTION]}.class, {size})"
        yield from _around(found, f"if (GraderStandIn.solves({size})) return {answer};")
