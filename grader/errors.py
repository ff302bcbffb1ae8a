"""The errors that are somebody's to mend, as opposed to bugs."""

from grader.message import Message, verbatim


class UserError(Exception):
    """A usage or set-up mistake. The command prints it on one line and exits 2.

    One that a student may meet is a Message, so that it can be translated. The others are plain English.
    """

    def __init__(self, problem: Message | str) -> None:
        super().__init__(problem)
        self.message = verbatim(problem) if isinstance(problem, str) else problem


class NoMark(Exception):
    """One submission cannot be given a mark. It is flagged, and the batch goes on."""

    def __init__(self, kind: str, problem: Message | str, for_staff: str = "") -> None:
        super().__init__(problem)
        self.kind = kind
        self.message = verbatim(problem) if isinstance(problem, str) else problem
        self.for_staff = for_staff
        """What the TA can do about it."""
