"""The keys of the game's classes and constructors. A method's key is its name in the first handout."""

SOLUTION = "Solution"
QUEUE = "ArrayListSolutionQueue"
"""Also the key of its constructor, and the cause for a fault of the queue as a whole."""
PROGRAM = "LightsOut"
INTERFACE = "SolutionQueue"
BANNER = "StudentInfo"
CONSTRUCTOR = "constructor"
COPY = "copy"

METHODS_OF = {
    SOLUTION: ("setNext", "isReady", "isSuccessful", "stillPossible", "finish", "equals", "toString"),
    QUEUE: ("isEmpty", "enqueue", "dequeue"),
    PROGRAM: ("solve", "main"),
}
"""The methods that the game's checks and stand-ins know. A course may add others, which only scripts call."""


def is_added(key: str | None) -> bool:
    """Takes the key of any declared method or constructor."""
    if key in (None, CONSTRUCTOR, COPY, QUEUE):
        return False
    return not any(key in methods for methods in METHODS_OF.values())
