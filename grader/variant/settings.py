"""The new term's assignment.yaml and rubric.yaml."""

import re
from pathlib import Path

from grader.errors import UserError
from grader.lightsout.load_cases import RUBRIC
from grader.model.assignment import ASSIGNMENT, FOLDER, NAMES
from grader.model.assignment_file import FILE_NAME, GIVEN, read_assignment
from grader.variant.term import Term
from grader.variant.yaml_text import inline, replaced
from grader.yaml_file import Where, YamlFile


def assignment_text(term: Term) -> str:
    file, renaming = YamlFile(FOLDER / FILE_NAME), term.renaming
    changes: dict[Where, str] = {("parts", str(part)): "" for part in term.left_out}
    changes |= {("topics", name): "" for name, each in ASSIGNMENT.topics.items() if each.about in term.methods_left_out}
    changes["given",] = f"given: {inline([renaming.name_of(role) for role in GIVEN])}"
    rule = f"rule: {{neighbours: {term.rule.written}, wrap: {inline(term.rule.wrap)}}}"
    if "rule" in file.as_typed(()):
        changes["rule",] = rule
    else:
        changes["prefix",] = f"prefix: {ASSIGNMENT.prefix}\n{rule}"
    for key, owner in ASSIGNMENT.classes.items():
        if renaming.name_of(key) != NAMES[key]:
            lines = f"name: {renaming.name_of(key)}\npython_file: {renaming.in_text(owner.python_file)}"
            changes["classes", key, "python_file"] = lines
            changes |= {("classes", key, "name"): ""} if owner.name else {}
        for role, method in owner.methods.items():
            if role in term.methods_left_out:
                changes["classes", key, "methods", role] = ""
            elif renaming.name_of(role) != NAMES[role]:
                declared = {"name": ""} | method.model_dump(exclude_defaults=True) | {"name": renaming.name_of(role)}
                changes["classes", key, "methods", role] = f"{role}: {inline(declared)}"
    text = replaced(file, changes)
    try:
        read_assignment(YamlFile(file.path, text))
    except UserError as error:  # it is in the options, and not at a line of the file
        raise UserError(
            re.sub(r"^.*?:\d+: (?:name: |given: )?", "This variant cannot be made: ", str(error))
        ) from error
    return text


def rubric_text(term: Term, cases: Path) -> str:
    return replaced(YamlFile(cases / RUBRIC), {("parts", str(part)): "" for part in term.left_out})
