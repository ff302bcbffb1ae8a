"""Notices code that tries to get at the grader itself, such as by reflection.

A team's code runs in the same process as the probe, so the mark of such code cannot be taken on trust.
"""

import re

from grader.languages.source_facts import Files, Line, line_at
from grader.lexer import blanked, tokens

# Our own names, and the few ways into a class, a frame or a module that a program was not given.
# For example GraderHooks or setAccessible in Java, and sys.modules or f_back in Python.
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
    """The first such line in each file."""
    lines = []
    for file, text in files.items():
        if not _REACHES[suffix].search(text):  # this spares most files the slower search below
            continue
        if found := _REACHES[suffix].search(_what_runs(text, suffix)):
            lines.append(Line(file, line_at(text, found.start())))
    return lines


def _what_runs(text: str, suffix: str) -> str:
    """The text with comments and strings blanked. Python can look a name up from a string, so its strings stay."""
    kinds_to_blank = ("comment",) if suffix == ".py" else ("comment", "string")
    pieces = []
    copied_up_to = 0
    for kind, word, start in tokens(text, suffix):
        if kind in kinds_to_blank:
            pieces += [text[copied_up_to:start], blanked(word)]
            copied_up_to = start + len(word)
    pieces.append(text[copied_up_to:])
    return "".join(pieces)
