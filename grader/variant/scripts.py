"""The boards in the cases' scripts, which are the handout's worked examples, under another rule."""

import re

from grader.lightsout import oracle
from grader.model.rubric import Rubric
from grader.model.rule import Rule
from grader.model.size import Size
from grader.model.steps import parse_script

Example = tuple[Size, str, bool]
"""A full board, and whether it works."""


def examples(rubric: Rubric) -> list[Example]:
    """Those that a script asks isSuccessful about."""
    found: list[Example] = []
    for case in filter(lambda case: case.script, rubric.cases.values()):
        boards: dict[str, tuple[Size, str]] = {}
        for step in parse_script(case.script, case.topic, rubric.part_of[case.id]):
            word, name, *rest = step.text.split()
            if word == "new":
                boards[name] = Size(int(rest[0]), int(rest[1])), ""
            elif word == "set" and name in boards:
                boards[name] = boards[name][0], boards[name][1] + rest[0].strip("-")
            elif word == "isSuccessful" and name in boards and len(boards[name][1]) == boards[name][0].cells:
                found.append((*boards[name], bool(step.expect)))
    return list(dict.fromkeys(found))


def under(rule: Rule, example: Example) -> str:
    """The same board if it still makes its point, and otherwise the nearest one that does."""
    size, board, works = example
    solutions = oracle.solutions(size, rule)
    if works == (board in solutions):
        return board
    if works:
        return min(solutions, key=lambda solution: sum(a != b for a, b in zip(solution, board, strict=True)))
    return oracle.flip(board, 0)


def new_boards(rubric: Rubric, rule: Rule) -> dict[str, str]:
    """Each example's moves, and what a script is to say in their place."""
    changed = [example for example in examples(rubric) if under(rule, example) != example[1]]
    return {example[1]: " ".join(oracle.rows(example[0], under(rule, example))) for example in changed}


def with_boards(script: list[str], boards: dict[str, str]) -> list[str]:
    def replacement(moves: re.Match[str]) -> str:
        return boards.get(moves[0].replace(" ", ""), moves[0])

    return [re.sub(r"\b[TF]+(?: [TF]+)*\b", replacement, line) for line in script]


def to_check_by_hand(rubric: Rubric) -> list[str]:
    """The scripts that expect something which may depend on the rule, and which the oracle cannot work out."""
    ids = []
    for case in filter(lambda case: case.script, rubric.cases.values()):
        steps = parse_script(case.script, case.topic, rubric.part_of[case.id])
        if any(step.text.startswith(("call", "stillPossible", "finish")) for step in steps):
            ids.append(case.id)
    return ids
