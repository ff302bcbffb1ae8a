"""Usage: python lights_out.py WIDTH HEIGHT"""

import sys
from time import perf_counter

from array_list_solution_queue import ArrayListSolutionQueue
from solution import Solution
from student_info import StudentInfo


def winners(root):
    """Yield the working solutions that start with root, breadth first."""
    frontier = ArrayListSolutionQueue()
    frontier.enqueue(root)
    while not frontier.is_empty():
        node = frontier.dequeue()
        if node.is_ready():
            if node.is_successful():
                yield node
            continue
        options = [True, False]
        for option in options:
            child = Solution(node)
            child.set_next(option)
            frontier.enqueue(child)


def solve(width, height):
    began = perf_counter()
    results = []
    for winner in winners(Solution(width, height)):
        print(f"New solution at {(perf_counter() - began) * 1000:.0f} ms")
        results.append(winner)
    return results


def board_size(words):
    try:
        width, height = map(int, words)
    except ValueError:
        return 3, 3
    return (width, height) if min(width, height) > 0 else (3, 3)


def main():
    StudentInfo.display()
    width, height = board_size(sys.argv[1:])
    results = solve(width, height)
    for result in results:
        print("****", result, sep="\n")
    print(f"Total for {width}x{height}: {len(results)}")


if __name__ == "__main__":
    main()
