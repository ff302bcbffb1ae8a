from solution_queue import SolutionQueue


class ArrayListSolutionQueue(SolutionQueue):
    def __init__(self):
        self.queue = []

    def enqueue(self, s):
        self.queue.append(s)

    def dequeue(self):
        return self.queue.pop(0)

    def is_empty(self):
        return self.queue == []
