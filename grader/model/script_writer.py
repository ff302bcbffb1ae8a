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
        words.append("prints")
        if step.exactly:
            words.append("exactly")
        words.append(_written(step.prints, assignment))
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
        case New():
            return _new(call, assignment)
    assert isinstance(call, MethodCall)
    return _method_call(call, assignment)


def _new(call: New, assignment: Assignment) -> str:
    class_name = assignment.members[call.key].owner
    arguments = _arguments(call, assignment)
    if assignment.is_for_python:
        return f"{class_name}({arguments})"
    if assignment.owner_of(call.key).generic:
        class_name += "<>"
    return f"new {class_name}({arguments})"


def _method_call(call: MethodCall, assignment: Assignment) -> str:
    method = assignment.members[call.key]
    arguments = _arguments(call, assignment)
    if method.is_a_property:
        if arguments:
            return f"{call.target}.{method.name} = {arguments}"
        return f"{call.target}.{method.name}"
    is_a_function = method.owner.endswith(".py")
    if is_a_function or call.key == MAIN:
        return f"{method.name}({arguments})"
    target = call.target or method.owner  # a static method is called on its class
    return f"{target}.{method.name}({arguments})"


def _arguments(call: New | MethodCall, assignment: Assignment) -> str:
    values = list(call.arguments)
    if call.key == MAIN:  # it takes one list, which a script writes as separate words
        values = values_in(Collection("list", call.arguments))
    return ", ".join(_written(value, assignment) for value in values)
