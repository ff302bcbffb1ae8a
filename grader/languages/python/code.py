"""Writes a call as Python that a student can paste."""

from grader.languages.python.survey import PROTOCOLS
from grader.languages.source_facts import Survey
from grader.model.calls import Call, MethodCall, New, Other, RepeatedCall, Value, Variable

_MOST_CALLS_ON_A_LINE = 3


def statement(call: Call, survey: Survey) -> str:
    method = survey.assignment.members[call.method]
    if isinstance(call, New):
        code = f"{call.variable} = {method.owner}({_arguments(call.arguments)})"
        if call.then:
            code += "\n" + statement(call.then, survey)
        return code
    name = survey.spelling.get(method.key, PROTOCOLS.get(method.name, method.name))
    if isinstance(call, RepeatedCall):
        return _repeated(call, name)
    assert isinstance(call, MethodCall)
    arguments = _arguments(call.arguments)
    if name == "__eq__":
        return f"{call.target} == {arguments}"
    if name == "__str__":
        return f"str({call.target})"
    if call.target:
        return f"{call.target}.{name}({arguments})"
    if survey.assignment.owner_of(method.key).is_static:
        return f"{name}({arguments})"
    return f"{method.owner}.{name}({arguments})"


def _repeated(call: RepeatedCall, name: str) -> str:
    """A few calls are written out, and more become a loop."""
    if len(call.letters) > _MOST_CALLS_ON_A_LINE:
        return f'for move in "{call.letters}": {call.target}.{name}(move == "T")'
    return "; ".join(f"{call.target}.{name}({letter == 'T'})" for letter in call.letters)


def _arguments(values: tuple[Value, ...]) -> str:
    return ", ".join(map(_literal, values))


def _literal(value: Value) -> str:
    if isinstance(value, Variable):
        return value.name
    if value is Other.NULL:
        return "None"
    if value is Other.ANY_OBJECT:
        return "object()"
    return repr(value)
