"""Everything that can need a person: how it is listed, whether it holds the mark, and what settles it."""

from typing import NamedTuple

from grader.rulings.ruling import Checked


class Concern(NamedTuple):
    """One heading in the class page's list of things that need a person."""

    heading: str
    flags: tuple[str, ...] = ()
    """The kinds of flag that it lists. A concern with none is about the class, a student or the cases."""
    offers: tuple[str, ...] = ()
    """The rulings that the TA is offered to settle it, the likeliest first. report/offers.py makes each."""
    checked: Checked | None = None
    """What a ruling gives as `checked`, to take an item off the list without changing any mark."""
    holding: tuple[str, ...] = ()
    """Those of its flags that hold the mark, until `confirm` or a whole mark."""
    ends_with_a_whole_mark: bool = False
    """A ruling that sets the team's whole mark takes it off the list."""


def _that_holds(heading: str, flags: tuple[str, ...], offers: tuple[str, ...]) -> Concern:
    """A concern whose flags all hold the mark. Setting the mark by hand is always its last offer."""
    return Concern(heading, flags=flags, offers=(*offers, "mark"), holding=flags)


DOUBTFUL_RULINGS = Concern("Doubtful rulings")
GRADE_ITEM = Concern("Grade item", checked="grade-item")
IMPORT = Concern("Before you import", checked="import")
EDITED = Concern("Edited by hand", checked="edited")
ON_HOLD = Concern("On hold")
TO_REVIEW = Concern("To review")
MISSING = Concern("Missing", checked="missing")
LATE = Concern(
    "Late",
    flags=("late", "late-upload", "undated", "extension"),
    offers=("due",),
    checked="late",
    ends_with_a_whole_mark=True,
)
NOT_TRIED = Concern(
    "Could not be tried",
    flags=("unproven",),
    offers=("mark",),
    checked="unproven",
    holding=("unproven",),
    ends_with_a_whole_mark=True,
)
BY_HAND = Concern("To mark by hand")

# In the order of the class page.
CONCERNS = (
    DOUBTFUL_RULINGS,
    GRADE_ITEM,
    IMPORT,
    EDITED,
    ON_HOLD,
    Concern(
        "No mark",
        flags=("refused", "unreadable", "empty", "no-source", "no-jdk", "newer-java", "grader-error"),
        offers=("mark",),
        checked="no-mark",
        ends_with_a_whole_mark=True,
    ),
    Concern(
        "Not regraded",
        flags=("kept", "other-work", "outdated"),
        offers=("mark",),
        checked="not-regraded",
        holding=("other-work",),
    ),
    _that_holds(
        "Incomplete?", flags=("fragment", "unopened", "unattempted", "draft"), offers=("earlier", "these-files")
    ),
    _that_holds("Several teams?", flags=("several-teams",), offers=("these-files",)),
    _that_holds("Another assignment?", flags=("other-assignment",), offers=("earlier", "these-files")),
    _that_holds("The original puzzle?", flags=("original-puzzle",), offers=("release",)),
    _that_holds("Faked work?", flags=("no-search", "reaches-for-grader"), offers=("release",)),
    TO_REVIEW,
    Concern("Does not compile", flags=("compile",), offers=("mark",), checked="compile", ends_with_a_whole_mark=True),
    NOT_TRIED,
    Concern(
        "Whose work?",
        flags=("unmatched", "disagreement", "same-name", "two-teams", "placeholder", "by-name"),
        offers=("credit", "ignore"),
        checked="whose",
    ),
    MISSING,
    LATE,
    Concern("Help declared", flags=("help",), offers=("deduct",)),
    Concern("Unusual work", flags=("language", "copies"), checked="unusual"),
    BY_HAND,
)
HOLDING = frozenset(kind for concern in CONCERNS for kind in concern.holding)
"""Every kind of flag that holds a mark."""
