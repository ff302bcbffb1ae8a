"""grader check --watch: checks again whenever the work changes, and says what that changed."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

from grader.errors import UserError
from grader.intake.own_work import own_work
from grader.intake.upload import read_upload
from grader.mark.marks import MarkedTeam
from grader.message import Message, say, verbatim
from grader.model.assignment import Assignment
from grader.report.checklist import MOST_LINES
from grader.report.progress import Progress, Status
from grader.report.story import Story
from grader.report.terminal import Screen, StyledLine

_SECONDS_BETWEEN_LOOKS = 0.2
_MOST_CHANGES = 4
_LINES_AT_THE_END = 2


class Checked(NamedTuple):
    marked: MarkedTeam
    story: Story
    progress: Progress


def check_on_each_save(
    path: Path,
    check: Callable[[], Checked],
    show: Callable[[Checked, int], None],
    screen: Screen,
    assignment: Assignment,
) -> NoReturn:
    """`show` is also given the most lines that it should use."""

    def lines_of(*messages: Message) -> list[StyledLine]:
        return [line for message in messages for line in screen.writer.prose(message, indent=0)]

    earlier = None
    try:
        for _ in _saves(path, assignment):
            try:
                checked = check()
            except UserError as error:  # the next save may mend it
                screen.show(lines_of(error.message))
            except OSError as error:  # such as an editor's file that has just gone
                screen.show(lines_of(verbatim(str(error))))
            else:
                news = lines_of(*_changes(earlier, checked))
                screen.clear()
                show(checked, MOST_LINES - len(news) - _LINES_AT_THE_END)
                screen.show(news)
                earlier = checked
            screen.show([*lines_of(say("watching", time=time.strftime("%H:%M:%S"))), StyledLine("")])
    except KeyboardInterrupt:
        pass
    sys.exit(130)


def _saves(path: Path, assignment: Assignment) -> Iterator[None]:
    """Yields at once, and after each change. It waits until two looks agree, as an editor may still be saving."""
    checked = seen = _state_of(path, assignment)
    yield
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        seen_before = seen
        seen = _state_of(path, assignment)
        if seen == seen_before and seen != checked:
            checked = seen
            yield


def _state_of(path: Path, assignment: Assignment) -> str:
    """Only what is graded counts, so compiling the work or writing its report is no change."""
    try:
        work, _ = own_work(path, assignment)
        upload = read_upload(work)
    except (UserError, OSError) as error:
        return str(error)
    if upload.submission:
        return upload.submission.digest
    return str(upload.problem)


def _changes(earlier: Checked | None, later: Checked) -> list[Message]:
    if earlier is None:
        return []
    changes = []
    statuses = later.progress.statuses
    passing = [key for key in statuses if statuses[key] == Status.DONE != earlier.progress.statuses.get(key)]
    if passing:
        changes.append(say("watch-now-passes", methods=passing))
    changes += _changes_to_the_faults(earlier.progress, later.progress)[:_MOST_CHANGES]
    if earlier.story.earned == later.story.earned:
        return [*changes, say("watch-same-mark", mark=later.story.earned)]
    return [*changes, say("watch-new-mark", before=earlier.story.earned, mark=later.story.earned)]


def _changes_to_the_faults(earlier: Progress, later: Progress) -> list[Message]:
    before = {card.finding.cause: card for card in (*earlier.faults, *earlier.chores)}
    after = {card.finding.cause: card for card in (*later.faults, *later.chores)}
    changes = [say("watch-gone", what=card.headline) for cause, card in before.items() if cause not in after]
    for cause, card in after.items():
        if cause not in before:
            changes.append(say("watch-new", what=card.headline, cost=card.cost))
        elif card.marks != before[cause].marks:
            changes.append(say("watch-repriced", what=card.headline, cost=card.cost, before=before[cause].cost))
    return changes
