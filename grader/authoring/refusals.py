"""Finds calls that the solution refuses on purpose, such as a deposit of -5."""

import re

from grader.authoring.arguments import CallDrawer
from grader.authoring.by_type import is_a_number
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Scene
from grader.model.assignment import Method
from grader.model.values import Collection, Other, Value
from grader.sandbox.reply import Reply

_CALLS_TO_VARY = 12
_ODD_NUMBERS = (-1, 0, -5)
_MAY_THROW = re.compile("raise|throw|requireNonNull")


def refused_calls(method: Method, accepted: list[Scene], drawer: CallDrawer, solution: RunningSolution) -> list[Scene]:
    """Calls that differ from an accepted one in one argument, and are refused for it.

    With two things wrong at once, which exception comes first would be anybody's choice.
    """
    if not _MAY_THROW.search(drawer.sources[method.key]):
        return []
    scenes = []
    for scene in drawer.random.sample(accepted, min(_CALLS_TO_VARY, len(accepted))):
        scenes += _with_one_odd_argument(scene, method, drawer)
    plans = [scene.calls for scene in scenes]
    results: list[list[Reply]] = []
    while len(results) < len(plans):  # the solution may well hang on an input that is not legal
        results += solution.run_until_a_death(plans[len(results) :])
    refused = []
    for scene, replies in zip(scenes, results, strict=True):
        if solution.threw_on_purpose(replies[-1]):
            refused.append(scene)
    return refused


def _with_one_odd_argument(scene: Scene, method: Method, drawer: CallDrawer) -> list[Scene]:
    scenes = []
    for index, value in enumerate(scene.last.arguments):
        for odd in _odd_values(value, method, index, drawer):
            arguments = list(scene.last.arguments)
            arguments[index] = odd
            scenes.append(scene.with_arguments(tuple(arguments)))
    return scenes


def _odd_values(value: Value, method: Method, index: int, drawer: CallDrawer) -> list[Value]:
    """What might be refused in this value's place: a number that is not positive, something empty, or null."""
    declared = drawer.types_of(method)[index]
    odd: list[Value] = []
    if is_a_number(value):
        odd += map(type(value), _ODD_NUMBERS)
    elif isinstance(value, str) and declared.kind != "char":
        odd += ["", " "]
    elif isinstance(value, Collection):
        odd.append(Collection(value.kind, ()))
    if drawer.clues[method.key].minds_null:
        if drawer.assignment.is_for_python or not declared.is_primitive:
            odd.append(Other.NULL)
    return odd
