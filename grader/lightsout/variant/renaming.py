"""Gives classes and methods their new names, in source code, cases and catalogue entries alike."""

import re
from pathlib import PurePosixPath

from grader.errors import UserError
from grader.lexer import code_only
from grader.lightsout.keys import QUEUE
from grader.model.assignment import Assignment
from grader.text import did_you_mean, snake_case

# Where one of the names means something else: a list's own method, and the word in the program's output.
# An escape such as \n is matched too, so that its letter is not taken as the start of the next word.
_NOT_OURS = r"""(?:queue|solutions)\.isEmpty|Solution(?= found| trouv| ")|\\[nrt]"""
# What follows a module's name, as in "solution.py" or "from solution import".
_OF_A_MODULE = re.compile(r"\.py\b| import\b")


class Renaming:
    def __init__(self, requests: tuple[str, ...], assignment: Assignment) -> None:
        """Each request is old=new, or several of those with commas between."""
        self._assignment = assignment
        self.names: dict[str, str] = {}
        """Each new name, by the old one."""
        for request in ",".join(requests).split(","):
            if request:
                self._add(request)
        self._words = dict(self.names)
        self._modules: dict[str, str] = {}
        for old, new in self.names.items():
            if self._is_a_method(old):
                self._words.setdefault(snake_case(old), snake_case(new))
            else:
                python_file = assignment.class_with_key(assignment.keys[old]).python_file
                self._modules[PurePosixPath(python_file).stem] = snake_case(new)

    def _add(self, request: str) -> None:
        keys = self._assignment.keys
        old, _, new = request.partition("=")
        old = old.strip().removesuffix("()")
        new = new.strip().removesuffix("()")
        if not re.fullmatch(r"\w+", new):
            raise UserError(f"--rename: '{request}' is not of the form old=new, such as isReady=isFull.")
        if old not in keys:
            raise UserError(f"--rename: there is no class or method '{old}'{did_you_mean(old, keys)}")
        if old in self.names:
            raise UserError(f"--rename: '{old}' is used twice.")
        if new in keys:
            raise UserError(f"--rename: '{new}' is used twice.")
        self.names[old] = new

    def _is_a_method(self, name: str) -> bool:
        return self._assignment.keys[name] in self._assignment.methods

    def name_of(self, key: str) -> str:
        old = self._assignment.names[key]
        return self.names.get(old, old)

    def in_text(self, text: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            word = found[0]
            if word in self._modules and _OF_A_MODULE.match(text, found.end()):
                return self._modules[word]
            return self._words.get(word, word)

        return re.sub(rf"{_NOT_OURS}|\w+", replacement, text)

    def in_files(self, files: dict[str, str]) -> dict[str, str]:
        return {self.in_text(name): self.in_text(text) for name, text in files.items()}

    def in_pattern(self, pattern: str) -> str:
        """Renames the `file` of an edit, where the catalogue shortens the queue's file to Array*.java."""
        queue = self._assignment.class_with_key(QUEUE)
        return self.in_text(pattern.replace("Array*", queue.name).replace("array*.py", queue.python_file))

    def clash(self, files: dict[str, str]) -> str | None:
        """A new name that this code already has for something of its own."""
        for file, text in files.items():
            suffix = PurePosixPath(file).suffix
            if suffix not in (".java", ".py"):
                continue
            code = code_only(text, suffix)
            for old, new in self.names.items():
                if re.search(self._use_of(new, is_a_method=self._is_a_method(old)), code):
                    return new
        return None

    @staticmethod
    def _use_of(name: str, *, is_a_method: bool) -> str:
        """A pattern for "name(" or "self.name" if it is a method, and otherwise for the name. Not for "other.name"."""
        if is_a_method:
            return rf"(?<![.\w]){name}\s*\(|\bself\.{name}\b"
        return rf"(?<![.\w]){name}\b"
