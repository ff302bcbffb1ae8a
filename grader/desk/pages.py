"""The desk's pages: the static ones, with a bar across the top and forms where they help."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from grader.desk import markers
from grader.desk.by_hand import topics_of
from grader.desk.desk import Desk
from grader.desk.forms import WHAT_TO_DO
from grader.desk.line_forms import UsedComment, comments_so_far, prices_deleted_with
from grader.mark.findings import Finding
from grader.mark.marks import MarkedTeam
from grader.model.record import Place
from grader.model.rubric import BY_HAND
from grader.report import integrity, offers
from grader.report.code_pages import source_name
from grader.report.offers import Offer
from grader.report.pages import label_in_english, render
from grader.report.source_page import source_page
from grader.report.story import story_of
from grader.report.tables import report_name
from grader.rulings.ruling import Ruling
from grader.teams.similarity import Pair
from grader.text import number
from grader.words.wording import wording

# The policy in base.html. It would stop the script that sends the desk's forms, so `with_the_bar` widens it.
_NOTHING_ALLOWED = "default-src 'none';"
_FINDING = Markup('<em class="remark finding"><a href="{}">{}</a> <strong class="bad">{}</strong></em>')


class Choice(NamedTuple):
    """One option of a form's menu."""

    value: str
    label: str


@dataclass(frozen=True)
class View:
    """What a template needs to know of the desk, on one page for one marker. The templates call it `desk`."""

    desk: Desk
    root: str
    """The start of every page's address. It holds the token."""
    here: str
    """The page's address after the root, such as "index.html"."""
    marker: str
    """Empty until they have said who they are."""

    what_to_do = WHAT_TO_DO

    def ids_of(self, rulings: list[Ruling]) -> list[str]:
        return self.desk.entries.ids_of(rulings)

    def has_read(self, marked: MarkedTeam) -> bool:
        return self.desk.has_read(marked)

    def marker_of(self, marked: MarkedTeam) -> str:
        return self.desk.shares.of_team.get(marked.team.id, "")

    @cached_property
    def uploads_digest(self) -> str:
        return self.desk.uploads_digest

    @property
    def marker_names(self) -> list[str]:
        return markers.everyone(self.desk.shares, self.desk.standing)

    @property
    def progress(self) -> list[markers.Progress]:
        return markers.progress(self.desk.shares, self.desk.standing, self.desk.is_done)

    @property
    def sections(self) -> dict[str, int]:
        return markers.sections(self.desk.standing)

    @cached_property
    def comments(self) -> list[UsedComment]:
        return comments_so_far(self.desk.standing)

    def report_link(self, marked: MarkedTeam) -> str:
        return self.root + quote(report_name(marked.team))

    def source_link(self, marked: MarkedTeam) -> str:
        return self.root + quote(source_name(marked.team.id))

    def link(self, marked: MarkedTeam) -> str:
        """The team's page of the kind that is open. From the class page, the source if it is marked by hand."""
        if self.here == "index.html":
            wants_the_source = bool(marked.by_hand)
        else:
            wants_the_source = self.here.startswith("source/")
        if wants_the_source and marked.team.counted.submission:
            return self.source_link(marked)
        return self.report_link(marked)

    def subjects(self, marked: MarkedTeam | None) -> dict[str, list[Choice]]:
        """What a ruling on this team, or on any team, can be about."""
        teams = self.desk.standing.teams
        if marked:
            teams = [marked]
        findings = {}
        for each in teams:
            for finding in _forgivable(each):
                findings[finding.cause] = Choice(f"finding {finding.cause}", label_in_english(finding))
        topics = {}
        cases = []
        for case, _ in self.desk.classroom.rubric.every_case:
            topics[case.topic] = Choice(f"topic {case.topic}", case.topic)
            cases.append(Choice(f"case {case.id}", f"{case.title} ({case.id})"))
        return {"Findings": sorted(findings.values()), "Topics": list(topics.values()), "Cases": cases}


def with_the_bar(
    page: str, view: View, marked: MarkedTeam | None = None, pair: Pair | None = None, *, is_a_preview: bool = False
) -> str:
    """Puts the desk's bar at the top of a page, with the forms for the team or the pair that the page is about."""
    desk = view.desk
    teams = _teams_to_step_through(view, marked)
    position = -1  # so that the next team is the first
    team_forms = Markup()
    pair_offers = []
    notices = []
    if marked:
        position = teams.index(marked)
        team_forms = _team_forms(marked, view)
    if pair:
        pair_offers = integrity.offers_for(pair, desk.standing)
    if not is_a_preview:  # that opens in a dialog, without its bar, so a notice there would never be seen
        notices = desk.notices_for(view.marker)
    bar = render(
        "desk_bar.html",
        desk=view,
        marked=marked,
        teams=teams,
        position=position,
        previous=_team_at(position - 1, teams),
        next=_team_at(position + 1, teams),
        next_to_do=_next_to_do(position, teams, desk),
        done=sum(map(desk.is_done, teams)),
        notices=notices,
        problem=desk.problem,
        is_their_share=teams is not desk.standing.teams,
        team_forms=team_forms,
        pair_offers=pair_offers,
    )
    page = page.replace(_NOTHING_ALLOWED, f"{_NOTHING_ALLOWED} connect-src 'self';", 1)
    return page.replace("<main", f"{bar}<main", 1)


def _teams_to_step_through(view: View, marked: MarkedTeam | None) -> list[MarkedTeam]:
    """The marker's own, unless they have none, or have opened somebody else's."""
    standing = view.desk.standing
    own = view.desk.shares.teams_of(view.marker, standing)
    is_somebody_elses = marked is not None and marked not in own
    if is_somebody_elses or not own:
        return standing.teams
    return own


def _team_at(position: int, teams: list[MarkedTeam]) -> MarkedTeam | None:
    if 0 <= position < len(teams):
        return teams[position]
    return None


def _next_to_do(position: int, teams: list[MarkedTeam], desk: Desk) -> MarkedTeam | None:
    """Looks after this position first, and then before it."""
    for marked in teams[position + 1 :] + teams[: max(0, position)]:
        if not desk.is_done(marked):
            return marked
    return None


def _team_forms(marked: MarkedTeam, view: View) -> Markup:
    standing = view.desk.standing
    members = standing.members(marked)
    rulings = list(marked.rulings)
    for row in members:
        rulings += row.rulings
    html = render(
        "desk_team.html",
        desk=view,
        marked=marked,
        members=members,
        topics=topics_of(marked, view.desk),
        forgiveness=[_offer_to_forgive(finding, marked) for finding in _forgivable(marked)],
        rulings=standing.as_written(rulings),
    )
    return Markup(html)


def _forgivable(marked: MarkedTeam) -> list[Finding]:
    return [finding for finding in marked.open_findings if finding.first.case.check != BY_HAND]


def _offer_to_forgive(finding: Finding, marked: MarkedTeam) -> Offer:
    label = f"Forgive: {label_in_english(finding)} (+{number(finding.marks_after_rulings)})"
    return offers.ruling_on(marked, label, finding=finding.cause, forgive="true")


def source_at_the_desk(marked: MarkedTeam, view: View) -> str:
    """The team's source, with each finding, comment and mend under its line."""
    assert marked.team.counted.submission
    standing = view.desk.standing
    remarks = _findings_by_line(marked, view)
    # The team's own copy of a comment has its price filled in.
    cost_of = {ruling.key: ruling.cost for ruling in marked.rulings}
    for ruling in standing.as_written(marked.rulings):
        if ruling.file:
            place = Place(file=ruling.file, line=ruling.line)
            deletion = Offer("Delete", remove=[ruling, *prices_deleted_with(ruling, standing)])
            html = render("desk_remark.html", desk=view, ruling=ruling, cost=cost_of[ruling.key], deletion=deletion)
            remarks[place] = remarks.get(place, "") + html
    return source_page(marked.team.id, marked.team.counted.submission, remarks)


def _findings_by_line(marked: MarkedTeam, view: View) -> dict[Place, str]:
    if any(flag.kind == "other-work" for flag in marked.flags):  # the findings are about other files
        return {}
    words = wording(marked.assignment)
    remarks: dict[Place, str] = {}
    for card in story_of(marked).cards:
        places = list(card.lines_to_look_at)
        if card.place and not places:
            places.append(card.place)
        link = f"{view.report_link(marked)}#{quote(card.finding.cause)}"
        html = str(_FINDING.format(link, words.of(card.headline), words.of(card.cost)))
        for place in dict.fromkeys(places):
            remarks[place] = remarks.get(place, "") + html
    return remarks
