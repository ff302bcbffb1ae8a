"""The new term's assignment.yaml and rubric.yaml."""

import re

from grader.errors import UserError
from grader.judge.load_cases import RUBRIC
from grader.lightsout.assignment_file import WrittenGame, read_game
from grader.lightsout.keys import BANNER, INTERFACE
from grader.lightsout.rule import Rule
from grader.lightsout.variant.term import Term
from grader.yaml_edit import with_values, without
from grader.yaml_file import Where, YamlFile

# How an error in the file begins, such as "cases/assignment.yaml:21: name: ".
_FILE_AND_LINE = re.compile(r"^.*?:\d+: (?:name: |given: )?")


def assignment_text(term: Term) -> str:
    """Raises UserError if the options would make an assignment.yaml that is not valid."""
    file = YamlFile(term.old.assignment.file)
    written = file.parse(WrittenGame)
    values = _new_names(term, written)
    values["rule",] = _rule_as_written(term.rule)
    edited = without(with_values(file, values), _places_left_out(term, written))
    try:
        read_game(edited)
    except UserError as error:  # it is in the options, and not at a line of the file
        raise UserError(_FILE_AND_LINE.sub("This variant cannot be made: ", str(error))) from error
    return edited.text


def _new_names(term: Term, written: WrittenGame) -> dict[Where, object]:
    renaming = term.renaming
    old_names = term.old.assignment.names
    values: dict[Where, object] = {("given",): [renaming.name_of(INTERFACE), renaming.name_of(BANNER)]}
    for number, part in written.parts.items():
        if renaming.in_text(part.title) != part.title:
            values["parts", str(number), "title"] = renaming.in_text(part.title)
    for class_key, owner in written.classes.items():
        if renaming.name_of(class_key) != old_names[class_key]:
            values["classes", class_key, "name"] = renaming.name_of(class_key)
            if owner.python_file:
                values["classes", class_key, "python_file"] = renaming.in_text(owner.python_file)
        for key in owner.methods:
            if renaming.name_of(key) != old_names[key]:
                values["classes", class_key, "methods", key, "name"] = renaming.name_of(key)
    return values


def _rule_as_written(rule: Rule) -> dict[str, object]:
    if isinstance(rule.neighbours, str):
        return {"neighbours": rule.neighbours, "wrap": rule.wrap}
    offsets = [[right, down] for right, down, _ in rule.neighbours]
    return {"neighbours": offsets, "wrap": rule.wrap}


def _places_left_out(term: Term, written: WrittenGame) -> list[Where]:
    """The parts that are left out, with their methods and the topics about those."""
    places = _parts_left_out(term)
    for name, topic in written.topics.items():
        if topic.about in term.methods_left_out:
            places.append(("topics", name))
    for class_key, owner in written.classes.items():
        for key in owner.methods:
            if key in term.methods_left_out:
                places.append(("classes", class_key, "methods", key))
    return places


def _parts_left_out(term: Term) -> list[Where]:
    return [("parts", str(part)) for part in term.left_out]


def rubric_text(term: Term) -> str:
    file = YamlFile(term.old.rubric.folder / RUBRIC)
    return without(file, _parts_left_out(term)).text
