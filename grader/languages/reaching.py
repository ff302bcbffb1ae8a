"""Notices code that reaches for the grader. It shares the probe's process, so its mark cannot be taken on trust."""

import re

from grader.languages.source_facts import Files, Line
from grader.lexer import blanked, tokens

# Our own names, and the few ways into a class, a frame or a module that a program was not given.
_REACHES = {
    ".java": re.compile(
        r"""\bGrader(?:Hooks|Tally|StandIn|Probe|QuickList)|grader\$|\\u+[0-9a-fA-F]{4}
        |ClassLoader|StackWalker|MethodHandle|\bUnsafe\b|\bjava\.beans\b
        |\b(?:forName(?<!Charset\.forName)|(?:s|tryS)etAccessible|getEnclosingClass|getNestHost)\b""",
        re.VERBOSE,
    ),
    ".py": re.compile(
        r"""\b_grader\b|\bgrader_(?:main|probe|importer|extra|declarations|names|stand_ins)\b
        |\b(?:_getframe|_current_frames|currentframe|f_back|f_globals|f_builtins|tb_frame|gi_frame|cr_frame)\b
        |\b__(?:globals|closure|subclasses|builtins|wrapped|loader|import)__\b
        |\bsys\s*\.\s*(?:modules|meta_path|settrace|setprofile|__dict__)\b|\b(?:getattr|vars)\s*\(\s*sys\b
        |\bget_(?:objects|referrers|referents)\b|\b(?:import|from)\s+(?:__main__|builtins|ctypes|inspect)\b
        |(?<![.\w])exec\s*\(""",
        re.VERBOSE,
    ),
}


def lines_that_reach(files: Files, suffix: str) -> list[Line]:
    """The first in each file."""
    lines = []
    for file, text in files.items():
        if _REACHES[suffix].search(text) and (found := _REACHES[suffix].search(_what_runs(text, suffix))):
            lines.append(Line(file, text.count("\n", 0, found.start()) + 1))
    return lines


def _what_runs(text: str, suffix: str) -> str:
    """Without comments. Python can look a name up from a string, so its strings stay."""
    quiet = ("comment",) if suffix == ".py" else ("comment", "string")
    pieces, done = [], 0
    for kind, word, start in tokens(text, suffix):
        if kind in quiet:
            pieces += [text[done:start], blanked(word)]
            done = start + len(word)
    return "".join([*pieces, text[done:]])
