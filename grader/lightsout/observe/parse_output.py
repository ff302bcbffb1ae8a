"""Reads a program's output for its meaning, whatever the wording, language or layout."""

import re
from collections import Counter
from itertools import permutations

from grader.lightsout.observe.parse_to_string import MEANS_FALSE
from grader.lightsout.size import Size
from grader.text import squeeze

_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_TOKEN = re.compile(r"true|false|vrai|faux|[^\W\d_]+|\d+|\S")
_USUAL_SYMBOLS = [("true", "false"), ("vrai", "faux"), ("1", "0"), ("t", "f"), ("x", "o"), ("#", ".")]
_RARE_SYMBOLS = set("@#$%&x1")
_PUNCTUATION = set("[](){}<>,;:|=+")
_TIME = re.compile(
    r"(?<![\d.,])\d[\d.,]*(?:e-?\d+)? *\(?(?:ms|msecs?|mil+i\w*|nano\w*|micro\w*|ns|s|secs?|second\w*)\b", re.IGNORECASE
)
_TIME_AFTER_UNIT = re.compile(r"\b(?:ms|mil+i\w*|time|temps|elapsed|dur[ée]e)\b[ ):=]*\d[\d.,]*", re.IGNORECASE)
_SIZE = re.compile(r"(?<!\d)(\d+) *(?:x|×|\*|by|par|sur) *(\d+)", re.IGNORECASE)
_DIMENSION = re.compile(
    r"\b(?:width|height|largeur|hauteur|rows|columns|w|h)\b[ :=]*(?:of |de )?\d+"
    r"|(?<!\d)\d+ +(?:wide|high|tall|rows|columns|colonnes|lignes|rangées)",
    re.IGNORECASE,
)
_HASH_CODE = re.compile(r"(?:@|\b0x(?=[0-9a-f]{5}))[0-9a-f]+")
_SEPARATOR = re.compile(r"(?<!\*)\*{4}(?!\*)")


def without_banner(text: str, banner: str) -> str:
    """The StudentInfo box holds stars, digits and free text, any of which could pass for results."""
    text = _COLOUR.sub("", text).replace("\r", "")
    banner = _COLOUR.sub("", banner).replace("\r", "").strip()
    text = text.replace(banner, "", 1) if banner else text
    lines = text.split("\n")
    edges = [index for index, line in enumerate(lines) if re.fullmatch(r"\s*\*{30,}\s*", line)]
    for top, bottom in zip(edges, edges[1:], strict=False):
        if bottom > top + 1 and all(re.fullmatch(r"\s*(\*.*\*)?\s*", line) for line in lines[top:bottom]):
            lines[top : bottom + 1] = [""] * (bottom + 1 - top)
    return "\n".join(lines)


def boards_shown(text: str, size: Size, wanted: list[str]) -> set[str]:
    """Which of the wanted boards appear, under the pair of symbols that shows the most of them."""
    # The digits of a time would pass for cells.
    lowered = _TIME_AFTER_UNIT.sub(" time ", _TIME.sub(" taken ", text)).lower()
    tokens = _TOKEN.findall(lowered)
    common = [token for token, _ in Counter(t for t in tokens if t not in _PUNCTUATION).most_common(5)]
    # A board with a single press has its symbol for true only once.
    common += [token for token in dict.fromkeys(tokens) if token in _RARE_SYMBOLS and token not in common]
    if any("F" in board for board in wanted):
        guessed = list(permutations(common, 2))
    else:  # any repeated word would pass for an all-true board
        guessed = [(token, "") for token in common if token not in "*-_" and not token.isalnum()]
    best: set[str] = set()
    for true, false in (*_USUAL_SYMBOLS, *guessed):
        if true not in MEANS_FALSE and true in lowered:
            best = max(best, set(_boards(tokens, size, true, false)).intersection(wanted), key=len)
        if len(best) == len(wanted) or (best and (true, false) in _USUAL_SYMBOLS[:2]):
            break
    return best


def boards_in_words(text: str, size: Size) -> list[str]:
    return _boards(_TOKEN.findall(text.lower()), size, "true", "false")


def _boards(tokens: list[str], size: Size, true: str, false: str) -> list[str]:
    """Cells come in runs, which a star or any other word ends. A run is whole boards, or one labelled row."""
    runs = [""]
    for token in tokens:
        if token in (true, false):
            runs[-1] += "T" if token == true else "F"
        elif len(true) == 1 and len(false) <= 1 and not token.strip(true + false):  # such as 0110
            runs[-1] += "".join("T" if letter == true else "F" for letter in token)
        elif (token.isalnum() or token == "*") and runs[-1]:
            runs.append("")
    boards, rows = [], ""
    for run in runs:
        if len(run) == size.width and size.height > 1:
            run = rows = rows + run
        if len(run) >= size.cells:
            rows = ""
            # A label's digit or full stop may cling to either end, or to both.
            extra = len(run) % size.cells
            for start in {0, min(extra, 1), extra}:
                boards += [run[at : at + size.cells] for at in range(start, len(run) - size.cells + 1, size.cells)]
    return boards


def shows_texts(text: str, texts: list[str]) -> bool:
    """Does it print each of these toStrings? An object's hash code differs from run to run."""

    def steady(words: str) -> str:
        return squeeze(_HASH_CODE.sub("@", _COLOUR.sub("", words)))

    whole = steady(text)
    return all(whole.count(each) >= times for each, times in Counter(map(steady, texts)).items())


def _shape(line: str) -> str:
    return squeeze(re.sub(r"\d[\d.,]*", "0", line))


def progress_lines(text: str, count: int, printed_by_solve: str) -> bool:
    """One line per solution: it gives a time, or solve itself prints it that many times."""
    lines = text.split("\n")
    timed = Counter(_shape(line) for line in lines for _ in _TIME.findall(line) or _TIME_AFTER_UNIT.findall(line))
    if count in (*timed.values(), timed.total()):
        return True
    shown = Counter(map(_shape, lines))
    from_solve = Counter(_shape(line) for line in printed_by_solve.split("\n") if _has_words(line))
    if any(times == count and shown[shape] >= count for shape, times in from_solve.items()):
        return True
    # Lines that differ, such as "1st" and "2nd", count if they are all that solve prints.
    all_by_solve = [_shape(line) for line in printed_by_solve.split("\n") if line.strip("* \t\r")]
    return len(all_by_solve) == count and all(shown[shape] for shape in all_by_solve)


def _has_words(line: str) -> bool:
    return bool(re.search(r"[^\W\d_]{3}", re.sub(r"(?i)true|false|vrai|faux|null", "", line)))


def _numbers(line: str) -> list[int]:
    for pattern in (_HASH_CODE, _TIME, _TIME_AFTER_UNIT, _SIZE, _DIMENSION):
        line = pattern.sub(" ", line)
    line = re.sub(r"(?i)\b(?:one|a|une?|single|unique)\b(?= +(?:\w+ )?solution)", "1", line)
    return [int(digits) for digits in re.findall(r"(?<![\d_])(?<!\d\.)\d{1,9}(?!\d|\.0*[1-9])", line)]


def count_line(text: str, count: int) -> str | None:
    """The last line that states the count. A label such as "Solution 4" is one of a series, and does not."""
    lines = [line for line in text.split("\n") if _has_words(line) or line.strip().isdecimal()]
    series: dict[str, list[list[int]]] = {}
    for line in lines:
        series.setdefault(_shape(line), []).append(_numbers(line))
    stating = set()
    for shape, rows in series.items():
        if any(set(column) == {count} for column in zip(*rows, strict=False)):
            stating.add(shape)
    return next((line for line in reversed(lines) if _shape(line) in stating), None)


def states_size(text: str, size: Size) -> bool:
    return (str(size.width), str(size.height)) in _SIZE.findall(text)


def ends_with_summary(text: str, size: Size, count: int, boards: list[str]) -> bool:
    """Is there a line with WxH and the count, with no board after it? Parting words may follow."""
    lines = [line for line in text.split("\n") if line.strip()]
    # Where the boards cannot be read, only nearness to the end shows that none follows.
    first = 0 if boards_shown(text, size, boards) else max(0, len(lines) - 4)
    for index in range(len(lines) - 1, first - 1, -1):
        if states_size(lines[index], size) and count in _numbers(lines[index]):
            return not boards_shown("\n".join(lines[index + 1 :]), size, boards)
    return False


def starred_boards(text: str, size: Size) -> int:
    """How many times a **** is followed by a board in true and false."""
    return sum(bool(boards_in_words(piece, size)) for piece in _SEPARATOR.split(text)[1:])


def separated(text: str, size: Size, count: int) -> bool:
    """Is there a **** above each board?"""
    return (starred_boards(text, size) if boards_in_words(text, size) else len(_SEPARATOR.findall(text))) >= count


def unexplained_lines(text: str) -> int:
    """Lines that might be boards in a form that we cannot read."""
    return sum(bool(line.strip("* \t")) and not _TIME.search(line) for line in text.split("\n"))
