"""The new term's assignment.yaml and rubric.yaml."""

import re

from grader.errors import UserError
from grader.judge.load_cases import RUBRIC
from grader.lightsout.assignment_file import WrittenGame, read_game
from grader.lightsout.keys import BANNER, INTERFACE
from grader.lightsout.variant.term import Term
from grader.yaml_file import Where, YamlFile
from grader.yaml_text import inline, replaced


def assignment_text(term: Term) -> str:
    file, renaming = YamlFile(term.old.assignment.file), term.renaming
    written, names = file.parse(WrittenGame), term.old.assignment.names
    changes: dict[Where, str] = {("parts", str(part)): "" for part in term.left_out}
    changes |= {("topics", name): "" for name, each in written.topics.items() if each.about in term.methods_left_out}
    for number, part in written.parts.items():
        if number in term.parts and renaming.in_text(part.title) != part.title:
            renamed = part.model_dump(exclude_defaults=True) | {"title": renaming.in_text(part.title)}
            changes["parts", str(number)] = f"{number}: {inline(renamed)}"
    changes["given",] = f"given: {inline([renaming.name_of(method_key) for method_key in (INTERFACE, BANNER)])}"
    rule = f"rule: {{neighbours: {term.rule.written}, wrap: {inline(term.rule.wrap)}}}"
    if "rule" in file.as_typed(()):
        changes["rule",] = rule
    else:
        changes["prefix",] = f"prefix: {written.prefix}\n{rule}"
    for key, owner in written.classes.items():
        if renaming.name_of(key) != names[key]:
            lines = f"name: {renaming.name_of(key)}\npython_file: {renaming.in_text(owner.python_file)}"
            changes["classes", key, "python_file"] = lines
            changes |= {("classes", key, "name"): ""} if owner.name else {}
        for method_key, method in owner.methods.items():
            if method_key in term.methods_left_out:
                changes["classes", key, "methods", method_key] = ""
            elif renaming.name_of(method_key) != names[method_key]:
                declared = (
                    {"name": ""} | method.model_dump(exclude_defaults=True) | {"name": renaming.name_of(method_key)}
                )
                changes["classes", key, "methods", method_key] = f"{method_key}: {inline(declared)}"
    text = replaced(file, changes)
    try:
        read_game(YamlFile(file.path, text))
    except UserError as error:  # it is in the options, and not at a line of the file
        raise UserError(
            re.sub(r"^.*?:\d+: (?:name: |given: )?", "This variant cannot be made: ", str(error))
        ) from error
    return text


def rubric_text(term: Term) -> str:
    return replaced(YamlFile(term.old.rubric.folder / RUBRIC), {("parts", str(part)): "" for part in term.left_out})
