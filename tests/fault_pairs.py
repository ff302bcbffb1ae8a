"""Grades seeded pairs of the catalogue's faults, and lists those that do not give exactly their two findings.

python tests/fault_pairs.py [COUNT] [SEED]
"""

import random
import sys
from itertools import combinations

from helpers import REFERENCE, default_sandbox

from grader.batch.workers import cores, grade_all
from grader.judge.runner import Job
from grader.lightsout.load_cases import load_rubric
from grader.mark.catalogue import as_submission, edited, read_catalogue, read_files
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases
from grader.model.assignment import handout_name


def faulty_method(entry):
    causes = list(entry.findings)
    return handout_name(causes[0]) if len(causes) == 1 else None


def with_both(first, second):
    """None where the edits touch the same text, so that one would undo or change the other."""
    results = []
    for edits in (first.edits + second.edits, second.edits + first.edits):
        files = read_files(REFERENCE / first.base)
        try:
            for edit in edits:
                files = edited(files, edit)
        except ValueError:
            return None
        results.append(files)
    return results[0] if results[0] == results[1] else None


def pairs(count, seed):
    entries = [entry for entry, _ in read_catalogue(REFERENCE) if faulty_method(entry)]
    candidates = [
        (first, second)
        for first, second in combinations(entries, 2)
        if first.base == second.base and faulty_method(first) != faulty_method(second)
    ]
    random.Random(seed).shuffle(candidates)
    chosen = []
    while len(chosen) < count:
        first, second = candidates.pop()
        if files := with_both(first, second):
            chosen.append((first, second, files))
    return chosen


def exceptions(count, seed, workers):
    rubric, chosen = load_rubric(), pairs(count, seed)
    jobs = [Job(as_submission(files), rubric, 0, default_sandbox()) for _, _, files in chosen]
    for index, record in grade_all(jobs, workers):
        first, second, _ = chosen[index]
        found = {finding.cause for finding in findings_in(mark_cases(record, None, rubric), record.places)}
        if found != {*first.findings, *second.findings}:
            yield f"{first.name} + {second.name}: {', '.join(sorted(found))}"


def main(count=120, seed=0):
    wrong = 0
    for line in exceptions(count, seed, cores()):
        wrong += 1
        print(line, flush=True)
    print(f"{count - wrong} of {count} pairs give exactly their two findings")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
