"""The desk's pages: the static ones, with a bar across the top and forms where they help."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote

from grader.desk.desk import Desk, EntryAt
from grader.mark.findings import MarkedCase
from grader.mark.marks import MarkedTeam
from grader.model.rubric import BY_HAND
from grader.report import headlines, offers
from grader.report.offers import Offer
from grader.report.pages import render
from grader.rulings.ruling import Ruling
from grader.text import number
from grader.words.wording import ENGLISH, wording


@dataclass(frozen=True)
class View:
    """What a template needs to know of the desk, on one page."""

    desk: Desk
    root: str
    """The start of every page's address. It holds the token."""
    here: str
    """The page's address after the root, such as "index.html"."""

    @property
    def version(self) -> str:
        return self.desk.version

    def places(self, rulings: list[Ruling]) -> list[EntryAt]:
        return self.desk.places(rulings)

    def has_read(self, marked: MarkedTeam) -> bool:
        return self.desk.has_read(marked)

    def link(self, marked: MarkedTeam | None, *, source: bool | None = None) -> str:
        """The address of the team's source page or report. By default, it is the kind of page that is open."""
        if marked is None:
            return ""
        if source is None:
            source = self.here.startswith("source/")
        if source and marked.team.counted.submission:
            return f"{self.root}source/{quote(marked.team.id)}.html"
        return f"{self.root}reports/{quote(marked.team.id)}.html"


class _UsedComment(NamedTuple):
    text: str
    cost: float
    uses: int


def with_the_bar(page: str, view: View, marked: MarkedTeam | None = None) -> str:
    """Puts the desk's bar at the top of a page. `marked` is the team that the page is about, if there is one."""
    desk = view.desk
    teams = desk.standing.teams
    position = -1  # so that the next team is the first
    by_hand: list[Offer] = []
    forgiveness: list[Offer] = []
    rulings: list[Ruling] = []
    if marked:
        position = teams.index(marked)
        by_hand = _marks_by_hand(marked, desk)
        forgiveness = _forgiveness(marked)
        rulings = _rulings_on(marked, desk)
    bar = render(
        "desk_bar.html",
        desk=view,
        marked=marked,
        teams=teams,
        position=position,
        previous=_team_at(position - 1, teams),
        next=_team_at(position + 1, teams),
        unread=_next_unread(position, desk),
        notices=desk.notices,
        problem=desk.problem,
        by_hand=by_hand,
        forgiveness=forgiveness,
        rulings=rulings,
        comments=_comments_so_far(desk),
    )
    desk.notices = []
    return page.replace("<main", f"{bar}<main", 1)


def _team_at(position: int, teams: list[MarkedTeam]) -> MarkedTeam | None:
    if 0 <= position < len(teams):
        return teams[position]
    return None


def _next_unread(position: int, desk: Desk) -> MarkedTeam | None:
    """Looks after this position first, and then from the top."""
    teams = desk.standing.teams
    for marked in teams[position + 1 :] + teams:
        if not desk.has_read(marked):
            return marked
    return None


def _comments_so_far(desk: Desk) -> list[_UsedComment]:
    """The comments that have been made on lines of code. The commonest come first."""
    costs = {}
    uses: Counter[str] = Counter()
    for ruling in desk.standing.rulings:
        if ruling.is_a_price:
            costs[ruling.comment] = ruling.cost or 0
        if ruling.comment and ruling.file:
            uses[ruling.comment] += 1
    return [_UsedComment(text, costs.get(text, 0), count) for text, count in uses.most_common()]


def _rulings_on(marked: MarkedTeam, desk: Desk) -> list[Ruling]:
    """The rulings on the team and on its members, as the file has them.

    A MarkedTeam may be reused from before an edit, so its own rulings may have line numbers that are out of date.
    """
    contents = {ruling.content for ruling in marked.rulings}
    for row in desk.standing.members(marked):
        contents.update(ruling.content for ruling in row.rulings)
    return [ruling for ruling in desk.standing.rulings if ruling.content in contents]


def _marks_by_hand(marked: MarkedTeam, desk: Desk) -> list[Offer]:
    """A form for each case that a person marks."""
    return [_offer_to_mark(marked, result, desk) for result in marked.cases if result.case.check == BY_HAND]


def _offer_to_mark(marked: MarkedTeam, result: MarkedCase, desk: Desk) -> Offer:
    """If the case was marked already, the new mark replaces that ruling, unless other teams share it."""
    if not result.ruling:
        return offers.case_mark(marked, result, ENGLISH["read-by-the-staff"])
    offer = offers.case_mark(marked, result, result.ruling.reason)
    replaced = []
    for ruling in _rulings_on(marked, desk):
        is_for_this_team_alone = len(ruling.team) == 1 and not ruling.is_for_all
        if is_for_this_team_alone and ruling.content == result.ruling.content:
            replaced.append(ruling)
    entry = {**offer.add[0], "mark": number(result.mark)}
    return replace(offer, add=[entry], remove=replaced)


def _forgiveness(marked: MarkedTeam) -> list[Offer]:
    """A form to forgive each finding that still costs the team marks."""
    found = []
    for finding in marked.open_findings:
        if finding.first.case.check != BY_HAND:
            what = wording(finding.assignment).of(headlines.label(finding))
            label = f"Forgive: {what} (+{number(finding.marks_after_rulings)})"
            found.append(offers.ruling_on(marked, label, finding=finding.cause, forgive="true"))
    return found
