"""Finds teams whose code is alike, by winnowing. It is evidence for a person, and never changes a mark."""

import zlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from pathlib import Path, PurePosixPath

from grader.intake.layout import Folder, Submission
from grader.languages import LANGUAGES
from grader.languages.source_facts import plain
from grader.lexer import tokens
from grader.model.assignment import Assignment

_GRAM = 12
_WINDOW = 4
_LOOK_BACK = 10
# A disguise can add or drop these without changing anything.
_IGNORED = {"{", "}", "this", "self", ".", "final", "public", "private", "protected"}
_FEWEST_PRINTS = 60
_LEAST_SCORE = 0.2
_MOST_PAIRS = 30
_known_prints: dict[tuple[str, str], set[int]] = {}


@dataclass(frozen=True)
class ComparedWork:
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


def our_own_code(paths: tuple[Path, ...], assignment: Assignment) -> list[ComparedWork]:
    """These files are in the students' wheel, so a copy of them shows as a copy of old work does."""
    works = []
    for name, language in LANGUAGES.items():
        files = {path.name: path.read_text(encoding="utf-8") for path in paths if path.suffix == language.suffix}
        if files:
            code = Submission(assignment, name, [Folder(".", None, files)], (), None, None, "", [], [], [], [])
            works.append(ComparedWork(f"the grader's own {name.title()}", code, earlier_term=True))
    return works


def own_code(submission: Submission) -> dict[str, str]:
    """The files that could be evidence: not those that the course gives, nor a folder where the starter was left."""
    language, files = LANGUAGES[submission.language], {}
    given = [plain(owner.name) for owner in submission.assignment.given]
    for folder in submission.folders:
        survey = language.survey(folder.files, submission.assignment)
        if submission.assignment.main_class.name in survey.homes and not survey.shows_an_attempt(
            survey.written - survey.idle
        ):
            continue
        for name, text in folder.files.items():
            if plain(PurePosixPath(name).stem) not in given:
                files[folder.path_of(name)] = text
    return files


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


def _prints(files: dict[str, str]) -> set[int]:
    return {each[0] for name, text in files.items() for each in fingerprints(text, name[name.rindex(".") :])}


def prints_of(submission: Submission) -> set[int]:
    key = submission.digest, submission.assignment.digest
    if key not in _known_prints:
        _known_prints[key] = _prints(own_code(submission))
    return _known_prints[key]


def similar_pairs(works: list[ComparedWork], starters: Iterable[dict[str, str]]) -> list[Pair]:
    given = set().union(*map(_prints, starters))
    prints = [prints_of(work.submission) - given for work in works]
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


def matching_lines(name: str, text: str, shared: set[int]) -> dict[int, int]:
    """Each line of code that a shared fingerprint covers, and one such fingerprint. Comments are no evidence."""
    suffix = name[name.rindex(".") :]
    code = [offset for kind, word, offset in tokens(text, suffix) if kind != "comment" and word not in _IGNORED]
    line_ends = [offset for offset, character in enumerate(text) if character == "\n"]
    lines: dict[int, int] = {}
    for each, first, last in fingerprints(text, suffix):
        if each in shared:
            for offset in code[bisect_left(code, first) : bisect_right(code, last)]:
                lines.setdefault(bisect_left(line_ends, offset) + 1, each)
    return lines


def first_lines(name: str, text: str) -> dict[int, int]:
    """Where each fingerprint first begins."""
    starts = {each: first for each, first, _ in reversed(fingerprints(text, name[name.rindex(".") :]))}
    return {each: text.count("\n", 0, first) + 1 for each, first in starts.items()}
