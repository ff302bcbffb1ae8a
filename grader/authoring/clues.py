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
_STARTS_FROM_ZERO = r"(?s)\b(\w+) = (?:0|-1)(?:\.0)?\b.*(?:> \1\b|\b\1 < |max\(\1\b).*\b\1 = (?!\1\b)"
# What a comment says of the result says nothing of the input.
_ABOUT_THE_RESULT = re.compile(r"(?i)\breturns?\b[^.,;]*?(?=\b(?:of|in|from|given|for)\b|[.,;]|$)")
_MINDS_LETTERS = r"(?i)lower|upper|ignorecase|isletter|isalpha|isalnum|isdigit|casefold|capitalize|title\("
_ON_CAPITALS = r"(?<!base )(?<!in )(?<!this )\bcase\b|capital"
_SAYS_SORTED = r"\b(?:is|are|be|already|a|two|the) sorted\b|\bsorted (?:list|array|seq|tuple)"
_AN_ITEM = r"(?:\w+\[[^\]]*\]|\w+\.get\(\w+\)|\b(?:e|el|elem\w*|item|val|value|v|num|number|each)\b)"
_ON_TIES = r"\bties?\b|stable|equal|\bsame\b|\bthen\b"
# `key=lambda each: (each[1], each[0])`, or a test for equality.
_BREAKS_TIES = r"lambda \w+: *\(.*,|==|thenComparing"


@dataclass(frozen=True)
class Clues:
    comment: str
    """What the comment says of the inputs, in small letters."""
    numbers: tuple[float, ...]
    """Those that the code compares with, which are where its behaviour may change."""
    divisors: tuple[int, ...]
    words: tuple[str, ...]

    # Each of these widens what is drawn, or what is asked.
    minds_the_sign: bool
    minds_null: bool
    minds_letters: bool
    """It looks at capitals, or at what is no letter."""
    minds_spaces: bool
    minds_tabs: bool
    looks_inside_lists: bool
    reads_records: bool
    """It takes the second of something, or unpacks what it loops over."""
    reads_input: bool
    makes_a_copy: bool

    # Each of these narrows what is legal.
    never_negative: bool
    never_zero: bool
    never_empty: bool
    is_sorted: bool
    has_no_repeats: bool
    has_no_ties: bool
    """It puts records in order, and nothing says which of two equal ones comes first."""
    is_square: bool
    is_ragged: bool
    same_lengths: bool


class _Text(str):
    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self))


def clues_in(source: str, whole_comment: str, method: Method, suffix: str) -> Clues:
    code = _Text(code_only(source, suffix))
    names = _Text(" ".join([method.name, *(parameter.name for parameter in method.parameters)]).lower())
    everything_said = _Text(f"{method.name} {whole_comment}".lower())
    comment = _Text(_ABOUT_THE_RESULT.sub("", whole_comment).lower())

    looks_at_the_sign = code.has(r"(?:<|>=)\s*0(?:\.0)?(?![\w.])|\b(?:abs|floorMod)\s*\(|% *(\w+) *\+ *\1\b")
    pairs_two_lists = code.has(r"\bzip\(") or comment.has(r"(?:same|equal) length")
    is_sorted = _takes_sorted_lists(method, names, comment, code)
    return Clues(
        comment=comment,
        numbers=_numbers_in(code),
        divisors=_divisors_in(code),
        words=_words_in(source, suffix),
        minds_the_sign=looks_at_the_sign or comment.has(r"(?<!non-)(?<!non)negative"),
        minds_null=code.has(r"[=!]= null|\bis (?:not )?None|requireNonNull"),
        minds_letters=code.has(_MINDS_LETTERS) or everything_said.has(_ON_CAPITALS),
        minds_spaces=_Text(source).has(r"\.split\(\)|\\s\+|\.strip\(\)|\.trim\(\)|isBlank"),
        minds_tabs=everything_said.has(r"white ?space|\btabs?\b"),
        looks_inside_lists=code.has(r"isinstance\([^)]*\blist\b|type\(.*\) (?:==|is) list"),
        reads_records=code.has(r"\[1\]|\bfor \(?\w+, \w+[\w, ]*\)? in \w+\s*[:\]\sif]"),
        reads_input=code.has(r"\binput\s*\(|\bstdin\b|\bSystem\s*\.\s*in\b|\.next(?:Int|Line|Double)\("),
        makes_a_copy=everything_said.has(r"(?<!shallow )copy|clone|\bshares? no|independent"),
        never_negative=comment.has(r"non-?negative|not negative|>= ?0") or code.has(_STARTS_FROM_ZERO),
        never_zero=comment.has(r"(?:is a|a) positive (?:int|whole|num)|>= ?1\b|at least 1\b|> ?0\b"),
        never_empty=comment.has(r"non-?empty|not empty|at least one"),
        is_sorted=is_sorted,
        # Which of two equal values a binary search finds is anybody's choice.
        has_no_repeats=is_sorted and code.has(r"/ ?2\b|>> ?1\b|binarySearch"),
        has_no_ties=names.has("sort|rank|order") and not everything_said.has(_ON_TIES) and not code.has(_BREAKS_TIES),
        is_square=names.has("diagonal|trace") or comment.has(r"\bsquare (?:matrix|grid|array)"),
        is_ragged=comment.has(r"ragged|jagged|different lengths"),
        same_lengths=pairs_two_lists and not code.has("raise|throw"),
    )


def _takes_sorted_lists(method: Method, names: _Text, comment: _Text, code: _Text) -> bool:
    if "sort" in method.name.lower():
        return False
    if names.has("binary_?s|sorted") or comment.has(_SAYS_SORTED):
        return True
    if not names.has("search|bisect|insert"):
        return False
    # To look for a value by asking whether an item is larger makes sense only in a sorted list.
    for parameter in method.parameters:
        value = re.escape(parameter.name)
        if code.has(rf"\b{value} *[<>]=? *{_AN_ITEM}|{_AN_ITEM} *[<>]=? *{value}\b(?![.\[])"):
            return True
    return False


def _numbers_in(code: str) -> tuple[float, ...]:
    numbers = {float(constant) for constant in _CONSTANT.findall(code)}
    for on_the_right, on_the_left in _COMPARED.findall(code):
        numbers.add(float(on_the_right or on_the_left))
    return tuple(sorted(number for number in numbers if abs(number) <= _LARGEST_NUMBER))


def _divisors_in(code: str) -> tuple[int, ...]:
    """Small numbers cover the divisors up to 3 by themselves."""
    divisors = {int(number) for number in _DIVISOR.findall(code)}
    return tuple(sorted(divisor for divisor in divisors if 3 < divisor <= _LARGEST_NUMBER))


def _words_in(source: str, suffix: str) -> tuple[str, ...]:
    """Its short strings, other than those that it prints or puts in an exception."""
    words = []
    for line in source.split("\n"):
        if not re.search(r"\b(?:raise|throw|print\w*|input)\b|\bf[\"']|\bformat\(", line):
            words += [text[1:-1] for kind, text, _ in tokens(line, suffix) if kind == "string"]
    usable = [word for word in words if 0 < len(word) <= _LONGEST_WORD and "\\" not in word and word != "__main__"]
    return tuple(dict.fromkeys(usable))
