"""grader check --watch: checks again whenever the work changes, and says what that changed."""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NoReturn

from grader.errors import UserError
from grader.intake.own_work import own_work
from grader.intake.upload import read_upload
from grader.message import Message, say, verbatim
from grader.model.assignment import Assignment
from grader.report.story import Story
from grader.text import printable
from grader.words.lang import Lang
from grader.words.wording import wording

_SECONDS_BETWEEN_LOOKS = 0.2


def check_on_each_save(path: Path, check: Callable[[], Story], lang: Lang, assignment: Assignment) -> NoReturn:
    def tell(message: Message) -> None:
        print(printable(wording(assignment, lang).of(message)), flush=True)

    earlier = None
    try:
        for _ in _saves(path, assignment):
            try:
                story = check()
            except UserError as error:  # the next save may mend it
                tell(error.message)
            except OSError as error:  # such as an editor's file that has just gone
                tell(verbatim(str(error)))
            else:
                for message in _changes(earlier, story):
                    tell(message)
                earlier = story
            tell(say("watching", time=time.strftime("%H:%M:%S")))
            print(flush=True)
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


def _changes(earlier: Story | None, later: Story) -> list[Message]:
    if earlier is None:
        return []
    before = {card.finding.cause: card for card in earlier.cards}
    after = {card.finding.cause: card for card in later.cards}
    changes = [say("watch-gone", what=card.headline) for cause, card in before.items() if cause not in after]
    for cause, card in after.items():
        if cause not in before:
            changes.append(say("watch-new", what=card.headline, cost=card.cost))
        elif card.marks != before[cause].marks:
            changes.append(say("watch-repriced", what=card.headline, cost=card.cost, before=before[cause].cost))
    if earlier.earned == later.earned:
        return [*changes, say("watch-same-mark", mark=later.earned)]
    return [*changes, say("watch-new-mark", before=earlier.earned, mark=later.earned)]
