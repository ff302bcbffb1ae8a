from solution_queue import SolutionQueue


class ArrayListSolutionQueue(SolutionQueue):
    """A queue of solutions kept in a list."""

    def __init__(self):
        self._queue = []

    def is_empty(self):
        return not self._queue

    def enqueue(self, s):
        self._queue.append(s)

    def dequeue(self):
        return self._queue.pop(0)
