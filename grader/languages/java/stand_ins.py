"""Adds a switch to the top of each method, so that GraderStandIn.java can answer in its place."""

import re
from collections.abc import Iterator

from grader.languages.base import users_of
from grader.languages.java import repair
from grader.languages.java.source import Method, Type, code_in, inserted, modifiers_of, read, text_of, with_members
from grader.languages.java.survey import api_method, copy_constructor, sized_constructors
from grader.model.assignment import ADDED, API, NAMES, PROGRAM, QUEUE, SOLUTION

Insertions = Iterator[tuple[int, str]]
_ADDED_FIELDS = {
    SOLUTION: "final GraderStandIn grader$ = new GraderStandIn(this);",
    QUEUE: f"final java.util.LinkedList<{SOLUTION}> grader$ = new java.util.LinkedList<>();",
}
_ANSWERS = {
    "isReady": "grader$.full()",
    "isSuccessful": "grader$.works()",
    "toString": "grader$.text()",
    "equals": f"grader$.sameAs({{0}} instanceof {SOLUTION} ? (({SOLUTION}) {{0}}).grader$ : null)",
    "stillPossible": "grader$.allows({0})",
    "finish": "grader$.finish()",
}
_QUEUE_ANSWERS = {"isEmpty": "grader$.isEmpty()", "dequeue": "grader$.removeFirst()"}


def with_switches(text: str) -> str:
    for owner in API:
        # Object's own equals and toString stay, unless they are the ones stood in for.
        missing = repair.missing_roles(text, owner)
        text = repair.with_absent(text, owner, [role for role in missing if role not in ("equals", "toString")])
        if "toString" in missing:
            text = with_members(text, owner, repair.declaration("toString") + "{ return super.toString(); }")
    text = _without_final_fields(text)
    types = read(text).types
    insertions: list[tuple[int, str]] = []
    if SOLUTION in types:
        insertions += _constructor_switches(types[SOLUTION])
        insertions += _solution_switches(types[SOLUTION])
    if QUEUE in types:
        insertions += _queue_switches(types[QUEUE])
    if PROGRAM in types:
        insertions += _solve_switch(types[PROGRAM])
    text = inserted(text, insertions)
    for owner, field in _ADDED_FIELDS.items():
        text = with_members(text, owner, field)
    return text


def _without_final_fields(text: str) -> str:
    """A constructor that is stood in for returns before it has set them."""
    code = bytearray(text.encode(errors="replace"))
    for declared in read(text).types.values():
        for field in declared.fields:
            modifiers = {word.type: word for word in modifiers_of(field)}
            if "final" in modifiers and "=" not in text_of(field):
                code[modifiers["final"].start_byte : modifiers["final"].end_byte] = b"     "
    return code.decode(errors="replace")


def _around(method: Method, before: str, after: str = "") -> Insertions:
    """Runs `before` first, and `after` however the body ends."""
    if method.body is None:
        return
    start = method.body.start_byte + 1
    for first in code_in(method.body)[:1]:
        if first.type == "explicit_constructor_invocation":
            start = first.end_byte
    yield start, before
    if after:
        yield start, "try {"
        yield method.body.end_byte - 1, f"}} finally {{ {after} }}"


def _leave(method: Method) -> str:
    """A return statement for a method that should be void, and may not be."""
    if method.returns in ("void", ""):
        return "return;"
    return "return true;" if method.returns.lower() == "boolean" else "return null;"


def _constructor_switches(declared: Type) -> Insertions:
    copy = copy_constructor(declared, SOLUTION)
    for method in sized_constructors(declared, SOLUTION):
        if method is not copy:
            yield from _around(method, _begin(method))
    if copy:
        name = next(name for name, kind in zip(copy.parameters, copy.takes, strict=True) if kind != "int")
        original = f"(({SOLUTION}) {name}).grader$"
        # One constructor may do for both, with null for the original.
        otherwise = f"else {{ {_begin(copy)} }}" if copy in sized_constructors(declared, SOLUTION) else ""
        before = f"if ({name} != null) {{ if (grader$.beginCopy({original})) return; }} {otherwise}"
        yield from _around(copy, before, f"if ({name} != null) grader$.follow({original});")
        yield from _skip_delegated_size(copy)


def _begin(constructor: Method) -> str:
    width, height = constructor.parameters[:2]
    return f"if (grader$.begin({width}, {height})) return;"


def _skip_delegated_size(copy: Method) -> Insertions:
    """`this(other.cells.length, ...)` runs before any switch can, and may be the very thing that throws."""
    for first in code_in(copy.body)[:1]:
        arguments = code_in(first.child_by_field_name("arguments"))
        if first.type == "explicit_constructor_invocation" and len(arguments) == 2:
            for argument in arguments:
                yield argument.start_byte, "GraderStandIn.copy ? 2 : "


def _solution_switches(declared: Type) -> Insertions:
    for role in API[SOLUTION]:
        method = api_method(declared.methods, role)
        if method is None or role in ADDED or "static" in method.modifiers:
            continue
        if role == "setNext":
            before = f"boolean grader$move = {method.parameters[0]};"
            before += f"if (GraderStandIn.solution) {{ grader$.add(grader$move); {_leave(method)} }}"
            yield from _around(method, before, "grader$.add(grader$move);")
            continue
        answer = _ANSWERS[role].format(*method.parameters)
        if role == "isReady" and (flag := _flag_set_by(method)):
            answer = f"{flag} = {answer}"
        before = f'if (GraderStandIn.{role} && grader$.answers("{role}")) return {answer};'
        if role == "stillPossible":  # it may try a move with setNext, and undo it by hand
            yield from _around(method, before + "int grader$count = grader$.count;", "grader$.count = grader$count;")
        elif role == "finish" and not _finish_calls_set_next(declared):
            yield from _around(method, before + "grader$.watch();", "grader$.stopWatching();")
        else:
            yield from _around(method, before)


def _flag_set_by(is_ready: Method) -> str | None:
    """The field in which isReady keeps its answer, if it does. Others read it, so the stand-in must set it too."""
    body = " ".join(is_ready.statements)
    for name in re.findall(r"\breturn\s+(?:this\.)?(\w+)\s*[;=](?!=)", body):
        if re.search(rf"\b{name}\s*=(?!=)", body) and not re.search(rf"(?i)\bboolean\s+{name}\b", body):
            return str(name)
    return None


def _finish_calls_set_next(declared: Type) -> bool:
    bodies = {method.name: " ".join(method.statements) for method in declared.methods}
    roles = {NAMES[role]: role for role in API[SOLUTION] if role not in ("setNext", *ADDED)}
    return "finish" in users_of(NAMES["setNext"], bodies, roles)


def _queue_switches(declared: Type) -> Insertions:
    for method in declared.methods:
        if method.name == QUEUE:
            yield from _around(method, "if (GraderStandIn.queue) return;")
    for role in API[QUEUE]:
        found = api_method(declared.methods, role)
        if found and role == "enqueue":
            action = f"grader$.add(({SOLUTION}) {found.parameters[0]}); {_leave(found)}"
            yield from _around(found, f"if (GraderStandIn.queue) {{ {action} }}")
        elif found and role in _QUEUE_ANSWERS:
            yield from _around(found, f"if (GraderStandIn.queue) return {_QUEUE_ANSWERS[role]};")


def _solve_switch(declared: Type) -> Insertions:
    method = api_method(declared.methods, "solve")
    if method and re.fullmatch("ArrayList|List|Collection|Iterable", method.returns):
        size = ", ".join(method.parameters)
        answer = f"GraderStandIn.solve({SOLUTION}.class, {size})"
        yield from _around(method, f"if (GraderStandIn.solves({size})) return {answer};")
