"""What a reader finds in a solution."""

import re
from dataclasses import dataclass, field
from typing import Any

Written = dict[str, Any]
"""A piece of a YAML file."""
_LONGEST_COMMENT = 400


@dataclass
class Declared:
    language: str
    classes: dict[str, Written] = field(default_factory=dict)
    """As assignment.yaml has them."""
    given_files: dict[str, str] = field(default_factory=dict)
    python_preamble: str = ""
    comments: dict[tuple[str, str], str] = field(default_factory=dict)
    """Each method's whole comment, by the names of its class and itself."""
    examples: list[list[str]] = field(default_factory=list)
    """Calls that the solution's own docstrings show."""
    is_all_public: bool = True
    notes: list[str] = field(default_factory=list)
    """For the staff: what was left out, and why."""

    def add(self, owner: str, kind: str, name: str, written: Written, comment: str) -> None:
        """`kind` is `constructors` or `methods`. An overload is declared under its name and a number."""
        members = self.classes[owner].setdefault(kind, {})
        key = name
        if name in members:
            key = next(f"{name}_{number}" for number in range(2, 99) if f"{name}_{number}" not in members)
            if kind == "methods":
                written = {"name": name, **written}
        written = written | {"does": summary_of(comment)}
        members[key] = {word: value for word, value in written.items() if value}
        self.comments[owner, owner if kind == "constructors" else name] = comment

    def put_the_most_used_first(self) -> None:
        """Nothing can be graded without the first class, so it should be one that needs no other."""

        def rank(name: str) -> tuple[bool, bool, int]:
            written = self.classes[name]
            is_given = f"{name}.java" in self.given_files or written.get("python_file", name) in self.given_files
            mentions = re.findall(r"\w+", str([written.get(key) for key in ("extends", "constructors", "methods")]))
            return (
                is_given,
                list(written.get("methods", {})) == ["main"],
                len(set(mentions) & self.classes.keys() - {name}),
            )

        self.classes = {name: self.classes[name] for name in sorted(self.classes, key=rank)}


def summary_of(comment: str) -> str:
    """Its first paragraph, for the starter."""
    paragraph = re.split(r"\n\s*\n|\n\s*(?:@|>>>)", comment.strip())[0]
    if paragraph.startswith(("@", ">>>")) or len(paragraph) > _LONGEST_COMMENT:
        return ""
    return " ".join(paragraph.split())


def is_a_helper_class(name: str, has_methods: bool, signatures: str, other_code: str) -> bool:
    """Such as a list's Node: another class uses it, no caller meets it, and students need not have one."""
    word = re.compile(rf"\b{name}\b")
    if word.search(signatures) or not word.search(other_code):
        return False
    return name.endswith("Node") or not has_methods
