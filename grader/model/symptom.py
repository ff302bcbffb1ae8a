"""The ways in which a case can fail. Blame and headlines go by these, and never by the words of a message."""

from enum import StrEnum


class Symptom(StrEnum):
    """Each value is also the id of the sentence that heads its card."""

    DOES_NOT_COMPILE = "fails-to-compile"
    MISSING = "is-missing"
    NOT_WRITTEN = "is-not-written"
    WRONG_DECLARATION = "strays-from-handout"
    USES_A_BANNED_NAME = "uses-what-is-banned"

    THROWS = "throws"
    STOPS_THE_PROGRAM = "stops-the-program"
    DOES_NOT_END = "does-not-end"
    OUT_OF_MEMORY = "runs-out-of-memory"

    WRONG_ANSWER = "answers-wrongly"
    WRONG_THE_SECOND_TIME = "answers-wrongly-later"
    SAME_ANSWER_ALWAYS = "never-varies"
    WRONG_INPUT = "works-on-other-input"
    WRONG_OUTPUT = "prints-wrongly"
    WRONG_EXCEPTION = "fails-to-throw"
    WRONG_CONTENTS = "leaves-wrong-contents"
    CHANGES_ITS_ARGUMENT = "changes-its-argument"

    WRONG_OBJECT = "spoils-an-object"
    LOSES_VALUES = "loses-values"
    WRONG_ORDER = "stores-in-another-order"
    SWAPPED_ARGUMENTS = "swaps-its-arguments"
    SHARED_DATA = "shares-data"
    SHALLOW_COPY = "copy-not-separate"

    SKIPS_A_CALL = "skips-a-call"
    TOO_MUCH_WORK = "does-too-much-work"
