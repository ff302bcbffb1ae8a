"""Reads a program's output for its meaning, whatever the wording, language or layout."""

import re
from collections import Counter
from itertools import pairwise, permutations

from grader.lightsout.observe.parse_to_string import MEANS_FALSE
from grader.lightsout.size import Size
from grader.text import squeeze

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # a terminal's escape code
_BANNER_EDGE = re.compile(r"\s*\*{30,}\s*")  # a long line of stars
_BANNER_LINE = re.compile(r"\s*(\*.*\*)?\s*")  # "* Name: Ada *", or a blank line
# A word, a number, or any other symbol. "truefalse" is two.
_TOKEN = re.compile(r"true|false|vrai|faux|[^\W\d_]+|\d+|\S")
_TRUTH_WORDS = [("true", "false"), ("vrai", "faux")]
_USUAL_SYMBOLS = [*_TRUTH_WORDS, ("1", "0"), ("t", "f"), ("x", "o"), ("#", ".")]
_RARE_SYMBOLS = set("@#$%&x1")
_PUNCTUATION = set("[](){}<>,;:|=+")
# "12 ms" or "0.5 seconds"
_TIME = re.compile(
    r"(?<![\d.,])\d[\d.,]*(?:e-?\d+)? *\(?(?:ms|msecs?|mil+i\w*|nano\w*|micro\w*|ns|s|secs?|second\w*)\b", re.IGNORECASE
)
# "time: 12" or "(ms) = 12"
_TIME_AFTER_UNIT = re.compile(r"\b(?:ms|mil+i\w*|time|temps|elapsed|dur[ée]e)\b[ ):=]*\d[\d.,]*", re.IGNORECASE)
# "3x2" or "3 by 2"
_SIZE = re.compile(r"(?<!\d)(\d+) *(?:x|×|\*|by|par|sur) *(\d+)", re.IGNORECASE)
# "width: 3" or "2 rows"
_DIMENSION = re.compile(
    r"\b(?:width|height|largeur|hauteur|rows|columns|w|h)\b[ :=]*(?:of |de )?\d+"
    r"|(?<!\d)\d+ +(?:wide|high|tall|rows|columns|colonnes|lignes|rangées)",
    re.IGNORECASE,
)
_HASH_CODE = re.compile(r"(?:@|\b0x(?=[0-9a-f]{5}))[0-9a-f]+")  # "@1b6d3586" or "0x7f3a2c"
_SEPARATOR = re.compile(r"(?<!\*)\*{4}(?!\*)")  # exactly four stars
_ANY_NUMBER = re.compile(r"\d[\d.,]*")  # "7" or "1,024.5"
_WHOLE_NUMBER = re.compile(r"(?<![\d_])(?<!\d\.)\d{1,9}(?!\d|\.0*[1-9])")  # the 4 of "4" or "4.0", and none of "4.5"
# The first word of "one solution" or "a possible solution"
_ONE_IN_WORDS = re.compile(r"(?i)\b(?:one|a|une?|single|unique)\b(?= +(?:\w+ )?solution)")
_CELL_WORD = re.compile(r"(?i)true|false|vrai|faux|null")
_THREE_LETTERS = re.compile(r"[^\W\d_]{3}")


def without_banner(text: str, banner: str) -> str:
    """Takes out the StudentInfo box. It holds stars, digits and free text, any of which could pass for results."""
    text = _COLOUR.sub("", text).replace("\r", "")
    banner = _COLOUR.sub("", banner).replace("\r", "").strip()
    if banner:
        text = text.replace(banner, "", 1)
    lines = text.split("\n")
    edges = [index for index, line in enumerate(lines) if _BANNER_EDGE.fullmatch(line)]
    for top, bottom in pairwise(edges):
        if bottom == top + 1:
            continue
        if all(_BANNER_LINE.fullmatch(line) for line in lines[top:bottom]):
            lines[top : bottom + 1] = [""] * (bottom + 1 - top)
    return "\n".join(lines)


def boards_shown(text: str, size: Size, wanted: list[str]) -> set[str]:
    """Which of the wanted boards appear, under the pair of symbols that shows the most of them."""
    # The digits of a time would pass for cells.
    lowered = _TIME_AFTER_UNIT.sub(" time ", _TIME.sub(" taken ", text)).lower()
    tokens = _TOKEN.findall(lowered)
    best: set[str] = set()
    for true, false in (*_USUAL_SYMBOLS, *_guessed_symbols(tokens, wanted)):
        if true not in MEANS_FALSE and true in lowered:
            shown = set(_boards(tokens, size, true, false)).intersection(wanted)
            if len(shown) > len(best):
                best = shown
        if len(best) == len(wanted):
            break
        if best and (true, false) in _TRUTH_WORDS:
            break
    return best


def _guessed_symbols(tokens: list[str], wanted: list[str]) -> list[tuple[str, str]]:
    """Pairs of tokens that might stand for true and false."""
    counts = Counter(token for token in tokens if token not in _PUNCTUATION)
    candidates = [token for token, _ in counts.most_common(5)]
    # A board with a single press has its symbol for true only once.
    for token in dict.fromkeys(tokens):
        if token in _RARE_SYMBOLS and token not in candidates:
            candidates.append(token)
    if "F" in "".join(wanted):
        return list(permutations(candidates, 2))
    # Any repeated word would pass for an all-true board, and so would a ruled line.
    pairs = []
    for token in candidates:
        if token not in "*-_" and not token.isalnum():
            pairs.append((token, ""))
    return pairs


def boards_in_words(text: str, size: Size) -> list[str]:
    """The boards that are written with the words true and false."""
    return _boards(_TOKEN.findall(text.lower()), size, "true", "false")


def _boards(tokens: list[str], size: Size, true: str, false: str) -> list[str]:
    """Every board that can be read with these two symbols. A run of cells is whole boards, or one labelled row."""
    boards = []
    rows_so_far = ""
    for run in _runs_of_cells(tokens, true, false):
        cells = run
        if len(run) == size.width and size.height > 1:
            rows_so_far += run
            cells = rows_so_far
        if len(cells) >= size.cells:
            rows_so_far = ""
            boards += _cut_into_boards(cells, size)
    return boards


def _runs_of_cells(tokens: list[str], true: str, false: str) -> list[str]:
    """A star or any other word ends a run, so "[true, false] and [true]" gives TF and T."""
    symbols_are_characters = len(true) == 1 and len(false) <= 1
    runs = [""]
    for token in tokens:
        if token == true:
            runs[-1] += "T"
        elif token == false:
            runs[-1] += "F"
        elif symbols_are_characters and not token.strip(true + false):  # several cells in one token, such as 0110
            for character in token:
                runs[-1] += "T" if character == true else "F"
        elif token.isalnum() or token == "*":
            if runs[-1]:
                runs.append("")
    return runs


def _cut_into_boards(cells: str, size: Size) -> list[str]:
    """A label's digit or full stop may have been read as a cell, at either end or at both. So this tries each start."""
    extra = len(cells) % size.cells
    boards = []
    for first in {0, min(extra, 1), extra}:
        for start in range(first, len(cells) - size.cells + 1, size.cells):
            boards.append(cells[start : start + size.cells])
    return boards


def shows_texts(text: str, texts: list[str]) -> bool:
    """Does it print each of these toStrings, as often as it is listed?"""
    printed = _comparable(text)
    wanted = Counter(map(_comparable, texts))
    return all(printed.count(piece) >= times for piece, times in wanted.items())


def _comparable(text: str) -> str:
    """Without colours, and without hash codes, which differ from run to run."""
    return squeeze(_HASH_CODE.sub("@", _COLOUR.sub("", text)))


def _form(line: str) -> str:
    """The line with every number made 0, so that "Found in 3 ms" and "Found in 12 ms" have the same form."""
    return squeeze(_ANY_NUMBER.sub("0", line))


def progress_lines(text: str, count: int, printed_by_solve: str) -> bool:
    """Is there one line for each of `count` solutions? Such a line gives a time, or else solve itself prints it."""
    lines = text.split("\n")
    if _gives_that_many_times(lines, count):
        return True
    shown = Counter(map(_form, lines))
    lines_of_solve = printed_by_solve.split("\n")
    forms_with_words = Counter(_form(line) for line in lines_of_solve if _has_words(line))
    for form, repeats in forms_with_words.items():
        if repeats == count and shown[form] >= count:
            return True
    # Lines that differ, such as "1st" and "2nd", count if they are all that solve prints.
    all_forms = [_form(line) for line in lines_of_solve if line.strip("* \t\r")]
    if len(all_forms) != count:
        return False
    return all(form in shown for form in all_forms)


def _gives_that_many_times(lines: list[str], count: int) -> bool:
    """Are there `count` times such as "3 ms", either in all or in the lines of one form?"""
    times_by_form: Counter[str] = Counter()
    for line in lines:
        times = _TIME.findall(line) or _TIME_AFTER_UNIT.findall(line)
        if times:
            times_by_form[_form(line)] += len(times)
    return count in times_by_form.values() or count == times_by_form.total()


def _has_words(line: str) -> bool:
    """The cells of a board do not count as words."""
    return bool(_THREE_LETTERS.search(_CELL_WORD.sub("", line)))


def _numbers(line: str) -> list[int]:
    """Those that could be a count of solutions, and so not times or sizes."""
    for pattern in (_HASH_CODE, _TIME, _TIME_AFTER_UNIT, _SIZE, _DIMENSION):
        line = pattern.sub(" ", line)
    line = _ONE_IN_WORDS.sub("1", line)
    return [int(digits) for digits in _WHOLE_NUMBER.findall(line)]


def count_line(text: str, count: int) -> str | None:
    """The last line that states the count. A label such as "Solution 4" is one of a series, and does not."""
    lines = []
    lines_by_form: dict[str, list[str]] = {}
    for line in text.split("\n"):
        if _has_words(line) or line.strip().isdecimal():
            lines.append(line)
            lines_by_form.setdefault(_form(line), []).append(line)
    forms_that_state_it = {form for form, alike in lines_by_form.items() if _all_state(alike, count)}
    for line in reversed(lines):
        if _form(line) in forms_that_state_it:
            return line
    return None


def _all_state(lines: list[str], count: int) -> bool:
    """Does each of these lines have the count, in the same place among its numbers?"""
    for numbers_in_one_place in zip(*map(_numbers, lines), strict=False):
        if set(numbers_in_one_place) == {count}:
            return True
    return False


def states_size(text: str, size: Size) -> bool:
    return (str(size.width), str(size.height)) in _SIZE.findall(text)


def ends_with_summary(text: str, size: Size, count: int, boards: list[str]) -> bool:
    """Is there a line with WxH and the count, with no board after it? Parting words may follow."""
    lines = [line for line in text.split("\n") if line.strip()]
    if not boards_shown(text, size, boards):
        lines = lines[-4:]  # where the boards cannot be read, only nearness to the end shows that none follows
    for index in reversed(range(len(lines))):
        if states_size(lines[index], size) and count in _numbers(lines[index]):
            return not boards_shown("\n".join(lines[index + 1 :]), size, boards)
    return False


def starred_boards(text: str, size: Size) -> int:
    """How many times a **** is followed by a board in true and false."""
    after_stars = _SEPARATOR.split(text)[1:]
    return len([piece for piece in after_stars if boards_in_words(piece, size)])


def separated(text: str, size: Size, count: int) -> bool:
    """Is there a **** above each board?"""
    if boards_in_words(text, size):
        return starred_boards(text, size) >= count
    return len(_SEPARATOR.findall(text)) >= count


def unexplained_lines(text: str) -> int:
    """How many lines might be boards in a form that we cannot read."""
    count = 0
    for line in text.split("\n"):
        if line.strip("* \t") and not _TIME.search(line):
            count += 1
    return count
