"""Finds the types that a Python function takes, where it does not say, by trying likely ones on the solution."""

import re
from itertools import product
from math import prod

from grader.authoring.arguments import CallDrawer, is_vague
from grader.authoring.by_type import CannotDraw
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Scene
from grader.model.assignment import Method, Parameter
from grader.model.calls import Let, ProbeCall
from grader.model.types import Type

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
_MOST_TRIED = 600
_SAMPLES = (0, 1, 2, 3, 3, 4, 4, 5, 6, 6, 7, 8)
_MOST_HANGS = 6


def guess_types(method: Method, scenes: list[Scene], calls: CallDrawer, solution: RunningSolution) -> list[Type] | None:
    """The likeliest types on which the solution seldom throws, and gives varied answers. None if none is vague."""
    choices = [_choices_for(index, method, calls) for index in range(len(method.parameters))]
    if prod(map(len, choices)) == 1:
        return None
    while prod(map(len, choices)) > 100 * _MOST_TRIED:
        choices = [each[: max(1, len(each) * 3 // 4)] for each in choices]
    ranked = sorted(product(*map(enumerate, choices)), key=lambda guess: sum(rank for rank, _ in guess))
    best, best_merit, hangs = None, (False, 0, 0.0), 0
    for guess in ranked[:_MOST_TRIED]:
        types = [declared for _, declared in guess]
        calls.guessed[method.key] = types
        merit = _merit(method, scenes, calls, solution)
        if merit is None:
            hangs += 1
        elif merit > best_merit:
            best, best_merit = types, merit
        if best_merit >= (True, 3, 1.0) or hangs == _MOST_HANGS:
            break
    return best or [declared for _, declared in ranked[0]]


def _choices_for(index: int, method: Method, calls: CallDrawer) -> list[Type]:
    assignment = calls.assignment
    parameter = method.parameters[index]
    declared = assignment.type_of(parameter.type)
    examples = [example[index] for example in calls.staff.examples.get(method.key, []) if index < len(example)]
    is_settled = any(not hasattr(example, "name") for example in examples) or calls.staff.draws(method)
    if not is_vague(declared) or is_settled or method.name == "equals":
        return [declared]
    names = [*_first_guesses(parameter, method, calls), *_CANDIDATES, *calls.states]
    names += [f"list[{name}]" for name in calls.states]
    types = [assignment.type_of(name) for name in dict.fromkeys(names)]
    if declared.is_a_collection:
        return [each for each in types if each.kind == declared.kind]
    return types


def _first_guesses(parameter: Parameter, method: Method, calls: CallDrawer) -> list[str]:
    word = parameter.name.lower().rpartition("_")[2]
    guesses = [name for name in calls.states if word in name.lower() and len(word) > 2]
    guesses += [f"list[{name}]" for name in calls.states if word == f"{name.lower()}s"]
    if word == "other" and method.owner in calls.states:
        guesses.append(method.owner)
    for pattern, name in {r"True|False": "bool", r"-?\d+": "int", r"-?[\d.]+": "float", r"['\"].*": "str"}.items():
        if re.fullmatch(pattern, parameter.default or ""):
            guesses.append(name)
    source = calls.sources[method.key]
    for pattern, name in _BY_USE.items():
        if re.search(pattern.replace("NAME", parameter.name), source):
            guesses.append(name)
    by_name = [name for pattern, name in _BY_NAME.items() if re.fullmatch(pattern, word)]
    if calls.clues[method.key].looks_inside_lists and (
        by_name or len(method.parameters) == 1 or "list" in parameter.type
    ):
        guesses.append(_NESTED)
    if by_name in ([], ["list[int]"]) and len(word) > 1:
        guesses += [
            name for pattern, name in _BY_COMMENT.items() if re.search(pattern, calls.clues[method.key].comment)
        ]
    if calls.clues[method.key].reads_records and by_name == ["list[int]"]:
        guesses += ["list[tuple[str, int]]", "list[tuple[str, str, int]]"]
    if calls.clues[method.key].reads_records and not by_name:  # or a word would be taken for a record
        guesses += ["int", "list[int]", "list[tuple[str, int]]"]
    return guesses + by_name


def _merit(
    method: Method, scenes: list[Scene], calls: CallDrawer, solution: RunningSolution
) -> tuple[bool, int, float] | None:
    """Whether most calls return, how varied their effects are, and the share that return. None if one hangs."""
    calls.start_on(method.key, "guess")
    try:
        drawn = [calls.with_a_call(calls.random.choice(scenes), method, size) for size in _SAMPLES]
    except CannotDraw:
        return False, 0, 0.0
    drafts = []
    for scene in drawn:
        kept = [Let(f"argument{index}", "", value) for index, value in enumerate(scene.last.arguments)]
        watched = [each.variable for each in kept] + [scene.target or "none"]
        snapshots = [ProbeCall("snapshot", (name,)) for name in watched]
        call = scene.with_arguments(tuple(each.as_an_argument for each in kept)).last
        drafts.append((*scene.calls[:-1], *kept, *snapshots, call, *snapshots))
    results = solution.run_until_a_death(drafts)
    if results[-1][-1].fatal:
        return None
    count = len(method.parameters) + 1
    effects, returned = set(), 0.0
    for replies in results:
        before, reply, after = replies[-2 * count - 1 : -count - 1], replies[-count - 1], replies[-count:]
        if reply.ok:
            effects.add(repr((reply.value, reply.printed, after if after != before else None)))
        # A solution may refuse some legal types' values, and crash on the empty one. It refuses a wrong type always.
        returned += 1 if reply.ok else 0.5 * solution.threw_on_purpose(reply)
    share = returned / len(results)
    return share > 0.55, min(len(effects), 3), 1.0 if share > 0.8 else share
