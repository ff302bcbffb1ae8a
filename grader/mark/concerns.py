"""Everything that can need a person: how it is listed, whether it holds the mark, and what settles it."""

from typing import NamedTuple

from grader.rulings.ruling import Checked


class Concern(NamedTuple):
    heading: str
    flags: tuple[str, ...] = ()
    """The kinds of flag that it lists. Those with none are about the class or a student, or come from the cases."""
    offers: tuple[str, ...] = ()
    """The likeliest first. report/offers.py makes each."""
    checked: Checked | None = None
    """The word by which a ruling clears it and leaves things as they are."""
    holding: tuple[str, ...] = ()
    """Those of its flags that hold the mark, until `confirm` or a whole mark."""
    ends_with_a_whole_mark: bool = False


def _that_holds(heading: str, flags: tuple[str, ...], *offers: str) -> Concern:
    return Concern(heading, flags, (*offers, "mark"), holding=flags)


DOUBTFUL_RULINGS = Concern("Doubtful rulings")
GRADE_ITEM = Concern("Grade item", checked="grade-item")
IMPORT = Concern("Before you import", checked="import")
EDITED = Concern("Edited by hand", checked="edited")
ON_HOLD = Concern("On hold")
TO_REVIEW = Concern("To review")
MISSING = Concern("Missing", checked="missing")
LATE = Concern("Late", ("late", "late-upload", "undated", "extension"), ("due",), "late", ends_with_a_whole_mark=True)
NOT_TRIED = Concern("Could not be tried", ("unproven",), ("mark",), "unproven", ("unproven",), True)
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
    Concern("Not regraded", ("kept", "other-work", "outdated"), ("mark",), "not-regraded", holding=("other-work",)),
    _that_holds("Incomplete?", ("fragment", "unopened", "unattempted", "draft"), "earlier", "these-files"),
    _that_holds("Several teams?", ("several-teams",), "these-files"),
    _that_holds("Another assignment?", ("other-assignment",), "earlier", "these-files"),
    _that_holds("The original puzzle?", ("original-puzzle",), "release"),
    _that_holds("Faked work?", ("no-search", "reaches-for-grader"), "release"),
    TO_REVIEW,
    Concern("Does not compile", ("compile",), ("mark",), "compile", ends_with_a_whole_mark=True),
    NOT_TRIED,
    Concern(
        "Whose work?",
        flags=("unmatched", "disagreement", "same-name", "two-teams", "placeholder", "by-name"),
        offers=("credit", "ignore"),
        checked="whose",
    ),
    MISSING,
    LATE,
    Concern("Help declared", ("help",), ("deduct",)),
    Concern("Unusual work", ("language", "copies"), checked="unusual"),
    BY_HAND,
)
HOLDING = frozenset(kind for concern in CONCERNS for kind in concern.holding)
