"""What read_java.py or read_python.py finds in a solution, in the form that assignment.yaml has."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Written = dict[str, Any]
"""A piece of a YAML file."""
_LONGEST_SUMMARY = 400
# A blank line, or a line that starts with a tag such as @param or with an example such as >>> add(1, 2)
_END_OF_A_PARAGRAPH = re.compile(r"\n\s*\n|\n\s*(?:@|>>>)")


class _Rank(NamedTuple):
    """Classes are sorted by this, lowest first."""

    is_given: bool
    has_only_a_main: bool
    other_classes_needed: int


@dataclass
class Declared:
    language: str
    classes: dict[str, Written] = field(default_factory=dict)
    """As assignment.yaml has them."""
    given_files: dict[str, str] = field(default_factory=dict)
    python_preamble: str = ""
    comments: dict[tuple[str, str], str] = field(default_factory=dict)
    """Each method's whole comment, by the name of its class and the key that it has in that class."""
    examples: list[list[str]] = field(default_factory=list)
    """Calls that the solution's own docstrings show."""
    is_all_public: bool = True
    notes: list[str] = field(default_factory=list)
    """For the staff: what was left out, and why."""

    def add_constructor(self, owner: str, written: Written, comment: str = "", name: str = "constructor") -> None:
        key = self._free_key(owner, name)
        self.classes[owner].setdefault("constructors", {})[key] = _with_a_summary(written, comment)
        self.comments[owner, key] = comment

    def add_method(self, owner: str, name: str, written: Written, comment: str = "") -> None:
        key = self._free_key(owner, name)
        if key != name:
            written = {"name": name, **written}
        self.classes[owner].setdefault("methods", {})[key] = _with_a_summary(written, comment)
        self.comments[owner, key] = comment

    def _free_key(self, owner: str, name: str) -> str:
        """Overloads are told apart by a number: add, add_2, add_3. So are a copy constructor and a method `copy`."""
        taken = self._keys_in(owner)
        key = name
        number = 1
        while key in taken:
            number += 1
            key = f"{name}_{number}"
        return key

    def _keys_in(self, owner: str) -> list[str]:
        return [*self.classes[owner].get("constructors", {}), *self.methods_of(owner)]

    def methods_of(self, owner: str) -> dict[str, Written]:
        methods: dict[str, Written] = self.classes[owner].get("methods", {})
        return methods

    def members_of(self, owner: str) -> list[Written]:
        """Its constructors and its methods."""
        constructors = self.classes[owner].get("constructors", {})
        return [*constructors.values(), *self.methods_of(owner).values()]

    def signatures_outside(self, owner: str) -> str:
        """What the members of every other class take and return, as one text."""
        signatures = []
        for other in self.classes:
            if other != owner:
                for member in self.members_of(other):
                    signatures += [*member.get("takes", []), member.get("returns", "")]
        return " ".join(signatures)

    def keys_in_several_classes(self) -> set[str]:
        """Such as toString, or constructor."""
        uses: Counter[str] = Counter()
        for owner in self.classes:
            uses.update(self._keys_in(owner))
        return {key for key, count in uses.items() if count > 1}

    def drop_empty_classes(self) -> None:
        for name in list(self.classes):
            if not self.members_of(name):
                del self.classes[name]

    def put_the_most_used_first(self) -> None:
        """Nothing can be graded without the first class, so it should be one that needs no other."""
        names = sorted(self.classes, key=self._rank)
        self.classes = {name: self.classes[name] for name in names}

    def _rank(self, name: str) -> _Rank:
        written = self.classes[name]
        python_file = written.get("python_file", name)
        is_given = f"{name}.java" in self.given_files or python_file in self.given_files
        has_only_a_main = list(self.methods_of(name)) == ["main"]

        declarations = [written.get("extends"), written.get("constructors"), written.get("methods")]
        words = set(re.findall(r"\w+", str(declarations)))
        other_classes = self.classes.keys() - {name}
        return _Rank(is_given, has_only_a_main, len(words & other_classes))


def _with_a_summary(written: Written, comment: str) -> Written:
    return without_empty_values(written | {"does": summary_of(comment)})


def without_empty_values(written: Written) -> Written:
    """Leaves out lines such as `takes: []` and `static: false`, which say nothing."""
    return {key: value for key, value in written.items() if value}


def summary_of(comment: str) -> str:
    """A comment's first paragraph, for the starter."""
    paragraph = _END_OF_A_PARAGRAPH.split(comment.strip())[0]
    if paragraph.startswith(("@", ">>>")):
        return ""
    if len(paragraph) > _LONGEST_SUMMARY:
        return ""
    return " ".join(paragraph.split())


def mentions(code: str, name: str) -> bool:
    return bool(re.search(rf"\b{name}\b", code))


def is_a_helper_class(name: str, has_methods: bool, signatures: str, other_code: str) -> bool:
    """Such as a list's Node: another class uses it, no caller meets it, and students need not have one."""
    if mentions(signatures, name):
        return False
    if not mentions(other_code, name):
        return False
    if name.endswith("Node"):
        return True
    return not has_methods
