"""The English for each message. Nothing else in the grader reads these sentences.

After a colon, a value may ask for a form: `name` for a method or a list of them, `Name` to begin a sentence, `or` to
list alternatives, or a noun to count, as in `{count:board}`.
"""

from string import Formatter

from grader.model.assignment import CONSTRUCTOR, COPY, QUEUE, handout_name
from grader.model.message import Message
from grader.model.record import Outcome
from grader.text import counted

_NAMES = {
    CONSTRUCTOR: "the constructor",
    COPY: "the copy constructor",
    QUEUE: f"the class {QUEUE}",
    "imports": "loading the files",
}
_SHARED = "It does so only once other boards have been made, so they share data: look for a field"

ENGLISH = {
    "text": "{text}",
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
    # A call that did not return.
    "call-threw": "{method:Name} threw {error}",
    "threw-at": "at {file}:{line}, in {function}:  {source}",
    "call-absent": "{method:Name} is missing, or takes other parameters than the handout gives.",
    "constructor-absent": "{method:Name} is missing, or is not declared as in the handout.",
    "call-broken": "{function}, in {file}, does not compile, so it could not be run.",
    "call-exited": "{method:Name} ended the whole program. A method should return, not exit.",
    "call-died": "{method:Name} brought the whole program down.",
    "call-timed-out": "{method:Name} was still running at the time limit. Look for a loop that never ends.",
    "call-waited": "{method:Name} stopped and waited for so long that it could not be judged.",
    "call-kept-queueing": "{method:Name} kept adding to the queue, far past the number of boards that exist.",
    "call-out-of-memory": "{method:Name} ran out of memory.",
    "call-too-many-threads": "{method:Name} started too many threads.",
    "call-kept-printing": "{method:Name} kept printing, and was stopped at the output limit.",
    "advice-recursion": "The stack overflowed: a method calls itself without end.",
    "advice-field-unset": "That field was never set. Does each constructor set it, and not a local variable?",
    "advice-keyboard": "If it reads the keyboard: nothing is typed when it is graded.",
    "backstop": "It broke our {limit} backstop on a large board. The handout sets no such limit.",
    "out-of-time": "Not run to the end: the submission had used up its {seconds:g} seconds.",
    # Solution and the queue.
    "wrong-result": "{method:Name} returned {got}, not {expected}.",
    "wrong-object": "After these calls, {lens:name} shows that the object {name} does not hold what it should.",
    "only-after-others-java": f"{_SHARED} that is static.",
    "only-after-others-python": f"{_SHARED} of the class, not of self.",
    "boards-held-alike": "a and b were given different values, yet they hold exactly the same data.",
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
    "text-unreadable": "toString does not show every cell, as true where true was set and false elsewhere.",
    "text-shows-no-board": "toString shows no board.",
    "other-brackets": "toString uses other brackets or symbols.",
    "prunes-nothing-or-all": "stillPossible gives one answer to every question, so it prunes nothing or everything.",
    "finish-constant": "finish gives the same answer whether or not the board can be finished.",
    "nothing-forced-here": "Your stillPossible forces no such move here.",
    # The search.
    "solve-wrong": "{size} has {expected:solution}, and solve returned {found:board}.",
    "solve-no-list": "{size} has {expected:solution}, and solve returned no list.",
    "solve-bad-boards": "{count} of yours did not work.",
    "solve-repeats": "It returned the same board more than once.",
    "solve-other-boards": "The boards are not the right ones.",
    "solve-right-only-at-first": "This call is right when it is the first.",
    "over-budget": "On {size}, solve had not finished after {enqueues:,} enqueues.",
    "not-breadth-first": (
        "On {size}, solve made {enqueues:enqueue} and {dequeues:dequeue} on your queue, which held at most {longest} "
        "at once. That is not a breadth-first search through it."
    ),
    "queue-out-of-order": "This part's queue is not first in, first out, so the search is not breadth first.",
    "never-called": "On {size}, solve never called {method:name}.",
    "queues-too-many": "On {size}, solve made {enqueues:enqueue}. Obeying your own stillPossible takes {enough}.",
    "saves-little": "On {size}, solve made {enqueues:enqueue}. Without finish it would take {without}.",
    # The program.
    "solved-nothing": "The program ended without solving a board.",
    "wrong-size": "The program solved {size}, not {wanted:or}.",
    "too-many-boards": "The output gives {count:board}, and {size} has {expected:solution}.",
    "boards-missing": "The output shows {count} of the {expected:solution} of {size}.",
    "boards-unreadable": "The boards could not be read from this output. Are they right?",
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
    "seen-with-stand-ins": "This was seen with {methods:name} replaced by what works, so that is not the cause.",
    "not-charged-stand-ins": "Not charged: it is right once {methods:name} is mended.",
    "not-charged-size": "Not charged: the program solved {size}, and misreading its arguments is charged only once.",
    "not-charged-default": "Not charged: the program solved {size}, and its wrong default is charged only once.",
    "not-charged-crash": "Not charged: the program crashes after it has printed this, which is charged only once.",
    "not-charged-count": "Not charged: the program gives no right count, which is charged only once.",
    # Beside code and boards.
    "remark-expected": "expected {expected}",
    "remark-expected-got": "expected {expected}, got {got}",
    "remark-solutions": "expected {count:solution}",
    "grid-expected": "Expected",
    "grid-yours": "Yours",
    "grid-missing": "Missing",
    "grid-pressed": "Pressed",
    "grid-lights": "Lights on",
}


class _Forms(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        items = list(map(str, value)) if isinstance(value, list) else [str(value)]
        if format_spec == "name":
            return _listed([method_name(item) for item in items], "and")
        if format_spec == "Name":
            return method_name(items[0]).replace("the ", "The ").replace("loading", "Loading")
        if isinstance(value, list):
            return _listed(items, format_spec or "and")
        if isinstance(value, int) and len(format_spec) > 1:
            return counted(value, format_spec)
        return format(value, format_spec)


def _listed(items: list[str], conjunction: str) -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def method_name(cause: str) -> str:
    return _NAMES.get(cause) or handout_name(cause) or cause


def worded(message: Message) -> str:
    return _Forms().format(ENGLISH[message.id], **message.values)


def message_of(outcome: Outcome) -> str:
    return "\n".join(dict.fromkeys(map(worded, outcome.says)))


def code_of(outcome: Outcome) -> str:
    return outcome.code + worded(outcome.remark) if outcome.remark else outcome.code


def label(id: str) -> str:
    return ENGLISH[id]
