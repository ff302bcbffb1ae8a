"""Tests the laws of marking on generated work, and lists what breaks them. CI runs a few of each.

python tests/laws.py typos|typos-in-faults|rewrites|pairs [COUNT] [SEED]
"""

import random
import sys
from functools import cache
from itertools import combinations, cycle, islice
from typing import NamedTuple

from card_claims import false_claims
from helpers import ASSIGNMENT, REFERENCE, default_sandbox, game_with, marked_work, reference, with_cheaper_boards
from rewrites import REWRITES, rewritten
from typos import slips_in

from grader.batch.workers import cores, grade_all, grade_safely
from grader.judge.runner import Job
from grader.languages.java.compiler import compiler_in
from grader.languages.python.repair import first_error
from grader.mark.catalogue import as_submission, read_catalogue
from grader.mark.catalogue_edits import edited
from grader.mark.findings import findings_in
from grader.mark.marks import mark_cases
from grader.model.record import Flag

CANCELLING = [{"the queue is a stack", "enqueue adds at the front"}]
"""Pairs of faults that together are right."""
RIGHT_WORK = ["java", "python", *(f"variants/{path.name}" for path in sorted((REFERENCE / "variants").iterdir()))]


class Graded(NamedTuple):
    mark: float
    findings: dict
    compile_costs: float
    false_claims: tuple = ()

    @property
    def costs(self):
        return {cause: round(finding.marks, 2) for cause, finding in self.findings.items()}


def graded(submissions, workers):
    """In the order given. Work that gets no mark counts as 0."""
    rubric, results = with_cheaper_boards(), {}
    jobs = [Job(as_submission(files, ASSIGNMENT), game_with(rubric), 0, default_sandbox()) for files in submissions]
    # In this process, the compiler stays warm from one test to the next.
    records = grade_all(jobs, workers) if workers > 1 else enumerate(map(grade_safely, jobs))
    for index, record in records:
        if isinstance(record, Flag):
            results[index] = Graded(0, {}, 0)
            continue
        cases = mark_cases(record, None, rubric)
        findings = {finding.cause: finding for finding in findings_in(cases, record.places, ASSIGNMENT)}
        for_compiling = sum(each.lost for each in cases if each.case.topic == "compile")
        claims = false_claims(marked_work(jobs[index].submission, record, rubric))
        results[index] = Graded(round(sum(each.mark for each in cases), 2), findings, for_compiling, tuple(claims))
    return [results[index] for index in range(len(jobs))]


@cache
def faults():
    """The catalogue's entries that have one bug in the behaviour of one method."""
    chosen = []
    for path in ("solution", "search", "causes"):
        text = (REFERENCE / f"catalogue/faults-{path}.yaml").read_text()
        for entry, _ in read_catalogue(REFERENCE, ASSIGNMENT):
            is_one_bug = len(entry.findings) == 1 and ASSIGNMENT.name_of(*entry.findings) and not entry.faked
            keeps_its_files = not any(edit.remove or edit.copy_to for edit in entry.edits)
            if is_one_bug and keeps_its_files and entry.base in REWRITES and f"name: {entry.name}\n" in text:
                chosen.append(entry)
    return chosen


def files_of(*entries):
    files = reference(entries[0].base)
    for edit in (edit for entry in entries for edit in entry.edits):
        files = edited(files, edit, ASSIGNMENT)
    return files


def compiles(files, file):
    if file.endswith(".py"):
        return first_error(files[file]) is None
    folder = {name[3:]: text for name, text in files.items() if name[:3] == file[:3]}
    return not compiler_in(default_sandbox(), None).compile(folder, None).errors


def in_every_part(base):
    """A variant is written once, as part 3."""
    files = reference(base)
    return {name.replace("03/", folder): text for folder in ("01/", "02/") for name, text in files.items()} | files


def a_slip_in(files, seed):
    """One that keeps its file from compiling."""
    return next(slip for slip in slips_in(files, seed) if not compiles(files | {slip.file: slip.text}, slip.file))


# Each law returns a line for each piece of work that breaks it.


def typos(count, seed, workers):
    """A slip in right work costs `compile` alone."""
    works = {base: in_every_part(base) for base in RIGHT_WORK}
    bases = islice(cycle(["java", "python", *RIGHT_WORK]), count)
    return _slips_that_cost_more([(base, works[base]) for base in bases], seed, workers)


def typos_in_faults(count, seed, workers):
    """A slip in faulty work adds only the cost of `compile`."""
    entries = [entry for entry in faults() if all(compiles(files_of(entry), file) for file in _solutions(entry))]
    chosen = random.Random(seed).choices(entries, k=count)
    return _slips_that_cost_more([(entry.name, files_of(entry)) for entry in chosen], seed, workers)


def _solutions(entry):
    return [name for name in files_of(entry) if name.lower().endswith(("/solution.java", "/solution.py"))]


def _slips_that_cost_more(works, seed, workers):
    slips = [a_slip_in(files, f"{seed} {index}") for index, (_, files) in enumerate(works)]
    clean = dict(zip(dict(works), graded(dict(works).values(), workers), strict=True))
    typed = graded([files | {slip.file: slip.text} for (_, files), slip in zip(works, slips, strict=True)], workers)
    broken = []
    for (name, _), slip, result in zip(works, slips, typed, strict=True):
        expected = round(clean[name].mark - result.compile_costs, 2)
        if result.mark != expected or not result.compile_costs:
            gains = "GAINS " if result.mark > expected else ""
            broken.append(f"{gains}{name}: {slip}: {result.mark}, and {clean[name].mark} without it")
    return broken


def rewrites(count, seed, workers):
    """No rewrite changes a cost, in right work or in `count` pieces of faulty work."""
    draw, works = random.Random(seed), []
    for language, kinds in REWRITES.items():
        entries = [entry for entry in faults() if entry.base == language]
        for rewrite in kinds:
            works.append((rewrite, language, reference(language)))
            usable = (each for each in draw.sample(entries, len(entries)) if _can_be_rewritten(each, rewrite))
            works += [(rewrite, entry.name, files_of(entry)) for entry in islice(usable, count)]
    originals = {name: files for _, name, files in works}
    before = dict(zip(originals, graded(originals.values(), workers), strict=True))
    after = graded([rewritten(files, rewrite) for rewrite, _, files in works], workers)
    broken = []
    for (rewrite, name, _), result in zip(works, after, strict=True):
        if (result.mark, result.costs) != (before[name].mark, before[name].costs):
            broken.append(f"{rewrite.__name__}, {name}: {result.costs}, and {before[name].costs} before")
    return broken


def _can_be_rewritten(entry, rewrite):
    """The rewrites are simple, and some faults defeat them."""
    files = files_of(entry)
    if not all(compiles(files, file) for file in _solutions(entry)):
        return False
    files = rewritten(files, rewrite)
    programs = [name for name in files if name.endswith("/lights_out.py")]
    return all(compiles(files, file) for file in _solutions(entry) + programs)


def pairs(count, seed, workers):
    """No pair of faults scores above either alone or blames a third method, and each figure for mending is right."""
    return these_pairs(list(islice(_pairs_of_faults(seed), count)), workers)


def these_pairs(chosen, workers):
    singles = {entry.name: files_of(entry) for pair in chosen for entry in pair}
    alone = dict(zip(singles, graded(singles.values(), workers), strict=True))
    broken, promises = [], 0
    for pair, both in zip(chosen, graded([files_of(*pair) for pair in chosen], workers), strict=True):
        name = " + ".join(entry.name for entry in pair)
        if both.mark > min(alone[entry.name].mark for entry in pair):
            broken.append(f"HELPS {name}: {both.mark}, and {[alone[each.name].mark for each in pair]} alone")
        broken += [f"CLAIMS {name}: {claim}" for claim in both.false_claims]
        if extra := both.findings.keys() - {cause for entry in pair for cause in entry.findings}:
            broken.append(f"BLAMES {name}: {', '.join(sorted(extra))}")
        for mended, left in (pair, reversed(pair)):
            finding = both.findings.get(*mended.findings)
            if finding and finding.returns is not None:
                promises += 1
                returned = alone[left.name].mark - both.mark
                if abs(finding.returns - returned) > 0.011:
                    broken.append(f"PROMISES {name}: {finding.returns:g} for {finding.cause}, and {returned:g} returns")
    assert promises, "No card gave a figure, so none was tested."
    print(f"{promises} figures were given for mending.")
    return broken


def _pairs_of_faults(seed):
    """In two methods, and not where the edits touch the same text, so that one would undo or change the other."""
    candidates = list(combinations(faults(), 2))
    random.Random(seed).shuffle(candidates)
    for first, second in candidates:
        if {first.name, second.name} in CANCELLING:
            continue
        if first.base == second.base and first.findings.keys() != second.findings.keys():
            try:
                if files_of(first, second) == files_of(second, first):
                    yield first, second
            except ValueError:
                continue


def main(law, count=None, seed=0):
    function, usual = {
        "typos": (typos, 300),
        "typos-in-faults": (typos_in_faults, 60),
        "rewrites": (rewrites, 5),
        "pairs": (pairs, 150),
    }[law]
    broken = function(int(count or usual), int(seed), cores())
    print(*broken, f"{len(broken)} break the law.", sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
