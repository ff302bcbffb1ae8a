"""Finds teams whose code is alike. It is evidence for a person, and never changes a mark.

The method is called winnowing. Every run of 12 tokens in a file is hashed, and a sample of those hashes is kept as
the file's fingerprints. Two teams are alike if they share many fingerprints that few other teams have.
"""

import statistics
import zlib
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader.intake.layout import Folder, Submission
from grader.languages import LANGUAGES
from grader.languages.source_facts import comparable_name
from grader.lexer import tokens
from grader.model.assignment import Assignment

_TOKENS_IN_A_RUN = 12
_WINDOW = 4
"""Of this many runs in a row, at least one is kept."""
_LOOK_BACK = 10
"""A name that was last used more tokens ago than this counts as a new one."""
_IGNORED = {"{", "}", "this", "self", ".", "final", "public", "private", "protected"}
"""A disguise can add or drop these without changing anything."""
_FEWEST_PRINTS = 60
"""Shorter work is scored as if it had this many, so that a few shared lines do not look like a whole copy."""
_LEAST_SCORE = 0.2
_MOST_PAIRS = 30
_known_prints: dict[tuple[str, str], set[int]] = {}
"""A cache, by the digests of the submission and the assignment."""


@dataclass(frozen=True)
class ComparedWork:
    id: str
    submission: Submission
    students: frozenset[str] = frozenset()
    earlier_term: bool = False


@dataclass(frozen=True)
class Pair:
    """Two works that are alike, by their ids."""

    first: str
    second: str
    score: float
    """The share of the smaller team's uncommon fingerprints that the other has too."""
    shared: list[int]
    next_closest: list[float]
    """For each of the two, its score with the work that is closest to it after the other."""
    usual_closest: float
    """The median, over the class, of each team's score with its closest work."""


class Fingerprint(NamedTuple):
    """The hash of a run of tokens, and where in the file its first and last tokens begin."""

    hash: int
    first_offset: int
    last_offset: int


class _ScoredPair(NamedTuple):
    """Two works, by their positions in the list of works."""

    first: int
    second: int
    score: float


def our_own_code(paths: tuple[Path, ...], assignment: Assignment) -> list[ComparedWork]:
    """The grader's own files, as if they were an earlier term's work. Students get them in the wheel, and may copy."""
    works = []
    for name, language in LANGUAGES.items():
        files = {path.name: path.read_text(encoding="utf-8") for path in paths if path.suffix == language.suffix}
        if files:
            code = Submission(assignment, name, [Folder(".", None, files)], (), None, None, "", [], [], [], [])
            works.append(ComparedWork(f"the grader's own {name.title()}", code, earlier_term=True))
    return works


def own_code(submission: Submission) -> dict[str, str]:
    """The files that could be evidence: not those that the course gives, nor a folder where the starter was left."""
    given = [comparable_name(given_class.name) for given_class in submission.assignment.given]
    files = {}
    for folder in submission.folders:
        if _is_only_the_starter(folder, submission):
            continue
        for name, text in folder.files.items():
            if comparable_name(PurePosixPath(name).stem) not in given:
                files[folder.path_of(name)] = text
    return files


def _is_only_the_starter(folder: Folder, submission: Submission) -> bool:
    survey = LANGUAGES[submission.language].survey(folder.files, submission.assignment)
    if submission.assignment.main_class.name not in survey.homes:
        return False
    return not survey.shows_an_attempt(survey.written - survey.idle)


@lru_cache(maxsize=64)
def fingerprints(text: str, suffix: str) -> list[Fingerprint]:
    codes: list[int] = []  # a number for each token
    offsets = []
    last_use: dict[str, int] = {}
    for kind, word, offset in tokens(text, suffix):
        if kind == "comment" or word in _IGNORED:
            continue
        if kind == "name":
            # A name counts as how long ago it was last used, so that renaming a variable changes nothing.
            distance = len(codes) - last_use.get(word, -_LOOK_BACK)
            last_use[word] = len(codes)
            codes.append(min(distance, _LOOK_BACK))
        elif kind == "string":
            codes.append(zlib.crc32(b"string"))  # whatever it says
        else:
            codes.append(zlib.crc32(word.encode(errors="replace")))
        offsets.append(offset)
    runs = []  # plain tuples, for speed: there is one for every token of the class
    for start in range(len(codes) - _TOKENS_IN_A_RUN + 1):
        end = start + _TOKENS_IN_A_RUN
        runs.append((hash(tuple(codes[start:end])), offsets[start], offsets[end - 1]))
    # Winnowing keeps the smallest of each window, so two copies keep the same ones.
    kept = [min(runs[start : start + _WINDOW]) for start in range(len(runs) - _WINDOW + 1)]
    return [Fingerprint(*run) for run in dict.fromkeys(kept)]


def _prints_in(files: dict[str, str]) -> set[int]:
    hashes = set()
    for name, text in files.items():
        for fingerprint in fingerprints(text, PurePosixPath(name).suffix):
            hashes.add(fingerprint.hash)
    return hashes


def prints_of(submission: Submission) -> set[int]:
    """The hashes of all the fingerprints in the team's own code."""
    key = submission.digest, submission.assignment.digest
    if key not in _known_prints:
        _known_prints[key] = _prints_in(own_code(submission))
    return _known_prints[key]


def similar_pairs(works: list[ComparedWork], starters: Iterable[dict[str, str]]) -> list[Pair]:
    """The most alike first. Code that is in one of the `starters` does not count."""
    given = set()
    for files in starters:
        given |= _prints_in(files)
    prints = [prints_of(work.submission) - given for work in works]
    holders = _holders_of_uncommon_prints(prints)
    uncommon = [holders.keys() & hashes for hashes in prints]

    scored = []
    for (first, second), count in _count_shared_prints(holders).items():
        if _could_be_copying(works[first], works[second]):
            smaller = min(len(uncommon[first]), len(uncommon[second]))
            scored.append(_ScoredPair(first, second, count / max(_FEWEST_PRINTS, smaller)))
    if not scored:
        return []
    scored.sort(key=lambda pair: -pair.score)

    closest = _two_closest(scored, len(works))
    in_the_class = [closest[position][0] for position, work in enumerate(works) if not work.earlier_term]
    usual = statistics.median(in_the_class)
    pairs = []
    for first, second, score in scored[:_MOST_PAIRS]:
        if score >= _LEAST_SCORE:
            shared = sorted(uncommon[first] & uncommon[second])
            next_closest = [_closest_besides(score, closest[first]), _closest_besides(score, closest[second])]
            pairs.append(Pair(works[first].id, works[second].id, score, shared, next_closest, usual))
    return pairs


def _two_closest(scored: list[_ScoredPair], count: int) -> list[list[float]]:
    """For each work, its two highest scores. `scored` has the highest first."""
    scores: list[list[float]] = [[] for _ in range(count)]
    for first, second, score in scored:
        scores[first].append(score)
        scores[second].append(score)
    return [[*its_scores, 0, 0][:2] for its_scores in scores]


def _closest_besides(score: float, two_closest: list[float]) -> float:
    highest, second_highest = two_closest
    return second_highest if score == highest else highest


def _holders_of_uncommon_prints(prints: list[set[int]]) -> dict[int, list[int]]:
    """For each hash that only a few works have, the positions of those works."""
    holders: dict[int, list[int]] = {}
    for position, hashes in enumerate(prints):
        for print_hash in hashes:
            holders.setdefault(print_hash, []).append(position)
    # What much of the class shares comes from the assignment, and is not a copy.
    # The cap also keeps the time in proportion to the size of the class.
    most_holders = min(25, max(5, len(prints) // 4))
    return {print_hash: positions for print_hash, positions in holders.items() if len(positions) <= most_holders}


def _count_shared_prints(holders: dict[int, list[int]]) -> Counter[tuple[int, int]]:
    """How many hashes each two works have in common."""
    # Many hashes have the same holders, and each such group is split into pairs only once.
    groups = Counter(tuple(positions) for positions in holders.values())
    shared: Counter[tuple[int, int]] = Counter()
    for positions, count in groups.items():
        for pair in combinations(positions, 2):
            shared[pair] += count
    return shared


def _could_be_copying(first: ComparedWork, second: ComparedWork) -> bool:
    """Not if both are from earlier terms, or if one student had a hand in both."""
    if first.earlier_term and second.earlier_term:
        return False
    return first.students.isdisjoint(second.students)


def matching_lines(name: str, text: str, shared: set[int]) -> dict[int, int]:
    """For each line that a shared fingerprint covers, the hash of one such fingerprint. Comments are no evidence."""
    suffix = PurePosixPath(name).suffix
    token_offsets = []
    for kind, word, offset in tokens(text, suffix):
        if kind != "comment" and word not in _IGNORED:
            token_offsets.append(offset)
    line_ends = [offset for offset, character in enumerate(text) if character == "\n"]
    lines: dict[int, int] = {}
    for fingerprint in fingerprints(text, suffix):
        if fingerprint.hash not in shared:
            continue
        start = bisect_left(token_offsets, fingerprint.first_offset)
        end = bisect_right(token_offsets, fingerprint.last_offset)
        for offset in token_offsets[start:end]:
            line = bisect_left(line_ends, offset) + 1
            lines.setdefault(line, fingerprint.hash)
    return lines


def first_lines(name: str, text: str) -> dict[int, int]:
    """For the hash of each fingerprint, the line where it first begins."""
    last_to_first = reversed(fingerprints(text, PurePosixPath(name).suffix))
    offsets = {fingerprint.hash: fingerprint.first_offset for fingerprint in last_to_first}
    return {print_hash: text.count("\n", 0, offset) + 1 for print_hash, offset in offsets.items()}
