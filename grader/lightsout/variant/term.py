"""What differs in the new term: its rule, its names, and the parts that the rule leaves no point in."""

from dataclasses import dataclass, field
from typing import Self

from grader.errors import UserError
from grader.lightsout import oracle
from grader.lightsout.case import game_cases
from grader.lightsout.game import Game
from grader.lightsout.rule import Rule
from grader.lightsout.size import Size
from grader.lightsout.variant.renaming import Renaming
from grader.lightsout.variant.resize import Resized, resize
from grader.lightsout.variant.search_cost import free_after_forced

# The checks make boards of these sizes for themselves.
_MUST_BE_SOLVABLE = [Size(width, height) for width in range(1, 7) for height in range(1, 7)]


@dataclass
class Term:
    old: Game
    """The term that it is made from."""
    rule: Rule
    renaming: Renaming
    left_out: dict[int, str] = field(default_factory=dict)
    """Why each part is left out, by its number."""
    resized: Resized = field(default_factory=lambda: Resized({}, []))
    rungs: list[tuple[int, Size]] = field(default_factory=list)
    """The part and the new board of each case that has a budget of enqueues."""

    @classmethod
    def planned(cls, old: Game, rule: Rule, renaming: Renaming) -> Self:
        """The term with its parts and boards chosen. Raises UserError if the rule cannot be used."""
        term = cls(old, rule, renaming)
        if not term.has_a_new_rule:
            return term
        if not old.rule.is_original or old.assignment.renamed:
            raise UserError("A new rule starts from the original rule and names. Leave out --cases.")
        for size in _MUST_BE_SOLVABLE:
            if not oracle.count(size, rule):
                raise UserError(f"Under this rule {size} has no solution, and the handout says nothing of that.")
        if "finish" in old.assignment.methods:
            term._leave_out_finish_if_it_cannot_work()
        term.resized = resize(old.rubric, rule, term.parts)
        term.rungs = term._rungs_kept()
        return term

    def _leave_out_finish_if_it_cannot_work(self) -> None:
        found = free_after_forced(self.rule)
        if not found:
            return
        size, cell = found
        place = f"row {cell // size.width + 1}, column {cell % size.width + 1}"
        why = f"One forced move does not force the rest: on {size}, {place} is a free choice after one."
        last = max(self.old.assignment.parts)
        if self.old.assignment.parts[last].adds != "finish":
            raise UserError(f"{why} So finish must go, and it is not what the last part adds. Take it out first.")
        self.left_out[last] = why

    def _rungs_kept(self) -> list[tuple[int, Size]]:
        rubric = self.old.rubric
        rungs = []
        for id, sizes in self.resized.sizes.items():
            case = game_cases(rubric)[id]
            if case.enqueues and id not in self.resized.dropped:
                old_size = case.sizes[0]
                rungs.append((rubric.part_of[id], sizes.get(old_size, old_size)))
        return rungs

    @property
    def has_a_new_rule(self) -> bool:
        return (self.rule.offsets(), self.rule.wrap) != (self.old.rule.offsets(), self.old.rule.wrap)

    @property
    def parts(self) -> list[int]:
        return [part for part in self.old.assignment.parts if part not in self.left_out]

    @property
    def methods_left_out(self) -> list[str]:
        return [key for key in self.old.assignment.methods if self.old.assignment.part_that_adds(key) in self.left_out]

    def keeps(self, path: str) -> bool:
        """Is this path, from a team's top folder, outside the parts that are left out?"""
        folders_left_out = [self.old.assignment.parts[part].folder for part in self.left_out]
        return path.partition("/")[0] not in folders_left_out
