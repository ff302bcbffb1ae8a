"""Writes the topics and their cases as the YAML files of a plain exercise."""

import io

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString

from grader.authoring.declared import Written
from grader.authoring.topic_marks import TOTAL, marks_for
from grader.authoring.topics import BASICS, Topic


def files_of(assignment: Written, topics: list[Topic]) -> dict[str, str]:
    """The text of each file of the cases, by its name."""
    about: dict[str, Written] = {}
    basic_cases = []
    method_files = {}
    for topic in topics:
        if topic.key is None:
            about[topic.name] = {}
            basic_cases += topic.cases
        else:
            about[topic.name] = {"about": topic.key}
            comment = "The solution's answers. Edit these freely: recording again keeps what you change."
            method_files[f"{topic.name}.yaml"] = as_yaml({"format": 1, "cases": topic.cases}, comment)

    rubric = {"format": 1, "languages": [assignment["language"]], "total": TOTAL, "topics": marks_for(topics)}
    return {
        "assignment.yaml": as_yaml(assignment | {"topics": about}, "What the students are asked to write."),
        "rubric.yaml": as_yaml(rubric, "What each topic is worth. Its cases divide that by their shares."),
        f"{BASICS}.yaml": as_yaml({"format": 1, "cases": basic_cases}, "The cases that call nothing."),
        **method_files,
    }


def as_yaml(data: Written, comment: str) -> str:
    yaml = YAML()
    yaml.width = 1_000_000  # so that no line is folded
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = io.StringIO()
    yaml.dump(_styled(data), text)
    return f"# {comment}\n{text.getvalue()}"


def _styled(data: object, key: object = None) -> object:
    """A script or a file is written as a block, and a list of words on one line."""
    if isinstance(data, dict):
        return {inner: _styled(value, inner) for inner, value in data.items()}
    if isinstance(data, list):
        items = CommentedSeq(map(_styled, data))
        if all(isinstance(item, str) for item in data):
            items.fa.set_flow_style()
        return items
    if not isinstance(data, str):
        return data
    if "\n" in data or key == "script":
        return LiteralScalarString(data.rstrip("\n") + "\n")
    return data
