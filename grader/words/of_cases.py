"""What was seen of a case."""

_SHARED = "It does so only once other boards have been made, so they share data: look for a field"

ENGLISH = {
    # The files.
    "name-not-judged": "The name is judged only in an archive.",
    "no-top-folder": "The archive has no top folder.",
    "name-has-placeholder": "The top folder, {name}, still has placeholder numbers in its name.",
    "name-wrong": "The top folder is named '{name}', not {prefix}_<number>_<number>.",
    "part-in-top-folder": "Part {part} belongs in {wanted}/. It was graded from the top folder.",
    "part-elsewhere": "Part {part} belongs in {wanted}/. It was graded from {folder}/.",
    "files-missing": "{folder}/ has no {files:or}.",
    "no-readme": "There is no README.txt.",
    "readme-misplaced": "The README is {path}. It should be README.txt, in the top folder.",
    "readme-no-number": "README.txt gives no student number, or only a placeholder.",
    "readme-no-names": "README.txt still has a placeholder for your names.",
    # The source.
    "does-not-compile": "In {folder}/, this does not compile: {files}.",
    "typos-mended": "Each typo was read as you most likely meant it, and the code was graded that way.",
    "graded-from": "Part {part} was graded from {folder}/ instead.",
    "methods-set-aside": "The rest was graded without {methods:name}.",
    "rest-was-graded": "That was worked round, so that the rest could be graded.",
    "class-does-not-compile": "Not run: {name} does not compile.",
    "class-missing": "{folder}/ has no {name}.",
    "class-misnamed": "The class {theirs} should be named {wanted}.",
    "class-not-public": "The class {name} should be public.",
    "class-in-package": "{name} should be in the default package: remove 'package {package};'.",
    "queue-lacks-interface": "{name} should implement SolutionQueue.",
    "queue-not-on-array-list": "The queue keeps its boards in a {holder}. The handout asks for an ArrayList.",
    "method-misnamed": "{theirs} should be named {wanted}.",
    "signature-differs": "'{theirs}' should be '{wanted}'.",
    "equals-overloaded": (
        "equals(Solution) overloads equals; it does not override equals(Object). Java picks an overload by the "
        "declared type, so ArrayList.contains, or any caller that holds an Object, never reaches your method. "
        "Take an Object, and add @Override so that the compiler checks it."
    ),
    "uses-libraries": "Solution uses {libraries}.",
    "not-written": "Not written yet: {method:name}.",
    "not-attempted": "Part {part} was not attempted: {method:name} is not written.",
    "no-such-folder": "There is no folder {folder}/, and no other folder has {method:name} written.",
    "method-not-there": "{file} has no method {method:name}.",
    "method-has-no-body": "In {file}, {method:name} is declared and not yet written.",
    "marked-by-hand": "The teaching staff mark this by reading your work.",
    "not-run": "It was not run.",
    # A call that did not return.
    "call-threw": "{method:Name} threw {error}",
    "threw-at": "at {file}:{line}, in {function}:  {source}",
    "threw-inside": "The exception came from inside {method:name}, which was called there.",
    "call-absent": "{method:Name} is missing, or takes other parameters than the handout gives.",
    "constructor-absent": "{method:Name} is missing, or is not declared as in the handout.",
    "call-broken": "{function}, in {file}, does not compile, so it could not be run.",
    "call-exited": "{method:Name} ended the whole program. A method should return, not exit.",
    "call-died": "{method:Name} brought the whole program down.",
    "call-timed-out": "{method:Name} was still running at the time limit.",
    "call-slow": (
        "{method:Name} was too slow for the time limit, but it may well be right. "
        "The handout sets no such limit, so a person will look."
    ),
    "call-waited": "{method:Name} stopped and waited for so long that it could not be judged.",
    "call-kept-queueing": "{method:Name} kept adding to the queue, far past the number of boards that exist.",
    "call-out-of-memory": "{method:Name} ran out of memory.",
    "call-too-many-threads": "{method:Name} started too many threads.",
    "call-kept-printing": "{method:Name} kept printing, and was stopped at the output limit.",
    "backstop": (
        "On a large board, it needed more time, memory or output than the grader allows. "
        "The handout sets no such limit, so a person will look."
    ),
    "out-of-time": "Not run to the end: the submission had used up its {seconds:g} seconds.",
    # Solution and the queue.
    "wrong-result": "{method:Name} returned {got}, not {expected}.",
    "wrong-object": "After these calls, {lens:name} shows that the object {name} does not hold what it should.",
    "only-after-others-java": f"{_SHARED} that is static.",
    "only-after-others-python": f"{_SHARED} of the class, not of self.",
    "boards-held-alike": "a and b were given different values, yet they hold exactly the same data.",
    "full-board-not-counted": (
        "On {size}, setNext loses its place: after a move for every cell, the board still counts as unfinished."
    ),
    "last-move-not-counted": "The last setNext changes no field, so nothing records that the board is now full.",
    "values-misplaced": "The board holds other values than were set. toString and isSuccessful agree on that.",
    "rows-are-one": "The rows of {field} are all one and the same object, so setting a cell sets its whole column.",
    "boards-share-data": "Making and filling other boards changes this one.",
    "static-fields": "Static, and so shared by every Solution: {fields}.",
    "class-variables": "Not kept in self, and so shared by every Solution: {fields}.",
    "fills-by-columns": "setNext fills the board column by column. Every other case was graded in that order.",
    "sides-swapped": "The width and the height are swapped. Every other case was graded that way round.",
    "overflow-silent": "On a full {size} board, one more setNext prints nothing.",
    "overflow-same-text": "On a full {size} board, one more setNext prints only what legal calls print too.",
    "one-sided": "{method:Name} never returns {answer} when it should, so its other answers earn nothing.",
    "copy-is-empty": "The copy holds nothing of the original.",
    "text-other-cells": "toString shows other cells than were set.",
    "text-unreadable": (
        "What toString returns does not show every cell, as true where true was set and false elsewhere."
    ),
    "text-shows-no-board": "toString shows no board.",
    "other-brackets": "What toString returns differs from the handout in its brackets, commas or symbols.",
    "prunes-nothing-or-all": "stillPossible gives one answer to every question, so it prunes nothing or everything.",
    "finish-constant": "finish gives the same answer whether or not the board can be finished.",
    "nothing-forced-here": "Your stillPossible forces no such move here.",
    # The search.
    "solve-wrong": "{size} has {expected:solution}, and solve returned {found:board}.",
    "solve-no-list": "{size} has {expected:solution}, and solve returned no list.",
    "solve-bad-boards": "Of those, {count} did not work.",
    "solve-repeats": "It returned the same board more than once.",
    "solve-other-boards": "The boards are not the right ones.",
    "solve-right-only-at-first": "This call is right when it is the first.",
    "over-budget": "On {size}, solve had not finished after {enqueues:,} enqueues.",
    "not-breadth-first": (
        "On {size}, solve made {enqueues:enqueue} and {dequeues:dequeue} on your queue, which held at most {longest} "
        "at once. That is not a breadth-first search through it."
    ),
    "queue-out-of-order": "This part's queue is not first in, first out, so the search is not breadth first.",
    "queue-plays-no-part": "On {size}, solve returns the same boards whatever comes out of its queue.",
    "no-search": (
        "On {size}, solve returns the right boards, but it does not find them by trying moves and asking Solution "
        "about them. These marks are for a search, so a person will look."
    ),
    "judged-alone": "This is about solve alone: it was run with working code in place of the methods that it calls.",
    "never-called": "On {size}, solve never called {method:name}.",
    "queues-too-many": "On {size}, solve made {enqueues:enqueue}. Obeying stillPossible takes {enough}.",
    "saves-little": "On {size}, solve made {enqueues:enqueue}. Without finish it would take {without}.",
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
    "blocked": "It could not be judged, because of {methods:name}.",
    "need-unmet": "Not run as it stands, since {case} did not pass.",
    "passes-with-stand-ins": "It passes once {methods:name} is replaced by one that works.",
    "passes-with-several": "It passes once {methods:name} are replaced by ones that work, and not before.",
    "seen-with-stand-ins": "This was seen with working code in place of {methods:name}, so that is not the cause.",
    "not-charged-stand-ins": "Not charged: it is right once {methods:name} is mended.",
    "not-charged-same-mistake": (
        "Not charged: {method:name} gets the rule wrong in the same way as isSuccessful, which is charged only once."
    ),
    "throws-in-the-same-helper": "{method:name} throws at the same line as isSuccessful, so that is one bug.",
    "not-charged-progress": "Not charged: an earlier part prints no such lines either, which is charged only once.",
    "not-charged-size": "Not charged: the program solved {size}, and misreading its arguments is charged only once.",
    "not-charged-default": "Not charged: the program solved {size}, and its wrong default is charged only once.",
    "not-charged-crash": "Not charged: the program crashes after it has printed this, which is charged only once.",
    "not-charged-count": "Not charged: the program gives no right count, which is charged only once.",
    # Beside code and boards.
    "remark-expected": "expected {expected}",
    "remark-expected-got": "expected {expected}, got {got}",
    "remark-solutions": "expected {count:solution}",
    "grid-expected": "Expected",
    "grid-given-a": "Given to a",
    "grid-given-b": "Given to b",
    "grid-yours": "Yours",
    "grid-missing": "Missing",
    "grid-pressed": "Pressed",
    "grid-lights": "Lights (T is on)",
}
