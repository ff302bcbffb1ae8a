"""Finds teams whose code is alike, by winnowing. It is evidence for a person, and never changes a mark."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from grader.intake.layout import Submission
from grader.lexer import tokens

_GRAM = 12
_WINDOW = 4
_LOOK_BACK = 10
# A disguise can add or drop these without changing anything.
_IGNORED = {"{", "}", "this", "self", ".", "final", "public", "private", "protected"}
_FEWEST_PRINTS = 60
_LEAST_SCORE = 0.2
_MOST_PAIRS = 30


@dataclass(frozen=True)
class Work:
    id: str
    submission: Submission
    students: frozenset[str] = frozenset()
    earlier_term: bool = False


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    score: float
    """The share of the smaller team's uncommon fingerprints that the other has too."""
    shared: list[int]


def source_files(submission: Submission) -> Iterator[tuple[str, str]]:
    return ((f"{folder.path}/{name}", text) for folder in submission.folders for name, text in folder.files.items())


@lru_cache(maxsize=64)
def fingerprints(text: str, suffix: str) -> list[tuple[int, int, int]]:
    """Hash, first offset and last offset. A name counts as how long ago it was last used, which renaming keeps."""
    codes: list[int] = []
    offsets = []
    last_use: dict[str, int] = {}
    for kind, word, offset in tokens(text, suffix):
        if kind == "comment" or word in _IGNORED:
            continue
        if kind == "name":
            distance = len(codes) - last_use.get(word, -_LOOK_BACK)
            last_use[word] = len(codes)
            codes.append(min(distance, _LOOK_BACK))
        else:
            codes.append(zlib.crc32((kind if kind == "string" else word).encode(errors="replace")))
        offsets.append(offset)
    grams = []
    for start in range(len(codes) - _GRAM + 1):
        end = start + _GRAM
        grams.append((hash(tuple(codes[start:end])), offsets[start], offsets[end - 1]))
    # Winnowing keeps the smallest of each window, so two copies keep the same ones.
    kept = [min(grams[start : start + _WINDOW]) for start in range(len(grams) - _WINDOW + 1)]
    return list(dict.fromkeys(kept))


def _prints(submission: Submission) -> set[int]:
    return {each[0] for name, text in source_files(submission) for each in fingerprints(text, name[name.rindex(".") :])}


def similar_pairs(works: list[Work], starters: Iterable[Submission]) -> list[Pair]:
    given = set().union(*map(_prints, starters))
    prints = [_prints(work.submission) - given for work in works]
    holders: dict[int, list[int]] = {}
    for index, own in enumerate(prints):
        for each in own:
            holders.setdefault(each, []).append(index)
    # What much of the class shares is the assignment, not a copy. The cap also keeps the work linear.
    crowd = min(25, max(5, len(works) // 4))
    prints = [{each for each in own if len(holders[each]) <= crowd} for own in prints]
    groups = Counter(tuple(teams) for teams in holders.values() if len(teams) <= crowd)
    shared: Counter[tuple[int, int]] = Counter()
    for teams, count in groups.items():
        for pair in combinations(teams, 2):
            shared[pair] += count
    scores = [
        (count / max(_FEWEST_PRINTS, min(len(prints[a]), len(prints[b]))), a, b)
        for (a, b), count in shared.items()
        if not (works[a].earlier_term and works[b].earlier_term) and not works[a].students & works[b].students
    ]
    best = sorted(scores, key=lambda each: -each[0])[:_MOST_PAIRS]
    return [
        Pair(works[a].id, works[b].id, score, sorted(prints[a] & prints[b]))
        for score, a, b in best
        if score >= _LEAST_SCORE
    ]


def matching_lines(name: str, text: str, shared: set[int]) -> set[int]:
    lines: set[int] = set()
    for each, first, last in fingerprints(text, name[name.rindex(".") :]):
        if each in shared:
            start = text.count("\n", 0, first) + 1
            lines.update(range(start, start + text.count("\n", first, last) + 1))
    return lines
