"""Reads the code that a card gives to paste, as a student would, and works out what it ought to print."""

import re
from dataclasses import dataclass

from claims import game

_NEW_BOARD = re.compile(r"(\w+) = (?:new )?Solution\((\d+), (\d+)\)")
_COPY = re.compile(r"(\w+) = .*\b([a-z])(?:\)|\.\w+\(\))")  # b = new Solution(a), or b = a.copy()
_MANY_MOVES = re.compile(r'"([TF]+)".* (\w+)\.set_?next', re.IGNORECASE)
_ONE_MOVE = re.compile(r"(\w+)\.set_?next\((t|f)", re.IGNORECASE)
_CALL = re.compile(r"(\w+)\.(\w+)\(([^()]*)")
_SEARCH = re.compile(r"solve\((\d+), (\d+)\)")
_COMMAND = re.compile(r"(?:java LightsOut|python\S* \S+\.py)(.*)")
_PRINTING = re.compile(r"^(?:System\.out\.println|print)\(")
_DEFAULT_SIZE = (3, 3)


@dataclass
class Board:
    size: tuple[int, int]
    moves: str = ""

    @property
    def cells(self):
        return self.size[0] * self.size[1]

    @property
    def is_full(self):
        return len(self.moves) >= self.cells

    def play(self, moves):
        """Moves on a full board are ignored."""
        self.moves = (self.moves + moves)[: self.cells]


class PastedCode:
    def __init__(self, code):
        self.boards = {}
        self.queues = {}
        self.searches = []
        """The size of each call of solve, or the one that the command asks for."""
        self.arguments = None
        """Those of the command, if the code is one."""
        self.statements = []
        for line in code.splitlines():
            without_remark = re.split(r" +(?://|#)", line)[0]
            self.statements.append(_as_a_method_call(_PRINTING.sub("", without_remark)))
        for number, statement in enumerate(self.statements, 1):
            self._make(statement)
            if number < len(self.statements):  # the last call is the question, so the state is as just before it
                self._change(statement)

    def _make(self, statement):
        if found := _NEW_BOARD.search(statement):
            self.boards[found[1]] = Board((int(found[2]), int(found[3])))
        elif found := _COPY.search(statement):
            original = self.boards[found[2]]
            self.boards[found[1]] = Board(original.size, original.moves)
        elif found := _MANY_MOVES.search(statement):
            self.boards[found[2]].play(found[1])
        elif found := _SEARCH.search(statement):
            self.searches.append((int(found[1]), int(found[2])))
        elif found := _COMMAND.match(statement):
            self.arguments = found[1].split()
            self.searches.append(_size_asked_for(self.arguments))
        for name, letter in _ONE_MOVE.findall(statement):
            self.boards[name].play(letter.upper())

    def _change(self, statement):
        target, method, argument = _call_in(statement)
        if method == "enqueue":
            self.queues.setdefault(target, []).append(argument)
        elif method == "dequeue":
            self.queues[target].pop(0)
        elif method == "finish":
            board = self.boards[target]
            for solution in game.solutions(board.size):
                if solution.startswith(board.moves):
                    board.moves = solution

    @property
    def last_call(self):
        """Its target, its method in lower case with no underscores, and its argument."""
        return _call_in(self.statements[-1])

    @property
    def last_board(self):
        """The one that the last call is made on."""
        return self.boards[self.last_call[0]]

    def calls(self, method):
        """How many of the statements call it."""
        return len([statement for statement in self.statements if _call_in(statement)[1] == method])

    def right_answers(self):
        """What the handout lets the last call return, in lower case. None if that cannot be told from the code."""
        target, method, argument = self.last_call
        if method == "dequeue":
            return [self.queues[target][0]]
        if method == "isempty":
            return _only(not self.queues.get(target))
        board = self.boards[target]
        if method == "isready":
            return _only(board.is_full)
        if method == "issuccessful":
            return _only(board.moves in game.solutions(board.size))
        if method == "equals":
            return _only(board == self.boards.get(argument))
        if method == "finish":
            return _only(game.can_be_solved(board.size, board.moves))
        if method == "stillpossible":
            if game.can_be_solved(board.size, board.moves + argument[0].upper()):
                return ["true"]
            return ["true", "false"]  # it need not see a dead end coming
        return None


def _only(answer):
    return [str(answer).lower()]


def _as_a_method_call(statement):
    """Python's `a == b` and `str(a)`, as Java has them."""
    statement = re.sub(r"^(\w+) == ([^)]*)", r"\1.equals(\2)", statement)
    return re.sub(r"^str\((\w+)\)", r"\1.toString()", statement)


def _call_in(statement):
    calls = _CALL.findall(statement)
    if not calls:
        return "", "", ""
    target, method, argument = calls[-1]
    return target, method.replace("_", "").lower(), argument


def _size_asked_for(arguments):
    if len(arguments) == 2 and all(word.isdigit() and int(word) > 0 for word in arguments):
        return int(arguments[0]), int(arguments[1])
    return _DEFAULT_SIZE
