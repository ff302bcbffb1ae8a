"""Tells the staff what was assumed about a method's inputs, so that they can put it right."""

from grader.authoring import by_example
from grader.authoring.arguments import CallDrawer
from grader.authoring.by_type import of_type
from grader.model.assignment import Method
from grader.model.types import Type
from grader.model.values import Collection


def assumptions_about(method: Method, drawer: CallDrawer) -> list[str]:
    name = drawer.assignment.full_name_of(method.key)
    notes = []
    if method.key in drawer.guessed:
        types = ", ".join(map(_in_python, drawer.guessed[method.key]))
        notes.append(f"{name} does not give its types. It was taken to be {name}({types}).")

    if _has_staff_examples(method, drawer):
        notes += _taken_from_examples(name, method, drawer)
    elif not drawer.staff.draws(method):
        notes += _taken_from_clues(name, method, drawer)
    return notes


def _has_staff_examples(method: Method, drawer: CallDrawer) -> bool:
    if method.key in drawer.staff.from_docstrings:
        return False
    return bool(drawer.staff.examples.get(method.key))


def _taken_from_examples(name: str, method: Method, drawer: CallDrawer) -> list[str]:
    notes = []
    for index, parameter in enumerate(method.parameters):
        collections = of_type(Collection, drawer.examples_for(method, index))
        lists = [each for each in collections if each.kind in ("list", "tuple")]
        if not lists:
            continue
        rules = []
        if by_example.are_in_order(lists):
            rules.append("is sorted")
        if by_example.has_no_repeats(lists) or by_example.distinct_columns(lists):
            rules.append("has no repeats")
        if rules:
            notes.append(f"In {name}, {parameter.name} always {' and '.join(rules)}, as in your examples.")
    return notes


def _taken_from_clues(name: str, method: Method, drawer: CallDrawer) -> list[str]:
    clues = drawer.clues[method.key]
    takes_a_list = False
    takes_records = False
    for declared in drawer.types_of(method):
        if declared.kind in ("list", "array"):
            takes_a_list = True
        if declared.inside and declared.item().kind == "tuple":
            takes_records = True

    notes = []
    if clues.is_sorted and takes_a_list:
        notes.append(f"{name} is given only sorted lists, as its code or its comment suggests.")
    if clues.has_no_ties and takes_records:
        notes.append(f"{name} is given no ties, since its comment does not say how to settle them.")
    return notes


def _in_python(declared: Type) -> str:
    """The type as a Python hint, such as list[int | str]."""
    inside = [_in_python(inner) for inner in declared.inside]
    if declared.kind == "either":
        return " | ".join(inside)
    if inside:
        return f"{declared.name}[{', '.join(inside)}]"
    return declared.name
