"""Writes a step as a line of a script. script.py reads it back."""

from grader.model.assignment import MAIN, Assignment
from grader.model.calls import Call, Clear, Item, Let, Look, MethodCall, New
from grader.model.script import Step
from grader.model.values import Collection, Value, values_in, written


def line_of(step: Step, assignment: Assignment) -> str:
    words = [_action(step.call, assignment)]
    if step.call.makes:
        words = [getattr(step.call, "type_name", ""), step.call.makes, "=", *words]
    if isinstance(step.call, MethodCall) and step.call.typed is not None:
        words += ["typing", _written(step.call.typed, assignment)]
    if step.expect is not None:
        words += ["->", _written(step.expect, assignment)]
    if step.in_any_order:
        words.append("in any order")
    if step.throws:
        words += ["throws", step.throws]
    if step.prints is not None:
        words += ["prints exactly" if step.exactly else "prints", _written(step.prints, assignment)]
    return " ".join(words).strip()


def _written(value: Value, assignment: Assignment) -> str:
    return written(value, in_python=assignment.is_for_python)


def _action(call: Call, assignment: Assignment) -> str:
    match call:
        case Let():
            return _written(call.value, assignment)
        case Item():
            return f"{call.holder}[{call.index}]"
        case Look():
            return call.variable
        case Clear():
            return f"{call.variable}.clear()"
    assert isinstance(call, New | MethodCall)
    method = assignment.members[call.key]
    values = values_in(Collection("list", call.arguments)) if call.key == MAIN else call.arguments
    arguments = ", ".join(_written(value, assignment) for value in values)
    if isinstance(call, New):
        if assignment.is_for_python:
            return f"{method.owner}({arguments})"
        diamond = "<>" if assignment.owner_of(call.key).generic else ""
        return f"new {method.owner}{diamond}({arguments})"
    if method.is_a_property:
        return f"{call.target}.{method.name} = {arguments}".removesuffix(" = ")
    if call.key == MAIN or method.owner.endswith(".py"):
        return f"{method.name}({arguments})"
    return f"{call.target or method.owner}.{method.name}({arguments})"
