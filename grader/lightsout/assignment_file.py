"""Reads the assignment.yaml of Lights Out, and adds all that the file may leave unsaid, such as the constructors."""

from dataclasses import replace
from keyword import iskeyword
from pathlib import Path
from typing import Annotated

from pydantic import Field, PositiveInt

from grader.lexer import KEYWORDS
from grader.lightsout import words
from grader.lightsout.keys import BANNER, CONSTRUCTOR, COPY, INTERFACE, METHODS_OF, PROGRAM, QUEUE, SOLUTION, is_added
from grader.lightsout.mistakes import MISTAKES
from grader.lightsout.rule import ORIGINAL, Rule
from grader.model.assignment import Assignment, Class, Method
from grader.model.assignment_file import (
    OUR_OWN_WORDS,
    Name,
    WrittenAssignment,
    WrittenClass,
    WrittenConstructor,
    WrittenMethod,
    WrittenPart,
    assignment_from,
)
from grader.text import snake_case
from grader.yaml_file import Where, YamlFile

_OPTIONAL = ("stillPossible", "finish")
_NAMED_BY_THE_LANGUAGE = ("equals", "toString", "main")
# The references, the probes or Java's Object already use these.
_TAKEN = {
    *(CONSTRUCTOR, COPY, "clone", "queue", "display", "self", "print", "sys", "time"),
    *("hashCode", "getClass", "wait", "notify", "notifyAll", "finalize", "Object", "String", "System", "ArrayList"),
}
_FURTHEST = 2
_SIMPLE_TYPES = ("int", "long", "double", "boolean", "char", "String")

_CONSTRUCTORS: dict[str, dict[str, list[str]]] = {
    SOLUTION: {CONSTRUCTOR: ["int width", "int height"], COPY: [f"{SOLUTION} other"]},
    QUEUE: {QUEUE: []},
    PROGRAM: {},
}
_PARAMETERS = {
    "setNext": {"nextValue": "boolean"},
    "stillPossible": {"nextValue": "boolean"},
    "equals": {"other": "Object"},
    "enqueue": {"value": SOLUTION},
    "solve": {"width": "int", "height": "int"},
    "main": {"args": "String[]"},
}
STARTER_COMMENTS = {
    SOLUTION: "A choice of cells to press, made one cell at a time, row by row. Use no library here.",
    CONSTRUCTOR: "Starts a board on which no cell is specified.",
    COPY: "Makes a deep copy of other.",
    "setNext": "Specifies the next cell. On a full board, prints a message and changes nothing.",
    "isReady": "Is every cell specified?",
    "isSuccessful": "Is every cell specified, and does every light end up on?",
    "stillPossible": "False if nextValue would rule out every working solution. Changes nothing.",
    "finish": "Makes the one possible move until the end. True if this object is then a working solution.",
    "equals": "Is other a board of the same size, specified just as far, with the same values?",
    "toString": "The board, written as in the handout.",
    QUEUE: "A first-in, first-out queue, kept in a list.",
    INTERFACE: "What a queue of solutions can do. Leave this file as it is.",
    "solve": "Returns a list of every solution, found by breadth-first search. Prints a line as each is found.",
    "main": "Solves the size given as arguments (3x3 if they are missing or wrong), and prints the solutions.",
    "display": "Says whose work this is.",
}


class WrittenGame(WrittenAssignment):
    prefix: Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9-]*$")]
    team_size: PositiveInt = 2
    parts: Annotated[dict[PositiveInt, WrittenPart], Field(min_length=1)]
    rule: Rule = ORIGINAL
    given: tuple[Name, ...]
    """The names of the queue's interface and of the banner."""


def read_game(file: YamlFile) -> tuple[Assignment, Rule]:
    written = file.parse(WrittenGame)
    _check_rule(file, written.rule)
    _check_classes(file, written)
    _check_names(file, written)
    classes = {key: _completed(key, written.classes[key]) for key in METHODS_OF}
    assignment = assignment_from(file, written.model_copy(update={"classes": classes}))
    _check_parts(file, assignment)
    return _with_the_games_facts(assignment, *written.given), written.rule


def _completed(key: str, written: WrittenClass) -> WrittenClass:
    """With its constructors, and with what the starter needs. The game's own methods come first, in their order."""
    constructors = {}
    for constructor, takes in _CONSTRUCTORS[key].items():
        does = "" if constructor == QUEUE else STARTER_COMMENTS[constructor]
        constructors[constructor] = WrittenConstructor(takes=takes, does=does)
    methods = {}
    for method in METHODS_OF[key]:
        if method in written.methods:
            methods[method] = _completed_method(method, written.methods[method])
    for method, declared in written.methods.items():
        methods.setdefault(method, declared)
    does = written.does or STARTER_COMMENTS.get(key, "")
    return written.model_copy(update={"constructors": constructors, "methods": methods, "does": does})


def _completed_method(key: str, written: WrittenMethod) -> WrittenMethod:
    takes = list(written.takes)
    for index, name in enumerate(_PARAMETERS.get(key, {})):
        if " " not in takes[index]:
            takes[index] += f" {name}"
    returns = f"ArrayList<{SOLUTION}>" if written.returns == "ArrayList" else written.returns
    does = written.does or STARTER_COMMENTS.get(key, "")
    return written.model_copy(update={"takes": takes, "returns": returns, "does": does})


def _with_the_games_facts(assignment: Assignment, interface_name: str, banner_name: str) -> Assignment:
    solution, queue, program = assignment.classes
    interface = Class(
        key=INTERFACE,
        name=interface_name,
        python_file=f"{snake_case(interface_name)}.py",
        methods=tuple(method for method in queue.methods if not is_added(method.key)),
        is_interface=True,
        does=STARTER_COMMENTS[INTERFACE],
    )
    display = Method(
        "display", "display", banner_name, returns="void", is_static=True, does=STARTER_COMMENTS["display"]
    )
    banner = Class(BANNER, banner_name, f"{snake_case(banner_name)}.py", methods=(display,))
    queue = replace(queue, implements=interface_name, java_fields=(f"private ArrayList<{solution.name}> queue;",))
    return replace(
        assignment,
        classes=(solution, queue, program),
        given=(interface, banner),
        banner=banner,
        builders=(CONSTRUCTOR, "setNext"),
        mended_together=tuple(member.key for member in queue.members),
        long_running=("finish", "solve", "main"),
        sentences=words.ENGLISH,
        plurals=words.PLURALS,
        mistakes=MISTAKES,
        translation_folders=(Path(words.__file__).parent,),
    )


def _check_rule(file: YamlFile, rule: Rule) -> None:
    if isinstance(rule.neighbours, str):
        return
    if any(z or max(abs(x), abs(y)) > _FURTHEST for x, y, z in rule.neighbours):
        file.fail(("rule",), f"an offset is [right, down], each from -{_FURTHEST} to {_FURTHEST}")
    if (0, 0, 0) not in rule.neighbours:
        file.fail(("rule",), "the offsets must include [0, 0], the pressed cell itself, or 1x1 could not be solved")


def _check_classes(file: YamlFile, written: WrittenGame) -> None:
    if len(written.given) != 2:
        file.fail(("given",), f"given: name the queue's interface and the banner, such as [{INTERFACE}, {BANNER}]")
    if written.classes.keys() != METHODS_OF.keys():
        file.fail(("classes",), f"the keys must be {', '.join(METHODS_OF)}. To rename a class, give it a 'name'")
    for class_key, owner in written.classes.items():
        where = ("classes", class_key, "methods")
        if owner.constructors:
            file.fail(("classes", class_key, "constructors"), "the constructors of Lights Out cannot be changed")
        for key in METHODS_OF[class_key]:
            if key not in owner.methods and key not in _OPTIONAL:
                file.fail(where, f"'{key}' is missing. To rename a method, keep its key and change its 'name'")
        for key, method in owner.methods.items():
            if key in _NAMED_BY_THE_LANGUAGE and method.name not in (None, key):
                file.fail((*where, key), f"'{key}' cannot be renamed, since Java calls it by that name")
            if key not in METHODS_OF[class_key]:
                _check_added_method(file, (*where, key), key, method, class_key)
            else:
                _check_parameters(file, (*where, key), key, method, written.classes[SOLUTION].name)


def _check_parameters(file: YamlFile, where: Where, key: str, method: WrittenMethod, solution: str | None) -> None:
    """The game's checks call its own methods in one way only. `solution` is what this term calls that class."""
    needed = list(_PARAMETERS.get(key, {}).values())
    types = []
    for parameter in method.takes:
        type_name = parameter.partition(" ")[0]
        types.append(SOLUTION if type_name == solution else type_name)
    if types != needed:
        file.fail(where, f"'{key}' takes [{', '.join(needed)}], and that cannot be changed")


def _check_added_method(file: YamlFile, where: Where, key: str, method: WrittenMethod, class_key: str) -> None:
    if any(key in methods for methods in METHODS_OF.values()):
        file.fail(where, f"'{key}' is the key of another class's method")
    types = {parameter.partition(" ")[0] for parameter in method.takes}
    if method.returns not in (*_SIMPLE_TYPES, "void") or not types.issubset(_SIMPLE_TYPES):
        file.fail(where, f"an added method takes and returns {', '.join(_SIMPLE_TYPES)}, or void")
    if method.static != (class_key == PROGRAM):
        file.fail(where, "an added method has 'static: true' in LightsOut, and only there")


def _check_names(file: YamlFile, written: WrittenGame) -> None:
    """Python teams may write a name in snake_case, so names must differ by more than case and underscores."""
    things: list[tuple[Where, str, str | None]] = []
    for class_key, owner in written.classes.items():
        things.append((("classes", class_key), class_key, owner.name))
        for key, method in owner.methods.items():
            things.append((("classes", class_key, "methods", key), key, method.name))
    things += [(("given",), INTERFACE, written.given[0]), (("given",), BANNER, written.given[1])]
    keys_by_word: dict[str, str] = {}
    for where, key, name in things:
        for word in (key, name or key):
            if word in _TAKEN or word in OUR_OWN_WORDS or word in KEYWORDS[".java"] or iskeyword(word):
                file.fail(where, f"'{word}' cannot be used: Java, Python or the grader has a meaning for it")
            if keys_by_word.setdefault(word.replace("_", "").lower(), key) != key:
                file.fail(("classes",), f"'{word}' is the name or the key of two things")


def _check_parts(file: YamlFile, assignment: Assignment) -> None:
    methods = assignment.methods
    if "finish" not in methods:
        return
    if "stillPossible" not in methods or methods["stillPossible"].part > methods["finish"].part:
        file.fail(("parts",), "finish needs stillPossible, in its own part or an earlier one")
