from abc import ABC, abstractmethod


class SolutionQueue(ABC):
    @abstractmethod
    def is_empty(self): ...

    @abstractmethod
    def enqueue(self, s): ...

    @abstractmethod
    def dequeue(self): ...
