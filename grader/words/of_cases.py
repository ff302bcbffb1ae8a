"""What was seen of a case."""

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
    "lacks-interface": "{name} should implement {interface}.",
    "method-misnamed": "{theirs} should be named {wanted}.",
    "signature-differs": "'{theirs}' should be '{wanted}'.",
    "equals-overloaded": (
        "equals({main_class}) overloads equals; it does not override equals(Object). Java picks an overload by the "
        "declared type, so ArrayList.contains, or any caller that holds an Object, never reaches your method. Take an"
        " Object, and add @Override so that the compiler checks it."
    ),
    "uses-libraries": "{main_class} uses {libraries}.",
    "uses-a-banned-name": "{name} may not be used, and line {line} of {file} uses it:  {source}",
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
    "call-kept-queueing": "{method:Name} did far more work than any answer could need, and was stopped.",
    "call-out-of-memory": "{method:Name} ran out of memory.",
    "call-too-many-threads": "{method:Name} started too many threads.",
    "call-kept-printing": "{method:Name} kept printing, and was stopped at the output limit.",
    "out-of-time": "Not run to the end: the submission had used up its {seconds:g} seconds.",
    # A call that returned.
    "wrong-result": "{method:Name} returned {got}, not {expected}.",
    "wrong-variable": "After {method:name}, {name} holds {got}, not {expected}.",
    "wrong-output": "{method:Name} did not print what it should.",
    "printed-nothing": "It printed nothing.",
    "should-print-nothing": "It should print nothing here.",
    "spacing-counts": "Spacing and punctuation count here.",
    "with-typing": "The lines typed were: {lines}",
    "did-not-throw": "{method:Name} threw nothing, and should have thrown {wanted}.",
    "should-throw": "It should have thrown {wanted}.",
    "only-after-other-calls": "That call is right when it is made first, so an earlier call leaves something behind.",
    "only-with-separate-strings": (
        "It goes wrong only where equal strings are separate objects, as they are when a program reads them. "
        "On strings, == asks whether they are the very same object."
    ),
    "cannot-tell-which": "These calls do not show whether the mistake is in {method:name}.",
    "a-negative-number": "a negative number",
    "a-positive-number": "a positive number",
    "an-object": "an object",
    "in-any-order": "{value} in any order",
    # A case that was not judged.
    "fails-through": "Not charged: what goes wrong here is put down to {methods:name}.",
    "blocked": "It could not be judged, because of {methods:name}.",
    "need-unmet": "Not run as it stands, since {case} did not pass.",
    # Beside code.
    "remark-should-throw": "should throw {wanted}",
    "remark-expected": "expected {expected}",
    "remark-expected-got": "expected {expected}, got {got}",
}
