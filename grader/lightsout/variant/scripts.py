"""Finds the handout's worked examples in the cases' scripts, and gives them boards that suit another rule."""

import re
from typing import NamedTuple

from grader.lightsout import oracle
from grader.lightsout.calls import moves_played, size_made, variable_of
from grader.lightsout.game import Game
from grader.lightsout.keys import is_added
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.model.calls import MethodCall
from grader.model.script import Trial

# A board's moves as a script has them, such as "TFT FTF".
_MOVES = re.compile(r"\b[TF]+(?: [TF]+)*\b")


class WorkedExample(NamedTuple):
    """A full board, and whether it works."""

    size: Size
    board: str
    works: bool


def _scripts(game: Game) -> dict[str, Trial]:
    """By the id of their case."""
    rubric = game.rubric
    return {id: game.trials_of(case, rubric.part_of[id])[0] for id, case in rubric.cases.items() if case.script}


def examples(game: Game) -> list[WorkedExample]:
    """The full boards that a script asks isSuccessful about, each listed once."""
    found: list[WorkedExample] = []
    for steps in _scripts(game).values():
        found += _examples_in(steps)
    return list(dict.fromkeys(found))


def _examples_in(steps: Trial) -> list[WorkedExample]:
    found = []
    sizes: dict[str | None, Size] = {}
    moves: dict[str | None, str] = {}
    for step in steps:
        variable = variable_of(step.call)
        size = size_made(step.call)
        if size:
            sizes[variable] = size
            moves[variable] = ""
        if variable not in sizes:
            continue
        moves[variable] += moves_played(step.call)
        is_full = len(moves[variable]) == sizes[variable].cells
        if step.call.method == "isSuccessful" and is_full:
            found.append(WorkedExample(sizes[variable], moves[variable], bool(step.expect)))
    return found


def board_under(rule: Rule, example: WorkedExample) -> str:
    """The same board if it still works, or still fails, as it did. Otherwise the nearest one that does."""
    solutions = oracle.solutions(example.size, rule)
    works_under_the_rule = example.board in solutions
    if works_under_the_rule == example.works:
        return example.board
    if example.works:
        return min(solutions, key=lambda solution: _differences(solution, example.board))
    return oracle.flip(example.board, 0)


def _differences(board: str, other: str) -> int:
    return sum(1 for move, other_move in zip(board, other, strict=True) if move != other_move)


def new_boards(game: Game, rule: Rule) -> dict[str, str]:
    """Each example's moves, and what a script is to say in their place."""
    boards = {}
    for example in examples(game):
        board = board_under(rule, example)
        if board != example.board:
            boards[example.board] = " ".join(oracle.rows(example.size, board))
    return boards


def with_boards(script: list[str], boards: dict[str, str]) -> list[str]:
    def replacement(moves: re.Match[str]) -> str:
        return boards.get(moves[0].replace(" ", ""), moves[0])

    return [_MOVES.sub(replacement, line) for line in script]


def to_check_by_hand(game: Game) -> list[str]:
    """The scripts that expect something which may depend on the rule, and which the oracle cannot work out."""
    ids = []
    for id, steps in _scripts(game).items():
        methods = [step.call.method for step in steps if isinstance(step.call, MethodCall)]
        if any(_may_depend_on_the_rule(key) for key in methods):
            ids.append(id)
    return ids


def _may_depend_on_the_rule(key: str) -> bool:
    return is_added(key) or key in ("stillPossible", "finish")
