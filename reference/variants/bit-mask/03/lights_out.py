import sys
import time

from array_list_solution_queue import ArrayListSolutionQueue
from solution import Solution
from student_info import StudentInfo


def solve(width, height):
    start = time.monotonic()
    found = []
    queue = ArrayListSolutionQueue()
    queue.enqueue(Solution(width, height))
    while not queue.is_empty():
        current = queue.dequeue()
        ready = current.is_ready()
        if not ready and current.still_possible(True) and current.still_possible(False):
            for value in (True, False):
                branch = Solution(current)
                branch.set_next(value)
                queue.enqueue(branch)
        elif current.is_successful() if ready else current.finish():
            print(f"Solution found in {round((time.monotonic() - start) * 1000)} ms")
            found.append(current)
    return found


def dimension(text, name):
    if text.isdecimal() and int(text) > 0:
        return int(text)
    print(f"Invalid {name}, using default...")
    return 3


def main(args):
    StudentInfo.display()
    width, height = map(dimension, args, ("width", "height")) if len(args) == 2 else (3, 3)
    found = solve(width, height)
    for solution in found:
        print(f"****\n{solution}")
    print(f"In a board of {width}x{height}: {len(found)} solution{'s' if len(found) > 1 else ''}.")


if __name__ == "__main__":
    main(sys.argv[1:])
