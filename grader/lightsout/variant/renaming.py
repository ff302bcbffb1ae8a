"""Gives classes and methods their new names, in source code, cases and catalogue entries alike."""

import re
from pathlib import PurePosixPath

from grader.errors import UserError
from grader.lexer import code_only
from grader.lightsout.keys import QUEUE
from grader.model.assignment import Assignment
from grader.text import did_you_mean, snake_case

# Where one of the names means something else: a list's own method, and the word in the program's output.
_NOT_OURS = r"""(?:queue|solutions)\.isEmpty|Solution(?= found| trouv| ")|\\[nrt]"""
_OF_A_MODULE = re.compile(r"\.py\b| import\b")


class Renaming:
    def __init__(self, requests: tuple[str, ...], assignment: Assignment) -> None:
        """Each request is old=new, or several of those with commas between."""
        self._assignment = assignment
        self.names: dict[str, str] = {}
        for request in re.findall(r"[^,]+", ",".join(requests)):
            old, _, new = (word.strip().removesuffix("()") for word in request.partition("="))
            if not re.fullmatch(r"\w+", new):
                raise UserError(f"--rename: '{request}' is not of the form old=new, such as isReady=isFull.")
            if old not in assignment.keys:
                raise UserError(f"--rename: there is no class or method '{old}'{did_you_mean(old, assignment.keys)}")
            if old in self.names or new in assignment.keys:
                raise UserError(f"--rename: '{old if old in self.names else new}' is used twice.")
            self.names[old] = new
        self._words, self._modules = dict(self.names), {}
        for old, new in self.names.items():
            if self._is_a_method(old):
                self._words.setdefault(snake_case(old), snake_case(new))
            else:
                self._modules[PurePosixPath(assignment.class_with_key(assignment.keys[old]).python_file).stem] = (
                    snake_case(new)
                )

    def _is_a_method(self, name: str) -> bool:
        return self._assignment.keys[name] in self._assignment.methods

    def name_of(self, key: str) -> str:
        return self.names.get(self._assignment.names[key], self._assignment.names[key])

    def in_text(self, text: str) -> str:
        def replacement(word: re.Match[str]) -> str:
            is_a_module = word[0] in self._modules and _OF_A_MODULE.match(text, word.end())
            return self._modules[word[0]] if is_a_module else self._words.get(word[0], word[0])

        return re.sub(rf"{_NOT_OURS}|\w+", replacement, text)

    def in_files(self, files: dict[str, str]) -> dict[str, str]:
        return {self.in_text(name): self.in_text(text) for name, text in files.items()}

    def in_pattern(self, pattern: str) -> str:
        """The catalogue shortens the name of the queue's file."""
        queue = self._assignment.class_with_key(QUEUE)
        return self.in_text(pattern.replace("Array*", queue.name).replace("array*.py", queue.python_file))

    def clash(self, files: dict[str, str]) -> str | None:
        """A new name that this code already has for something of its own."""
        for file, text in files.items():
            suffix = PurePosixPath(file).suffix
            code = code_only(text, suffix) if suffix in (".java", ".py") else ""
            for old, new in self.names.items():
                uses = rf"(?<![.\w]){new}\s*\(|\bself\.{new}\b" if self._is_a_method(old) else rf"(?<![.\w]){new}\b"
                if re.search(uses, code):
                    return new
        return None
