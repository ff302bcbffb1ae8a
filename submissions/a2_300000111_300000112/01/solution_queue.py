from abc import ABC, abstractmethod


class SolutionQueue(ABC):
    @abstractmethod
    def isEmpty(self): ...

    @abstractmethod
    def enqueue(self, s): ...

    @abstractmethod
    def dequeue(self): ...
