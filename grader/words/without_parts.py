"""These take the place of the sentences with the same ids, where an assignment is one folder with no parts."""

ENGLISH = {
    "does-not-compile": "This does not compile: {files}.",
    "class-missing": "There is no {name}.",
    "files-missing": "There is no {files:or}.",
    "not-attempted": "Nothing that the exercise asks for is written yet.",
    "part-not-attempted": "The exercise was not attempted",
    "split": "{own} for its own cases, and {knock_on} knock-on.",
    "part-and-source": "{source:translated}",
    "cases-of-part": "{count:case}",
    "seed-may-differ": "Staff may add cases.",
    "nothing-to-pack": "Nothing is written yet in {path}, so there is nothing to pack.",
    "not-written-in": "Not written yet: {methods:name}.",
    "started": "Wrote {count:file} in {folder}. Try your work with: grader check {folder}",
    "traced-to": "{shown_by:Name} only shows the problem. The other calls trace it to {method:name}.",
    "expected-output": "Expected output",
}
