"""Writes Java: a call as a statement to paste, and a declared method as its header."""

import json
import re

from grader.languages.source_facts import Survey
from grader.model.assignment import Assignment, Method
from grader.model.calls import Call, MethodCall, New, Other, RepeatedCall, Value, Variable

JAVA_UTIL = re.compile(r"\b(?:ArrayList|LinkedList|List|HashMap|Map|HashSet|Set)\b")
_MOST_CALLS_ON_A_LINE = 3


def statement(call: Call, survey: Survey) -> str:
    """The call as this team would write it, with their own spelling of the method's name."""
    method = survey.assignment.members[call.method]
    name = survey.spelling.get(method.key, method.name)
    if isinstance(call, New):
        declared_as = survey.assignment.owner_of(method.key).implements or method.owner
        code = f"{declared_as} {call.variable} = new {method.owner}({_arguments(method, call.arguments)});"
        if call.then:
            code += "\n" + statement(call.then, survey)
        return code
    if isinstance(call, RepeatedCall):
        if len(call.letters) > _MOST_CALLS_ON_A_LINE:
            return f"for (char move : \"{call.letters}\".toCharArray()) {call.target}.{name}(move == 'T');"
        return "  ".join(f"{call.target}.{name}({json.dumps(letter == 'T')});" for letter in call.letters)
    assert isinstance(call, MethodCall)
    target = call.target or method.owner  # a static method is called on its class
    return f"{target}.{name}({_arguments(method, call.arguments)});"


def _arguments(method: Method, values: tuple[Value, ...]) -> str:
    return ", ".join(map(_literal, method.types, values))


def _literal(type_name: str, value: Value) -> str:
    if isinstance(value, Variable):
        return value.name
    if value is Other.NULL:
        return "null"
    if value is Other.ANY_OBJECT:
        return "new Object()"
    text = json.dumps(value)
    if type_name == "char":
        return "'" + text[1:-1].replace("'", "\\'") + "'"
    if type_name == "long":
        return f"{text}L"
    return text


def header(method: Method) -> str:
    """Such as `public int size()`."""
    words = ["public"]
    if method.is_static:
        words.append("static")
    if not method.is_constructor:
        words.append(method.returns)
    parameters = ", ".join(f"{parameter.type} {parameter.name}" for parameter in method.parameters)
    return f"{' '.join(words)} {method.name}({parameters})"


def header_without_imports(key: str, assignment: Assignment) -> str:
    """The header with java.util.List for List, and so on. It goes in a team's file, which may lack the import."""

    def in_full(found: re.Match[str]) -> str:
        name = found[0]
        if name in assignment.keys:  # the team writes a class of this name
            return name
        return f"java.util.{name}"

    return JAVA_UTIL.sub(in_full, header(assignment.members[key]))
