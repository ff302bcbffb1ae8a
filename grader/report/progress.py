"""Says how far a student has got: which methods are done, wrong or not written yet, and what to do next."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from grader.mark.findings import MarkedCase
from grader.mark.marks import MarkedTeam
from grader.message import Message, say
from grader.model.assignment import EITHER, Assignment, Method
from grader.report.cards import Card, CardKind
from grader.report.story import Story


class Status(StrEnum):
    """Each value is also the id of its label."""

    DONE = "status-done"
    WRONG = "status-wrong"
    WAITING = "status-waiting"
    """It is written, but some of its cases need a method that is wrong or not written."""
    UNWRITTEN = "status-unwritten"


class NextStep(NamedTuple):
    advice: Message
    card: Card | None = None


@dataclass(frozen=True)
class Progress:
    statuses: dict[str, Status]
    """By each method's key, in the order of building."""
    next_step: NextStep
    faults: list[Card]
    """What is wrong in the work that has been written."""
    chores: list[Card]
    """What is wrong in how it is handed in, such as its README."""

    @property
    def runs_of_one_status(self) -> list[tuple[Status, list[str]]]:
        """Neighbours with the same status, so that they can share a line."""
        runs: list[tuple[Status, list[str]]] = []
        for key, status in self.statuses.items():
            if not runs or runs[-1][0] != status:
                runs.append((status, []))
            runs[-1][1].append(key)
        return runs


def name_of(member: Method, assignment: Assignment) -> Message:
    """For the checklist. A constructor may have its class's key, and would then read as the name of the class."""
    if member.key == assignment.owner_of(member.key).key:
        return say("the-constructor-named", name=member.name)
    return say("name-in-a-list", method=member.key)


def in_the_order_of_building(assignment: Assignment) -> list[Method]:
    """Part by part, and class by class. A copy comes last in its class, since other methods must show what it holds."""
    members: list[Method] = []
    for owner in assignment.classes:
        members += sorted(owner.members, key=lambda member: member.is_copy_constructor)
    return sorted(members, key=lambda member: member.part)


def progress_of(marked: MarkedTeam, story: Story) -> Progress:
    """It covers the parts that the story does."""
    faults = []
    chores = []
    for card in story.cards:
        if not card.marks:
            continue
        if card.kind in (CardKind.COMPILING, CardKind.BUG):
            faults.append(card)
        elif card.kind == CardKind.HANDING_IN:
            chores.append(card)
    statuses = {}
    for member in in_the_order_of_building(marked.assignment):
        if member.part in story.parts:
            statuses[member.key] = _status_of(member, marked, faults)
    return Progress(statuses, _next_step(statuses, faults, chores, marked.assignment), faults, chores)


def _status_of(member: Method, marked: MarkedTeam, faults: list[Card]) -> Status:
    if any(member.key in card.finding.cause.split(EITHER) for card in faults):
        return Status.WRONG
    cases = _cases_that_judge(member, marked)
    if cases and all(case.is_a_clean_pass for case in cases):
        return Status.DONE
    if marked.record and member.key in marked.record.unwritten:
        return Status.UNWRITTEN
    return Status.WAITING


def _cases_that_judge(member: Method, marked: MarkedTeam) -> list[MarkedCase]:
    subjects = marked.assignment.keys_that_judge(member.key)
    in_its_part = [case for case in marked.cases if case.part == member.part]
    return [case for case in in_its_part if case.case.about in subjects]


def _next_step(statuses: dict[str, Status], faults: list[Card], chores: list[Card], assignment: Assignment) -> NextStep:
    """The first there is of: code that does not compile, a bug, an unwritten method, a fault in the handing in."""
    order = list(statuses)

    def place_in_the_order(card: Card) -> tuple[CardKind, int]:
        method = card.finding.cause.partition(EITHER)[0]
        return card.kind, order.index(method) if method in order else len(order)

    if faults:
        return NextStep(say("next-mend"), min(faults, key=place_in_the_order))
    for key, status in statuses.items():
        if status == Status.UNWRITTEN:
            return NextStep(_advice_to_write(assignment.members[key], assignment))
    if chores:
        return NextStep(say("next-mend"), chores[0])
    if Status.WAITING in statuses.values():
        return NextStep(say("next-look-further"))
    return NextStep(say("next-nothing"))


def _advice_to_write(member: Method, assignment: Assignment) -> Message:
    part = assignment.parts[member.part]
    if part.adds != member.key:
        return say("next-write", method=name_of(member, assignment))
    return say("next-begin-a-part", method=member.key, part=member.part, folder=part.folder)
