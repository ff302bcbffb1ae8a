"""What the staff have decided about a similar pair, and the facts that its page gives.

To refer a pair is a `hold` on both teams, and to dismiss it is a `checked`. Either names the pair in `similar`.
"""

import re
from datetime import date
from typing import NamedTuple

from grader.mark.marks import MarkedTeam
from grader.report.offers import Offer, undo
from grader.report.standing import Standing
from grader.rulings.ruling import Ruling
from grader.teams.similarity import Pair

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
    rank: int
    teams_compared: int
    decision: str


def _teams_in(pair: Pair, standing: Standing) -> list[MarkedTeam]:
    return [standing.team_of[id] for id in (pair.first, pair.second) if id in standing.team_of]


def _rulings_on(pair: Pair, rulings: list[Ruling]) -> list[Ruling]:
    either_way = [pair.first, pair.second], [pair.second, pair.first]
    return [ruling for ruling in rulings if ruling.similar in either_way]


def referral_of(pair: Pair, standing: Standing) -> Ruling | None:
    for ruling in _rulings_on(pair, standing.entries):
        if ruling.hold:
            return ruling
    return None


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
    ruling = referral_of(pair, standing)
    if ruling is None:
        dismissals = _dismissals_of(pair, standing)
        if not dismissals:
            return ""
        ruling = dismissals[-1]
    text = "Referred" if ruling.hold else "Dismissed"
    if ruling.by:
        text += f" by {ruling.by}"
    if ruling.date:
        text += f" on {ruling.date}"
    return f"{text}. {ruling.why}".strip()


def offers_for(pair: Pair, standing: Standing) -> list[Offer]:
    if referral := referral_of(pair, standing):
        return [undo(referral, "Withdraw the referral, and lift the hold")]
    if dismissals := _dismissals_of(pair, standing):
        return [Offer("Undo the dismissal", remove=dismissals)]
    teams = _teams_in(pair, standing)
    about = {"similar": [pair.first, pair.second], "date": date.today().isoformat()}
    refer = {"team": [marked.team.id for marked in teams], "hold": "true", **about, "reason": ""}
    # An entry for each team, with its work, so that the pair can be dismissed again after a new upload.
    dismiss = [{"team": marked.team.id, "work": marked.team.counted.work, "checked": "similar"} for marked in teams]
    return [Offer("Refer it, and hold the marks", [refer]), Offer("Dismiss it", [entry | about for entry in dismiss])]


def facts_of(pair: Pair, pairs: list[Pair], standing: Standing) -> PairFacts:
    works = {marked.team.id: _work_facts(marked, standing) for marked in _teams_in(pair, standing)}
    compared = [marked for marked in standing.teams if marked.team.counted.submission]
    return PairFacts(works, pairs.index(pair) + 1, len(compared), decision_on(pair, standing))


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


def case_file_name(referral: Ruling) -> str:
    assert referral.similar
    names = [_UNSAFE_IN_A_FILE_NAME.sub("_", id)[-_LONGEST_NAME:] for id in sorted(referral.similar)]
    return f"referred/{'-and-'.join(names)}.html"


def case_file_names(standing: Standing) -> list[str]:
    """One for each referral, even if new work has since taken its pair off the list."""
    names = []
    for ruling in standing.entries:
        if ruling.hold and ruling.similar:
            names.append(case_file_name(ruling))
    return list(dict.fromkeys(names))
