"""Answers in place of a team's methods, for the experiments that find a failure's cause.

Each Solution gets a record of its size and its moves, so nothing depends on how the team stores them. It knows
nothing of the game: the grader sends the cells that switch each light, and the boards for solve.
The grader sends it to the probe for each experiment. It does what GraderStandIn.java does.

Throughout, `kind` is one of the team's classes, and `theirs` is the team's own method. The wrappers run for every
board of a search, so they make as few calls as they can.
"""

import copy
import re
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any

AnyFunction = Callable[..., Any]
QUESTIONS = ("isReady", "isSuccessful", "toString", "equals", "stillPossible", "finish")
PROTOCOLS = {"equals": ["__eq__"], "toString": ["__str__", "__repr__"]}
NAMES: dict[str, str] = {}
"""This term's names, which the probe fills in."""
COPY_METHODS = ("copy", "clone", "deep", "from", "__copy__", "__deepcopy__")
UNCHANGING = {bool, int, float, str, type(None)}


class Wiring:
    """For one size: the cells that switch each light, and the lights that each cell is the last to switch."""

    def __init__(self, width: int, early: int, masks: str) -> None:
        """`masks` lists the cells for each light in turn, such as "0,1/0,1,2/1,2"."""
        self.width = width
        self.early = early  # a stillPossible that does not look ahead judges only this many lights
        self.lights: list[int] = []  # for each light, a number with a bit set for each cell that switches it
        for cells in masks.split("/"):
            self.lights.append(sum(1 << int(cell) for cell in cells.split(",")))
        self.cells = len(self.lights)
        self.settled_by: list[list[int]] = [[] for _ in self.lights]
        for light, mask in enumerate(self.lights):
            self.settled_by[mask.bit_length() - 1].append(light)


class MoveLog:
    """The record of one board: how many moves it has been given, and those moves as the bits of one number."""

    def __init__(self, rule: Wiring, moves: int = 0, count: int = 0) -> None:
        self.rule = rule
        self.moves = moves
        self.count = count
        self.last_seen: str | None = None  # the object's fields, while a finish that writes to them is running

    def add(self, move: object) -> None:
        if self.count < self.rule.cells:
            self.moves |= bool(move) << self.count
            self.count += 1

    def lit(self, light: int) -> bool:
        return (self.moves & self.rule.lights[light]).bit_count() % 2 == 1

    def needed_move(self) -> bool:
        """The next move that turns on the first light that it settles. False if it settles none."""
        settled = self.rule.settled_by[self.count]
        return bool(settled) and not self.lit(settled[0])

    def is_open(self) -> bool:
        """Is the next move a free choice?"""
        return self.count < self.rule.cells and not self.rule.settled_by[self.count]

    def works(self) -> bool:
        return self.count == self.rule.cells and all(map(self.lit, reversed(range(self.count))))

    def allows(self, move: object, look_ahead: bool) -> bool:
        if self.count == self.rule.cells:
            return False
        for light in self.rule.settled_by[self.count]:
            is_judged = look_ahead or light < self.rule.early
            if is_judged and self.lit(light) == bool(move):  # the move would leave it off
                return False
        return True

    def text(self) -> str:
        cells: list[bool | None] = [None] * self.rule.cells
        for cell in range(self.count):
            cells[cell] = bool(self.moves >> cell & 1)
        width = self.rule.width
        rows = [cells[start : start + width] for start in range(0, len(cells), width)]
        return str(rows).lower()


class StandIns:
    """Wraps the team's classes. `on` names the stand-ins that are switched on, and "Solution" is the whole class."""

    def __init__(self, names: list[str], begin_solve: AnyFunction, solution_class: Callable[[], Any]) -> None:
        self.on = set(names)
        if "Solution" in self.on:
            self.on.update(["copy", *QUESTIONS])
        self.begin_solve = begin_solve
        self.solution_class = solution_class
        self.rules: dict[tuple[Any, ...], Wiring] = {}
        self.answers: dict[tuple[Any, ...], list[str]] = {}
        self.probe_calls = ""
        self.ready_flag = ""  # the field in which the team's isReady keeps its answer, for other methods to read
        # Kept on the side, since a class may have slots, or compare vars(self).
        self.records: dict[int, MoveLog] = {}
        self.queues: dict[int, deque[Any]] = {}

    def learn(self, words: list[str]) -> None:
        """Takes in a step that gives one size's wiring ("rule") or its solutions ("answers")."""
        size = int(words[1]), int(words[2])
        if words[0] == "rule":
            self.rules[size] = Wiring(size[0], int(words[3]), words[4])
        else:
            self.answers[size] = words[3].split("/")

    def wrap(self, key: str, kind: Any, ready_flag: str) -> None:
        if key == "Solution":
            self.ready_flag = ready_flag
            self.wrap_solution(kind)
        elif self.on & {"queue", "stuckQueue"}:
            self.wrap_queue(kind)

    def wrap_queue(self, kind: Any) -> None:
        """Makes it a right queue or, with "stuckQueue", one that gives out its first board again and again."""
        firsts: dict[int, Any] = {}

        def start(queue: Any, *_: Any) -> None:
            self.queues[id(queue)] = deque()
            firsts.pop(id(queue), None)

        def enqueue(queue: Any, board: Any) -> None:
            self.queues[id(queue)].append(board)

        def dequeue(queue: Any) -> Any:
            board = self.queues[id(queue)].popleft()
            if "stuckQueue" in self.on:
                return firsts.setdefault(id(queue), board)
            return board

        kind.__init__ = start
        kind.__len__ = lambda queue: len(self.queues[id(queue)])
        kind.__del__ = lambda queue: self.queues.pop(id(queue), None)
        kind.__abstractmethods__ = frozenset()
        for key, method in (("enqueue", enqueue), ("dequeue", dequeue), ("isEmpty", lambda queue: not len(queue))):
            for name in names_of(kind, key):
                setattr(kind, name, method)

    def solver(self, theirs: AnyFunction) -> AnyFunction:
        if "solve" not in self.on:
            return theirs

        def solve(*arguments: Any, **keywords: Any) -> Any:
            size = (*arguments, *keywords.values())[-2:]
            if size not in self.answers:
                return theirs(*arguments, **keywords)
            self.begin_solve(*size)
            boards = []
            for moves in self.answers[size]:
                board = self.solution_class()(*size)
                for move in moves:
                    set_next(board, move == "T")
                boards.append(board)
                print("Solution found in 0 ms")
            return boards

        solve.__dict__["__wrapped__"] = theirs
        return solve

    def wrap_solution(self, kind: Any) -> None:
        kind.__del__ = lambda board: self.records.pop(id(board), None)
        kind.__init__ = self.constructor(kind, kind.__init__)
        self.wrap_copy_methods(kind)
        recorders = {
            "setNext": self.recording_set_next,
            "stillPossible": self.recording_still_possible,
            "finish": self.recording_finish,
        }
        for key in ("setNext", *QUESTIONS):
            for name in names_of(kind, key):
                theirs = getattr(kind, name, None)
                if key in self.on and not isinstance(theirs, property):
                    setattr(kind, name, self.answerer(key, theirs))
                elif callable(theirs) and key in recorders:
                    setattr(kind, name, recorders[key](theirs))

    def wrap_copy_methods(self, kind: Any) -> None:
        for name in dir(kind):
            if name.startswith(COPY_METHODS):
                # getattr would not show whether it is a static or a class method.
                holder = next(ancestor for ancestor in kind.__mro__ if name in vars(ancestor))
                setattr(kind, name, self.copier(kind, vars(holder)[name]))
        if not hasattr(kind, "__deepcopy__"):
            kind.__deepcopy__ = lambda board, _: self.clone(board, object.__new__(kind))

    # Keeping the record.

    def constructor(self, kind: type, theirs: AnyFunction) -> AnyFunction:
        def start(board: Any, *arguments: Any, **keywords: Any) -> None:
            original = None
            for argument in (*arguments, *keywords.values()):
                if isinstance(argument, kind):
                    original = argument
                    break
            if original is not None and "copy" in self.on:
                self.clone(original, board)
                return
            source = self.records.get(id(original))
            rule = source.rule if source else self.rules.get(size_given(arguments, keywords))
            if rule:
                self.records[id(board)] = MoveLog(rule)
            if not rule or "Solution" not in self.on:
                theirs(board, *arguments, **keywords)
                self.follow(original, board)

        start.__dict__["__wrapped__"] = theirs
        return start

    def copier(self, kind: type, theirs: Any) -> Any:
        """For a method such as copy(), which may be a static or a class method too."""
        if isinstance(theirs, staticmethod | classmethod):
            return type(theirs)(self.copier(kind, theirs.__func__))
        if not callable(theirs):
            return theirs

        def make(*arguments: Any) -> Any:
            boards = [argument for argument in arguments if isinstance(argument, kind)]
            if len(boards) == 1 and "copy" in self.on:
                return self.clone(boards[0], object.__new__(kind))
            made = theirs(*arguments)
            if not boards:
                return made
            if isinstance(made, kind):
                self.follow(boards[-1], made)
            else:  # such as board.copy_from(original)
                self.follow(boards[-1], boards[0])
            return made

        return make

    def follow(self, original: Any, board: Any) -> None:
        """Gives the board a copy of the original's record."""
        source = self.records.get(id(original))
        if source:
            self.records[id(board)] = MoveLog(source.rule, source.moves, source.count)

    def clone(self, original: Any, board: Any) -> Any:
        for name, value in fields_of(original).items():
            if isinstance(value, type(original)):  # a link to another board is shared
                setattr(board, name, value)
            else:
                setattr(board, name, cloned(value))
        self.follow(original, board)
        return board

    def recording_set_next(self, theirs: AnyFunction) -> AnyFunction:
        def record_move(board: Any, *arguments: Any, **keywords: Any) -> None:
            record = self.records.get(id(board))
            if record is None:
                theirs(board, *arguments, **keywords)
                return
            count = record.count
            if "Solution" not in self.on:
                theirs(board, *arguments, **keywords)
            if record.count == count:  # or set_next has called setNext, which recorded it
                record.add(*arguments, *keywords.values())
                record.last_seen = None

        return record_move

    def recording_still_possible(self, theirs: AnyFunction) -> AnyFunction:
        """It may try a move with setNext, and undo it by hand."""

        def ask(board: Any, *arguments: Any, **keywords: Any) -> Any:
            record = self.records.get(id(board))
            if record is None:
                return theirs(board, *arguments, **keywords)
            before = record.moves, record.count, record.last_seen
            try:
                return theirs(board, *arguments, **keywords)
            finally:
                record.moves, record.count, record.last_seen = before

        return ask

    def recording_finish(self, theirs: AnyFunction) -> AnyFunction:
        """It may write to the fields directly, and not through setNext."""
        if self.on.isdisjoint(QUESTIONS):
            return theirs
        calls_set_next = not set(spellings("setNext")).isdisjoint(theirs.__code__.co_names)
        if calls_set_next:
            return theirs

        def finish(board: Any) -> Any:
            record = self.records.get(id(board))
            if record is None:
                return theirs(board)
            record.last_seen = repr(fields_of(board))
            answer = theirs(board)
            catch_up(board, record, record.rule.cells)
            record.last_seen = None
            return answer

        return finish

    # Answering from it.

    def answerer(self, key: str, theirs: Any) -> AnyFunction:
        may_run_theirs = "Solution" not in self.on
        # The probe looks at an object through the team's own methods, or a stand-in would hide what it holds.
        probe_gets_theirs = may_run_theirs and key not in ("stillPossible", "isReady")
        # Before any move is forced, finish has no right answer to stand in with.
        needs_a_forced_move = may_run_theirs and key == "finish" and bool(theirs)

        def answer(board: Any, *arguments: Any, **keywords: Any) -> Any:
            record = self.records.get(id(board))
            if record is None:
                return theirs(board, *arguments, **keywords)
            if probe_gets_theirs and key == self.probe_calls:
                return theirs(board, *arguments, **keywords)
            if needs_a_forced_move and record.is_open():
                return theirs(board, *arguments, **keywords)
            if record.last_seen is not None:
                most_moves = record.rule.cells if key == "isSuccessful" else 1
                catch_up(board, record, most_moves)
            return self.answer(key, board, record, *arguments, *keywords.values())

        return answer

    def answer(self, key: str, board: Any, record: MoveLog, argument: Any = None) -> object:
        if key == "stillPossible":
            return record.allows(argument, "lookAhead" in self.on)
        if key == "isReady":
            full = record.count == record.rule.cells
            if self.ready_flag:
                setattr(board, self.ready_flag, full)
            return full
        if key == "toString":
            return record.text()
        if key == "equals":
            other = self.records.get(id(argument))
            return other is not None and vars(other) == vars(record)
        if key == "finish":
            while record.count < record.rule.cells and record.rule.settled_by[record.count]:
                set_next(board, record.needed_move())
        return record.works()


def size_given(arguments: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[int, ...]:
    """The width and the height in a call of the constructor, whether or not they were passed by name."""
    by_name = [keywords[name] for name in ("width", "height") if name in keywords]
    if not by_name:
        by_name = list(keywords.values())
    first_two = (*arguments, *by_name)[:2]
    return tuple(value for value in first_two if isinstance(value, int))


def catch_up(board: Any, record: MoveLog, most: int) -> None:
    """If finish has written to the fields since it last asked, takes it to have made this many forced moves."""
    fields = repr(fields_of(board))
    if record.last_seen in (None, fields):
        return
    record.last_seen = fields
    for _ in range(min(most, record.rule.cells - record.count)):
        record.add(record.needed_move())


def names_of(kind: type, key: str) -> list[str]:
    """The team's names for a method, or the usual ones if it has none."""
    wanted = loosely(spellings(key)[0])
    theirs = []
    for name in dir(kind):
        if not name.startswith("_") and loosely(name) == wanted:
            theirs.append(name)
    if key not in PROTOCOLS:
        return theirs or list(spellings(key))
    theirs += [name for name in PROTOCOLS[key] if getattr(kind, name) is not getattr(object, name)]
    return theirs or [PROTOCOLS[key][0]]


def loosely(name: str) -> str:
    """The same for setNext, set_next and setnext."""
    return name.replace("_", "").lower()


@cache
def spellings(key: str) -> tuple[str, str]:
    """This term's name for a method, and the same in snake_case."""
    name = NAMES.get(key, key)
    return name, re.sub("(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def set_next(board: Any, move: bool) -> None:
    name, in_snake_case = spellings("setNext")
    method = getattr(board, name, None) or getattr(board, in_snake_case)
    method(move)


def fields_of(board: Any) -> dict[str, Any]:
    if not hasattr(board, "__slots__"):
        return dict(vars(board))
    slots = [name for kind in type(board).__mro__ for name in vars(kind).get("__slots__", ())]
    return getattr(board, "__dict__", {}) | {name: getattr(board, name) for name in slots if hasattr(board, name)}


def cloned(value: Any) -> Any:
    """As deepcopy, but quick for lists, and two rows that were one list become two."""
    if type(value) in UNCHANGING:
        return value
    if type(value) is list:
        if UNCHANGING.issuperset(map(type, value)):
            return list(value)
        return [cloned(item) for item in value]
    return copy.deepcopy(value)
