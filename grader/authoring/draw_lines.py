"""Draws a line to type into a program, or its command-line arguments, to suit the way that its code reads them."""

import re
from random import Random

from grader.authoring.by_type import INT, Drawer
from grader.authoring.clues import Clues
from grader.authoring.draw_text import WORDS
from grader.model.values import Collection

# `sys.argv`, `args[0]`, `args.length` or `for (String word : args)`.
_USES_ARGUMENTS = re.compile(r"\bargv\b|\bargs\s*(?:\[\s*\w|\.\s*length)|:\s*args\b")
# `line.split()` or `line.startsWith("add")`.
_SPLITS_LINES = re.compile(r"\b(?:r?split|r?partition|startswith|startsWith)\b")
# `input()` or `scanner.nextLine()`.
_READS_LINES = re.compile(r"\binput\(|nextLine|readLine")
# `float(line)` or `scanner.nextDouble()`.
_READS_DECIMALS = re.compile(r"\bfloat\(|(?:next|parse)(?:Double|Float)")
# `int(line)`, `map(int, words)` or `Integer.parseInt(line)`.
_READS_NUMBERS = re.compile(r"\b(?:int|float|eval)\b\s*[(,]|(?:next|parse)(?:Int|Long|Double|Float)")
# `input()` or `scanner.next()`, but not `int(input())`.
_READS_TEXT = re.compile(r"(?<!int\()(?<!float\()\binput\(|\.next(?:Line)?\(\)|readLine|stdin|argv|args\[")
# `line == ""`, `line.isBlank()` or `while line:`.
_LOOKS_FOR_A_BLANK = re.compile(r"""[=!]= ?(?:""|'')|is(?:Empty|Blank)|equals\(""\)|(?:if|while) (?:not )?\w+:""")
_SEPARATORS = (",", ";", ":")
# A small number that the code compares with, such as 0 or -1, may be the one that ends the input.
_LARGEST_SENTINEL = 2


class LineDrawer:
    def __init__(self, clues: Clues, source: str, random: Random) -> None:
        self._clues = clues
        self._random = random
        self._uses_arguments = bool(_USES_ARGUMENTS.search(source))
        self._splits_lines = bool(_SPLITS_LINES.search(source))
        self._reads_whole_lines = bool(_READS_LINES.search(source)) and ".next()" not in source
        self._may_be_blank = bool(_LOOKS_FOR_A_BLANK.search(source))
        self._kinds = _kinds_of_word(clues, source)
        self._separators = []
        self._commands = []
        for word in clues.words:
            if word.strip() in _SEPARATORS:
                self._separators.append(word)
            elif word.strip():
                self._commands.append(word)
        if not self._separators:
            self._separators = [" "]

    def arguments(self) -> Collection:
        words = []
        if self._uses_arguments:
            for _ in range(self._random.choice([0, 1, 1, 2, 2, 3])):
                words.append(self._word(self._random.choice(self._kinds), ""))
        return Collection("list", tuple(words))

    def line(self, typed_so_far: str) -> str:
        if self._may_be_blank and self._random.random() < 0.15:
            return "\n"
        if self._splits_lines:
            kinds = self._kinds_on_one_line()
        elif self._reads_whole_lines and self._random.random() < 0.15:
            return f"{self._name(typed_so_far)} {self._name(typed_so_far)}\n"
        else:
            kinds = [self._random.choice(self._kinds)]
        separator = self._random.choice(self._separators)
        words = []
        for kind in kinds:
            words.append(self._word(kind, typed_so_far))
        return separator.join(words) + "\n"

    def _kinds_on_one_line(self) -> list[str]:
        count = self._random.choice([1, 2, 2, 3])
        kinds = []
        for _ in range(count):
            kinds.append(self._random.choice(self._kinds))
        if count > 1 and self._random.random() < 0.6:  # a command or a name, and then numbers
            kinds[0] = self._random.choice(["name", "command"])
            kinds[-1] = "number"
        return kinds

    def _word(self, kind: str, typed_so_far: str) -> str:
        if kind == "command" and self._commands:
            return self._random.choice(self._commands)
        if kind in ("number", "decimal"):
            return self._number(kind)
        return self._name(typed_so_far)

    def _number(self, kind: str) -> str:
        sentinels = []
        for compared in self._clues.numbers:
            if compared <= _LARGEST_SENTINEL:
                sentinels.append(int(compared))
        if sentinels and self._random.random() < 0.2:
            return str(self._random.choice(sentinels))
        drawer = Drawer(self._random, self._clues, size=self._random.randint(1, 7), seen=[], an_object=lambda _: 0)
        number = str(drawer.draw(INT))
        if kind == "decimal":
            number += self._random.choice([".5", ".25"])
        return number

    def _name(self, typed_so_far: str) -> str:
        """Often one that was typed before, so that a program can find what it has stored."""
        names: list[str] = []
        for word in re.findall(r"[A-Za-z]+", typed_so_far):
            if word.lower() in WORDS:
                names.append(word)
        names += self._random.sample(WORDS, 4)
        name = self._random.choice(names)
        if self._clues.minds_letters and self._random.random() < 0.3:
            return name.title()
        return name


def _kinds_of_word(clues: Clues, source: str) -> list[str]:
    """The kinds that the code can read. One that is listed twice is drawn twice as often."""
    numbers = ["number"] * 3
    decimals = []
    if _READS_DECIMALS.search(source):
        decimals = ["decimal"] * 2
    texts = ["name"]
    if clues.words:
        texts += ["command"] * 2
    if not _READS_NUMBERS.search(source):
        return texts + decimals + ["name"] * 2
    if not _READS_TEXT.search(source):
        return numbers + decimals
    return numbers + texts + decimals
