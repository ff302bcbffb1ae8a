"""What the staff's pages call the usual mistakes in the game. Each sentence follows "7 of 12 teams".

A key is a cause, a check, and the way in which the check failed. A star stands for any cause or any check. The way is
the id of the outcome's first message, or its symptom, or "says-true" or "says-false" for a wrong boolean.
A sentence must be true of every failure that fits its key. What fits none gets a plainer one, in report/mistakes.py.
"""

_WRONG_COPY = "make a copy that does not hold what the original does"
_ACCEPTS_A_FAILURE = "accept a full board that does not work"
_REJECTS_A_SOLUTION = "reject a working board"

MISTAKES = {
    # The board.
    ("*", "*", "shares-data"): "make boards that share their data",
    ("*", "*", "fills-by-columns"): "fill the board column by column",
    ("*", "*", "sides-swapped"): "swap the width and the height",
    ("*", "*", "loses-values"): "make a board that loses values that it is given",
    ("isReady", "*", "says-true"): "call a board ready before it is full",
    ("isReady", "*", "says-false"): "do not call a full board ready",
    ("setNext", "*", "overflow-silent"): "print no message when {setNext} is called on a full board",
    ("setNext", "*", "overflow-same-text"): "print nothing special when {setNext} is called on a full board",
    ("setNext", "overflow-returns", "throws"): "throw an exception when {setNext} is called on a full board",
    ("setNext", "overflow-ignored", "wrong-object"): "let one {setNext} too many change a full board",
    # isSuccessful.
    ("isSuccessful", "rejects-unfinished", "says-true"): "accept an unfinished board",
    ("isSuccessful", "rejects-unfinished", "throws"): "throw an exception in {isSuccessful} on an unfinished board",
    ("isSuccessful", "rejects-failures", "says-true"): _ACCEPTS_A_FAILURE,
    ("isSuccessful", "judges-full-boards", "says-true"): _ACCEPTS_A_FAILURE,
    ("isSuccessful", "accepts-solutions", "says-false"): _REJECTS_A_SOLUTION,
    ("isSuccessful", "judges-full-boards", "says-false"): _REJECTS_A_SOLUTION,
    ("isSuccessful", "successful-twice", "wrong-object"): "change the board in {isSuccessful}",
    # Copying, comparing and showing.
    ("copy", "*", "copy-not-separate"): "make a copy that shares its data with the original",
    ("copy", "copies-unfinished", "wrong-object"): _WRONG_COPY,
    ("copy", "copies-full", "wrong-object"): _WRONG_COPY,
    ("equals", "equal-when-same", "says-false"): "call two boards unequal though they were built alike",
    ("equals", "unequal-values", "says-true"): "call two boards equal though a value differs",
    ("equals", "unequal-progress", "says-true"): "call two boards equal though one has more filled in",
    ("equals", "unequal-sizes", "says-true"): "call two boards of different sizes equal",
    ("equals", "unequal-to-null", "says-true"): "call a board equal to null",
    ("equals", "unequal-to-null", "throws"): "throw an exception when a board is compared with null",
    ("equals", "unequal-to-other-types", "says-true"): "call a board equal to an object of another type",
    ("equals", "unequal-to-other-types", "throws"): "throw an exception when a board is compared with another type",
    ("*", "*", "equals-overloaded"): "overload equals without overriding it",
    ("toString", "*", "text-other-cells"): "show other cells than were set, in toString",
    ("toString", "*", "text-unreadable"): "do not show every cell as true or false, in toString",
    ("toString", "shows-unfinished", "throws"): "throw an exception in toString on an unfinished board",
    ("toString", "*", "other-brackets"): "write a board with other brackets or symbols than the handout's",
    # The queue and the search.
    ("dequeue", "first-in-first-out", "wrong-result"): "do not take boards out of the queue in the order they went in",
    ("isEmpty", "*", "says-true"): "call a queue empty while it holds a board",
    ("isEmpty", "*", "says-false"): "do not call an empty queue empty",
    ("*", "*", "queue-not-on-array-list"): "do not keep the queue in an ArrayList",
    ("solve", "solves", "solve-wrong"): "return a wrong list of solutions from {solve}",
    ("solve", "solves", "solve-no-list"): "return no list from {solve}",
    ("solve", "*", "not-breadth-first"): "do not search breadth first through the queue",
    ("solve", "*", "queues-too-many"): "queue more boards than {stillPossible} allows",
    ("solve", "*", "saves-little"): "save too little work with {finish}",
    ("*", "*", "over-budget"): "need more enqueues than the search is allowed",
    ("stillPossible", "never-prunes-a-solution", "says-false"): "rule out a move that leads to a solution",
    ("stillPossible", "*", "prunes-nothing-or-all"): "give one answer to every question, in {stillPossible}",
    ("stillPossible", "asking-changes-nothing", "wrong-object"): "change the board in {stillPossible}",
    ("finish", "finish-finds-solutions", "says-false"): "give up in {finish} on a board that can be finished",
    ("finish", "finish-rejects-dead-ends", "says-true"): "report success in {finish} where there is no solution",
    ("finish", "finish-completes-the-object", "wrong-object"): "do not leave the solution in the board after {finish}",
    ("finish", "*", "finish-constant"): "give one answer to every question, in {finish}",
    # The program.
    ("main", "*", "arguments-ignored"): "solve one size whatever the program's arguments are",
    ("main", "solves-the-size", "wrong-size"): "solve another size than the program is given",
    ("main", "solves-one-of", "wrong-size"): "solve the wrong size when the arguments are missing or unusual",
    ("main", "solves-one-of", "throws"): "crash when the program's arguments are missing or unusual",
    ("main", "*", "too-many-boards"): "print more boards than there are solutions",
    ("main", "*", "boards-missing"): "leave solutions out of what the program prints",
    ("*", "*", "no-count"): "do not print the right number of solutions",
    ("*", "*", "no-progress"): "do not print one line as each solution is found",
    ("*", "*", "no-stars"): "do not print four stars above each board",
    ("*", "*", "no-last-line"): "do not end with a line that gives the size and the count",
}
