"""Writes a call as Python that a student can paste."""

from grader.languages.source_facts import Survey
from grader.model.assignment import PROTOCOLS, Method
from grader.model.calls import Call, Clear, Item, Let, Look, MethodCall, New, RepeatedCall
from grader.model.values import Other, Value, written

_MOST_CALLS_ON_A_LINE = 3
# How each special method is used. {0} is the object, and {1} and {2} are the arguments.
_SPECIAL = {
    "__str__": "str({0})",
    "__repr__": "repr({0})",
    "__hash__": "hash({0})",
    "__len__": "len({0})",
    "__bool__": "bool({0})",
    "__iter__": "list({0})",
    "__abs__": "abs({0})",
    "__int__": "int({0})",
    "__float__": "float({0})",
    "__neg__": "-{0}",
    "__eq__": "{0} == {1}",
    "__ne__": "{0} != {1}",
    "__lt__": "{0} < {1}",
    "__le__": "{0} <= {1}",
    "__gt__": "{0} > {1}",
    "__ge__": "{0} >= {1}",
    "__add__": "{0} + {1}",
    "__sub__": "{0} - {1}",
    "__mul__": "{0} * {1}",
    "__truediv__": "{0} / {1}",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]",
}


def statement(call: Call, survey: Survey) -> str:
    match call:
        case New():
            return _new(call, survey)
        case RepeatedCall():
            return _repeated(call, _their_name(survey.assignment.members[call.key], survey))
        case Let():
            return f"{call.variable} = {_literal(call.value)}"
        case Item():
            return f"{call.variable} = {call.holder}[{call.index}]"
        case Look():
            return call.variable
        case Clear():
            return f"{call.variable}.clear()"
    assert isinstance(call, MethodCall)
    if call.variable:
        return f"{call.variable} = {_expression(call, survey)}"
    return _expression(call, survey)


def _new(call: New, survey: Survey) -> str:
    class_name = survey.assignment.members[call.key].owner
    arguments = ", ".join(map(_literal, call.arguments))
    code = f"{call.variable} = {class_name}({arguments})"
    if call.then:
        code += "\n" + statement(call.then, survey)
    return code


def _their_name(method: Method, survey: Survey) -> str:
    """The method's name as this team spells it."""
    usual_name = PROTOCOLS.get(method.name, method.name)
    return survey.spelling.get(method.key, usual_name)


def _expression(call: MethodCall, survey: Survey) -> str:
    assignment = survey.assignment
    method = assignment.members[call.key]
    name = _their_name(method, survey)
    arguments = list(map(_literal, call.arguments))
    if name in _SPECIAL:
        return _SPECIAL[name].format(call.target, *arguments)
    if method.is_a_property:
        return " = ".join([f"{call.target}.{name}", *arguments])
    code = f"{name}({', '.join(arguments)})"
    if assignment.is_a_module(assignment.owner_of(method.key)):
        return code
    target = call.target or method.owner  # a static method is called on its class
    return f"{target}.{code}"


def _repeated(call: RepeatedCall, name: str) -> str:
    """A few calls are written out, and more become a loop."""
    if len(call.letters) > _MOST_CALLS_ON_A_LINE:
        return f'for move in "{call.letters}": {call.target}.{name}(move == "T")'
    statements = []
    for letter in call.letters:
        argument = letter == "T"
        statements.append(f"{call.target}.{name}({argument})")
    return "; ".join(statements)


def _literal(value: Value) -> str:
    if value is Other.ANY_OBJECT:
        return "object()"
    return written(value, in_python=True)
