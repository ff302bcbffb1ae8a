"""grader grade: intake, grading, marks and reports, in that order."""

from datetime import datetime
from pathlib import Path

from grader.batch.out_folder import locked, write_atomically
from grader.batch.regrade import Graded, Settings, regrade
from grader.batch.workers import cores
from grader.errors import UserError
from grader.intake.discover import discover, single
from grader.intake.layout import Submission
from grader.intake.roster import read_roster
from grader.intake.upload import Upload, read_upload
from grader.lightsout.load_cases import load_rubric
from grader.mark.marks import Marked, mark_team
from grader.model.adjustments import TEMPLATE, Adjustments, parse_deadline, read_adjustments
from grader.model.rubric import Rubric
from grader.report import publish, tables
from grader.report.summary import summary
from grader.sandbox.sandbox import Kind
from grader.teams.similarity import Work
from grader.teams.teams import Team, form_teams
from grader.text import printable
from grader.words.language import Lang


def run(
    paths: tuple[Path, ...], out: Path, roster: Path | None, grade_item: str | None, due: str | None,
    adjustments: Path | None, only: tuple[str, ...], starter: tuple[Path, ...], previous: tuple[Path, ...],
    sandbox: Kind | None, no_sandbox: bool, cases: Path | None, seed: int, jobs: int | None, slow: bool,
    lang: Lang,
) -> int:  # fmt: skip
    rubric = load_rubric(cases, slow=slow)
    students = read_roster(roster, grade_item) if roster else None
    rulings_file = adjustments or out / "adjustments.yaml"
    rulings = read_adjustments(rulings_file, rubric) if adjustments or rulings_file.exists() else Adjustments([])
    deadline = _deadline(due)
    if any(out.resolve() == path.resolve() for path in paths):
        raise UserError("--out must not be the folder of submissions itself.")
    entries, ignored = discover(list(paths), skip=out.resolve())
    teams = form_teams(list(map(read_upload, entries)), students, deadline, rulings)
    chosen = _chosen(teams, only)
    starters, earlier_terms = _starters(starter), _earlier_terms(previous)
    secrets = tuple(path.resolve() for path in (*paths, *previous, out, *filter(None, [cases, roster])))
    settings = Settings(rubric, seed, jobs or cores(), "none" if no_sandbox else sandbox, secrets)

    with locked(out) as folder:
        folder.claim(publish.file_names(teams, students))
        before, last_works = tables.earlier_results(folder.read("results.json"))
        uploads = {team.counted: _last_digest(team, last_works) for team in teams}
        uploads |= {team.too_late: None for team in teams if team.too_late}
        graded, ran = regrade(uploads, chosen, folder, settings)
        marked = [_mark(team, graded, rubric) for team in teams]
        works = [Work(t.id, t.counted.submission, frozenset(t.students)) for t in teams if t.counted.submission]
        pairs = publish.publish_sources(folder, works + earlier_terms, starters)
        digests = {team.id: graded[team.counted].digest for team in teams}
        ready = publish.publish_marks(folder, marked, digests, students, pairs, seed, lang)
        if not rulings_file.exists():
            write_atomically(rulings_file, TEMPLATE.encode())

    print(printable("\n".join(summary(marked, ran, before, ignored, students, out, ready))))
    return int(any(m.mark is None or {"kept", "other-work"} & {flag.kind for flag in m.flags} for m in marked))


def _last_digest(team: Team, last_works: dict[str, tuple[str, str | None]]) -> str | None:
    """A result may stand in for a failed regrade of the same upload, but never for another upload."""
    source, digest = last_works.get(team.id, ("", None))
    attempt = team.counted.attempt
    return digest if attempt is None or attempt.folder in source else None


def _deadline(text: str | None) -> datetime | None:
    try:
        return None if text is None else parse_deadline(text)
    except ValueError as error:
        raise UserError(f"--due: {error}.") from error


def _chosen(teams: list[Team], names: tuple[str, ...]) -> set[Upload] | None:
    chosen: set[Upload] = set()
    for name in names:
        found = [team for team in teams if name in team.names or name in team.students]
        if not found:
            raise UserError(f"--only: there is no team '{name}'. Give its name on the class page, or a student number.")
        chosen.update(team.counted for team in found)
    return chosen if names else None


def _starters(folders: tuple[Path, ...]) -> list[Submission]:
    starters = []
    for folder in folders:
        if not (submission := read_upload(single(folder)).submission):
            raise UserError(f"--starter: {folder} holds no Java or Python source.")
        starters.append(submission)
    return starters


def _earlier_terms(paths: tuple[Path, ...]) -> list[Work]:
    uploads = map(read_upload, discover(list(paths))[0])
    return [Work(f"earlier: {each.source}", each.submission, earlier_term=True) for each in uploads if each.submission]


def _mark(team: Team, graded: dict[Upload, Graded], rubric: Rubric) -> Marked:
    if team.too_late:
        late = graded[team.too_late]
        mark = mark_team(Team(team.id, [], team.too_late), late.record, late.problem, rubric).mark
        team.flag("late-upload", f"A newer upload missed the deadline. It would have had {tables.standing(mark)}.")
    return mark_team(team, graded[team.counted].record, graded[team.counted].problem, rubric)
