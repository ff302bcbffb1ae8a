"""Grades mechanical mutants of the Java reference, and lists those that lose nothing.

python tests/mutate.py

A line is mutated in the part that first has it. docs/testing.md explains the survivors.
"""

from helpers import ASSIGNMENT, default_sandbox, game_with, load_rubric, reference

from grader.authoring.mutants import mutants_of
from grader.batch.workers import cores, grade_all
from grader.judge.runner import Job
from grader.languages.source_facts import Line
from grader.mark.catalogue import as_submission

THEIR_FILES = ("Solution.java", "LightsOut.java", "ArrayListSolutionQueue.java")


def mutants_in(part):
    """The later parts are left out, so that they can neither stand in nor add time."""
    folder = f"0{part}"
    files = {name: text for name, text in reference("java").items() if name == "README.txt" or name[:2] <= folder}
    new_lines = []
    for name in THEIR_FILES:
        inherited = files.get(f"0{part - 1}/{name}", "").split("\n")
        for number, text in enumerate(files[f"{folder}/{name}"].split("\n"), 1):
            if text not in inherited:
                new_lines.append(Line(f"{folder}/{name}", number))
    return mutants_of(files, new_lines)


def main():
    rubric = load_rubric()
    every = [(part, mutant) for part in ASSIGNMENT.parts for mutant in mutants_in(part)]
    game = game_with(rubric)
    jobs = [Job(as_submission(mutant.files, ASSIGNMENT), game, 0, default_sandbox()) for _, mutant in every]
    caught = survivors = 0
    for index, record in grade_all(jobs, cores()):
        part, mutant = every[index]
        if not record.outcomes[f"compile-{part}"].passed:  # it proves nothing
            continue
        if any(rubric.worth[id] and rubric.part_of[id] <= part for id in record.charges):
            caught += 1
        else:
            survivors += 1
            print(f"{mutant.line.file}:{mutant.line.number}: {mutant.was}  becomes  {mutant.now}", flush=True)
    print(f"{caught} of {caught + survivors} mutants lose marks")


if __name__ == "__main__":
    main()
