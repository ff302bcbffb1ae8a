"""The desk's pages: the static ones, with a bar across the top and forms where they help."""

from collections import Counter
from dataclasses import dataclass, replace
from urllib.parse import quote

from grader.desk.desk import Desk, EntryAt
from grader.mark.marks import Marked
from grader.model.rubric import BY_HAND
from grader.report import headlines, offers
from grader.report.offers import Offer
from grader.report.pages import render
from grader.rulings.ruling import Ruling
from grader.text import number
from grader.words.wording import wording


@dataclass(frozen=True)
class View:
    """What a template needs to know of the desk, on one page."""

    desk: Desk
    root: str
    """The path that every page's begins with. It holds the token."""
    here: str

    @property
    def version(self) -> str:
        return self.desk.version

    def places(self, rulings: list[Ruling]) -> list[EntryAt]:
        return self.desk.places(rulings)

    def has_read(self, marked: Marked) -> bool:
        return self.desk.has_read(marked)

    def link(self, marked: Marked | None, *, source: bool | None = None) -> str:
        """To the team's page of the kind that is open now, unless `source` says which."""
        if marked is None:
            return ""
        wants_source = self.here.startswith("source/") if source is None else source
        folder = "source" if wants_source and marked.team.counted.submission else "reports"
        return f"{self.root}{folder}/{quote(marked.team.id)}.html"


def with_the_bar(page: str, view: View, marked: Marked | None = None) -> str:
    desk, teams = view.desk, view.desk.standing.teams
    position = teams.index(marked) if marked else -1
    unread = [each for each in (*teams[position + 1 :], *teams) if not desk.has_read(each)]
    bar = render(
        "desk_bar.html",
        desk=view,
        marked=marked,
        teams=teams,
        position=position,
        previous=teams[position - 1] if position > 0 else None,
        next=teams[position + 1] if position + 1 < len(teams) else None,
        unread=unread[0] if unread else None,
        notices=desk.notices,
        problem=desk.problem,
        by_hand=_marks_by_hand(marked, desk) if marked else [],
        forgiveness=_forgiveness(marked) if marked else [],
        rulings=_rulings_on(marked, desk) if marked else [],
        comments=comments_so_far(desk),
    )
    desk.notices = []
    return page.replace("<main", f"{bar}<main", 1)


def comments_so_far(desk: Desk) -> list[tuple[str, float, int]]:
    """Each comment on a line, with its cost and how often it was made. The commonest come first."""
    rulings = desk.standing.rulings
    costs = {ruling.comment: ruling.cost or 0 for ruling in rulings if ruling.is_a_price}
    uses = Counter(ruling.comment for ruling in rulings if ruling.comment and ruling.file)
    return [(text, costs.get(text, 0), count) for text, count in uses.most_common()]


def _rulings_on(marked: Marked, desk: Desk) -> list[Ruling]:
    """As the file has them now. A Marked that was kept may have them at older lines."""
    said = {ruling.content for ruling in marked.rulings}
    said |= {ruling.content for row in desk.standing.members(marked) for ruling in row.rulings}
    return [ruling for ruling in desk.standing.rulings if ruling.content in said]


def _marks_by_hand(marked: Marked, desk: Desk) -> list[Offer]:
    """A new mark takes the place of the one that the topic has."""
    found = []
    for each in (each for each in marked.cases if each.case.check == BY_HAND):
        offer = offers.case_mark(marked, each, each.ruling.reason if each.ruling else "Read by the teaching staff")
        if each.ruling:
            own = [r for r in _rulings_on(marked, desk) if r.content == each.ruling.content and len(r.team) == 1]
            entry = {**offer.add[0], "mark": number(each.mark)}
            offer = replace(offer, add=[entry], remove=[ruling for ruling in own if not ruling.is_for_all])
        found.append(offer)
    return found


def _forgiveness(marked: Marked) -> list[Offer]:
    found = []
    for finding in marked.open_findings:
        if finding.first.case.check != BY_HAND:
            what = wording(finding.assignment).of(headlines.label(finding))
            label = f"Forgive: {what} (+{number(finding.marks_after_rulings)})"
            found.append(offers.ruling_on(marked, label, finding=finding.cause, forgive="true"))
    return found
