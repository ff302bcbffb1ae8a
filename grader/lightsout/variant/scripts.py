"""The boards in the cases' scripts, which are the handout's worked examples, under another rule."""

import re

from grader.lightsout import oracle
from grader.lightsout.calls import moves_played, size_made, variable_of
from grader.lightsout.game import Game
from grader.lightsout.keys import is_added
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.model.calls import MethodCall
from grader.model.script import Trial

WorkedExample = tuple[Size, str, bool]
"""A full board, and whether it works."""


def _scripts(game: Game) -> dict[str, Trial]:
    """By the id of their case."""
    rubric = game.rubric
    return {id: game.steps_of(case, rubric.part_of[id]) for id, case in rubric.cases.items() if case.script}


def examples(game: Game) -> list[WorkedExample]:
    """Those that a script asks isSuccessful about."""
    found: list[WorkedExample] = []
    for steps in _scripts(game).values():
        sizes: dict[str | None, Size] = {}
        moves: dict[str | None, str] = {}
        for call, expect, *_ in steps:
            name = variable_of(call)
            if size := size_made(call):
                sizes[name], moves[name] = size, ""
            if name not in sizes:
                continue
            moves[name] += moves_played(call)
            if call.method == "isSuccessful" and len(moves[name]) == sizes[name].cells:
                found.append((sizes[name], moves[name], bool(expect)))
    return list(dict.fromkeys(found))


def under(rule: Rule, example: WorkedExample) -> str:
    """The same board if it still makes its point, and otherwise the nearest one that does."""
    size, board, works = example
    solutions = oracle.solutions(size, rule)
    if works == (board in solutions):
        return board
    if works:
        return min(solutions, key=lambda solution: sum(a != b for a, b in zip(solution, board, strict=True)))
    return oracle.flip(board, 0)


def new_boards(game: Game, rule: Rule) -> dict[str, str]:
    """Each example's moves, and what a script is to say in their place."""
    changed = [example for example in examples(game) if under(rule, example) != example[1]]
    return {example[1]: " ".join(oracle.rows(example[0], under(rule, example))) for example in changed}


def with_boards(script: list[str], boards: dict[str, str]) -> list[str]:
    def replacement(moves: re.Match[str]) -> str:
        return boards.get(moves[0].replace(" ", ""), moves[0])

    return [re.sub(r"\b[TF]+(?: [TF]+)*\b", replacement, line) for line in script]


def to_check_by_hand(game: Game) -> list[str]:
    """The scripts that expect something which may depend on the rule, and which the oracle cannot work out."""
    ids = []
    for id, steps in _scripts(game).items():
        methods = [step.call.method for step in steps if isinstance(step.call, MethodCall)]
        if any(is_added(key) or key in ("stillPossible", "finish") for key in methods):
            ids.append(id)
    return ids
