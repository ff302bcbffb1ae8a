"""Finds what can be typed into a program, a line at a time: each line is one that the solution accepts next."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

from grader.authoring.by_type import INT, WORDS, Drawer
from grader.authoring.clues import Clues
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Scene
from grader.model.assignment import MAIN
from grader.model.calls import MethodCall
from grader.model.printed import READ
from grader.model.values import Collection
from grader.sandbox.reply import Reply

_RUNS = 50
_TRIES_FOR_A_LINE = 8
_MOST_LINES = 14


def with_typed_input(scenes: list[Scene], clues: Clues, solution: RunningSolution, random: Random) -> list[Scene]:
    """The scenes, each with input on which its last call comes to an end."""
    writer = _LineWriter(clues, solution.source_of(scenes[0].last.key), random)
    if scenes[0].last.key == MAIN:
        scenes = [scene.with_arguments((writer.arguments(),)) for scene in scenes[:1] * _RUNS]
    growing = [_typing(scene, "") for scene in scenes[:_RUNS]]
    finished, at_the_end_of_input = [], []
    shapes: Counter[str] = Counter()
    options = [[scene] for scene in growing]
    for length in range(_MOST_LINES + 1):
        results = iter(solution.run([scene.calls for choices in options for scene in choices]))
        growing = []
        for number, choices in enumerate(options):
            tried = [(scene, next(results)[-1]) for scene in choices]
            accepted = [(scene, reply) for scene, reply in tried if reply.ok or _wants_more(reply, length)]
            if not accepted:
                continue
            is_long_enough = length > number % 8  # so that some runs are short, and some go on

            def merit(
                option: tuple[Scene, Reply], is_long_enough: bool = is_long_enough, length: int = length
            ) -> tuple[bool, int]:
                return _wants_more(option[1], length) == is_long_enough, shapes[_shape_of(option[1])]

            scene, reply = min(accepted, key=merit)
            shapes[_shape_of(reply)] += 1
            if not _wants_more(reply, length):
                finished.append(scene)
                continue
            growing.append(scene)
            if reply.ok:
                at_the_end_of_input.append(scene)
        options = [[_typing(scene, writer.line(scene)) for _ in range(_TRIES_FOR_A_LINE)] for scene in growing]
        if not options:
            break
    # A program with a way of its own to stop need not allow for the input's running out.
    return finished or random.sample(at_the_end_of_input, min(_RUNS, len(at_the_end_of_input)))


def _typing(scene: Scene, more: str) -> Scene:
    call = scene.last
    assert isinstance(call, MethodCall)
    return scene.before_the_last.then(replace(call, typed=(call.typed or "") + more))


def _wants_more(reply: Reply, lines_typed: int) -> bool:
    return reply.printed.count(READ) > lines_typed


def _shape_of(reply: Reply) -> str:
    """What the last line made it print, whatever the values. A rare shape is a branch that few runs have taken."""
    last = "".join(reply.printed.split(READ)[-2:])
    return re.sub(rf"(?i)[-\d.]+|{'|'.join(WORDS)}", "", last)[:30]


class _LineWriter:
    def __init__(self, clues: Clues, source: str, random: Random) -> None:
        self._clues = clues
        self._random = random
        self._has_arguments = bool(re.search(r"\bargv\b|\bargs\s*(?:\[\s*\w|\.\s*length)|:\s*args\b", source))
        self._splits_lines = bool(re.search(r"\b(?:r?split|r?partition|startswith|startsWith)\b", source))
        self._reads_whole_lines = bool(re.search(r"\binput\(|nextLine|readLine", source)) and ".next()" not in source
        self._kinds = ["number"] * 3 + ["word"] + ["clue"] * 2 * bool(clues.words)
        if re.search(r"\bfloat\(|(?:next|parse)(?:Double|Float)", source):
            self._kinds += ["decimal"] * 2
        reads_numbers = re.search(r"\b(?:int|float|eval)\b\s*[(,]|(?:next|parse)(?:Int|Long|Double|Float)", source)
        reads_text = re.search(
            r"(?<!int\()(?<!float\()\binput\(|\.next(?:Line)?\(\)|readLine|stdin|argv|args\[", source
        )
        if not reads_numbers:
            self._kinds = [kind for kind in self._kinds if kind != "number"] + ["word"] * 2
        elif not reads_text:
            self._kinds = [kind for kind in self._kinds if kind in ("number", "decimal")]
        self._may_be_blank = bool(
            re.search(r"""[=!]= ?(?:""|'')|is(?:Empty|Blank)|equals\(""\)|(?:if|while) (?:not )?\w+:""", source)
        )
        self._separators = [word for word in clues.words if word.strip() in (",", ";", ":")] or [" "]

    def arguments(self) -> Collection:
        count = self._random.choice([0, 1, 1, 2, 2, 3]) if self._has_arguments else 0
        return Collection("list", tuple(self._word(self._random.choice(self._kinds), []) for _ in range(count)))

    def line(self, scene: Scene) -> str:
        earlier = re.findall(r"[A-Za-z]+", getattr(scene.last, "typed", ""))
        if self._may_be_blank and self._random.random() < 0.15:
            return "\n"
        if self._reads_whole_lines and not self._splits_lines and self._random.random() < 0.15:
            return f"{self._word('word', earlier)} {self._word('word', earlier)}\n"
        count = self._random.choice([1, 2, 2, 3]) if self._splits_lines else 1
        kinds = [self._random.choice(self._kinds) for _ in range(count)]
        if count > 1 and self._random.random() < 0.6:  # a command or a name, and then numbers
            kinds[0] = self._random.choice(["word", "clue"])
            kinds[-1] = "number"
        return self._random.choice(self._separators).join(self._word(kind, earlier) for kind in kinds) + "\n"

    def _word(self, kind: str, earlier: list[str]) -> str:
        choose = self._random.choice
        commands = [word for word in self._clues.words if word.strip() and word not in self._separators]
        if kind == "clue" and commands:
            return choose(commands)
        if kind in ("number", "decimal"):
            sentinels = [int(number) for number in self._clues.numbers if number <= 2]
            if sentinels and self._random.random() < 0.2:
                return str(choose(sentinels))
            drawer = Drawer(self._random, self._clues, self._random.randint(1, 7), [], lambda _: 0)
            return f"{drawer.draw(INT)}{choose(['.5', '.25']) if kind == 'decimal' else ''}"
        word = choose([word for word in earlier if word.lower() in WORDS] + self._random.sample(WORDS, 4))
        return word.title() if self._clues.minds_letters and self._random.random() < 0.3 else word
