"""What grading one submission yields. It holds no marks, so weights can change without a rerun.

A *cause* is a string: a method's key, or a word for what is no method's fault, such as `readme` or `part-2`.
"""

import os
from typing import Literal

from pydantic import BaseModel

from grader.message import Message
from grader.model.symptom import Symptom
from grader.text import printable, shorten

Verdict = Literal["passed", "failed", "crashed", "timeout", "memory", "output-limit", "skipped", "review", "error"]
ChargeKind = Literal["own", "knock-on", "unproven", "held"]
Input = tuple[int, ...]
"""The numbers that a check was tried on, where it goes through several, such as a width and a height."""
Sign = Literal["shared-data", "large-numbers", "shallow-copy", "shared-rows"]
"""Something about a failure that makes a classic slip worth naming."""
DOES_NOT_COMPILE = "compile"
"""The cause, where what does not compile is no single method."""


class Flag(BaseModel, frozen=True):
    """Something for a person to know about a whole submission."""

    kind: str
    text: str
    """For staff."""
    told: Message | None = None
    """What the team may be told of it. Nothing else of a flag ever reaches a student."""

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


class Place(BaseModel, frozen=True):
    file: str
    """From the top folder, such as 01/Stack.java."""
    line: int | None = None


class Grid(BaseModel):
    label: str
    """The id of a message, such as `expected`."""
    width: int
    cells: str
    """Row by row: T, F, or ? where nothing is specified."""
    differing: list[int] = []
    is_slanted: bool = False
    """Each row lies half a cell to the right of the one above it."""


class StoredCall(BaseModel):
    method: str
    request: str
    """As the probe is sent it."""
    target: str | None = None
    """The variable that holds the object which it makes, or is made on."""
    made_from: Input = ()
    """The numbers that it gives to a constructor, if it calls one first."""
    times: int = 1
    """How often it calls `method`."""


class ReplayStep(BaseModel):
    place: Place
    source: str
    values: str
    """Those that the line reads, just before it ran: `i = 2, size = 3`."""


class Replay(BaseModel):
    """What the faulty method did in a failing case."""

    is_of_one_call: bool
    """The last one. Otherwise it covers all that the method did in the case's calls."""
    ran: list[Place]
    """In the order first reached."""
    not_run: list[Place]
    answered_at: Place | None = None
    step_count: int
    was_cut: bool = False
    """It had not ended when its budget of steps did."""
    last_steps: list[ReplayStep]
    fields_before: str = ""
    fields_after: str = ""


class Outcome(BaseModel):
    """What was seen of one case."""

    verdict: Verdict
    symptom: Symptom | None = None
    says: list[Message] = []
    code: str = ""
    """The smallest failing input, ready to paste."""
    remark: Message | None = None
    """Follows the comment sign at the end of `code`."""
    calls: list[StoredCall] = []
    """The same, for a replay."""
    calls_had_stand_ins: bool = False
    """Some of the code that ran was ours, so there are no `calls` to replay."""
    replay: Replay | None = None
    output: str = ""
    output_is_returned: bool = False
    """`output` is text that the method returned, and not what it printed."""
    output_had_stand_ins: bool = False
    """Some of `output` may have come from our code."""
    grids: list[Grid] = []
    explained: bool = False
    """It says what to look for, and the case's own hint would point elsewhere."""
    place: Place | None = None
    expected_output: str = ""
    evidence: list[Message] = []
    """What experiments showed of where it goes wrong. It explains, and plays no part in blame."""
    only_when: Message | None = None
    """Ends its card's headline, if it fails only on one kind of input."""
    signs: list[Sign] = []
    libraries: list[str] = []
    """Classes that it should not have used. The lines that use them are marked."""

    suspects: list[str] = []
    """The causes whose fault it is, unless `mended_by`, `blocked_by` or `unmet_need` says otherwise."""
    mended_by: list[str] = []
    """The methods that had to be stood in for to make it pass."""
    blocked_by: list[str] = []
    """The causes that kept it from being judged."""
    not_charged: bool = False
    """It passed only because its fault is charged to another case."""
    same_mistake_as: str | None = None
    """The cause that pays instead, where this method only repeats its mistake."""
    unmet_need: str | None = None
    """The case that had to pass before this one could run."""

    wrong_on: Input | None = None
    right_on: list[Input] = []
    over_budget: bool = False
    """It did more work than the case allows."""
    only_test_of: str | None = None
    """A method whose fault shows in no other kind of case. If that is the cause, it pays in full."""
    is_faked: bool = False
    """It gave the right answers without working them out in the way that is asked."""

    @property
    def passed(self) -> bool:
        return self.verdict == "passed"

    def made_safe(self) -> "Outcome":
        """Student text, cut to size and with nothing that could break a file or a terminal."""
        code, output = shorten(printable(self.code), 4000), shorten(printable(self.output), 4000)
        return self.model_copy(update={"code": code, "output": output, "calls": []})


class Charge(BaseModel, frozen=True):
    """Who pays for a case that did not pass. Several causes share it equally."""

    causes: list[str]
    kind: ChargeKind
    """`knock-on` loses a share of the case's marks. The others lose all of them, `held` until a person decides."""


class Excerpt(BaseModel):
    """Consecutive lines of one of the team's files."""

    file: str
    start: int
    lines: list[str]

    @property
    def numbers(self) -> range:
        return range(self.start, self.start + len(self.lines))

    def holds(self, place: Place) -> bool:
        return place.file == self.file and place.line in self.numbers


class Note(BaseModel):
    place: Place
    message: Message


class MendedLine(BaseModel):
    """A line with a typo in it."""

    places: list[Place]
    """More than one where it was copied from part to part."""
    typed: str
    read: str

    @property
    def moved_left(self) -> list[str]:
        """The two lines, without the margin that they share. A tab shows as an arrow, since it may be the typo."""
        margin = len(os.path.commonprefix([self.typed, self.read, self.typed.removesuffix(self.typed.lstrip())]))
        return [text[margin:].replace("\t", "\u2192   ") for text in (self.typed, self.read)]


class Code(BaseModel):
    """The team's own code behind one cause."""

    excerpts: list[Excerpt] = []
    """The class's fields, the method, and its helpers."""
    marked: list[Place] = []
    """The lines that are known to be at fault."""
    compiler_errors: list[Note] = []
    mended_lines: list[MendedLine] = []
    name: str = ""
    """The method's, as the team spells it."""
    helpers: list[str] = []
    is_missing: bool = False
    """The method is not there. The excerpts then list those that are."""
    same_in: list[str] = []
    """The other folders that hold the same code."""
    slips: list[Note] = []
    good_news: list[Message] = []
    """What the experiments showed to be right, once this is out of the way."""
    reason: Message | None = None
    """Why a part counts as not attempted."""


class Record(BaseModel):
    outcomes: dict[str, Outcome]
    charges: dict[str, Charge] = {}
    places: dict[str, Place] = {}
    """Where each cause lies in the team's files."""
    code: dict[str, Code] = {}
    unwritten: list[str] = []
    """The keys of the methods that have not been begun."""
    of_the_original: list[Message] = []
    """The signs that it was written for the first handout, where this term's differs."""
    reaches_for_the_grader: list[Place] = []
    served_by: dict[int, str]
    """For each attempted part, the folder that was graded for it."""
    sandbox: str
    strain: float = 0
    """The largest fraction of a time limit that any call used."""
