"""Every sentence that is about the game. The French is in fr.po, beside this file.

A key in braces, such as {isReady}, shows as this term's name for that method or class.
"""

ENGLISH = {
    # The source. Only records from earlier releases have the first of these.
    "queue-lacks-interface": "{name} should implement {SolutionQueue}.",
    "queue-not-on-array-list": "The queue keeps its boards in a {holder}. The handout asks for an ArrayList.",
    # A call that did not return.
    "call-kept-queueing": "{method:Name} kept adding to the queue, far past the number of boards that exist.",
    "backstop": (
        "On a large board, it needed more time, memory or output than the grader allows. The handout sets no such "
        "limit, so a person will look."
    ),
    # Boards and the queue.
    "wrong-object": "After these calls, {lens:name} shows that the object {name} does not hold what it should.",
    "only-after-others-java": (
        "It does so only once other boards have been made, so they share data: look for a field that is static."
    ),
    "only-after-others-python": (
        "It does so only once other boards have been made, so they share data: look for a field of the class, not of "
        "self."
    ),
    "boards-held-alike": "a and b were given different values, yet they hold exactly the same data.",
    "full-board-not-counted": (
        "On {size}, {setNext} loses its place: after a move for every cell, the board still counts as unfinished."
    ),
    "last-move-not-counted": "The last {setNext} changes no field, so nothing records that the board is now full.",
    "values-misplaced": "The board holds other values than were set. toString and {isSuccessful} agree on that.",
    "rows-are-one": "The rows of {field} are all one and the same object, so setting a cell sets its whole column.",
    "boards-share-data": "Making and filling other boards changes this one.",
    "static-fields": "Static, and so shared by every {Solution}: {fields}.",
    "class-variables": "Not kept in self, and so shared by every {Solution}: {fields}.",
    "fills-by-columns": "{setNext} fills the board column by column. Every other case was graded in that order.",
    "sides-swapped": "The width and the height are swapped. Every other case was graded that way round.",
    "overflow-silent": "On a full {size} board, one more {setNext} prints nothing.",
    "overflow-same-text": "On a full {size} board, one more {setNext} prints only what legal calls print too.",
    "one-sided": "{method:Name} never returns {answer} when it should, so its other answers earn nothing.",
    "copy-is-empty": "The copy holds nothing of the original.",
    "text-other-cells": "toString shows other cells than were set.",
    "text-unreadable": (
        "What toString returns does not show every cell, as true where true was set and false elsewhere."
    ),
    "text-shows-no-board": "toString shows no board.",
    "other-brackets": "What toString returns differs from the handout in its brackets, commas or symbols.",
    "prunes-nothing-or-all": "{stillPossible} gives one answer to every question, so it prunes nothing or everything.",
    "finish-constant": "{finish} gives the same answer whether or not the board can be finished.",
    "nothing-forced-here": "Your {stillPossible} forces no such move here.",
    # The search.
    "solve-wrong": "{size} has {expected:solution}, and {solve} returned {found:board}.",
    "solve-no-list": "{size} has {expected:solution}, and {solve} returned no list.",
    "solve-bad-boards": "Of those, {count} did not work.",
    "solve-repeats": "It returned the same board more than once.",
    "solve-other-boards": "The boards are not the right ones.",
    "solve-right-only-at-first": "This call is right when it is the first.",
    "over-budget": "On {size}, {solve} had not finished after {enqueues:,} enqueues.",
    "not-breadth-first": (
        "On {size}, {solve} made {enqueues:enqueue} and {dequeues:dequeue} on your queue, which held at most "
        "{longest} at once. That is not a breadth-first search through it."
    ),
    "queue-out-of-order": "This part's queue is not first in, first out, so the search is not breadth first.",
    "queue-plays-no-part": "On {size}, {solve} returns the same boards whatever comes out of its queue.",
    "no-search": (
        "On {size}, {solve} returns the right boards, but it does not find them by trying moves and asking {Solution}"
        " about them. These marks are for a search, so a person will look."
    ),
    "judged-alone": "This is about {solve} alone: it was run with working code in place of the methods that it calls.",
    "never-called": "On {size}, {solve} never called {method:name}.",
    "queues-too-many": "On {size}, {solve} made {enqueues:enqueue}. Obeying {stillPossible} takes {enough}.",
    "saves-little": "On {size}, {solve} made {enqueues:enqueue}. Without {finish} it would take {without}.",
    # The program.
    "solved-nothing": "The program ended without solving a board of a valid size.",
    "wrong-size": "The program solved {size}, not {wanted:or}.",
    "arguments-ignored": "The program solves {size} whatever its arguments are.",
    "too-many-boards": "The output gives {count:board}, and {size} has {expected:solution}.",
    "boards-missing": "The output shows {count} of the {expected:solution} of {size}.",
    "boards-unreadable": "The grader could not read the boards in this output, so a person will look.",
    "no-count": "No line says that {size} has {count:solution}.",
    "no-progress": "There should be one progress line for each solution: {count} on {size}.",
    "no-stars": "There should be a line of exactly four stars above each board.",
    "no-last-line": "The last line should give the size, as {size}, and the number of solutions, {count}.",
    "main-other-brackets": "The program prints its boards with other brackets or symbols than toString does.",
    # Causes. docs/interface.md promises the words "Not charged".
    "passes-with-stand-ins": "It passes once {methods:name} is replaced by one that works.",
    "passes-with-several": "It passes once {methods:name} are replaced by ones that work, and not before.",
    "seen-with-stand-ins": "This was seen with working code in place of {methods:name}, so that is not the cause.",
    "not-charged-stand-ins": "Not charged: it is right once {methods:name} is mended.",
    "not-charged-same-mistake": (
        "Not charged: {method:name} gets the rule wrong in the same way as {isSuccessful}, which is charged only once."
    ),
    "throws-in-the-same-helper": "{method:name} throws at the same line as {isSuccessful}, so that is one bug.",
    "not-charged-progress": "Not charged: an earlier part prints no such lines either, which is charged only once.",
    "not-charged-size": "Not charged: the program solved {size}, and misreading its arguments is charged only once.",
    "not-charged-default": "Not charged: the program solved {size}, and its wrong default is charged only once.",
    "not-charged-crash": "Not charged: the program crashes after it has printed this, which is charged only once.",
    "not-charged-count": "Not charged: the program gives no right count, which is charged only once.",
    # Beside code and boards.
    "remark-solutions": "expected {count:solution}",
    "grid-expected": "Expected",
    "grid-given-a": "Given to a",
    "grid-given-b": "Given to b",
    "grid-yours": "Yours",
    "grid-missing": "Missing",
    "grid-pressed": "Pressed",
    "grid-lights": "Lights that are on",
    # What the experiments showed.
    "only-one-row": "Of those that we tried, this fails only on boards with one row. It is right on {right_on}.",
    "only-one-column": "Of those that we tried, this fails only on boards with one column. It is right on {right_on}.",
    "only-thin": (
        "Of those that we tried, this fails only on boards with one row or one column. It is right on {right_on}."
    ),
    "only-oblong": (
        "This is right on the square boards that we tried, {right_on}. Is a width used for a height, or the other way"
        " round?"
    ),
    "only-wide": (
        "Of those that we tried, this fails only on boards wider than they are high. It is right on {right_on}. Is a "
        "width used for a height, or the other way round?"
    ),
    "only-tall": (
        "Of those that we tried, this fails only on boards higher than they are wide. It is right on {right_on}. Is a"
        " width used for a height, or the other way round?"
    ),
    "only-larger": "This is right on the small boards that we tried, such as {right_on}. It takes a larger one.",
    "only-unfinished": "This is right on every full board that we tried, and fails on an unfinished one.",
    "only-full": "This is right on every unfinished board that we tried, and fails on a full one.",
    "right-only-at-first": (
        "The first answer is right and the second is not, so the first call leaves something changed."
    ),
    "needs-is-ready-first": "{isSuccessful} accepts a working board only if {isReady} has been called on it first.",
    "copy-shares-data": (
        "The copy is right when it is made. It goes wrong when one of the two is changed, so they share data."
    ),
    "queues-share-data": "One queue alone is right. It goes wrong once a second one is made, so they share data.",
    "field-differs": (
        "After these calls, {name}.{field} holds {got}. In a new board given the same moves, it holds {expected}."
    ),
    "fails-with-every-stand-in": (
        "It still fails when your queue, your copy constructor and the methods that ask about a board are all "
        "replaced by ones that work."
    ),
    "solve-works-directly": "Called directly, your {solve} returns the right boards for {size}.",
    "solve-is-right": (
        "With working code in place of {methods:name}, your {solve} is right on every board that we tried."
    ),
    # Work that was written for the first handout.
    "original-accepted": (
        "In {folder}/, {isSuccessful} follows the original rule (four neighbours, no wrapping) and not this term's: "
        "on {sizes}, it accepts just the boards that work under that rule."
    ),
    "original-returned": "In {folder}/, {solve} returns the solutions of the original puzzle on {sizes}.",
    "original-names": "The code uses names that this term's handout has replaced: {names}.",
    # The end of a card's headline.
    "on-one-row": "on boards with a single row",
    "on-one-column": "on boards with a single column",
    "on-thin": "on boards with a single row or column",
    "on-oblong": "on boards that are not square",
    "on-wide": "on wide boards",
    "on-tall": "on tall boards",
    "on-larger": "on larger boards",
    "on-unfinished": "on unfinished boards",
    "on-full": "on full boards",
    "the-second-time": "the second time",
    # A card's headline: for a symptom, in place of the engine's, or else for a topic.
    "spoils-an-object": "{method:Name} leaves a board holding the wrong thing",
    "does-too-much-work": "{method:Name} lets too many boards into the queue",
    "shares-data": "Boards that should be separate share their data",
    "loses-values": "{method:Name} makes a board lose the values that it is given",
    "shared-data": "Data that boards share",
    "works-on-other-input": "{method:Name} works on another size than it should",
    "swaps-its-arguments": "{method:Name} swaps the width and the height",
    "stores-in-another-order": "{method:Name} fills the board in another order",
    "skips-a-call": "{method:Name} does not search as the handout asks",
    "headline-overflow": "{method:Name} mishandles a call on a full board",
    "headline-algorithm": "{method:Name} does not search as the handout asks",
    "headline-main": "{method:Name} does not print what the handout shows",
    "headline-format": "{method:Name} does not print what the handout shows",
    # For staff.
    "faked-work": "In {where}, {solve} returns the right boards with no search. It may read a table, or use algebra.",
}

PLURALS = {"board": "boards", "dequeue": "dequeues", "enqueue": "enqueues", "solution": "solutions"}
