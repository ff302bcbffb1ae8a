"""One part of one submission, as the checks see it: what can be asked of it, and what is known so far."""

import random
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any, Literal

from grader.languages.base import Language
from grader.languages.parts import Built
from grader.lightsout import oracle
from grader.lightsout.observe.parse_to_string import Template, learn
from grader.model.rubric import Limits
from grader.model.size import Size
from grader.sandbox.probe import Probe, Script
from grader.sandbox.reply import Reply

Order = Literal["rows", "columns"]
MOST_DEATHS = 2


def new(name: str, size: Size, moves: str = "") -> str:
    return f"new {name} {size.width} {size.height} {moves or '-'}"


@lru_cache(maxsize=1024)
def scrambled(size: Size, salt: object = "") -> str:
    """A board with no symmetry to hide a mix-up, the same on every run."""
    return "".join(random.Random(f"{size}{salt}").choices("TF", k=size.cells))


class Subject:
    def __init__(self, built: Built, language: Language, probe: Probe, limits: Limits) -> None:
        self.built, self.language, self.probe, self.limits = built, language, probe, limits
        self.memo: dict[tuple[object, ...], Any] = {}
        """Answers that several cases share, so that nothing slow is asked twice."""
        self._deadly: dict[tuple[str, ...], list[Reply]] = {}

    def run(self, scripts: Sequence[Script]) -> list[list[Reply]]:
        """As Probe.run, but a script that is known to be deadly is not run again."""
        known = next((i for i, s in enumerate(scripts) if tuple(s) in self._deadly), None) if self._deadly else None
        fresh = scripts[:known]
        results = self.probe.run(self.built.directory, fresh, self.limits.call) if fresh else []
        if results and results[-1][-1].fatal:
            self._deadly[tuple(scripts[len(results) - 1])] = results[-1]
        elif known is not None:
            results.append(self._deadly[tuple(scripts[known])])
        return results

    def run_all(self, scripts: Sequence[Script]) -> list[list[Reply]]:
        """A reply to every step. After a few deaths, the remaining steps get the last death as theirs."""
        results: list[list[Reply]] = []
        for _ in range(MOST_DEATHS):
            results += self.run(scripts[len(results) :])
        results += [results[-1][-1:] for _ in scripts[len(results) :]]
        return [r + r[-1:] * (len(script) - len(r)) for script, r in zip(scripts, results, strict=True)]

    def values(self, size: Size, boards: Sequence[str], call: str) -> list[Any]:
        """What the call returns on each board, or None where anything went wrong."""
        results = self.run_all([(new("a", size, moves), f"{call} a") for moves in boards])
        return [asked.value if made.ok and asked.ok else None for made, asked in results]

    def template(self, size: Size) -> Template | None:
        if ("template", size) not in self.memo:
            all_true, all_false = self.values(size, ["T" * size.cells, "F" * size.cells], "toString")
            self.memo["template", size] = learn(all_true, all_false, size.cells)
        template: Template | None = self.memo["template", size]
        return template

    @cached_property
    def order(self) -> Order | None:
        """How setNext fills the board, from isSuccessful and toString. None if neither can tell."""
        for call in ("isReady", "isSuccessful", "toString"):
            # A call that has only ever hung is given up on, so it first gets the easiest board.
            self.values(Size(2, 2), ["TTTT"], call)
        size, moves = Size(3, 2), "TTFFTF"
        telling = sorted({*oracle.solutions(size)} ^ {*oracle.solutions(size.turned)})
        # Some isSuccessful work only once isReady has been asked, and some isReady never return.
        asks = ("isReady a", "isSuccessful a") if self.fills(size) else ("isSuccessful a",)
        answers = self.run_all([(new("a", size, board), *asks) for board in telling])
        works = {board for board, replies in zip(telling, answers, strict=True) if replies[-1].value is True}
        template = self.template(size)
        shown = template.read(self.values(size, [moves], "toString")[0]) if template else None
        if works == {*oracle.solutions(size)} & {*telling}:
            return "rows"
        if shown == oracle.transpose(size.turned, moves):
            return "columns"
        if shown == moves and template and template.row_length != size.height:
            return "rows"
        return "columns" if works == {*oracle.solutions(size.turned)} & {*telling} else None

    def grid(self, size: Size) -> Size:
        """The board that the oracle should solve to get answers in this team's order of moves."""
        return size.turned if self.order == "columns" else size

    def as_board(self, size: Size, moves: str) -> str:
        moves = moves.ljust(size.cells, "?")
        return oracle.transpose(size.turned, moves) if self.order == "columns" else moves

    def as_moves(self, size: Size, board: str) -> str:
        return oracle.transpose(size, board) if self.order == "columns" else board

    def read(self, size: Size, text: object) -> str | None:
        """The board that a toString shows."""
        template = self.template(size)
        cells = template.read(text) if template else None
        if cells and template and self.order == "columns" and template.row_length == size.height != size.width:
            return self.as_board(size, cells)  # it prints its columns as lines: the same slip, not a new one
        if cells and self.order == "columns" and size.width == size.height and self._prints_in_order_of_moves:
            return self.as_board(size, cells)
        return cells

    @cached_property
    def _prints_in_order_of_moves(self) -> bool:
        template = self.template(Size(3, 2))
        return bool(template and template.row_length == 2)

    def fills(self, size: Size) -> bool:
        """Do setNext and isReady behave on this size?"""
        if ("fills", size) not in self.memo:
            script = new("a", size, scrambled(size)[:-1]), "isReady a", "set a T", "isReady a"
            replies = self.run_all([script])[0]
            self.memo["fills", size] = [r.value if r.ok else r for r in replies] == [None, False, None, True]
        return bool(self.memo["fills", size])

    def confused(self, size: Size) -> tuple[str, str] | None:
        """Two full boards that it holds alike. Every method works from the fields, so a value has been lost."""
        if ("confused", size) not in self.memo:
            board = scrambled(size)
            others = [oracle.flip(board, cell) for cell in range(size.cells)]
            held, *theirs = self.values(size, [board, *others], "fields")
            self.memo["confused", size] = None
            for other in (other for other, fields in zip(others, theirs, strict=True) if fields == held is not None):
                # Fields that are objects of the team's own may print alike, so toString has a say.
                texts = self.values(size, [board, other], "toString")
                if texts[0] == texts[1] and (held or texts[0]):
                    self.memo["confused", size] = board, other
                    break
        pair: tuple[str, str] | None = self.memo["confused", size]
        return pair
