"""What a method's source and its comment say about the inputs that it is meant for."""

import re
from dataclasses import dataclass

from grader.lexer import code_only, tokens
from grader.model.assignment import Method

_LARGEST_NUMBER = 10_000
_LONGEST_WORD = 12
# Small numbers cover the divisors below this by themselves.
_SMALLEST_DIVISOR = 4

# What to look for in the code.
# `< 100`, `== -1`, `% 4` or `case 12`.
_COMPARED = re.compile(
    r"(?:[<>]=?|[=!]=|%|\bcase)\s*(-?\d+(?:\.\d+)?)\b|(?<![\w.])(-?\d+(?:\.\d+)?)\s*(?:[<>]=?|[=!]=)"
)
# `% 60` or `/= 10`.
_DIVISOR = re.compile(r"(?:%|/)=?\s*(\d+)\b(?!\.)")
# `MAX_WEIGHT = 30`.
_CONSTANT = re.compile(r"\b[A-Z][A-Z_0-9]+\s*=\s*(-?\d+(?:\.\d+)?)\b")
# `print("Done")`, `raise ValueError("empty")` or `f"{name}"`.
_MAKES_A_MESSAGE = re.compile(r"\b(?:raise|throw|print\w*|input)\b|\bf[\"']|\bformat\(")
# `best = 0`, then `x > best`, then `best = x`.
_STARTS_FROM_ZERO = r"(?s)\b(\w+) = (?:0|-1)(?:\.0)?\b.*(?:> \1\b|\b\1 < |max\(\1\b).*\b\1 = (?!\1\b)"
# `x < 0`, `abs(x)` or `x % n + n`.
_MINDS_THE_SIGN = r"(?:<|>=)\s*0(?:\.0)?(?![\w.])|\b(?:abs|floorMod)\s*\(|% *(\w+) *\+ *\1\b"
# `x == null` or `x is None`.
_MINDS_NULL = r"[=!]= null|\bis (?:not )?None|requireNonNull"
# `text.toLowerCase()` or `c.isalpha()`.
_MINDS_LETTERS = r"(?i)lower|upper|ignorecase|isletter|isalpha|isalnum|isdigit|casefold|capitalize|title\("
# `text.split()` or `text.trim()`.
_MINDS_SPACES = r"\.split\(\)|\\s\+|\.strip\(\)|\.trim\(\)|isBlank"
# `isinstance(item, list)` or `type(item) is list`.
_LOOKS_INSIDE_LISTS = r"isinstance\([^)]*\blist\b|type\(.*\) (?:==|is) list"
# `pair[1]` or `for name, age in people:`.
_READS_RECORDS = r"\[1\]|\bfor \(?\w+, \w+[\w, ]*\)? in \w+\s*[:\]\sif]"
# `input()`, `System.in` or `scanner.nextInt()`.
_READS_INPUT = r"\binput\s*\(|\bstdin\b|\bSystem\s*\.\s*in\b|\.next(?:Int|Line|Double)\("
# `(low + high) / 2` or `size >> 1`.
_HALVES = r"/ ?2\b|>> ?1\b|binarySearch"
# `numbers[i]`, `list.get(i)` or `item`.
_AN_ITEM = r"(?:\w+\[[^\]]*\]|\w+\.get\(\w+\)|\b(?:e|el|elem\w*|item|val|value|v|num|number|each)\b)"
# `key=lambda each: (each[1], each[0])`, or a test for equality.
_BREAKS_TIES = r"lambda \w+: *\(.*,|==|thenComparing"
# `left = list(words)`, `left = words[:]` or `left = words.clone()`. NAME stands for the name of a parameter.
_COPIES = (
    r"= *(?:(?:list|dict|set|[\w.]*(?:copy|copyOf)|new \w+<[^()]*>) *\( *NAME *[,)]"
    r"|NAME(?:\[:\]|\.copy\(|\.clone\())"
)

# What to look for in the comment.
# "Returns a sorted list", in "Returns a sorted list of the names". It says nothing of the input.
_ABOUT_THE_RESULT = re.compile(r"(?i)\breturns?\b[^.,;]*?(?=\b(?:of|in|from|given|for)\b|[.,;]|$)")
# "ignoring case", but not "base case".
_ON_CAPITALS = r"(?<!base )(?<!in )(?<!this )\bcase\b|capital"
# "may be negative", but not "non-negative".
_ON_NEGATIVES = r"(?<!non-)(?<!non)negative"
# "a copy" or "shares no nodes".
_ON_COPIES = r"(?<!shallow )copy|clone|\bshares? no|independent"
# "a new list", "does not change values", "must not be modified" or "leaves it as it was".
_SAYS_LEFT_ALONE = (
    r"\b(?:new|fresh) (?:\w+ )?(?:\w*list|array|dict\w*|\w*map|\w*set|grid|matrix|table|board|sequence|one)s?\b"
    r"|(?:\b(?:not|never|without|no|none|nothing|neither)|n't)\b[^.;,]{0,30}\b(?:chang|modif|mutat|alter|touch|destr)"
    r"|\bun(?:changed|modified|altered|touched)|\b(?:alone|intact|as it was|as they were|not in.place)\b"
    r"|\bno side.effects?"
)
# "ties go to the first" or "by age, then by name".
_ON_TIES = r"\bties?\b|stable|equal|\bsame\b|\bthen\b"
# "is sorted" or "sorted list".
_SAYS_SORTED = r"\b(?:is|are|be|already|a|two|the) sorted\b|\bsorted (?:list|array|seq|tuple)"
# "non-negative" or "n >= 0".
_SAYS_NOT_NEGATIVE = r"non-?negative|not negative|>= ?0"
# "a positive integer" or "n >= 1".
_SAYS_POSITIVE = r"(?:is a|a) positive (?:int|whole|num)|>= ?1\b|at least 1\b|> ?0\b"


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
    spares_its_arguments: bool
    """It leaves them alone on purpose: its comment promises that, or it takes the trouble to copy one."""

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
    parameter_names = [parameter.name for parameter in method.parameters]
    names = _Text(" ".join([method.name, *parameter_names]).lower())
    everything_said = _Text(" ".join([method.name, *whole_comment.split()]).lower())
    comment = _Text(_ABOUT_THE_RESULT.sub("", whole_comment).lower())

    minds_the_sign = code.has(_MINDS_THE_SIGN) or comment.has(_ON_NEGATIVES)
    minds_letters = code.has(_MINDS_LETTERS) or everything_said.has(_ON_CAPITALS)
    never_negative = comment.has(_SAYS_NOT_NEGATIVE) or code.has(_STARTS_FROM_ZERO)
    is_sorted = _takes_sorted_lists(method, names, comment, code)
    # Which of two equal values a binary search finds is anybody's choice.
    has_no_repeats = is_sorted and code.has(_HALVES)
    is_square = names.has("diagonal|trace") or comment.has(r"\bsquare (?:matrix|grid|array)")
    return Clues(
        comment=comment,
        numbers=_numbers_in(code),
        divisors=_divisors_in(code),
        words=_words_in(source, suffix),
        minds_the_sign=minds_the_sign,
        minds_null=code.has(_MINDS_NULL),
        minds_letters=minds_letters,
        minds_spaces=_Text(source).has(_MINDS_SPACES),
        minds_tabs=everything_said.has(r"white ?space|\btabs?\b"),
        looks_inside_lists=code.has(_LOOKS_INSIDE_LISTS),
        reads_records=code.has(_READS_RECORDS),
        reads_input=code.has(_READS_INPUT),
        makes_a_copy=everything_said.has(_ON_COPIES),
        spares_its_arguments=_spares_its_arguments(parameter_names, everything_said, code),
        never_negative=never_negative,
        never_zero=comment.has(_SAYS_POSITIVE),
        never_empty=comment.has(r"non-?empty|not empty|at least one"),
        is_sorted=is_sorted,
        has_no_repeats=has_no_repeats,
        has_no_ties=_leaves_ties_open(names, everything_said, code),
        is_square=is_square,
        is_ragged=comment.has(r"ragged|jagged|different lengths"),
        same_lengths=_needs_same_lengths(comment, code),
    )


def _spares_its_arguments(parameter_names: list[str], everything_said: _Text, code: _Text) -> bool:
    if everything_said.has(_ON_COPIES) or everything_said.has(_SAYS_LEFT_ALONE):
        return True
    return any(code.has(_COPIES.replace("NAME", re.escape(name))) for name in parameter_names)


def _leaves_ties_open(names: _Text, everything_said: _Text, code: _Text) -> bool:
    if everything_said.has(_ON_TIES):
        return False
    if code.has(_BREAKS_TIES):
        return False
    return names.has("sort|rank|order")


def _needs_same_lengths(comment: _Text, code: _Text) -> bool:
    if code.has("raise|throw"):  # it may refuse lists of different lengths, which is worth asking about
        return False
    return code.has(r"\bzip\(") or comment.has(r"(?:same|equal) length")


def _takes_sorted_lists(method: Method, names: _Text, comment: _Text, code: _Text) -> bool:
    if "sort" in method.name.lower():
        return False
    if names.has("binary_?s|sorted"):
        return True
    if comment.has(_SAYS_SORTED):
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
    written = _CONSTANT.findall(code)
    for on_the_right, on_the_left in _COMPARED.findall(code):
        written.append(on_the_right + on_the_left)  # one of the two is empty
    numbers = set()
    for number in map(float, written):
        if abs(number) <= _LARGEST_NUMBER:
            numbers.add(number)
    return tuple(sorted(numbers))


def _divisors_in(code: str) -> tuple[int, ...]:
    divisors = set()
    for divisor in map(int, _DIVISOR.findall(code)):
        if _SMALLEST_DIVISOR <= divisor <= _LARGEST_NUMBER:
            divisors.add(divisor)
    return tuple(sorted(divisors))


def _words_in(source: str, suffix: str) -> tuple[str, ...]:
    """Its short strings, other than those that it prints or puts in an exception."""
    words = []
    for line in source.split("\n"):
        if _MAKES_A_MESSAGE.search(line):
            continue
        for kind, text, _ in tokens(line, suffix):
            if kind == "string":
                words.append(text[1:-1])
    usable = filter(_could_be_an_input, words)
    return tuple(dict.fromkeys(usable))


def _could_be_an_input(word: str) -> bool:
    if word == "__main__":
        return False
    if "\\" in word:  # the source's spelling of an escape is not the character itself
        return False
    return 0 < len(word) <= _LONGEST_WORD
