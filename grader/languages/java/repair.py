"""Sets aside what does not compile, a piece at a time, so that the rest can be graded. No repair moves a line."""

import re
from dataclasses import dataclass

from grader.languages.base import Files, line_at, users_of
from grader.languages.java.inheritance import lineage, method_for, types_taken
from grader.languages.java.source import read, with_members
from grader.languages.java.survey import copy_constructor, sized_constructors
from grader.lexer import blanked, code_only
from grader.model.assignment import (
    API,
    BANNER,
    CONSTRUCTOR,
    COPY,
    INTERFACE,
    METHODS,
    NAMES,
    QUEUE,
    ROLES,
    SOLUTION,
    in_this_terms_names,
)

BROKEN = "{ throw new GraderTally.Broken(); }"
ABSENT = "{ throw new GraderTally.Absent(); }"
GIVEN = {
    INTERFACE: in_this_terms_names(
        "interface SolutionQueue { boolean isEmpty(); void enqueue(Solution s); Solution dequeue(); }"
    ),
    BANNER: f"class {BANNER} {{ static void display() {{ }} }}",
}
_CONSTRUCTORS = {
    CONSTRUCTOR: f"public {SOLUTION}(int width, int height)",
    COPY: f"public {SOLUTION}({SOLUTION} other)",
    QUEUE: f"public {QUEUE}()",
}
_HEADER = re.compile(r"(\bnew\s+)?\b(\w+)\s*\(([^(){};]*)\)\s*(?:throws\s[\w\s,.]+)?\{")
_MODIFIERS = re.compile(r"(?:\s|@\w+\b(?:\([^)]*\))?|(?:public|private|protected|static|final)\b)*+")
_NOT_METHODS = {"if", "for", "while", "switch", "catch", "synchronized", "try", "else", "elseif", "elif"}


@dataclass(frozen=True)
class Member:
    """A method or a constructor, found by pattern, since the parser loses its way in broken code."""

    name: str
    parameters: str
    start: int
    brace: int
    end: int

    @property
    def role(self) -> str | None:
        if self.name == SOLUTION:
            return CONSTRUCTOR if "," in self.parameters else COPY
        count = len(self.parameters.split(",")) if self.parameters.strip() else 0
        role = ROLES.get(self.name, "")
        if role in METHODS and len(METHODS[role].takes) == count:
            return role
        return QUEUE if self.name == QUEUE else None


def without_import(text: str, line: int) -> str | None:
    """The text with the import on this line blanked, if there is one."""
    for found in re.finditer(r"\bimport\s+(?!module\b)[\w.*\s]+;", code_only(text, ".java")):
        if line_at(text, found.start()) == line:
            return text[: found.start()] + blanked(found[0]) + text[found.end() :]
    return None


def without_method(text: str, line: int) -> tuple[str, tuple[str, ...]] | None:
    """The text with the faulty method set aside, and the roles that depend on it. None if no method is at fault."""
    code = code_only(text, ".java")
    members = members_of(code)
    if not _unbalanced(code):
        faulty = [each for each in members if line_at(code, each.start) <= line <= line_at(code, each.end - 1)]
    else:
        faulty = [each for each in members if _unbalanced(code[each.brace : each.end])]
    if not faulty:
        return None
    member = faulty[0]
    start, replacement = member.brace, BROKEN
    if text.startswith(BROKEN, member.brace):  # the fault is in its header
        start, replacement = member.start, declaration(member.role) + BROKEN if member.role else ""
    repaired = text[:start] + replacement + blanked(text[start : member.end]) + text[member.end :]
    if repaired.split() == text.split():
        return None
    if member.role:
        return repaired, (member.role,)
    bodies = {each.name: code[each.brace : each.end] for each in members}
    return repaired, users_of(member.name, bodies, {each.name: each.role for each in members if each.role})


def unbalanced_method(text: str) -> int | None:
    """The line of the first whose braces do not pair up. The last one's cannot be told from those of the class."""
    code = code_only(text, ".java")
    for member in members_of(code)[:-1] if _unbalanced(code) else []:
        if _unbalanced(code[member.brace : member.end]):
            return line_at(code, code.index(member.name, member.start))
    return None


def missing_roles(sources: Files, owner: str) -> list[str]:
    """The constructors and methods that a class should have, and neither declares nor inherits from the team."""
    ancestors = lineage(sources, owner)
    if not ancestors or any(read(sources[each.file]).broken for each in ancestors):
        return []
    declared = ancestors[0].declared
    missing = [role for role in API[owner] if not method_for(ancestors, role)]
    if owner == SOLUTION and not sized_constructors(declared, SOLUTION):
        missing.append(CONSTRUCTOR)
    if owner == SOLUTION and not copy_constructor(declared, SOLUTION):
        missing.append(COPY)
    return missing


def with_methods(sources: Files, owner: str, bodies: dict[str, str]) -> Files:
    """Adds a method to the class for each of these roles."""
    members = "".join(declaration(role) + body for role, body in bodies.items())
    return sources | {
        each.file: with_members(sources[each.file], owner, members) for each in lineage(sources, owner)[:1]
    }


def skeleton(owner: str, body: str) -> str:
    """A whole class whose every method has this body."""
    roles = [QUEUE, *API[QUEUE]] if owner == QUEUE else list(API[owner])
    header = f"{QUEUE} implements {INTERFACE}" if owner == QUEUE else owner
    return f"class {header} {{ {''.join(declaration(role) + body for role in roles)} }}"


def declaration(role: str) -> str:
    if role in _CONSTRUCTORS:
        return _CONSTRUCTORS[role]
    method = METHODS[role]
    returns = NAMES.get(method.returns, method.returns)
    if returns == "ArrayList":
        returns = f"java.util.ArrayList<{SOLUTION}>"
    parameters = ", ".join(f"{kind} given{index}" for index, kind in enumerate(types_taken(role)))
    return f"public {'static ' if method.static else ''}{returns} {NAMES[role]}({parameters})"


def _headers(code: str) -> list[tuple[int, re.Match[str]]]:
    """Each header, and where its modifiers begin."""
    headers = []
    for found in _HEADER.finditer(code):
        if not found[1] and found[2] not in _NOT_METHODS:
            headers.append((_start_of_header(code, found.start()), found))
    return headers


def _start_of_header(code: str, name: int) -> int:
    start = max(code.rfind(sign, 0, name) for sign in ";{}") + 1
    line_start = code.rfind("\n", 0, name) + 1
    # A field that lacks its semicolon is no part of the header below it.
    if line_start > start and code[line_start:name].strip() and not _MODIFIERS.fullmatch(code[start:line_start]):
        start = line_start
    return name - len(code[start:name].lstrip())


def members_of(code: str) -> list[Member]:
    return _members_by_headers(code) if _unbalanced(code) else _members_by_braces(code)


def _members_by_braces(code: str) -> list[Member]:
    closing, open_braces = {}, []
    for brace in re.finditer(r"[{}]", code):
        if brace[0] == "{":
            open_braces.append(brace.start())
        elif open_braces:
            closing[open_braces.pop()] = brace.end()
    members = []
    for start, found in _headers(code):
        brace_at = found.end() - 1
        members.append(Member(found[2], found[3], start, brace_at, closing.get(brace_at, len(code))))
    return members


def _members_by_headers(code: str) -> list[Member]:
    """Where the braces cannot be trusted, a member runs up to the next one."""
    headers = _headers(code)
    ends = [start for start, _ in headers[1:]] + [code.rfind("}")]
    pairs = zip(headers, ends, strict=False)
    return [Member(found[2], found[3], start, found.end() - 1, max(end, found.end())) for (start, found), end in pairs]


def _unbalanced(code: str) -> bool:
    return code.count("{") != code.count("}")
