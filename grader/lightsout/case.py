"""The keys that a case of Lights Out may have beyond the usual ones, and the sizes of board that they come to."""

import random
import re
from typing import Annotated

from pydantic import BeforeValidator, Field, PositiveInt

from grader.lightsout import oracle
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.model.rubric import Case, Rubric
from grader.yaml_file import Strict, Where, YamlFile

_SIZE = re.compile(r"([1-9][0-9]?) *[xX×] *([1-9][0-9]?)")  # "3x2" or "10 X 4"


def _size(text: object) -> Size:
    found = _SIZE.fullmatch(str(text))
    if not found:
        raise ValueError(f"'{text}' is not a size such as 3x2 (width x height, each 1 to 99)")
    return Size(int(found[1]), int(found[2]))


_WrittenSize = Annotated[Size, BeforeValidator(_size)]


class Draw(Strict):
    """Asks for some more sizes, picked at random."""

    count: Annotated[int, Field(ge=1, le=20)]
    most_cells: Annotated[int, Field(ge=6, le=100)]


class GameCase(Case):
    """docs/writing-cases.md explains the keys."""

    runs: list[Annotated[str, Field(pattern=r"^[\w .+-]*$")]] = []
    sizes: list[_WrittenSize] = []
    python_sizes: list[_WrittenSize] = []
    draw: Draw | None = None
    solutions: list[str] = []
    enqueues: PositiveInt | None = None
    real_process: bool = False

    @property
    def boards(self) -> list[str]:
        """The solutions that the case lists, in T and F."""
        return [re.sub(r"\s", "", board).replace("#", "T").replace(".", "F") for board in self.solutions]

    @property
    def is_an_edge_case(self) -> bool:
        return any(min(size) == 1 for size in self.sizes)

    @property
    def is_basic(self) -> bool:
        return self.check == "stores-values"

    @property
    def has_a_budget(self) -> bool:
        return self.enqueues is not None


def as_game_case(case: Case) -> GameCase:
    """The engine hands a case back as it was loaded, but knows it only as a Case."""
    assert isinstance(case, GameCase)
    return case


def game_cases(rubric: Rubric) -> dict[str, GameCase]:
    return {id: as_game_case(case) for id, case in rubric.cases.items()}


def sizes_of(case: GameCase, rule: Rule, language: str, seed: int) -> list[Size]:
    """The listed sizes, and those that the seed draws, smallest first."""
    sizes = list(case.sizes)
    if language == "python" and case.python_sizes:
        sizes = list(case.python_sizes)
    if case.draw:
        pool = _sizes_to_draw_from(case.draw, rule, listed=sizes)
        random.Random(f"{seed} {case.id}").shuffle(pool)
        sizes += _wide_and_tall_in_turn(pool)[: case.draw.count]
    return sorted(sizes, key=lambda size: size.cells)


def _sizes_to_draw_from(draw: Draw, rule: Rule, listed: list[Size]) -> list[Size]:
    pool = []
    for width in range(2, 10):
        for height in range(2, 10):
            size = Size(width, height)
            if size.cells > draw.most_cells or size in listed:
                continue
            if oracle.count(size, rule) <= oracle.FEW_SOLUTIONS:
                pool.append(size)
    return pool


def _wide_and_tall_in_turn(sizes: list[Size]) -> list[Size]:
    """Wide and tall boards find different bugs."""
    wide = [size for size in sizes if size.width > size.height]
    tall = [size for size in sizes if size.width <= size.height]
    in_turn: list[Size] = []
    for pair in zip(wide, tall, strict=False):
        in_turn += pair
    return in_turn


def check_boards(file: YamlFile, where: Where, case: GameCase, rule: Rule) -> None:
    """Compares what a case says of its boards with the oracle."""
    if not rule.is_original:
        for size in (*case.sizes, *case.python_sizes):
            count = oracle.count(size, rule)
            if not 0 < count <= oracle.MOST_SOLUTIONS:
                found = f"{size} has {count:,} solutions"
                file.fail((*where, "sizes"), f"{found}, and a case needs from 1 to {oracle.MOST_SOLUTIONS:,}")
    if case.solutions and not _lists_the_right_solutions(case, rule):
        problem = "these are not exactly the solutions of the first of 'sizes', each in quotes"
        if not rule.is_original:
            problem += ". To change the rule, use `grader variant`"
        file.fail((*where, "solutions"), problem)
    if case.check == "prints-boards":
        one_run_each = [f"{size.width} {size.height}" for size in case.sizes]
        if case.runs != one_run_each:
            file.fail((*where, "runs"), 'give one run for each of the sizes, in quotes, such as "3 2" for 3x2')


def _lists_the_right_solutions(case: GameCase, rule: Rule) -> bool:
    if not case.sizes:
        return False
    return sorted(case.boards) == sorted(oracle.solutions(case.sizes[0], rule))
