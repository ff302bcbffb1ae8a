"""What `grader check` opens with: a checklist, and the one thing to do next, on one screen."""

import textwrap
from collections.abc import Iterator

from grader.message import say
from grader.model.assignment import Assignment
from grader.report.progress import Progress, Status, name_of
from grader.report.story import Story
from grader.report.terminal import StyledLine, Writer

MOST_LINES = 45
_MOST_NOTES = 3
_LONGEST_NAME = 30
_SIGNS = {Status.DONE: "[x]", Status.WRONG: "[!]", Status.WAITING: "[~]", Status.UNWRITTEN: "[ ]"}
_STYLES = {Status.DONE: "green", Status.WRONG: "bold red", Status.WAITING: "yellow", Status.UNWRITTEN: "dim"}


def checklist(writer: Writer, story: Story, progress: Progress, most_lines: int = MOST_LINES) -> list[StyledLine]:
    top = [*_statuses(writer, progress, story.assignment), *writer.marks(story), StyledLine("")]
    top += writer.prose(progress.next_step.advice, style="bold", indent=0)
    bottom = [StyledLine(""), *_what_is_left_out(writer, story, progress)]
    card = progress.next_step.card
    if card is None:
        return top + bottom
    return top + writer.card_within(card, most_lines - len(top) - len(bottom)) + bottom


def _statuses(writer: Writer, progress: Progress, assignment: Assignment) -> Iterator[StyledLine]:
    labels = {status: f"{_SIGNS[status]} {writer.words.of(say(status))}" for status in progress.statuses.values()}
    margin = max(map(len, labels.values()), default=0) + 2
    for status, keys in progress.runs_of_one_status:
        names = ", ".join(writer.words.of(name_of(assignment.members[key], assignment)) for key in keys)
        label = labels[status].ljust(margin)
        indent = " " * min(margin, max(0, writer.width - _LONGEST_NAME))
        lines = textwrap.wrap(label + names, writer.width, subsequent_indent=indent, break_long_words=False)
        for line in lines:
            yield StyledLine(line, _STYLES[status])


def _what_is_left_out(writer: Writer, story: Story, progress: Progress) -> Iterator[StyledLine]:
    others = [card for card in (*progress.faults, *progress.chores) if card is not progress.next_step.card]
    notes = story.notes[-_MOST_NOTES:]
    if others or len(notes) < len(story.notes):
        yield from writer.prose(say("see-the-others" if others else "see-the-notes", count=len(others)), indent=0)
    for note in notes:
        yield from writer.prose(note, style="dim", indent=0)
