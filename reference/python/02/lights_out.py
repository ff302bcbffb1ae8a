"""Finds every way to turn a Lights Out board from all off to all on."""

import sys
import time

from array_list_solution_queue import ArrayListSolutionQueue
from solution import Solution
from student_info import StudentInfo

DEFAULT_SIZE = 3


def solve(width: int, height: int) -> list[Solution]:
    """Searches breadth first: takes the oldest partial solution, and queues its extensions."""
    start = time.monotonic()
    solutions: list[Solution] = []
    partial = ArrayListSolutionQueue()
    partial.enqueue(Solution(width, height))
    while not partial.isEmpty():
        current = partial.dequeue()
        if current.isReady():
            if current.isSuccessful():
                keep(current, solutions, start)
        else:
            for value in (True, False):
                if current.stillPossible(value):
                    partial.enqueue(extended(current, value))
    return solutions


def extended(solution: Solution, value: bool) -> Solution:
    """A copy of the solution with one more cell specified."""
    longer = Solution(solution)
    longer.setNext(value)
    return longer


def keep(found: Solution, solutions: list[Solution], start: float) -> None:
    print(f"Solution found in {round((time.monotonic() - start) * 1000)} ms")
    solutions.append(found)


def size(argument: str, name: str) -> int:
    """The argument as a size, or the default if it is not a positive whole number."""
    if argument.isdecimal() and int(argument) > 0:
        return int(argument)
    print(f"Invalid {name}, using default...")
    return DEFAULT_SIZE


def main(args: list[str]) -> None:
    StudentInfo.display()
    width = height = DEFAULT_SIZE
    if len(args) == 2:
        width = size(args[0], "width")
        height = size(args[1], "height")
    solutions = solve(width, height)
    for solution in solutions:
        print("****")
        print(solution)
    count = len(solutions)
    noun = "solutions" if count > 1 else "solution"
    print(f"In a board of {width}x{height}: {count} {noun}.")


if __name__ == "__main__":
    main(sys.argv[1:])
