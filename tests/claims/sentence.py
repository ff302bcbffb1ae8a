"""One sentence on a card, with the evidence that it may be held against."""

from collections import defaultdict
from dataclasses import dataclass

from claims.pasted_code import PastedCode
from grader.mark.marks import MarkedTeam
from grader.message import Message
from grader.model.record import Place
from grader.report.cards import Card
from grader.report.examples import Example

CHECKS = defaultdict(list)
"""The functions that check a sentence, by its id. Each asserts what must be so, if the sentence is true."""


def checks(*ids):
    """A decorator, for a function that checks the sentences with these ids."""

    def register(function):
        for id in ids:
            CHECKS[id].append(function)
        return function

    return register


@dataclass
class Sentence:
    message: Message
    team: MarkedTeam
    card: Card
    example: Example
    """The one that it stands in, or else the card's first."""
    place: Place | None = None
    """The line that it is a note on."""

    def __getitem__(self, name):
        return self.message.values[name]

    @property
    def id(self):
        return self.message.id

    @property
    def cause(self):
        return self.card.finding.cause

    @property
    def case(self):
        return self.example.marked.case

    @property
    def outcome(self):
        """From the record, and not the card's own copy of it."""
        return self.team.record.outcomes[self.case.id]

    @property
    def pasted(self):
        return PastedCode(self.outcome.code)

    @property
    def files(self):
        return self.team.team.counted.submission.source

    @property
    def source(self):
        """All of the team's code, as one text."""
        return "\n".join(self.files.values())

    @property
    def causes(self):
        """All that the team is charged for."""
        return {cause for case in self.team.cases for cause in case.causes}

    def line(self, place):
        return self.files[place.file].split("\n")[place.line - 1]

    def cases_charged_to(self, cause):
        return [case for case in self.team.cases if cause in case.causes]

    def own_failures(self):
        """The outcomes that the card's method pays for in full."""
        return [case.outcome for case in self.cases_charged_to(self.cause) if case.charge.kind == "own"]

    def cases_in_this_part(self, check):
        part = self.example.marked.part
        return [case for case in self.team.cases if case.part == part and case.case.check == check]

    def also_says(self, *ids):
        """Does the same outcome have one of these messages?"""
        return any(message.id in ids for message in [*self.outcome.says, *self.outcome.evidence])

    def grid(self, label):
        [cells] = [grid.cells for grid in self.outcome.grids if grid.label == label]
        return cells


def none_passed(cases):
    return not any(case.outcome.passed for case in cases)


def plain(name):
    """So that is_ready and isReady compare equal."""
    return name.replace("_", "").lower()


def squeezed(text):
    return "".join(text.split())
