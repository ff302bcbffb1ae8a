"""What a method's source and its comment say about the inputs that it is meant for."""

import re
from dataclasses import dataclass

from grader.lexer import code_only, tokens
from grader.model.assignment import Method

_LARGEST_NUMBER = 10_000
_LONGEST_WORD = 12
# `< 100`, `== -1`, `% 4` or `case 12`.
_COMPARED = re.compile(
    r"(?:[<>]=?|[=!]=|%|\bcase)\s*(-?\d+(?:\.\d+)?)\b|(?<![\w.])(-?\d+(?:\.\d+)?)\s*(?:[<>]=?|[=!]=)"
)
_DIVISOR = re.compile(r"(?:%|/)=?\s*(\d+)\b(?!\.)")
# `MAX_WEIGHT = 30`.
_CONSTANT = re.compile(r"\b[A-Z][A-Z_0-9]+\s*=\s*(-?\d+(?:\.\d+)?)\b")
# `best = 0`, then `x > best`, then `best = x`.
_STARTS_FROM_ZERO = re.compile(r"(?s)\b(\w+) = (?:0|-1)(?:\.0)?\b.*(?:> \1\b|\b\1 < |max\(\1\b).*\b\1 = (?!\1\b)")


@dataclass(frozen=True)
class Clues:
    numbers: tuple[float, ...]
    """Those that the code compares with, which are where its behaviour may change."""
    divisors: tuple[int, ...]
    words: tuple[str, ...]
    minds_the_sign: bool
    minds_null: bool
    minds_letters: bool
    """It looks at capitals, or at what is no letter."""
    minds_spaces: bool
    looks_inside_lists: bool
    reads_records: bool
    """It takes the second of something, or unpacks what it loops over."""
    reads_input: bool
    comment: str
    # Each of the rest narrows what is legal.
    never_negative: bool
    never_zero: bool
    never_empty: bool
    is_sorted: bool
    is_square: bool
    is_ragged: bool
    same_lengths: bool


def clues_in(source: str, comment: str, method: Method, suffix: str) -> Clues:
    code = code_only(source, suffix)
    words = " ".join([method.name, *(parameter.name for parameter in method.parameters)]).lower()
    # What a comment says of the result says nothing of the input.
    about_inputs = re.sub(r"(?i)\breturns?\b[^.,;]*?(?=\b(?:of|in|from|given|for)\b|[.,;]|$)", "", comment).lower()

    def code_has(pattern: str) -> bool:
        return bool(re.search(pattern, code))

    def comment_has(pattern: str) -> bool:
        return bool(re.search(pattern, about_inputs))

    numbers = {float(before or after) for before, after in _COMPARED.findall(code)} | set(
        map(float, _CONSTANT.findall(code))
    )
    divisors = {int(number) for number in _DIVISOR.findall(code)}
    sorts = "sort" in method.name.lower()
    is_said_to_be_sorted = comment_has(r"\b(?:is|are|be|already|a|two|the) sorted\b|\bsorted (?:list|array|seq|tuple)")
    return Clues(
        numbers=tuple(sorted(number for number in numbers if abs(number) <= _LARGEST_NUMBER)),
        divisors=tuple(sorted(divisor for divisor in divisors if 3 < divisor <= _LARGEST_NUMBER)),
        words=_words_in(source, suffix),
        minds_the_sign=code_has(r"(?:<|>=)\s*0(?:\.0)?(?![\w.])|\b(?:abs|floorMod)\s*\(|% *(\w+) *\+ *\1\b")
        or comment_has(r"(?<!non-)(?<!non)negative"),
        minds_null=code_has(r"[=!]= null|\bis (?:not )?None|requireNonNull"),
        minds_letters=code_has(
            r"(?i)lower|upper|ignorecase|isletter|isalpha|isalnum|isdigit|casefold|capitalize|title\("
        ),
        minds_spaces=bool(re.search(r"\.split\(\)|\\s\+|\.strip\(\)|\.trim\(\)|isBlank", source)),
        looks_inside_lists=code_has(r"isinstance\([^)]*\blist\b|type\(.*\) (?:==|is) list"),
        reads_records=code_has(r"\[1\]|\bfor \(?\w+, \w+[\w, ]*\)? in \w+\s*[:\]\sif]"),
        comment=about_inputs,
        reads_input=code_has(r"\binput\s*\(|\bstdin\b|\bSystem\s*\.\s*in\b|\.next(?:Int|Line|Double)\("),
        never_negative=comment_has(r"non-?negative|not negative|>= ?0") or bool(_STARTS_FROM_ZERO.search(code)),
        never_zero=comment_has(r"(?:is a|a) positive (?:int|whole|num)|>= ?1\b|at least 1\b|> ?0\b"),
        never_empty=comment_has(r"non-?empty|not empty|at least one"),
        is_sorted=not sorts
        and (is_said_to_be_sorted or "binary_s" in words or "binarys" in words or "sorted" in words),
        is_square=bool(re.search("diagonal|trace", words)) or comment_has(r"\bsquare (?:matrix|grid|array)"),
        is_ragged=comment_has(r"ragged|jagged|different lengths"),
        same_lengths=(code_has(r"\bzip\(") or comment_has(r"(?:same|equal) length")) and not code_has("raise|throw"),
    )


def _words_in(source: str, suffix: str) -> tuple[str, ...]:
    """Its short strings, other than those that it prints or puts in an exception."""
    words = []
    for line in source.split("\n"):
        if not re.search(r"\b(?:raise|throw|print\w*|input)\b|\bf[\"']|\bformat\(", line):
            words += [text[1:-1] for kind, text, _ in tokens(line, suffix) if kind == "string"]
    usable = [word for word in words if 0 < len(word) <= _LONGEST_WORD and "\\" not in word and word != "__main__"]
    return tuple(dict.fromkeys(usable))
