"""What the staff have decided about a similar pair, and the facts that its page gives.

To refer a pair is a `hold` on each team, and to dismiss it is a `checked` on each. Either names the pair in `similar`.
"""

import re
from datetime import date
from typing import NamedTuple

from grader.batch.out_folder import OutFolder
from grader.mark.marks import MarkedTeam
from grader.report.offers import Offer
from grader.report.standing import Standing, item_id
from grader.rulings.lines import EntryKeys
from grader.rulings.ruling import Ruling
from grader.teams.similarity import Pair

REFERRED = "referred"
_LONGEST_NAME = 100
_UNSAFE_IN_A_FILE_NAME = re.compile(r"[^\w.+~()-]+")  # an earlier term's work is named by its path


class WorkFacts(NamedTuple):
    students: list[str]
    uploads: list[str]
    """Where each came from, and when."""
    declared_help: list[str]


class PairFacts(NamedTuple):
    works: dict[str, WorkFacts]
    """By the team's id. Work from outside the class has none."""
    pairs_more_alike: int
    teams_compared: int
    decision: str


def _teams_in(pair: Pair, standing: Standing) -> list[MarkedTeam]:
    return [standing.team_of[id] for id in (pair.first, pair.second) if id in standing.team_of]


def _rulings_on(pair: Pair, rulings: list[Ruling]) -> list[Ruling]:
    either_way = [pair.first, pair.second], [pair.second, pair.first]
    return [ruling for ruling in rulings if ruling.similar in either_way]


def holds_on(pair: Pair, standing: Standing) -> list[Ruling]:
    """The pair stays referred until both are lifted."""
    return [ruling for ruling in _rulings_on(pair, standing.entries) if ruling.hold]


def _dismissals_of(pair: Pair, standing: Standing) -> list[Ruling]:
    """One for each of its teams. It is empty if either has handed in other work since."""
    every_one = [ruling for ruling in _rulings_on(pair, standing.rulings) if ruling.checked]
    dismissals = []
    for marked in _teams_in(pair, standing):
        in_force = {ruling.key for ruling in marked.rulings}
        its_own = []
        for ruling in every_one:
            # The very same files may have been uploaded again.
            if ruling.key in in_force or ruling.work == marked.team.counted.work:
                its_own.append(ruling)
        if not its_own:
            return []
        dismissals += its_own
    return dismissals


def decision_on(pair: Pair, standing: Standing) -> str:
    """Such as "Referred by Ada on 2019-03-01. Same comments too.", or "" while nothing is decided."""
    rulings = holds_on(pair, standing) or _dismissals_of(pair, standing)
    if not rulings:
        return ""
    ruling = rulings[-1]
    text = "Referred" if ruling.hold else "Dismissed"
    if ruling.by:
        text += f" by {ruling.by}"
    if ruling.date:
        text += f" on {ruling.date}"
    return f"{text}. {ruling.why}".strip()


def offers_for(pair: Pair, standing: Standing) -> list[Offer]:
    if holds := holds_on(pair, standing):
        return [Offer("Withdraw the referral, and release the marks", remove=holds)]
    if dismissals := _dismissals_of(pair, standing):
        return [Offer("Undo the dismissal", remove=dismissals)]
    about = {"similar": [pair.first, pair.second], "date": date.today().isoformat()}
    refer: list[EntryKeys] = []
    dismiss: list[EntryKeys] = []
    # Each team has its own entry, since one may be cleared while the other is not.
    for marked in _teams_in(pair, standing):
        refer.append({"team": marked.team.id, "hold": "true", **about, "reason": ""})
        dismiss.append({"team": marked.team.id, "work": marked.team.counted.work, "checked": "similar", **about})
    return [Offer("Refer it, and hold the marks", refer), Offer("Dismiss it", dismiss)]


def facts_of(pair: Pair, pairs: list[Pair], standing: Standing) -> PairFacts:
    works = {marked.team.id: _work_facts(marked, standing) for marked in _teams_in(pair, standing)}
    compared = [marked for marked in standing.teams if marked.team.counted.submission]
    more_alike = [other for other in pairs if other.score > pair.score]
    return PairFacts(works, len(more_alike), len(compared), decision_on(pair, standing))


def _work_facts(marked: MarkedTeam, standing: Standing) -> WorkFacts:
    team = marked.team
    uploads = []
    for upload in team.uploads:
        whence = standing.whence(upload)
        if len(team.uploads) > 1 and upload is team.counted:
            whence += " (the one compared)"
        uploads.append(whence)
    students = [str(row.student) for row in standing.members(marked)]
    return WorkFacts(students, uploads, team.counted.help_declared)


def case_file_name(hold: Ruling) -> str:
    """It is the same for both holds of one referral, and differs if the pair is referred afresh."""
    assert hold.similar
    names = [_UNSAFE_IN_A_FILE_NAME.sub("_", id)[-_LONGEST_NAME:] for id in sorted(hold.similar)]
    referral = item_id(f"{hold.date} {hold.by} {hold.why}")
    return f"{REFERRED}/{'-and-'.join(names)}-{referral}.html"


def case_files_in(out: OutFolder) -> list[str]:
    """They are evidence, so they stay after a hold is lifted, until a person deletes them."""
    names = [f"{REFERRED}/{path.name}" for path in sorted((out.path / REFERRED).glob("*.html"))]
    return [name for name in names if out.owns(name)]
