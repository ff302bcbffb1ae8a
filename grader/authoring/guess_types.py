"""Finds the types that a Python function takes, where it does not say, by trying likely ones on the solution."""

import re
from itertools import product
from math import prod
from typing import NamedTuple

from grader.authoring.arguments import CallDrawer
from grader.authoring.by_type import CannotDraw, is_vague
from grader.authoring.clues import Clues
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Scene, WatchedCall
from grader.model.assignment import Method, Parameter
from grader.model.calls import Let
from grader.model.types import Type
from grader.model.values import Other, Variable
from grader.sandbox.reply import Reply

_NESTED = "list[int | list[int | list[int]]]"
_CANDIDATES = (
    "int", "list[int]", "str", "list[str]", "list[tuple[str, int]]", "dict[str, int]", "float", "list[list[int]]",
    "set[int]", "set[str]", "tuple[int, int]", "tuple[str, int]", "dict[str, list[int]]", "dict[str, list[str]]",
    "dict[str, set[str]]", "dict[str, str]", "list[tuple[str, str]]", "list[tuple[int, int]]", "tuple[int, ...]",
    "list[tuple[str, str, int]]", "list[tuple[str, int, int]]", "list[list[str]]", "list[set[str]]",
    "list[dict[str, int]]", "list[float]", "dict[int, int]",
)  # fmt: skip
# What a parameter's name suggests. These are only tried first.
_BY_NAME = {
    r"text|word|name|string|sentence|title|line|phrase|message|label|char|ch|letter|s\d?|key|prefix": "str",
    r"words|names|strings|lines|titles|labels": "list[str]",
    r"matrix|grid|table|board|rows": "list[list[int]]",
    r"d|dict\w*|counts|totals|mapping": "dict[str, int]",
    r"price|weight|amount|rate|balance|radius|temp\w*": "float",
    r"is_\w+|flag": "bool",
    r"lst\d?|list\w*|seq\w*|arr\w*|data|l|\w\w+s\d?": "list[int]",
}
# And what the docstring does.
_BY_COMMENT = {
    "list of sets": "list[set[str]]",
    "list of (?:strings|words|names)": "list[str]",
    "list of lists": "list[list[int]]",
    "list of dict": "list[dict[str, int]]",
    r"list of (?:tuples|pairs|\(\w+, \w+\))": "list[tuple[str, int]]",
    "a set of (?:strings|words|names)": "set[str]",
    "a dict": "dict[str, int]",
}
# And what the code does with it. NAME stands for the parameter.
_BY_USE = {
    r"\bdict\(NAME\)|\bNAME\.(?:items|keys|values|get|setdefault)\(": "dict[str, int]",
    r"\bNAME\.(?:split|strip|lower|upper|replace|startswith|endswith|find|is[a-z]+)\(|\bord\(NAME\)": "str",
    r"\bNAME\.(?:add|discard|union|intersection|difference|issubset)\(": "set[int]",
}
# And its default value.
_BY_DEFAULT = {r"True|False": "bool", r"-?\d+": "int", r"-?[\d.]+": "float", r"['\"].*": "str"}
_MOST_TRIED = 600
_MOST_RANKED = 100 * _MOST_TRIED
_MOST_HANGS = 6
# Each guess is tried with one call of each of these sizes.
_SIZES = (0, 1, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8)


class _Merit(NamedTuple):
    """How well a guess suits the solution. Of two merits, the greater is the better."""

    mostly_returns: bool
    variety: int
    """How many different effects the calls have."""
    share_returned: float


_NO_MERIT = _Merit(False, 0, 0.0)
_FULL_MERIT = _Merit(True, 3, 1.0)


def guess_types(method: Method, scenes: list[Scene], calls: CallDrawer, solution: RunningSolution) -> list[Type] | None:
    """The likeliest types on which the solution seldom throws, and gives varied answers. None if none is vague."""
    choices = []
    for index in range(len(method.parameters)):
        choices.append(_choices_for(index, method, calls))
    if prod(map(len, choices)) == 1:
        return None
    guesses = _likeliest_first(choices)
    best = guesses[0]
    best_merit = _NO_MERIT
    hangs = 0
    for types in guesses:
        calls.guessed[method.key] = types
        merit = _try_the_guess(method, scenes, calls, solution)
        if merit is None:
            hangs += 1
            if hangs == _MOST_HANGS:
                break
        elif merit > best_merit:
            best = types
            best_merit = merit
            if merit >= _FULL_MERIT:
                break
    return best


def _likeliest_first(choices: list[list[Type]]) -> list[list[Type]]:
    """Ways to take one type for each parameter. The nearer they are to the front of their lists, the likelier."""
    counts = list(map(len, choices))
    while prod(counts) > _MOST_RANKED:
        counts = [max(1, count * 3 // 4) for count in counts]
    combinations = product(*map(range, counts))
    guesses = []
    for positions in sorted(combinations, key=sum)[:_MOST_TRIED]:
        guess = []
        for types, position in zip(choices, positions, strict=True):
            guess.append(types[position])
        guesses.append(guess)
    return guesses


def _choices_for(index: int, method: Method, calls: CallDrawer) -> list[Type]:
    """The types that one parameter may have, likeliest first."""
    parameter = method.parameters[index]
    declared = calls.assignment.type_of(parameter.type)
    if not is_vague(declared):
        return [declared]
    if _is_settled(index, method, calls):
        return [declared]
    names = [*_first_guesses(parameter, method, calls), *_CANDIDATES, *calls.states]
    for class_name in calls.states:
        names.append(f"list[{class_name}]")
    types = list(map(calls.assignment.type_of, dict.fromkeys(names)))
    if declared.is_a_collection:
        return [each for each in types if each.kind == declared.kind]
    return types


def _is_settled(index: int, method: Method, calls: CallDrawer) -> bool:
    """Whether the parameter's values come from somewhere other than its type, such as the staff's examples."""
    if method.name == "equals":
        return True
    for example in calls.examples_for(method, index):
        if not isinstance(example, Variable | Other):
            return True
    return calls.staff.draws(method)


def _first_guesses(parameter: Parameter, method: Method, calls: CallDrawer) -> list[str]:
    """The types that the parameter's name, its default, the code and the docstring suggest."""
    word = parameter.name.lower().rpartition("_")[2]
    clues = calls.clues[method.key]
    by_name = _matching(_BY_NAME, word)
    guesses = _classes_suggested_by(word, method, list(calls.states))
    if parameter.default:
        guesses += _matching(_BY_DEFAULT, parameter.default)
    for pattern, name in _BY_USE.items():
        if re.search(pattern.replace("NAME", parameter.name), calls.sources[method.key]):
            guesses.append(name)
    if clues.looks_inside_lists:
        if by_name or len(method.parameters) == 1 or "list" in parameter.type:
            guesses.append(_NESTED)
    name_says_little = by_name in ([], ["list[int]"])
    if name_says_little and len(word) > 1:
        for pattern, name in _BY_COMMENT.items():
            if re.search(pattern, clues.comment):
                guesses.append(name)
    return guesses + _records_suggested_by(clues, by_name) + by_name


def _matching(types_by_pattern: dict[str, str], text: str) -> list[str]:
    names = []
    for pattern, name in types_by_pattern.items():
        if re.fullmatch(pattern, text):
            names.append(name)
    return names


def _classes_suggested_by(word: str, method: Method, class_names: list[str]) -> list[str]:
    """`book` suggests Book, `books` a list of them, and `other` the method's own class."""
    guesses = []
    if len(word) > 2:
        for name in class_names:
            if word in name.lower():
                guesses.append(name)
    for name in class_names:
        if word == f"{name.lower()}s":
            guesses.append(f"list[{name}]")
    if word == "other" and method.owner in class_names:
        guesses.append(method.owner)
    return guesses


def _records_suggested_by(clues: Clues, by_name: list[str]) -> list[str]:
    if not clues.reads_records:
        return []
    if by_name == ["list[int]"]:
        return ["list[tuple[str, int]]", "list[tuple[str, str, int]]"]
    if not by_name:  # these must come before str, or a word would be taken for a record
        return ["int", "list[int]", "list[tuple[str, int]]"]
    return []


def _try_the_guess(method: Method, scenes: list[Scene], calls: CallDrawer, solution: RunningSolution) -> _Merit | None:
    """Calls the solution with the types in `calls.guessed`. None if it hangs."""
    calls.start_on(method.key, "guess")
    plans = []
    for size in _SIZES:
        try:
            scene = calls.with_a_call(calls.random.choice(scenes), method, size)
        except CannotDraw:
            return _NO_MERIT
        plans.append(_with_everything_watched(scene))
    results = solution.run_until_a_death([plan.with_snapshots for plan in plans])
    if results[-1][-1].fatal:
        return None
    return _merit_of(plans, results, solution)


def _with_everything_watched(scene: Scene) -> WatchedCall:
    """Its calls, with a variable for each argument of the last. Those and the scene's object are watched."""
    lets = []
    arguments = []
    watched = []
    for index, value in enumerate(scene.last.arguments):
        let = Let(f"argument{index}", "", value)
        lets.append(let)
        arguments.append(let.as_an_argument)
        watched.append(let.variable)
    if scene.target:
        watched.append(scene.target)
    call = scene.with_arguments(tuple(arguments)).last
    return WatchedCall((*scene.calls[:-1], *lets, call), watched)


def _merit_of(plans: list[WatchedCall], results: list[list[Reply]], solution: RunningSolution) -> _Merit:
    effects = set()
    returned = 0
    refused = 0
    for plan, replies in zip(plans, results, strict=True):
        before, reply, after = plan.effect_in(replies)
        if reply.ok:
            returned += 1
            change = None
            if after != before:
                change = after
            effects.add(repr((reply.value, reply.printed, change)))
        elif solution.threw_on_purpose(reply):
            refused += 1
    # It may refuse some values of the right type, but it refuses all of a wrong one.
    if returned >= _FULL_MERIT.variety:
        returned += refused
    share = returned / len(results)
    if share > 0.8:  # even with the right type, it may crash on an empty value
        share = 1.0
    return _Merit(share > 0.55, min(len(effects), _FULL_MERIT.variety), share)
