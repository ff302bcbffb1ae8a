"""Mutates the Java reference mechanically, grades each mutant, and lists those that lose nothing.

python tests/mutate.py

Each comparison, boolean and logical operator is flipped, and each bound and number is shifted by one. A line is
mutated in the part that first has it. docs/testing.md explains the survivors.
"""

import re

from helpers import ASSIGNMENT, default_sandbox, game_with, load_rubric, reference

from grader.batch.workers import cores, grade_all
from grader.judge.runner import Job
from grader.lexer import tokens
from grader.mark.catalogue import as_submission
from grader.mark.marks import mark_cases

SWAPS = {
    "<": ["<=", ">="], "<=": ["<", ">"], ">": [">=", "<="], ">=": [">", "<"], "==": ["!="], "!=": ["=="],
    "true": ["false"], "false": ["true"], "&&": ["||"], "||": ["&&"], "!": [""],
}  # fmt: skip


def mutants():
    files = reference("java")
    for name, text in sorted(files.items()):
        if not re.search("(Solution|LightsOut|ListSolutionQueue).java", name):
            continue
        part, lines = int(name[1]), text.split("\n")
        inherited = files.get(f"0{part - 1}{name[2:]}", "").split("\n")
        for kind, word, start in tokens(text, ".java"):
            number = text.count("\n", 0, start)
            is_generic = word in "<>" and text[start - 1] != " "
            if lines[number] in inherited or is_generic:
                continue
            for new in [f"({word} + 1)", f"({word} - 1)"] if kind == "number" else SWAPS.get(word, []):
                mutated = text[:start] + new + text[start + len(word) :]
                # The later parts are left out, so that they can neither stand in nor add time.
                kept = {other: code for other, code in files.items() if other == "README.txt" or other[:2] <= name[:2]}
                yield f"{name}:{number + 1}: {mutated.splitlines()[number].strip()}", part, kept | {name: mutated}


def main():
    rubric, every = load_rubric(), list(mutants())
    jobs = [Job(as_submission(files, ASSIGNMENT), game_with(rubric), 0, default_sandbox()) for _, _, files in every]
    survivors = 0
    for index, record in grade_all(jobs, cores()):
        label, part, _ = every[index]
        cases = [each for each in mark_cases(record, None, rubric) if each.part <= part]
        assert record.outcomes[f"compile-{part}"].verdict == "passed", label
        if all(each.mark == each.out_of for each in cases):
            survivors += 1
            print(label, flush=True)
    print(f"{len(every)} mutants, {survivors} survivors")


if __name__ == "__main__":
    main()
