"""The errors that are somebody's to mend, as opposed to bugs."""


class UserError(Exception):
    """A usage or set-up mistake. The command prints it on one line and exits 2."""


class NoMark(Exception):
    """One submission cannot be given a mark. It is flagged, and the batch goes on."""

    def __init__(self, kind: str, text: str) -> None:
        super().__init__(text)
        self.kind = kind
