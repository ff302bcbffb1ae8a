"""What is said of the files that were handed in, and by the student's commands."""

ENGLISH = {
    # Why there is no mark.
    "archive-rar": "{name} is a RAR or 7z archive, which the grader cannot open. The handout asks for a zip.",
    "archive-damaged": "{name} is damaged or cut short ({error}).",
    "archive-encrypted": "The archive is encrypted with a password.",
    "archive-unusual": "The zip uses an unusual compression, which the grader cannot open.",
    "too-many-files": "It holds more than {most:,} files.",
    "unpacks-too-large": "It unpacks to more than {megabytes} MB.",
    "source-too-large": "Its source files come to more than {megabytes} MB.",
    "nested-too-deep": "It nests archives more than {most} deep.",
    "bad-file": "{path} {why}.",
    "cannot-be-read": "cannot be read ({error})",
    "is-a-link": "is a link or a special file",
    "is-absolute": "is an absolute path",
    "climbs-out": "climbs out of the archive",
    "empty": "It is empty.",
    "no-source": "It holds no Java or Python source, only: {names}.",
    "no-jdk": "Java work needs a JDK, and none was found. {advice}",
    "old-jdk": "The JDK in {home} is too old. {advice}",
    "install-jdk": "Install a JDK, {oldest} or later, from adoptium.net.",
    "install-jdk-with": "Install a JDK, {oldest} or later, with `{command}` or from adoptium.net.",
    "newer-java": "Line {line} of {file} needs Java {needed} or later, and this JDK is {jdk}: `{source}`.",
    "grader-failed": "The grader failed on it: {error}",
    # Notes on work that was graded.
    "left-out": "Left out: {problem}",
    "one-copy-graded": "{graded} was graded, and not {other}.",
    "part-twice": "Part {part} is in both {folders}.",
    "part-graded-from": "Part {part} was graded from {folder}/.",
    "read-txt": "Files saved as {suffix}.txt were read as {suffix}.",
    "converted": "Source files in {encoding} were converted.",
    "opened-inner-archive": "An archive inside the archive was opened.",
    "found-inside": "The work was found inside {path}.",
    "read-backslashes": "Backslashes in the archive's paths were read as slashes.",
    "ignored-macosx": "The __MACOSX folder was ignored.",
    "language-not-accepted": "It is in {language}, which the rubric does not accept.",
    "late": "Handed in {when}, after the deadline of {due}.",
    "upload-graded": "The upload of {when} was graded.",
    "newer-was-late": "A newer upload missed the deadline.",
    "original-accepted": (
        "In {folder}/, isSuccessful follows the original rule (four neighbours, no wrapping) and not this term's: "
        "on {sizes}, it accepts just the boards that work under that rule."
    ),
    "original-returned": "In {folder}/, solve returns the solutions of the original puzzle on {sizes}.",
    "original-names": "The code uses names that this term's handout has replaced: {names}.",
    # Any command.
    "problem-with": "{path}: {problem}",
    "no-such-path": "{path} does not exist.",
    "not-folder-or-archive": "{path} is neither a folder nor an archive.",
    "several-works": "{path} holds several pieces of work ({places}). Name one of them.",
    "cannot-write": "Cannot write {path}: {error}. Mend that, and run the same command again.",
    # check
    "no-such-topic": "--only: '{name}' is neither a case nor a topic. The topics are {topics}.",
    "would-overwrite": "--html would overwrite {path}. Give a name that ends in .html.",
    "no-such-part": "--part: there is no part {part}.",
    "no-such-case-in-part": "Part {part} has no case of {names:or}.",
    "another-assignment": "This looks like work for another assignment.",
    "name-the-zip": (
        "The zip that you hand in must hold a folder named {prefix}_<number>_<number>. `grader pack` builds it."
    ),
    "seed-may-differ": "Staff may grade with another seed, and may add cases.",
    # pack
    "too-many-numbers": "Give one student number, or two. Name your folder with --from.",
    "not-a-student-number": "'{number}' is not a real student number, of 7 or 9 digits.",
    "nothing-to-pack": "No part is written yet in {path}, so there is nothing to pack.",
    "packed": "Wrote {path}, with:",
    "to-mend": "To mend: {problem}",
    "pack-again": "Mend those, then pack again.",
    "in-order": "It is in order. For its mark: grader check {path}",
    "not-checked": "It could not be checked. {problem}",
    "not-written-in": "Not written yet in {folder}/: {methods:name}.",
    "has-placeholder": "{file} still has a placeholder.",
    "lacks-number": "{file} does not give the number {numbers:or}.",
    "part-left-out": "No Solution has a written {method:name}, so {folder}/ was left out.",
    # starter
    "already-exists": "{path} already exists, so nothing was written. Name a new folder.",
    "started": "Wrote {count:file} in {folder}. Begin in {first}, and try your work with: grader check {folder}",
    # Gradescope. The manual promises the word REVIEW.
    "no-mark-given": "No mark could be given. {problem}",
    "marks-in-review": "REVIEW: {marks} marks are held until a person has looked.",
    "secret-cases-to-come": "Other cases count too, and are shown once the marks are published. This is without them.",
    "work-in-review": "REVIEW: this mark is not final until a person has looked.",
}
