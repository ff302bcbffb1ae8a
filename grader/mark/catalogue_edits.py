"""The edits that turn a reference into an entry of the catalogue, or into the reference for another rule."""

import re
from fnmatch import fnmatchcase

from grader.languages.source_facts import Files
from grader.model.assignment import Assignment
from grader.yaml_file import Strict


class Edit(Strict):
    """Changes the files that match `file`: replaces `find` or a `method`'s body with `put`, or writes `put` whole."""

    file: str
    find: str | None = None
    method: str | None = None
    put: str = ""
    copy_to: str | None = None
    remove: bool = False


def edited(files: Files, edit: Edit, assignment: Assignment) -> Files:
    """The files after this edit. Raises ValueError if it changes nothing."""
    matches = _matching_files(files, edit.file, assignment)
    result = dict(files)
    if edit.copy_to is not None:
        for name in matches:
            result[edit.copy_to + name.rpartition("/")[2]] = files[name]
    elif edit.remove:
        for name in matches:
            del result[name]
    elif edit.find:
        for name in matches:
            result[name] = files[name].replace(edit.find, edit.put)
    elif edit.method:
        for name in matches:
            result[name] = _with_body(name, files[name], edit.method, edit.put)
    else:
        result |= dict.fromkeys(matches or [edit.file], edit.put)
    if result == files:
        sought = edit.find or edit.method or ""
        raise ValueError(f"the edit to {edit.file} changes nothing ({sought})")
    return result


def _matching_files(files: Files, pattern: str, assignment: Assignment) -> list[str]:
    """A pattern with no folder in it means that file in every part."""
    in_each_part = [f"{part.folder}/{pattern}" for part in assignment.parts.values()]
    matches = []
    for name in files:
        if any(fnmatchcase(name, wanted) for wanted in (pattern, *in_each_part)):
            matches.append(name)
    return matches


def _with_body(name: str, text: str, method: str, body: str) -> str:
    """Replaces a method's body. `method` is a name, or the start of a signature such as "add(int".

    This relies on the reference's tidy indentation.
    """
    if "(" not in method:
        method += "("
    if name.endswith(".java"):
        return _with_java_body(text, method, body)
    return _with_python_body(text, method, body)


def _with_java_body(text: str, method: str, body: str) -> str:
    # From a line such as "    public int size() {" to the next "    }".
    whole_method = rf"(?ms)^(?P<header>    \w[^\n]* {re.escape(method)}[^\n]*\{{\n).*?^    \}}"
    return re.sub(whole_method, lambda found: f"{found['header']}{body}\n    }}", text)


def _with_python_body(text: str, method: str, body: str) -> str:
    # A line such as "    def size(self):", and the lines below it that are blank or indented further.
    whole_method = rf"(?m)^(?P<header>(?P<indent> *)def {re.escape(method)}.*\n)(?:(?P=indent) .*\n|\n)+"

    def replacement(found: re.Match[str]) -> str:
        lines = [f"{found['indent']}    {line}\n" for line in body.splitlines()]
        return found["header"] + "".join(lines) + "\n"

    return re.sub(whole_method, replacement, text)
