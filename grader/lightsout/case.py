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


def _size(text: object) -> Size:
    found = re.fullmatch(r"([1-9][0-9]?) *[xX×] *([1-9][0-9]?)", str(text))
    if not found:
        raise ValueError(f"'{text}' is not a size such as 3x2 (width x height, each 1 to 99)")
    return Size(int(found[1]), int(found[2]))


_WrittenSize = Annotated[Size, BeforeValidator(_size)]


class Draw(Strict):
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
        pool = [Size(width, height) for width in range(2, 10) for height in range(2, 10)]
        pool = [size for size in pool if size.cells <= case.draw.most_cells and size not in sizes]
        pool = [size for size in pool if oracle.count(size, rule) <= oracle.FEW_SOLUTIONS]
        random.Random(f"{seed} {case.id}").shuffle(pool)
        # Wide and tall boards find different bugs, so the draw alternates.
        wide = [size for size in pool if size.width > size.height]
        tall = [size for size in pool if size.width <= size.height]
        drawn = [size for pair in zip(wide, tall, strict=False) for size in pair]
        sizes += drawn[: case.draw.count]
    return sorted(sizes, key=lambda size: size.cells)


def check_boards(file: YamlFile, where: Where, case: GameCase, rule: Rule) -> None:
    """Compares what a case says of its boards with the oracle."""
    for size in (*case.sizes, *case.python_sizes):
        if not rule.is_original and not 0 < oracle.count(size, rule) <= oracle.MOST_SOLUTIONS:
            found = f"{size} has {oracle.count(size, rule):,} solutions"
            file.fail((*where, "sizes"), f"{found}, and a case needs from 1 to {oracle.MOST_SOLUTIONS:,}")
    if case.solutions and (not case.sizes or sorted(case.boards) != sorted(oracle.solutions(case.sizes[0], rule))):
        problem = "these are not exactly the solutions of the first of 'sizes', each in quotes"
        advice = "" if rule.is_original else ". To change the rule, use `grader variant`"
        file.fail((*where, "solutions"), problem + advice)
    if case.check == "prints-boards" and case.runs != [f"{size.width} {size.height}" for size in case.sizes]:
        file.fail((*where, "runs"), 'give one run for each of the sizes, in quotes, such as "3 2" for 3x2')
