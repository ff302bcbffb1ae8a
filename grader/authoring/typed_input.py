"""Finds what can be typed into a program, a line at a time: each line is one that the solution accepts next."""

import re
from collections import Counter
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from grader.authoring.arguments import CallDrawer
from grader.authoring.by_type import LARGEST_SIZE
from grader.authoring.draw_lines import LineDrawer
from grader.authoring.draw_text import WORDS
from grader.authoring.inputs_file import StaffInputs, as_typed
from grader.authoring.run_solution import RunningSolution
from grader.authoring.scene import Scene
from grader.model.assignment import MAIN, Method
from grader.model.calls import MethodCall
from grader.model.printed import READ
from grader.model.values import Collection, values_in
from grader.sandbox.reply import Reply

_DRAWN_RUNS = 40
_RUNS_OF_A_PROGRAM = 50
_TRIES_FOR_A_LINE = 8
_MOST_LINES = 14
_LENGTHS_TO_AIM_FOR = 8
_LONGEST_SHAPE = 30
_NO_ARGUMENTS = Collection("list", ())
# A number or a word that we may have typed, such as `-2.5` or `Cat`.
_A_VALUE = re.compile(rf"(?i)[-\d.]+|{'|'.join(WORDS)}")


def runs_with_input(
    method: Method, scenes: list[Scene], drawer: CallDrawer, solution: RunningSolution, *, has_examples: bool
) -> list[Scene]:
    """Calls of a program, or of a method that reads the keyboard, each with what is typed into it."""
    if drawer.staff.draws(method):
        if method.key == MAIN:
            return _runs_by_the_staff(method, drawer.staff)
        return drawer.draw_calls(method, scenes, _DRAWN_RUNS)
    if has_examples:
        return []
    lines = LineDrawer(drawer.clues[method.key], drawer.sources[method.key], drawer.random)
    if method.key == MAIN:
        starts = []
        for _ in range(_RUNS_OF_A_PROGRAM):
            starts.append(_run_of_the_program(lines.arguments()))
    else:
        drawn = drawer.draw_calls(method, scenes, _DRAWN_RUNS)
        starts = list(islice(cycle(drawn), _DRAWN_RUNS))
    if not starts:
        return []
    return _Typist(solution, lines, drawer.random).type_into(starts)


def _run_of_the_program(arguments: Collection, typed: str | None = None) -> Scene:
    return Scene((MethodCall(None, MAIN, (arguments,), typed=typed),))


def _runs_by_the_staff(method: Method, staff: StaffInputs) -> list[Scene]:
    scenes = []
    for number in range(_DRAWN_RUNS):
        drawn = staff.draw(method, size=number % (LARGEST_SIZE + 1), seed=number)
        words = map(str, values_in(drawn.get("args", _NO_ARGUMENTS)))
        scenes.append(_run_of_the_program(Collection("list", tuple(words)), as_typed(drawn.get("typed"))))
    return scenes


class _Attempt(NamedTuple):
    """A run with the lines typed so far, and what the solution did with them."""

    scene: Scene
    reply: Reply
    wants_more: bool
    """It tried to read another line."""


class _Typist:
    """Each round tries several next lines for every run that wants one, and keeps one that the solution accepts."""

    def __init__(self, solution: RunningSolution, lines: LineDrawer, random: Random) -> None:
        self._solution = solution
        self._lines = lines
        self._random = random
        self._shapes: Counter[str] = Counter()
        self._finished: list[Scene] = []
        self._at_the_end_of_input: list[Scene] = []
        """Runs that asked for another line, and ended well when there was none."""

    def type_into(self, starts: list[Scene]) -> list[Scene]:
        """The scenes, each with input on which its last call comes to an end."""
        options = []
        for scene in starts:
            options.append([_typing(scene, "")])  # in the first round, a run's only option is to type nothing
        for lines_typed in range(_MOST_LINES + 1):
            unfinished = self._round(options, lines_typed)
            if not unfinished:
                break
            options = list(map(self._with_next_lines, unfinished))
        if self._finished:  # a program with a way of its own to stop need not allow for the input's running out
            return self._finished
        count = min(_RUNS_OF_A_PROGRAM, len(self._at_the_end_of_input))
        return self._random.sample(self._at_the_end_of_input, count)

    def _round(self, options: list[list[Scene]], lines_typed: int) -> list[Scene]:
        """Picks one of each run's options, and returns those that want another line."""
        unfinished = []
        for number, attempts in enumerate(self._accepted(options, lines_typed)):
            if not attempts:
                continue
            is_long_enough = lines_typed > number % _LENGTHS_TO_AIM_FOR  # so that some runs are short, and some go on
            best = self._best_of(attempts, is_long_enough)
            self._shapes[_shape_of(best.reply)] += 1
            if best.wants_more:
                unfinished.append(best.scene)
                if best.reply.ok:
                    self._at_the_end_of_input.append(best.scene)
            else:
                self._finished.append(best.scene)
        return unfinished

    def _accepted(self, options: list[list[Scene]], lines_typed: int) -> list[list[_Attempt]]:
        """For each run, the options after which the solution ends well or asks for more."""
        plans = []
        for scenes in options:
            for scene in scenes:
                plans.append(scene.calls)
        results = iter(self._solution.run(plans))
        accepted = []
        for scenes in options:
            attempts = []
            for scene in scenes:
                reply = next(results)[-1]
                wants_more = reply.printed.count(READ) > lines_typed
                if reply.ok or wants_more:
                    attempts.append(_Attempt(scene, reply, wants_more))
            accepted.append(attempts)
        return accepted

    def _best_of(self, attempts: list[_Attempt], is_long_enough: bool) -> _Attempt:
        """One that stops if the run is long enough, and goes on if not. Of those, the one with the rarest shape."""
        suitable = [attempt for attempt in attempts if attempt.wants_more != is_long_enough]
        if not suitable:
            suitable = attempts
        return min(suitable, key=lambda attempt: self._shapes[_shape_of(attempt.reply)])

    def _with_next_lines(self, scene: Scene) -> list[Scene]:
        options = []
        for _ in range(_TRIES_FOR_A_LINE):
            line = self._lines.line(_typed_in(scene))
            options.append(_typing(scene, line))
        return options


def _typed_in(scene: Scene) -> str:
    call = scene.last
    assert isinstance(call, MethodCall)
    if call.typed is None:
        return ""
    return call.typed


def _typing(scene: Scene, more: str) -> Scene:
    """The same, with more typed into its last call."""
    call = scene.last
    assert isinstance(call, MethodCall)
    return scene.before_the_last.then(replace(call, typed=_typed_in(scene) + more))


def _shape_of(reply: Reply) -> str:
    """What the last line made it print, whatever the values. A rare shape is a branch that few runs have taken."""
    last = "".join(reply.printed.split(READ)[-2:])
    return _A_VALUE.sub("", last)[:_LONGEST_SHAPE]
