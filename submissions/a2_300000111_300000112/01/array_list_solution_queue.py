import solution_queue


class ArrayListSolutionQueue(solution_queue.SolutionQueue):
    def __init__(self):
        self.queue = list()

    def enqueue(self, item):
        self.queue += [item]

    def dequeue(self):
        oldest = self.queue[0]
        del self.queue[0]
        return oldest

    def isEmpty(self):
        return len(self.queue) == 0
