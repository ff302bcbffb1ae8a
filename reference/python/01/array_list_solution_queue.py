from solution import Solution
from solution_queue import SolutionQueue


class ArrayListSolutionQueue(SolutionQueue):
    """A queue whose front is the first element of a list."""

    def __init__(self) -> None:
        self.queue: list[Solution] = []

    def isEmpty(self) -> bool:
        return len(self.queue) == 0

    def enqueue(self, value: Solution) -> None:
        self.queue.append(value)

    def dequeue(self) -> Solution:
        return self.queue.pop(0)
