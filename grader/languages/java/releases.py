"""Tells source that is too new for this JDK from source that is wrong."""

import re

from grader.languages.java.source import read

COMPACT_FILES = 25
"""The release that first allowed a main method outside any class."""

# Each is the release that brought it, and a pattern for a line that uses it.
_SYNTAX = [
    (14, r"\b(?:case\b[^:]*|default\s*)->|(?:=|\breturn)\s*switch\b|\byield\s+\w"),  # case 1 -> ...
    (15, r'"""'),  # a text block
    (16, r"\brecord\s+\w+\s*[(<]|\binstanceof\s+(?:final\s+)?[\w.<>?\[\]]+\s+\w"),  # a instanceof Point p
    (17, r"\bsealed\s+(?:class|interface|abstract)\b"),
    (21, r"\bcase\s+(?:null\b|[A-Z][\w.<>?]*\s+\w)|\binstanceof\s+[A-Z]\w*\s*\("),  # case Point p
    (22, r"\b_\s*(?:[:=),]|->)"),  # for (int _ : cells)
    (25, r"\bimport\s+module\b|\bIO\.(?:print|println|readln)\b"),
]
# What the compiler says where a line alone does not show it.
_MESSAGES = [
    (16, r"Illegal static declaration in inner class|enum types must not be local"),
    (25, r"call to (?:this|super) must be first statement|statements before super|flexible constructors"),
    (22, r"unnamed variables"),
    (25, r"unnamed classes|implicitly declared classes|primitive patterns"),
]
# Each is a release, the library's types, and the methods that they gained in it.
_LIBRARY = [
    (12, "String", "indent|transform"),
    (15, "String", "formatted|stripIndent|translateEscapes"),
    (15, "StringBuilder|StringBuffer|CharSequence", "isEmpty"),
    (16, r"Stream", "toList|mapMulti"),
    (17, "Instant|Random", "nextInt|nextLong|nextDouble"),
    (18, "Math", "ceilDiv|ceilMod|divideExact"),
    (21, r"\w*List|LinkedHashSet", "getFirst|getLast|addFirst|addLast|removeFirst|removeLast|reversed"),
    (21, r"\w*Deque", "reversed"),
    (21, "Math", "clamp"),
    (21, "StringBuilder|StringBuffer", "repeat"),
    (21, r"LinkedHashMap", "firstEntry|lastEntry|pollFirstEntry|pollLastEntry|putFirst|putLast|reversed"),
    (24, "Stream", "gather"),
    (25, "Math", "powExact"),
]


def is_compact(text: str) -> bool:
    """Is it a well-formed file with a main outside any class? Java 25 allows that."""
    source = read(text)
    return not source.broken and "main" in source.outside_classes


def release_needed(line: str, message: str) -> int:
    """The oldest Java release that could accept a line that was refused with this message. 0 if none is known."""
    releases = [release for release, pattern in _SYNTAX if re.search(pattern, line)]
    releases += [release for release, pattern in _MESSAGES if re.search(pattern, message)]
    for release, types, methods in _LIBRARY:
        # "symbol: method getFirst() ... location: variable rows of type java.util.ArrayList"
        unknown_method = rf"(?s)symbol: +method (?:{methods})\(.*location:.* java\.[\w.]+\.(?:{types})\b"
        if re.search(unknown_method, message):
            releases.append(release)
    return max(releases, default=0)
