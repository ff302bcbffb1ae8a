"""Writes Java: a call as a statement to paste, and a declared method as its header."""

import json
import re

from grader.languages.source_facts import Survey
from grader.model.assignment import Assignment, Method
from grader.model.calls import Call, Clear, Item, Let, Look, MethodCall, New, RepeatedCall
from grader.model.types import Type
from grader.model.values import Collection, Other, Value, Variable, pairs_of

# A name that needs an import from java.util, such as ArrayList or Scanner.
JAVA_UTIL = re.compile(
    r"\b(?:(?:Array|Linked)?List|(?:Hash|LinkedHash|Tree)?(?:Map|Set)|Collection|Queue|(?:Array)?Deque|Stack"
    r"|Iterator|Comparator|Scanner|Random)\b"
)
_MOST_CALLS_ON_A_LINE = 3
# A class to make, for a parameter whose type is an interface.
_CLASS_FOR = {"list": "ArrayList", "set": "HashSet", "map": "HashMap"}
_INTERFACES = ("List", "Collection", "Iterable", "Set", "Map")


def statement(call: Call, survey: Survey) -> str:
    """The call as this team would write it, with their own spelling of the method's name."""
    assignment = survey.assignment
    match call:
        case New():
            return _new(call, survey)
        case RepeatedCall():
            return _repeated(call, survey.spelling.get(call.key, assignment.names[call.key]))
        case Let():
            value = _literal(assignment.type_of(call.type_name), call.value)
            return f"{call.type_name} {call.variable} = {value};"
        case Item():
            return _item(call)
        case Look():
            return f"{call.variable};"
        case Clear():
            return _clear(call.variable, assignment.type_of(call.type_name))
    assert isinstance(call, MethodCall)
    return _method_call(call, survey)


def _item(call: Item) -> str:
    if call.is_of_an_array:
        return f"{call.type_name} {call.variable} = {call.holder}[{call.index}];"
    return f"{call.type_name} {call.variable} = {call.holder}.get({call.index});"


def _method_call(call: MethodCall, survey: Survey) -> str:
    assignment = survey.assignment
    method = assignment.members[call.key]
    target = call.target or method.owner  # a static method is called on its class
    name = survey.spelling.get(method.key, method.name)
    code = f"{target}.{name}({_arguments(method, call.arguments, assignment)});"
    if not call.variable:
        return code
    if call.type_name:
        return f"{call.type_name} {call.variable} = {code}"
    return f"var {call.variable} = {code}"


def _new(call: New, survey: Survey) -> str:
    assignment = survey.assignment
    owner = assignment.owner_of(call.key)
    if call.type_name:
        declared_as = call.type_name
    elif owner.implements in assignment.keys:
        declared_as = owner.implements
    else:
        declared_as = owner.name
    class_name = owner.name
    if owner.generic:
        class_name += "<>"
    arguments = _arguments(assignment.members[call.key], call.arguments, assignment)
    code = f"{declared_as} {call.variable} = new {class_name}({arguments});"
    if call.then:
        code += "\n" + statement(call.then, survey)
    return code


def _repeated(call: RepeatedCall, name: str) -> str:
    if len(call.letters) > _MOST_CALLS_ON_A_LINE:
        return f"for (char move : \"{call.letters}\".toCharArray()) {call.target}.{name}(move == 'T');"
    statements = []
    for letter in call.letters:
        argument = json.dumps(letter == "T")
        statements.append(f"{call.target}.{name}({argument});")
    return "  ".join(statements)


def _clear(variable: str, held: Type) -> str:
    if held.kind != "array":
        return f"{variable}.clear();"
    return f"Arrays.fill({variable}, {zero_of(held.item())});"


def zero_of(declared: Type) -> str:
    """What a new array or field of this type holds."""
    if not declared.is_primitive:
        return "null"
    if declared.kind == "boolean":
        return "false"
    if declared.name in ("int", "long", "double", "float"):
        return "0"
    return f"({declared.name}) 0"


def _arguments(method: Method, values: tuple[Value, ...], assignment: Assignment) -> str:
    literals = []
    for parameter, value in zip(method.parameters, values, strict=False):
        literals.append(_literal(assignment.type_of(parameter.type), value))
    return ", ".join(literals)


def _literal(wanted: Type, value: Value) -> str:
    if isinstance(value, Collection):
        return _collection(wanted, value)
    if isinstance(value, Variable):
        return value.name
    if value is Other.NULL:
        return "null"
    if value is Other.ANY_OBJECT:
        return "new Object()"
    text = json.dumps(value)
    if wanted.kind == "char":
        return "'" + text[1:-1].replace("'", "\\'") + "'"
    if wanted.kind == "long":
        return f"{text}L"
    if wanted.name in ("float", "short", "byte"):
        return f"({wanted.name}) {text}"
    return text


def _collection(wanted: Type, value: Collection) -> str:
    if wanted.kind == "array":
        # Java can make neither a `new T[]` nor a `new List<String>[]`.
        actual = wanted.with_variables_as(Type("any", "Comparable"))
        array_type = re.sub("<.*>", "", actual.in_java())
        return f"new {array_type} {_in_braces(wanted, value)}"
    name = _class_to_make(wanted, value)
    if not value.items:
        return f"new {name}<>()"
    if value.kind == "map":
        keys_and_items = []
        for key, item in pairs_of(value):
            keys_and_items.append(_literal(wanted.item(0), key))
            keys_and_items.append(_literal(wanted.item(1), item))
        return f"new {name}<>(Map.of({', '.join(keys_and_items)}))"
    items = ", ".join(_literal(wanted.item(), item) for item in value.items)
    return f"new {name}<>(Arrays.asList({items}))"


def _class_to_make(wanted: Type, value: Collection) -> str:
    """Such as ArrayList, where a List is wanted."""
    if wanted.name in ("Queue", "Deque"):
        return "LinkedList"
    if wanted.name in _INTERFACES or not wanted.is_a_collection:
        return _CLASS_FOR.get(value.kind, "ArrayList")
    return wanted.name


def _in_braces(wanted: Type, value: Value) -> str:
    """An array's rows need no `new` of their own."""
    if wanted.kind != "array" or not isinstance(value, Collection):
        return _literal(wanted, value)
    items = ", ".join(_in_braces(wanted.item(), item) for item in value.items)
    return "{" + items + "}"


def header(method: Method) -> str:
    """Such as `public int size()`."""
    words = ["public"]
    if method.is_static:
        words.append("static")
    if method.generic:
        words.append(method.generic)
    if not method.is_constructor:
        words.append(method.returns)
    parameters = ", ".join(f"{parameter.type} {parameter.name}" for parameter in method.parameters)
    return f"{' '.join(words)} {method.name}({parameters})"


def header_without_imports(key: str, assignment: Assignment) -> str:
    """It goes in a team's file, which may lack the imports."""
    return with_packages(header(assignment.members[key]), assignment)


def with_packages(code: str, assignment: Assignment) -> str:
    """The code with java.util.List for List, and so on."""

    def in_full(found: re.Match[str]) -> str:
        name = found[0]
        if name in assignment.class_names:
            return name
        return f"java.util.{name}"

    return JAVA_UTIL.sub(in_full, code)
