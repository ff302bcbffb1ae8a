from abc import ABC, abstractmethod

from solution import Solution


class SolutionQueue(ABC):
    """A first-in, first-out queue of partial solutions."""

    @abstractmethod
    def isEmpty(self) -> bool: ...

    @abstractmethod
    def enqueue(self, value: Solution) -> None: ...

    @abstractmethod
    def dequeue(self) -> Solution: ...
